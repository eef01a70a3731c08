//! What can be wrong with a written position or game.

use std::fmt::{self, Display};

use crate::board::IllegalMove;

/// The most text of one game, with its variations. A long one with comments takes a few kilobytes.
pub(super) const MAX_RECORD_BYTES: usize = 4 << 20;
/// How deep the brackets of variations may nest.
pub(super) const MAX_DEPTH: usize = 256;

/// Why some text is not a move, a position or a game. It displays as a message for the person who wrote it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NotationError {
    message: String,
    kind: ErrorKind,
}

/// The sorts of [`NotationError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text breaks the rules of its format.
    Syntax,
    /// A move breaks the rules of the game.
    IllegalMove(IllegalMove),
    /// The board is not 8x8.
    WrongSize,
    /// The game is not ordinary Othello.
    WrongGame,
    /// A line or a record is over a limit.
    TooLarge,
    /// The text can be read in several ways, and [`ReadOptions`](super::ReadOptions) has to choose one.
    Ambiguous,
    /// The text is in no format that is known.
    UnknownFormat,
    /// The input itself failed.
    Input,
}

impl NotationError {
    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn new(cause: impl Display) -> Self {
        Self::of(ErrorKind::Syntax, cause)
    }

    pub(super) fn of(kind: ErrorKind, cause: impl Display) -> Self {
        Self { message: cause.to_string(), kind }
    }

    /// A fault in the move with this number, counted from 1 as written.
    pub(super) fn in_move(number: usize, cause: impl Into<Self>) -> Self {
        let Self { message, kind } = cause.into();
        Self { message: format!("move {number}: {message}"), kind }
    }

    pub(super) fn wrong_size() -> Self {
        Self::of(ErrorKind::WrongSize, "only 8x8 is supported")
    }

    pub(super) fn wrong_game() -> Self {
        Self::of(ErrorKind::WrongGame, "not an Othello game")
    }

    /// A game played by other rules, such as `anti`.
    pub(super) fn variant(name: &str) -> Self {
        Self::of(ErrorKind::WrongGame, format_args!("{name} games are not supported"))
    }

    pub(super) fn too_deep() -> Self {
        Self::of(ErrorKind::TooLarge, format_args!("the variations are nested more than {MAX_DEPTH} deep"))
    }

    pub(super) fn at(self, place: Place) -> ReadError {
        ReadError { place, cause: self }
    }

    pub(super) fn too_large() -> Self {
        Self::of(ErrorKind::TooLarge, format_args!("the record is larger than {} MB", MAX_RECORD_BYTES >> 20))
    }
}

impl From<IllegalMove> for NotationError {
    fn from(cause: IllegalMove) -> Self {
        Self::of(ErrorKind::IllegalMove(cause), cause)
    }
}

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

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of a text file, counted from 1.
    Line(u64),
    /// A game of a binary file, counted from 1.
    Game(u64),
}

impl Place {
    /// The place so many lines further on.
    pub(super) fn after(self, lines: usize) -> Self {
        if let Self::Line(line) = self { Self::Line(line + lines as u64) } else { self }
    }
}

/// The first line.
impl Default for Place {
    fn default() -> Self {
        Self::Line(1)
    }
}

/// `line 3` or `game 3`.
impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(out, "line {line}"),
            Self::Game(game) => write!(out, "game {game}"),
        }
    }
}
