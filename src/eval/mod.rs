//! A position's value without search.

pub mod calibration;
pub mod estimate;
pub mod network;
pub mod patterns;
pub mod pooling;
pub mod squares;
pub mod tables;
pub mod weights;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use crate::board::{Board, Position, Score};
use crate::simd::{Backend, Portable};
use calibration::Calibration;
use estimate::Estimate;
use patterns::{Features, Patterns};
pub use weights::WeightsError;
use weights::{Model, Weights};

/// No estimate goes beyond this, so only a finished game is worth the largest win.
pub const MAX_ESTIMATE: Score = Score::from_centidiscs(6399);

const BUILT_IN_FILE: &[u8] = include_bytes!("built-in.weights");
static BUILT_IN: OnceCell<Weights> = OnceCell::new();

#[derive(Clone)]
enum Source {
    Squares,
    /// Unpacked on first use, so that naming it cannot fail and costs nothing.
    BuiltIn,
    Loaded(Arc<Weights>),
}

/// A way to value positions without search. Cheap to clone. Two are equal if they have the same weights.
#[derive(Clone)]
pub struct Evaluator {
    source: Source,
    checksum: u32,
}

impl Evaluator {
    /// Square weights plus mobility.
    pub fn squares() -> Self {
        Self { source: Source::Squares, checksum: 0 }
    }

    /// The model built into the program.
    pub fn learned() -> Self {
        Self { source: Source::BuiltIn, checksum: weights::stated_checksum(BUILT_IN_FILE) }
    }

    /// A model from a weights file.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged or is not a weights file.
    pub fn from_file(path: &Path) -> Result<Self, WeightsError> {
        Weights::read(path).map(Self::from_weights)
    }

    /// A model from the contents of a weights file.
    ///
    /// # Errors
    /// If the bytes are damaged or are not a weights file, or the system refuses the memory.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        Weights::from_bytes(file).map(Self::from_weights)
    }

    /// Unpacks the built-in model now, if this is it. Setting up an [`Engine`](crate::engine::Engine) does so too.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn load(&self) -> Result<(), WeightsError> {
        if matches!(self.source, Source::BuiltIn) {
            BUILT_IN.get_or_try_init(|| Weights::from_bytes(BUILT_IN_FILE).map(|(weights, _)| weights))?;
        }
        Ok(())
    }

    pub(crate) fn from_weights((weights, checksum): (Weights, u32)) -> Self {
        Self { source: Source::Loaded(Arc::new(weights)), checksum }
    }

    /// `squares`, or the kind of model and the checksum of its weights.
    pub fn name(&self) -> String {
        match &self.source {
            Source::Squares => "squares".to_owned(),
            Source::BuiltIn => format!("network-{:08x}", self.checksum),
            Source::Loaded(weights) => format!("{}-{:08x}", weights.model.kind(), self.checksum),
        }
    }

    /// The value for the side to move, as a leaf of the search gets it: the result if the game is over,
    /// and the negated value of the position after the pass if a pass is forced.
    ///
    /// # Panics
    /// If the built-in model has yet to be unpacked and there is no memory for it. [`load`](Self::load) rules that out.
    pub fn evaluate(&self, position: Position) -> Score {
        self.value(Portable, position.board(), &Patterns::new(position.board()))
    }

    /// [`evaluate`](Self::evaluate) for a board whose patterns are known. Unstable.
    #[doc(hidden)]
    #[inline(always)]
    pub fn value<B: Backend>(&self, backend: B, board: Board, patterns: &Patterns) -> Score {
        self.estimate(backend, board, patterns).value
    }

    /// The [`value`](Self::value), and how wrong it is likely to be.
    #[inline(always)]
    pub(crate) fn estimate<B: Backend>(&self, backend: B, board: Board, patterns: &Patterns) -> Estimate {
        backend.enter(
            #[inline(always)]
            move |this: &Self, board: Board, patterns: &Patterns| {
                let weights = this.weights();
                if let Some(Weights { model: Model::Network(network), .. }) = weights {
                    network.prefetch(backend, patterns);
                }
                let (moves, opponent_moves) = (backend.moves(board), backend.moves(board.passed()));
                if moves.is_empty() {
                    return this.estimate_with_no_move(backend, board, patterns);
                }
                let features = Features::new(board, patterns, moves, opponent_moves);
                let empties = board.empty().len();
                let Estimate { value, uncertainty } = match weights.map(|weights| &weights.model) {
                    Some(Model::Network(network)) => network.estimate(backend, &features, empties),
                    Some(Model::Tables(tables)) => tables.value(&features, empties).into(),
                    None => squares::value(board, moves, opponent_moves).into(),
                };
                let value = weights.map_or(value, |weights| weights.calibration.stretched(value));
                Estimate { value: value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE), uncertainty }
            },
            self,
            board,
            patterns,
        )
    }

    #[cold]
    fn estimate_with_no_move<B: Backend>(&self, backend: B, board: Board, patterns: &Patterns) -> Estimate {
        if board.passed().moves().is_empty() {
            Score::from(board.result()).into()
        } else {
            -self.estimate(backend, board.passed(), &patterns.passed())
        }
    }

    #[inline(always)]
    pub(crate) fn weights(&self) -> Option<&Weights> {
        match &self.source {
            Source::Squares => None,
            Source::BuiltIn => BUILT_IN.get().or_else(|| self.unpacked()),
            Source::Loaded(weights) => Some(weights),
        }
    }

    #[cold]
    fn unpacked(&self) -> Option<&Weights> {
        self.load().expect("there is memory for the built-in weights");
        BUILT_IN.get()
    }

    pub(crate) fn calibration(&self) -> Calibration {
        self.weights().map_or(Calibration::UNCALIBRATED, |weights| weights.calibration)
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
