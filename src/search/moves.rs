//! The moves of a node, and which of them comes next.

use arrayvec::ArrayVec;

use crate::board::{Board, Score, Square, SquareSet};
use crate::simd::Backend;

/// A legal move.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub flips: SquareSet,
    /// Higher is tried sooner.
    pub priority: i32,
    /// The evaluation of the board after it, or `i16::MIN`. An `Option` would make a candidate half as large again.
    estimate: i16,
    /// Whether the priority starts from the move's history.
    pub has_history: bool,
    pub square: Square,
}

impl Candidate {
    #[inline(always)]
    pub fn new(backend: impl Backend, board: Board, square: Square) -> Self {
        Self { flips: backend.flips(board, square), priority: 0, estimate: i16::MIN, has_history: false, square }
    }

    /// The evaluation of the board after it, if ordering has asked for that.
    #[inline(always)]
    pub fn estimate(&self) -> Option<Score> {
        (self.estimate != i16::MIN).then_some(Score::from_centidiscs(self.estimate.into()))
    }

    #[inline(always)]
    pub fn set_estimate(&mut self, estimate: Score) {
        self.estimate = estimate.centidiscs() as i16;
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
