//! What can be wrong with a written position or game.

use std::fmt::Display;

/// The most text that is kept of one game. A long one with comments takes a few kilobytes.
pub(super) const MAX_RECORD_BYTES: usize = 1 << 20;

/// Why some text is not a move, a position or a game. It displays as a message for the person who wrote it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(String);

impl NotationError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// A fault in the move with this number, counted from 1 as written.
    pub(super) fn in_move(number: usize, cause: impl Display) -> Self {
        Self(format!("move {number}: {cause}"))
    }

    pub(super) fn wrong_size() -> Self {
        Self::new("only 8x8 is supported")
    }

    pub(super) fn wrong_game() -> Self {
        Self::new("not an Othello game")
    }

    pub(super) fn too_large() -> Self {
        Self(format!("the record is larger than {} MB", MAX_RECORD_BYTES >> 20))
    }
}
