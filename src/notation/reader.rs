//! Reading a file of any format as a stream of records.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::board::count_cells;
use super::entry::Entry;
use super::error::{ErrorKind, NotationError, Place, ReadError};
use super::formats::{csv, ggf, journal, json, pgn, plain, sgf, wthor};
use super::lines::{Bytes, Found, Lines, MAX_LOOK_AHEAD, Records};
use super::moves::first_move;
use super::options::{InputFormat, ReadOptions};
use super::properties::Properties;
use super::record::Record;
use super::starts::format_of;
use super::text::{content, fold, is_blank, is_comment};
use crate::support::journal::MAGIC;
use crate::support::text::quoted;

/// An input that starts with this many errors is given up.
const MAX_FIRST_ERRORS: usize = 10_000;

/// Reads positions and games in bounded memory, in the one [`InputFormat`] that the start of the input shows.
///
/// A bad record is one error, and reading goes on after it. An input in which nothing can be read is one error in all.
/// A failure of the input itself, or text that does not decode, is the last item.
pub struct Reader<'a> {
    /// The input until the first record is asked for, and the path by which to look for WTHOR's name files.
    unread: Option<(Bytes<'a>, Option<PathBuf>)>,
    options: ReadOptions,
    records: Records<'a>,
}

impl<'a> Reader<'a> {
    /// Reads from a stream, which need not be buffered, or from text as `text.as_bytes()`.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Self::from_parts(Box::new(input), None)
    }

    /// Reads a file. The players and tournaments of a WTHOR file get their names from the files beside it.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(Self::from_parts(Box::new(File::open(path)?), Some(path.to_owned())))
    }

    /// Tells it what the input does not say. This has no effect once a record has been read.
    #[must_use]
    pub fn with(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// Whether the text holds something like a record, sound or not, and is no mere name of a file. Unstable.
    #[doc(hidden)]
    pub fn recognizes(text: &str) -> bool {
        let mut lines = Lines::new(Box::new(text.as_bytes()), &[], None, false);
        let numbers_too = ReadOptions { format: Some(InputFormat::NumbersFrom0), ..ReadOptions::default() };
        let is_path = text.contains(['/', '\\']) && !text.contains([' ', ':', '?']) && first_move(text).is_none();
        count_cells(&fold(text)).is_some_and(|cells| cells >= 16)
            || !is_path && first_record(&mut lines, numbers_too).is_ok()
    }

    fn from_parts(input: Bytes<'a>, path: Option<PathBuf>) -> Self {
        Self { unread: Some((input, path)), options: ReadOptions::default(), records: Box::new(std::iter::empty()) }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((input, path)) = self.unread.take() {
            self.records =
                start(input, path.as_deref(), self.options).unwrap_or_else(|error| Box::new([Err(error)].into_iter()));
        }
        self.records.next()
    }
}

fn start<'a>(mut input: Bytes<'a>, path: Option<&Path>, options: ReadOptions) -> Result<Records<'a>, ReadError> {
    let refusal = |kind, cause: &dyn std::fmt::Display| NotationError::of(kind, cause).at(Place::default());
    let head = read_head(&mut input).map_err(|error| refusal(ErrorKind::Input, &error))?;
    let input: Bytes<'a> = Box::new(Cursor::new(head.clone()).chain(input));
    let is_stored = path.is_some_and(Path::is_file);
    let is = |format, is_shown| options.format.map_or(is_shown, |chosen| chosen == format);
    let (records, is_asked_in_turn) = match head[..] {
        _ if is(InputFormat::Wthor, wthor::starts_header(&head)) => (wthor::open(input, path)?, false),
        _ if is(InputFormat::Journal, head == MAGIC) => (journal::open(input)?, false),
        [0x1f, 0x8b, ..] | [b'B', b'Z', b'h', _] | [0xfd, b'7', b'z', b'X'] | [0x28, 0xb5, 0x2f, 0xfd] => {
            return Err(refusal(ErrorKind::UnknownFormat, &"the file is compressed; unpack it"));
        }
        [b'P', b'K', 3, 4] => {
            return Err(refusal(
                ErrorKind::UnknownFormat,
                &"this is a zip archive or a spreadsheet; unpack it, or export it as CSV",
            ));
        }
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
            return Err(refusal(ErrorKind::UnknownFormat, &"UTF-32 is not supported; save the file as UTF-8"));
        }
        _ => text(Lines::new(input, &head, options.encoding.map(|chosen| chosen.0), is_stored), options)?,
    };
    Ok(with_one_first_error(records, is_stored, is_asked_in_turn && !is_stored))
}

