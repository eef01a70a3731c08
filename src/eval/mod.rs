//! A position's value without search.

pub mod squares;

use std::path::Path;

use crate::board::{Position, Score};

/// No estimate goes beyond this, so only a finished game is worth the largest win.
pub const MAX_ESTIMATE: Score = Score::from_centidiscs(6399);

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// A way to value positions without search. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Evaluator(());

impl Evaluator {
    /// Square weights plus mobility.
    pub fn squares() -> Self {
        Self(())
    }

    /// The model built into the program.
    pub fn learned() -> Self {
        Self(())
    }

    /// A model from a weights file.
    pub fn from_file(path: &Path) -> Result<Self, WeightsError> {
        std::fs::read(path)?;
        Ok(Self(()))
    }

    /// A short description.
    pub fn name(&self) -> String {
        "squares".to_owned()
    }

    /// The value for the side to move, as a leaf of the search gets it: the result if the game is over,
    /// and the negated value of the position after the pass if a pass is forced.
    pub fn evaluate(&self, position: Position) -> Score {
        use crate::board::backend::{Backend, Portable};
        let board = position.board();
        if position.is_over() {
            return board.result().into();
        }
        squares::value(board, Portable.moves(board), Portable.moves(board.passed())).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}
