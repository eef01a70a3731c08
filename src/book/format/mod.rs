//! The files that hold a book. `docs/book.md` gives the layouts of ours.

mod edax;
mod edax_text;
mod egaroucid;
mod fields;
mod native;
mod packed;

use std::fmt;
use std::io::{self, BufReader, BufWriter, Read, Write};

use super::{BookError, Graph};
pub(super) use native::PagedFile;

/// A kind of book file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Ours: sorted, and looked up in place.
    Outflank,
    /// Ours, as a tree of moves: a third of the size, but read whole. The built-in book is one.
    Packed,
    /// Edax's `book.dat`. Its text export is read too.
    Edax,
    /// Egaroucid's `.egbk3`.
    Egaroucid,
}

/// What a file holds.
#[derive(Debug)]
pub struct Contents {
    /// The book, with the scores that the file gives its positions.
    pub graph: Graph,
    /// The kind of file.
    pub format: Format,
    /// The faults that reading has made good, each with how often it occurs.
    pub repairs: Vec<(&'static str, usize)>,
}

impl Format {
    /// As `--to` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Outflank => "outflank",
            Self::Packed => "packed",
            Self::Edax => "edax",
            Self::Egaroucid => "egaroucid",
        }
    }

    /// The format of a file that starts with these bytes.
    fn of(start: &[u8]) -> Result<Self, BookError> {
        let magics: [(&[u8], Self); 4] = [
            (native::MAGIC, Self::Outflank),
            (packed::MAGIC, Self::Packed),
            (edax::MAGIC, Self::Edax),
            (egaroucid::MAGIC, Self::Egaroucid),
        ];
        magics.into_iter().find(|(magic, _)| start.starts_with(magic)).map(|(_, it)| it).ok_or(BookError::Foreign)
    }

    /// Whether a file that starts with these bytes is in this format.
    pub fn starts(self, start: &[u8]) -> bool {
        Self::of(start).is_ok_and(|format| format == self)
    }

    /// Tells the format by the first bytes of the input, and gives those back too.
    pub fn detect(input: impl Read) -> Result<(Self, Vec<u8>), BookError> {
        let mut start = Vec::new();
        input.take(native::MAGIC.len() as u64).read_to_end(&mut start)?;
        Ok((if edax_text::starts(&start) { Self::Edax } else { Self::of(&start)? }, start))
    }

    /// Reads all of a book in any format.
    pub fn read(mut input: impl Read) -> Result<Contents, BookError> {
        let (format, start) = Self::detect(&mut input)?;
        let is_text = edax_text::starts(&start);
        let input = &mut BufReader::with_capacity(1 << 16, start.chain(input));
        let mut repairs = Vec::new();
        let graph = match format {
            Self::Outflank => native::read(input),
            Self::Packed => packed::read(input),
            Self::Edax if is_text => edax_text::read(input, &mut repairs),
            Self::Edax => edax::read(input, &mut repairs),
            Self::Egaroucid => egaroucid::read(input, &mut repairs),
        }?;
        repairs.retain(|&(_, count)| count > 0);
        match input.read(&mut [0])? {
            0 => Ok(Contents { graph, format, repairs }),
            _ => Err(BookError::damaged("it goes on after the last position that its header counts")),
        }
    }

    /// Writes a book. One for Edax or Egaroucid has to be completed for that program first, as `book convert` does.
    pub fn write(self, graph: &Graph, output: impl Write) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        match self {
            Self::Outflank => native::write(graph, &mut output),
            Self::Packed => packed::write(graph, &mut output),
            Self::Edax => edax::write(graph, &mut output),
            Self::Egaroucid => egaroucid::write(graph, &mut output),
        }?;
        output.flush()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
