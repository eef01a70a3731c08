//! What can be wrong with a written position or game.

use std::fmt::Display;

use crate::board::IllegalMove;

/// The most text that is kept of one game. A long one with comments takes a few kilobytes.
pub(super) const MAX_RECORD_BYTES: usize = 1 << 20;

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

    pub(super) fn too_large() -> Self {
        Self::of(ErrorKind::TooLarge, format_args!("the record is larger than {} MB", MAX_RECORD_BYTES >> 20))
    }
}

impl From<IllegalMove> for NotationError {
    fn from(cause: IllegalMove) -> Self {
        Self::of(ErrorKind::IllegalMove(cause), cause)
    }
}
