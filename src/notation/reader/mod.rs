//! Reading a file of any format as a stream of records.

pub(super) mod around;
mod decoding;
pub(super) mod lines;
mod options;
pub(super) mod text;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::formats::{self, Parser};
use super::{ErrorKind, NotationError, Place, Record};
use crate::support::journal::MAGIC;
use lines::Lines;
pub use options::{Encoding, InputFormat, ReadOptions};
use text::Text;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;
pub(super) type Records<'a> = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + 'a>;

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

/// Reads positions and games in bounded memory, telling their format and encoding by their content.
///
/// It knows every [`InputFormat`]. A bad record is one error, and reading goes on after it. Text in no known format
/// at the top of a file is one error too, however long it is. A failure of the input itself is the last item.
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

    /// Overrules its guesses. This has no effect once a record has been read.
    #[must_use]
    pub fn with(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// Whether the text holds something like a record, sound or not, and is no mere name of a file. Unstable.
    #[doc(hidden)]
    pub fn recognizes(text: &str) -> bool {
        let mut lines = Lines::new(Box::new(text.as_bytes()), true);
        let is_record = |at| formats::claim(&mut lines, at, None).is_some();
        let is_path = text.contains(['/', '\\']) && !text.contains(' ') && formats::transcript::is_mistyped(text);
        !is_path && (0..text.lines().count().min(around::MOST_LINES)).any(is_record)
    }

    fn from_parts(input: Bytes<'a>, path: Option<PathBuf>) -> Self {
        Self { unread: Some((input, path)), options: ReadOptions::default(), records: Box::new(std::iter::empty()) }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((input, path)) = self.unread.take() {
            match start(input, path.as_deref(), self.options) {
                Ok(records) => self.records = records,
                Err(error) => return Some(Err(error)),
            }
        }
        self.records.next()
    }
}

fn start<'a>(mut input: Bytes<'a>, path: Option<&Path>, options: ReadOptions) -> Result<Records<'a>, ReadError> {
    let failure = |error| ReadError { place: Place::default(), cause: NotationError::of(ErrorKind::Input, error) };
    let head = read_head(&mut input).map_err(failure)?;
    let whole: Bytes<'a> = Box::new(Cursor::new(head.clone()).chain(input));
    for entry in formats::allowed(options.format) {
        if let Parser::Binary { is_mine, open } = entry.parser
            && (is_mine(&head) || options.format.is_some())
        {
            return open(whole, path);
        }
    }
    let lines = Lines::new(decoding::narrowed(whole, &head, options.encoding), path.is_some_and(Path::is_file));
    Ok(Box::new(Text::new(lines, options)?))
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
