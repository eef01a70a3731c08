//! What a user can say about a file, so that the reader need not guess.

use std::fmt;
use std::str::FromStr;

use super::error::NotationError;
use super::side::side;
use super::text::fold;
use crate::board::Color;
use crate::support::text::quoted;

/// Tells a [`Reader`](super::Reader) what a file does not say.
///
/// ```
/// use outflank::notation::{InputFormat, ReadOptions, Reader, transcript};
///
/// let mut options = ReadOptions::default();
/// options.format = Some(InputFormat::NumbersFrom0);
/// let record = Reader::new(&b"37 43 18"[..]).with(options).next().unwrap()?;
/// assert_eq!(transcript(&record.game), "f5d6c3");
/// # Ok::<(), outflank::notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of every record.
    pub format: Option<InputFormat>,
    /// The side to move on each board that does not name one.
    pub side: Option<Color>,
    /// Whether the parity of the discs tells the side to move where nothing else does. It is wrong after a pass.
    pub parity: bool,
    /// The encoding of text that has no byte-order mark, if it is not UTF-8.
    pub encoding: Option<Encoding>,
}

impl ReadOptions {
    /// Sets the option `format`, `side` or `encoding` to a value as the command line spells it.
    ///
    /// # Errors
    /// If there is no such option or value.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), NotationError> {
        let refusal = |word, what| NotationError::new(format_args!("{} is not {what}", quoted(word)));
        match name {
            "format" => self.format = Some(value.parse()?),
            "encoding" => self.encoding = Some(value.parse()?),
            "side" if value.eq_ignore_ascii_case("parity") => (self.side, self.parity) = (None, true),
            "side" => {
                let unknown = || refusal(value, "a side; use black or white, X or O, or parity");
                self.side = Some(side(fold(value).trim()).ok_or_else(unknown)?);
            }
            _ => return Err(refusal(name, "format, side or encoding")),
        }
        Ok(())
    }
}

/// A format that can be read. The first three are one, plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Board strings, FEN, OBF and FFO's `.pos`.
    Board,
    /// Pictures of the board in text.
    Diagram,
    /// Lists of moves.
    Transcript,
    /// Moves as numbers along the rows, from 0 for a1 to 63 for h8.
    NumbersFrom0,
    /// Moves as numbers along the rows, from 1 for a1 to 64 for h8.
    NumbersFrom1,
    /// Moves as their row and their column, from 11 for a1 to 88 for h8.
    NumbersFrom11,
    /// The game format of GGS and NBoard.
    Ggf,
    /// SGF with rows counted from the top, as every program but GoGui writes it.
    Sgf,
    /// SGF with rows counted from the bottom.
    GoGuiSgf,
    /// Tags and numbered moves.
    Pgn,
    /// Our own JSON, and that of Othello Quest, eOthello and Egaroucid.
    Json,
    /// A table with a column of boards or moves.
    Csv,
    /// The French federation's `.wtb` files.
    Wthor,
    /// The files of `train games`.
    Journal,
}

impl InputFormat {
    /// Each format with the name that `str::parse` reads.
    pub const NAMES: &[(Self, &str)] = &[
        (Self::Board, "board"),
        (Self::Diagram, "diagram"),
        (Self::Transcript, "transcript"),
        (Self::NumbersFrom0, "numbers-0"),
        (Self::NumbersFrom1, "numbers-1"),
        (Self::NumbersFrom11, "numbers-11"),
        (Self::Ggf, "ggf"),
        (Self::Sgf, "sgf"),
        (Self::GoGuiSgf, "sgf-gogui"),
        (Self::Pgn, "pgn"),
        (Self::Json, "json"),
        (Self::Csv, "csv"),
        (Self::Wthor, "wthor"),
        (Self::Journal, "journal"),
    ];

    /// How the names of files of games and positions end.
    pub const EXTENSIONS: &[&str] =
        &["wtb", "ggf", "sgf", "pgn", "obf", "pos", "txt", "stxt", "csv", "tsv", "json", "jsonl", "games"];
}

/// Its name.
impl fmt::Display for InputFormat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(Self::NAMES.iter().find(|(format, _)| format == self).map_or("", |(_, name)| name))
    }
}

/// Reads a name in either case, or a usual extension such as `obf`.
impl FromStr for InputFormat {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let lower = text.to_ascii_lowercase();
        let wanted = match lower.as_str() {
            "obf" | "pos" | "fen" => "board",
            "sgf-edax" => "sgf",
            "pgn-edax" => "pgn",
            "jsonl" => "json",
            "tsv" => "csv",
            "wtb" => "wthor",
            name => name,
        };
        named(Self::NAMES, wanted)
    }
}

pub(super) fn named<T: Copy>(formats: &[(T, &str)], wanted: &str) -> Result<T, NotationError> {
    formats.iter().find(|(_, name)| name.eq_ignore_ascii_case(wanted)).map(|&(format, _)| format).ok_or_else(|| {
        let names: Vec<&str> = formats.iter().map(|&(_, name)| name).collect();
        NotationError::new(format_args!("{} is not a format; use one of {}", quoted(wanted), names.join(", ")))
    })
}

/// A way to store text as bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// Reads any name that web browsers know, such as `shift_jis`, `gbk` or `windows-1250`, and a few of Python's.
impl FromStr for Encoding {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let lower = text.to_ascii_lowercase();
        let label = match lower.as_str() {
            "cp932" => "shift_jis",
            "latin-1" => "latin1",
            "utf-8-sig" => "utf-8",
            label => label,
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            let known = "utf-8, utf-16le, shift_jis, gbk, euc-kr or windows-1250";
            NotationError::new(format_args!("{} is not an encoding such as {known}", quoted(text)))
        })
    }
}

/// Its usual name.
impl fmt::Display for Encoding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.0.name())
    }
}
