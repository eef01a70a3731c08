//! Reading a file of any format as a stream of records.

mod encoding;
mod games;
mod json;
mod lines;
mod plain;
mod table;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use super::board::count_cells;
use super::moves::first_move;
use super::typed::fold;
use super::{NotationError, Place, Record, pgn, properties, wthor};
pub(crate) use json::{MATCH_FORMAT, MATCH_VERSION};
use lines::Lines;
use table::Table;

type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A record that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where the fault is.
    pub place: Place,
    /// What it is.
    pub cause: NotationError,
}

impl ReadError {
    pub(super) fn new(place: Place, cause: impl Display) -> Self {
        Self { place, cause: NotationError::new(cause) }
    }
}

/// Reads positions and games in bounded memory, telling their format and encoding by their content.
///
/// It knows board strings, OBF, transcripts, GGF, SGF, PGN, WTHOR, match records and CSV. A bad record
/// is one error, and reading goes on after it. A failure of the input itself is the last item.
pub struct Reader<'a> {
    source: Source<'a>,
}

enum Source<'a> {
    /// The path tells where to look for WTHOR's name files.
    Unread(Bytes<'a>, Option<PathBuf>),
    Text(Lines<'a>),
    Table(Lines<'a>, Table),
    Wthor(wthor::Games<BufReader<Bytes<'a>>>, wthor::Names),
    Ended,
}

impl<'a> Reader<'a> {
    /// Reads from a stream, which need not be buffered, or from text as `text.as_bytes()`.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Self { source: Source::Unread(Box::new(input), None) }
    }

    /// Reads a file. The players and tournaments of a WTHOR file get their names from the files beside it.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(Self { source: Source::Unread(Box::new(File::open(path)?), Some(path.to_owned())) })
    }

    /// Whether the text starts like a record, sound or not. Unstable.
    #[doc(hidden)]
    pub fn recognizes(text: &str) -> bool {
        let text = fold(text);
        Syntax::of(&text) != Syntax::Plain || count_cells(&text).is_some() || first_move(&text).is_some()
    }
}

impl<'a> Source<'a> {
    fn detect(mut input: Bytes<'a>, path: Option<&Path>) -> Result<Self, ReadError> {
        let at_start = |cause: &dyn Display| ReadError::new(Place::default(), cause);
        // A pipe may hold one short record and wait for its answer, so text is told by its first bytes.
        let mut head = Vec::new();
        input.by_ref().take(encoding::HEAD_BYTES).read_to_end(&mut head).map_err(|error| at_start(&error))?;
        let is_wthor = wthor::starts_header(&head);
        let encoding = if is_wthor { None } else { encoding::wide(&head).map_err(|cause| at_start(&cause))? };
        let input: Bytes<'a> = Box::new(Cursor::new(head).chain(input));
        if is_wthor {
            return Ok(Self::Wthor(
                wthor::Games::new(BufReader::new(input))?,
                path.map(wthor::Names::beside).unwrap_or_default(),
            ));
        }
        let mut lines = Lines::new(encoding::narrowed(input, encoding));
        Ok(match Table::detect(&mut lines)? {
            Some(table) => Self::Table(lines, table),
            None => Self::Text(lines),
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.source {
            Source::Text(lines) => next_in_text(lines),
            Source::Table(lines, table) => table.next(lines),
            Source::Wthor(games, names) => Some(games.next()?.and_then(|game| game.record(names))),
            Source::Ended => None,
            Source::Unread(input, path) => {
                let (input, path) = (std::mem::replace(input, Box::new(io::empty())), path.take());
                self.source = Source::Ended;
                match Source::detect(input, path.as_deref()) {
                    Ok(source) => self.source = source,
                    Err(error) => return Some(Err(error)),
                }
                self.next()
            }
        }
    }
}

/// The text formats that show in a record's first line. Each record is judged alone, so a file may mix them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Brackets,
    Pgn,
    Json,
    Plain,
}

impl Syntax {
    fn of(line: &str) -> Self {
        match line {
            _ if properties::game_start(line).is_some() => Self::Brackets,
            _ if pgn::is_tag(line) => Self::Pgn,
            _ if line.trim_start().starts_with('{') => Self::Json,
            _ => Self::Plain,
        }
    }
}

fn next_in_text(lines: &mut Lines<'_>) -> Option<Result<Record, ReadError>> {
    loop {
        if let Err(fault) = lines.skip_to_content() {
            return Some(Err(fault));
        }
        let place = lines.place();
        let found = match Syntax::of(lines.peek()?) {
            Syntax::Brackets => games::bracketed(lines).map(Some),
            Syntax::Pgn => games::tagged(lines).map(Some),
            Syntax::Json => json::read(&lines.take()).map_err(|cause| ReadError { place, cause }),
            Syntax::Plain => plain::read(lines),
        };
        if let Some(record) = found.transpose() {
            return Some(record.map(|record| Record { place, ..record }));
        }
    }
}
