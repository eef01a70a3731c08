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
    /// What it adds to the evaluation, going by its history.
    pub gain: Option<i16>,
    /// The evaluation of the board after it, once that is known.
    pub estimate: Option<i16>,
    pub square: Square,
}

impl Candidate {
    /// Less than any move gains.
    pub const NO_GAIN: Score = Score::from_discs(-200);

    #[inline(always)]
    pub fn new(backend: impl Backend, board: Board, square: Square) -> Self {
        Self { flips: backend.flips(board, square), priority: 0, gain: None, estimate: None, square }
    }

    /// Whether its history shows that it gains no more than `futile`.
    #[inline(always)]
    pub fn is_futile(&self, futile: Score) -> bool {
        self.gain.is_some_and(|gain| i32::from(gain) <= futile.centidiscs())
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
