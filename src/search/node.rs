//! A node of the tree, and the window it is searched with.

use std::ops::Neg;

use super::{Confidence, Depth};
use crate::board::{Board, Score, Square, SquareSet};
use crate::eval::estimate::Estimate;
use crate::eval::patterns::Patterns;

/// Beyond every real score.
pub const INFINITY: Score = Score::from_discs(65);

/// The search was stopped, or another thread made this subtree pointless. Nothing from it may be kept.
#[derive(Clone, Copy, Debug)]
pub struct Aborted;

/// A fail-soft score: exact inside the window, an upper bound at or below it, a lower bound at or above it.
pub type Searched = Result<Score, Aborted>;

/// The scores of interest lie strictly between `alpha` and `beta`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: Score::from_discs(-65), beta: INFINITY };

    /// The null window that asks only whether the score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + Score::STEP }
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.beta == self.alpha + Score::STEP
    }
}

/// The same window for the other side.
impl Neg for Window {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A board and how thoroughly to search it.
#[derive(Clone, Copy)]
pub struct Node {
    pub patterns: Patterns,
    pub board: Board,
    /// Never more than the empty squares.
    pub depth: Depth,
    pub confidence: Confidence,
    /// Whether the parent expects this node to fail high.
    pub expects_cut: bool,
    /// Its evaluation, if the parent has that already.
    pub estimate: Option<Estimate>,
}

impl Node {
    pub fn new(board: Board, depth: Depth, confidence: Confidence) -> Self {
        let depth = depth.min(Depth::new(board.empty().len()));
        Self { patterns: Patterns::new(board), board, depth, confidence, expects_cut: false, estimate: None }
    }

    #[inline(always)]
    pub fn empties(&self) -> usize {
        self.board.empty().len()
    }

    /// Whether the search goes to the end of the game. Its scores are then even numbers of discs.
    #[inline(always)]
    pub fn reaches_end(&self) -> bool {
        self.depth.plies() == self.empties()
    }

    /// Whether it may be pruned, and stops short of the end of the game.
    #[inline(always)]
    pub fn is_selective_midgame(&self) -> bool {
        self.confidence < Confidence::FULL && !self.reaches_end()
    }

    #[inline(always)]
    pub fn child(&self, square: Square, flips: SquareSet) -> Self {
        Self {
            patterns: self.patterns.after(square, flips),
            board: self.board.after(square, flips),
            depth: self.depth.less(1),
            confidence: self.confidence,
            expects_cut: !self.expects_cut,
            estimate: None,
        }
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self {
            patterns: self.patterns.passed(),
            board: self.board.passed(),
            expects_cut: !self.expects_cut,
            estimate: self.estimate.map(Neg::neg),
            ..*self
        }
    }
}