/// The bytes that tell what kind of file this is. They are few, since a pipe may hold one short record and wait.
fn read_head(input: &mut Bytes<'_>) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    if let Some(rest) = MAGIC.strip_prefix(&head[..]).filter(|_| head.len() == 4) {
        input.by_ref().take(rest.len() as u64).read_to_end(&mut head)?;
    }
    Ok(head)
}

/// How many lines ahead the first record starts, and its format unless that is plain text or a table. Only the last
/// few remarks before it are kept. If there is no record, the error is the first remark.
fn first_record(
    lines: &mut Lines<'_>,
    options: ReadOptions,
) -> Result<(usize, Option<InputFormat>), Option<(Place, String)>> {
    let (plain, mut first, mut at) = (plain::Parser::new(options), None, 0);
    while let Some((line, is_cut)) = lines.peek_part(at) {
        let (format, is_remark) = (format_of(line), !is_blank(line) && !is_comment(line));
        if first.is_none() && is_remark {
            let shown = quoted(line.trim());
            first = Some((lines.place().after(at), shown));
        }
        if format.is_some() || is_cut || lines.peek(at).is_some_and(csv::has_data) || plain.starts(lines, at) {
            return Ok((at, format));
        }
        if at == 2 * MAX_LOOK_AHEAD { drop(lines.take()) } else { at += 1 }
    }
    Err(first)
}

/// The records of a text, and whether it is in a format in which scripts send a record and wait for the answer.
fn text<'a>(mut lines: Lines<'a>, options: ReadOptions) -> Result<(Records<'a>, bool), ReadError> {
    use InputFormat::{Csv, Ggf, GoGuiSgf, Json, Pgn, Sgf};
    let unknown = |place, start: String| {
        let advice = "no column holds boards or moves, and no line does; see --input-format";
        NotationError::of(
            ErrorKind::UnknownFormat,
            format_args!("no known format in the text that starts with {start}: {advice}"),
        )
        .at(place)
    };
    let (at, shown) = match first_record(&mut lines, options) {
        Ok(found) => found,
        Err(first) => {
            return lines
                .fault
                .or(first.map(|(place, start)| unknown(place, start)))
                .map_or(Ok((Box::new(std::iter::empty()), false)), Err);
        }
    };
    let format = options.format.or(shown);
    let table = if matches!(format, None | Some(Csv)) { csv::Table::find(&mut lines, at, options)? } else { None };
    lines.skip(if matches!(format, Some(Ggf | Sgf | GoGuiSgf | Pgn | Json)) { at } else { 0 });
    let is_asked_in_turn = table.is_none() && !matches!(format, Some(Ggf | Sgf | GoGuiSgf | Pgn));
    let mut parser: Box<dyn FnMut(&mut Lines<'_>) -> Found + Send> = match (format, table) {
        (_, Some(mut table)) => Box::new(move |lines| table.next(lines)),
        (Some(Csv), None) => return Err(unknown(lines.place(), quoted(lines.peek(0).unwrap_or_default()))),
        (Some(Ggf | Sgf | GoGuiSgf), _) => {
            let mut is_ggf = options.format.map(|format| format == Ggf);
            Box::new(move |lines| skip_to(Sgf, lines).map(Err).or_else(|| bracketed_game(lines, &mut is_ggf, options)))
        }
        (Some(Pgn), _) => Box::new(move |lines| {
            skip_to(Pgn, lines).map(Err).or_else(|| lines.peek(0).is_some().then(|| pgn::read(lines, options))?)
        }),
        (Some(Json), _) => {
            let mut json = json::Parser::new(options);
            Box::new(move |lines| json.next(lines))
        }
        _ => {
            let mut plain = plain::Parser::new(options);
            Box::new(move |lines| plain.next(lines))
        }
    };
    let next = move || parser(&mut lines).or_else(|| lines.skip_long_line().or_else(|| lines.fault.take()).map(Err));
    Ok((Box::new(std::iter::from_fn(next)), is_asked_in_turn))
}

