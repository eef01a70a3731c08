//! Bounds on leaves, from searches to the end of the game.
//!
//! Most leaves matter only in that they must stay on one side of some result. To show that is far quicker than to find
//! their value. A book has no room for bounds, so they last for one run.

use std::collections::HashMap;

use crate::board::{Board, Score};
use crate::book::entry::Leaf;

/// A claim about a position's result, in discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    AtMost(i32),
    AtLeast(i32),
}

impl Bound {
    /// The claim that the truth is on the same side as `score` of the gap above `result`.
    pub fn towards(score: Score, result: i32) -> Self {
        if score < Score::from_discs(result + 1) { Self::AtMost(result) } else { Self::AtLeast(result + 2) }
    }

    /// By how many results this bound is tighter than `other`, if that follows from it.
    pub fn slack(self, other: Self) -> Option<i32> {
        let discs = match (self, other) {
            (Self::AtMost(own), Self::AtMost(other)) => other - own,
            (Self::AtLeast(own), Self::AtLeast(other)) => own - other,
            _ => return None,
        };
        (discs >= 0).then_some(discs / 2)
    }

    /// The window of a search that finds the value only if it breaks the bound.
    pub fn window(self) -> (Score, Score) {
        let beyond = Score::MAX + Score::from_discs(1);
        match self {
            Self::AtMost(result) => (Score::from_discs(result), beyond),
            Self::AtLeast(result) => (-beyond, Score::from_discs(result)),
        }
    }

    /// Whether a search with the [`window`](Self::window) confirms the bound by this score.
    pub fn holds_for(self, score: Score) -> bool {
        let (low, high) = self.window();
        score <= low || score >= high
    }
}

/// A bound, and the search that is to confirm it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    pub bound: Bound,
    /// The place of that search in [`TO_END`](super::searches::TO_END).
    pub search: usize,
}

/// The tests that the leaves have passed in this run. They lapse when their leaf is replaced.
#[derive(Debug, Default)]
pub struct Bounds(HashMap<(Board, Leaf), Vec<Test>>);

impl Bounds {
    pub fn add(&mut self, board: Board, leaf: Leaf, test: Test) {
        self.0.entry((board, leaf)).or_default().push(test);
    }

    pub fn of(&self, board: Board, leaf: Option<Leaf>) -> &[Test] {
        leaf.and_then(|leaf| self.0.get(&(board, leaf))).map_or(&[], Vec::as_slice)
    }
}
