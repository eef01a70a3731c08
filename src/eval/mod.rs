//! A position's value without search.

pub mod network;
pub mod patterns;
pub mod spread;
pub mod squares;
pub mod tables;
pub mod weights;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use crate::board::{Board, Position, Score};
use crate::simd::{Backend, Portable};
use patterns::{Features, Patterns};
use spread::Spread;
pub use weights::WeightsError;
use weights::{Model, Weights};

/// No estimate goes beyond this, so only a finished game is worth the largest win.
pub const MAX_ESTIMATE: Score = Score::from_centidiscs(6399);

static BUILT_IN: Lazy<Evaluator> = Lazy::new(|| {
    let weights = Weights::from_bytes(include_bytes!("built-in.weights"));
    Evaluator::from_weights(weights.expect("the built-in weights are tested, and small enough for any system"))
});

/// A way to value positions without search. Cheap to clone. Two are equal if they have the same weights.
#[derive(Clone)]
pub struct Evaluator {
    /// None for square weights.
    weights: Option<Arc<Weights>>,
    checksum: u32,
}

impl Evaluator {
    /// Square weights plus mobility.
    pub fn squares() -> Self {
        Self { weights: None, checksum: 0 }
    }

    /// The model built into the program.
    pub fn learned() -> Self {
        BUILT_IN.clone()
    }

    /// A model from a weights file.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or is not a weights file.
    pub fn from_file(path: &Path) -> Result<Self, WeightsError> {
        Weights::read(path).map(Self::from_weights)
    }

    pub(crate) fn from_weights((weights, checksum): (Weights, u32)) -> Self {
        Self { weights: Some(Arc::new(weights)), checksum }
    }

    /// `squares`, or the kind of model and the checksum of its weights.
    pub fn name(&self) -> String {
        self.weights().map_or("squares".to_owned(), |weights| format!("{}-{:08x}", weights.model.kind(), self.checksum))
    }

    /// The value for the side to move, as a leaf of the search gets it: the result if the game is over,
    /// and the negated value of the position after the pass if a pass is forced.
    pub fn evaluate(&self, position: Position) -> Score {
        self.value(Portable, position.board(), &Patterns::new(position.board()))
    }

    /// [`evaluate`](Self::evaluate) for a board whose patterns are known. Unstable.
    #[doc(hidden)]
    #[inline(always)]
    pub fn value<B: Backend>(&self, backend: B, board: Board, patterns: &Patterns) -> Score {
        backend.enter(
            #[inline(always)]
            move |this: &Self, board: Board, patterns: &Patterns| {
                let (moves, opponent_moves) = (backend.moves(board), backend.moves(board.passed()));
                if moves.is_empty() {
                    return this.value_with_no_move(backend, board, patterns);
                }
                let features = Features::new(board, patterns, moves, opponent_moves);
                let estimate = match this.weights().map(|weights| &weights.model) {
                    Some(Model::Network(network)) => network.value(backend, &features, board.empty().len()),
                    Some(Model::Tables(tables)) => tables.value(&features, board.empty().len()),
                    None => squares::value(board, moves, opponent_moves),
                };
                estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
            },
            self,
            board,
            patterns,
        )
    }

    #[cold]
    fn value_with_no_move<B: Backend>(&self, backend: B, board: Board, patterns: &Patterns) -> Score {
        if Portable.moves(board.passed()).is_empty() {
            board.result().into()
        } else {
            -self.value(backend, board.passed(), &patterns.passed())
        }
    }

    #[inline(always)]
    pub(crate) fn weights(&self) -> Option<&Weights> {
        self.weights.as_deref()
    }

    pub(crate) fn spread(&self) -> Spread {
        self.weights().map_or(Spread::UNCALIBRATED, |weights| weights.spread)
    }
}

impl PartialEq for Evaluator {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name())
    }
}