/// Moves past the remarks before the next game. Lines that hold a record of another kind are one error together.
fn skip_to(format: InputFormat, lines: &mut Lines<'_>) -> Option<ReadError> {
    let mut stray = None;
    while let Some((line, _)) = lines.peek_part(0).filter(|(line, _)| format_of(line) != Some(format)) {
        let entry = Entry::find(&content(line))
            .map(|entry| entry.label.is_empty() && !entry.is_board)
            .filter(|_| !is_comment(line));
        // PGN's tags are optional.
        if format == InputFormat::Pgn && entry == Some(true) && format_of(line).is_none() {
            break;
        }
        if stray.is_none()
            && (entry.is_some()
                || format_of(line).is_some()
                || format == InputFormat::Sgf && line.contains(']') && !is_comment(line))
        {
            let cause = format!(
                "{} starts no game in the format of this input; give each format a file of its own",
                quoted(line.trim())
            );
            stray = Some(NotationError::of(ErrorKind::UnknownFormat, cause).at(lines.place()));
        }
        lines.take();
    }
    stray
}

/// GGF and SGF start alike, and the first whole game shows which of the two an input is.
fn bracketed_game(lines: &mut Lines<'_>, is_ggf: &mut Option<bool>, options: ReadOptions) -> Found {
    lines.peek_part(0)?;
    let (place, game) = Properties::take(lines)?;
    let record = game.and_then(|game| match (*is_ggf.get_or_insert(game.is_ggf()), game.is_ggf()) {
        (true, false) | (false, true) if game.get("GM").is_some() => Err(NotationError::of(
            ErrorKind::UnknownFormat,
            "an input is either GGF or SGF; give each format a file of its own",
        )),
        (true, _) => ggf::interpret(&game, options),
        (false, _) => sgf::interpret(&game, options),
    });
    Some(record.map(|record| Record { place, ..record }).map_err(|cause| cause.at(place)))
}

/// Holds errors back until a record shows that the input can be read. If none does, the first error stands for all.
/// On a pipe that one is told at once, and so is a mistyped record of a script that may be waiting for its answer.
fn with_one_first_error(mut records: Records<'_>, is_stored: bool, is_asked_in_turn: bool) -> Records<'_> {
    let (mut held, mut has_told, mut has_record) = (VecDeque::new(), false, false);
    Box::new(std::iter::from_fn(move || {
        let mut is_due = has_record || held.back().is_some();
        while !is_due {
            let Some(found) = records.next().filter(|_| held.len() < MAX_FIRST_ERRORS) else {
                let count = held.len();
                let first: Option<Result<_, ReadError>> =
                    std::mem::take(&mut held).pop_front().filter(|_| !has_told || count == MAX_FIRST_ERRORS);
                records = Box::new(std::iter::empty());
                return first.map(|first| first.map_err(|error| summed_up(error, count)));
            };
            let kind = found.as_ref().err().map(|error| error.cause.kind());
            let is_awaited = !is_stored && !has_told
                || is_asked_in_turn && matches!(kind, Some(ErrorKind::Syntax | ErrorKind::IllegalMove(_)));
            (has_record, is_due) = (found.is_ok(), found.is_ok() || is_awaited || kind == Some(ErrorKind::Input));
            has_told |= is_due;
            held.push_back(found);
        }
        held.pop_front().or_else(|| records.next())
    }))
}

fn summed_up(ReadError { place, cause }: ReadError, count: usize) -> ReadError {
    match count {
        1 => cause,
        MAX_FIRST_ERRORS => {
            NotationError::of(cause.kind(), format_args!("{cause} (given up after {count} errors and no sound record)"))
        }
        _ => NotationError::of(cause.kind(), format_args!("{cause} (none of the {count} records can be read)")),
    }
    .at(place)
}
