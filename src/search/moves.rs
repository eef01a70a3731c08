//! The moves of a node, and which of them comes next.

use arrayvec::ArrayVec;

use crate::board::{Board, Score, Square, SquareSet};
use crate::eval::estimate::{Estimate, Uncertainty};
use crate::simd::Backend;

/// A legal move.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub flips: SquareSet,
    /// Higher is tried sooner.
    pub priority: i32,
    /// The evaluation of the board after it, or [`UNKNOWN`], or [`FROM_HISTORY`]. An enum would make a candidate half
    /// as large again.
    value: i16,
    uncertainty: Uncertainty,
    pub square: Square,
}

/// The board after a move has not been evaluated.
const UNKNOWN: i16 = i16::MIN;
/// Nor has it here, but the move's priority starts from its history.
const FROM_HISTORY: i16 = UNKNOWN + 1;

impl Candidate {
    #[inline(always)]
    pub fn new(backend: impl Backend, board: Board, square: Square) -> Self {
        let flips = backend.flips(board, square);
        Self { flips, priority: 0, value: UNKNOWN, uncertainty: Uncertainty::USUAL, square }
    }

    /// The evaluation of the board after it, if ordering has asked for that.
    #[inline(always)]
    pub fn estimate(&self) -> Option<Estimate> {
        let value = Score::from_centidiscs(self.value.into());
        (self.value > FROM_HISTORY).then_some(Estimate { value, uncertainty: self.uncertainty })
    }

    #[inline(always)]
    pub fn set_estimate(&mut self, estimate: Estimate) {
        (self.value, self.uncertainty) = (estimate.value.centidiscs() as i16, estimate.uncertainty);
    }

    /// Whether the priority starts from the move's history.
    #[inline(always)]
    pub fn has_history(&self) -> bool {
        self.value == FROM_HISTORY
    }

    /// Starts the priority from what the move has gained before.
    #[inline(always)]
    pub fn set_history(&mut self, gain: Score) {
        (self.priority, self.value) = (gain.centidiscs(), FROM_HISTORY);
    }
}

/// The moves of a node that have yet to be tried.
#[derive(Clone)]
pub struct MoveList(ArrayVec<Candidate, 64>);

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Apart from `new`, so that the list is built in place and never copied.
    #[inline(always)]
    pub fn fill(&mut self, backend: impl Backend, board: Board, moves: SquareSet) {
        for square in moves {
            self.0.push(Candidate::new(backend, board, square));
        }
    }

    #[inline(always)]
    pub fn push(&mut self, candidate: Candidate) {
        self.0.push(candidate);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        self.0.iter().copied()
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [Candidate] {
        &mut self.0
    }

    /// Removes the most promising move. Most nodes need only one, so the list is never sorted.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Candidate> {
        let mut best = i32::MIN;
        for (index, candidate) in self.0.iter().enumerate() {
            best = best.max(candidate.priority << 6 | index as i32);
        }
        self.0.swap_pop(best as usize % 64)
    }
}
