//! Reading a file of any format as a stream of records.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::board::count_cells;
use super::entry::TextEntry;
use super::error::{ErrorKind, NotationError, Place, ReadError};
use super::first_errors::FirstErrors;
use super::formats::{csv, ggf, journal, json, pgn, plain, sgf, wthor};
use super::lines::{Bytes, Found, Lines, MAX_LOOK_AHEAD, Records};
use super::moves::first_move;
use super::options::{InputFormat, ReadOptions};
use super::properties::Properties;
use super::record::Record;
use super::starts::{format_of, starts_root};
use super::text::{content, fold, is_blank, is_comment};
use crate::support::journal::MAGIC;
use crate::support::text::quoted;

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

    /// Whether the text holds something like a record, valid or not, and is no mere name of a file. Unstable.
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
    let head =
        read_head(&mut input).map_err(|error| NotationError::of(ErrorKind::Input, error).at(Place::default()))?;
    let input: Bytes<'a> = Box::new(Cursor::new(head.clone()).chain(input));
    let is_stored = path.is_some_and(Path::is_file);
    if let Some(advice) = packing(&head) {
        return Err(NotationError::of(ErrorKind::UnknownFormat, advice).at(Place::default()));
    }
    let is = |format, is_shown| options.format.map_or(is_shown, |chosen| chosen == format);
    let (records, is_asked_in_turn) = if is(InputFormat::Wthor, wthor::starts_header(&head)) {
        (wthor::read(input, path.map(wthor::Names::beside).unwrap_or_default())?, false)
    } else if is(InputFormat::Journal, head == MAGIC) {
        (journal::open(input)?, false)
    } else {
        text(Lines::new(input, &head, options.encoding.map(|chosen| chosen.0), is_stored), options)?
    };
    Ok(Box::new(FirstErrors::new(records, is_stored, is_asked_in_turn)))
}

/// What to do about a file that holds text in a form that is not read.
fn packing(head: &[u8]) -> Option<&'static str> {
    match head {
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => Some("UTF-32 is not supported; save the file as UTF-8"),
        [0x1f, 0x8b, ..] | b"BZh9" | b"\xfd7zX" | [0x28, 0xb5, 0x2f, 0xfd] => Some("the file is compressed; unpack it"),
        b"PK\x03\x04" => Some("this is a zip archive or a spreadsheet; unpack it, or export it as CSV"),
        _ => None,
    }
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
/// few remarks before it are kept. If there is no record, the error names the first remark.
fn first_record(
    lines: &mut Lines<'_>,
    options: ReadOptions,
) -> Result<(usize, Option<InputFormat>), Option<ReadError>> {
    let (plain, mut first, mut at) = (plain::Parser::new(options), None, 0);
    while let Some((line, is_cut)) = lines.peek_part(at) {
        let is_remark = !is_blank(line) && !is_comment(line);
        // A game behind a label is reported, here as in any later line.
        let has_game = is_remark && line.find("(;").is_some_and(|at| starts_root(&line[at..]));
        let format = format_of(line).or(has_game.then_some(InputFormat::Sgf));
        if first.is_none() && is_remark {
            let shown = quoted(line.trim());
            first = Some(unknown(&shown).at(lines.place().after(at)));
        }
        if format.is_some() || is_cut || lines.peek(at).is_some_and(csv::has_data) || plain.starts(lines, at) {
            return Ok((at, format));
        }
        if at == 2 * MAX_LOOK_AHEAD { drop(lines.take()) } else { at += 1 }
    }
    Err(first)
}

fn unknown(start: &str) -> NotationError {
    let advice = "no column holds boards or moves, and no line does; see --input-format";
    let cause = format!("no known format in the text that starts with {start}: {advice}");
    NotationError::of(ErrorKind::UnknownFormat, cause)
}

/// The records of a text, and whether it is in a format in which scripts send a record and wait for the answer.
fn text<'a>(mut lines: Lines<'a>, options: ReadOptions) -> Result<(Records<'a>, bool), ReadError> {
    use InputFormat::{Csv, Ggf, GoGuiSgf, Json, Pgn, Sgf};
    let (at, shown) = match first_record(&mut lines, options) {
        Ok(found) => found,
        Err(error) => return Ok((Box::new(lines.fault.or(error).map(Err).into_iter()), false)),
    };
    let format = options.format.or(shown);
    let table = if matches!(format, None | Some(Csv)) { csv::Table::find(&mut lines, at, options)? } else { None };
    lines.skip(if matches!(format, Some(Ggf | Sgf | GoGuiSgf | Json)) { at } else { 0 });
    let is_asked_in_turn = table.is_none() && !matches!(format, Some(Ggf | Sgf | GoGuiSgf | Pgn));
    let mut parser: Box<dyn FnMut(&mut Lines<'_>) -> Found + Send> = match (format, table) {
        (_, Some(mut table)) => Box::new(move |lines| table.next(lines)),
        (Some(Csv), None) => return Err(unknown(&quoted(lines.peek(0).unwrap_or_default())).at(lines.place())),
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
    while !(format == InputFormat::Pgn && pgn::heads_game(lines))
        && let Some((line, _)) = lines.peek_part(0).filter(|(line, _)| format_of(line) != Some(format))
    {
        let entry = TextEntry::find(&content(line))
            .map(|entry| entry.label.is_empty() && !entry.is_board)
            .filter(|_| !is_comment(line));
        // PGN's tags are optional.
        if format == InputFormat::Pgn && entry == Some(true) && format_of(line).is_none() {
            break;
        }
        if stray.is_none()
            && (entry.is_some()
                || format_of(line).is_some()
                || format == InputFormat::Sgf && line.contains(']') && !line.contains(" [") && !is_comment(line))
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
