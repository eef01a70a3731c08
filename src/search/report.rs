//! What a search found.

use std::fmt;
use std::time::Duration;

use super::{Confidence, Depth};
use crate::board::{Move, Score};

/// How far a score can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Certainty {
    /// The search stopped short of the end of the game.
    Estimate,
    /// Searched to the end of the game with forward pruning.
    Probable,
    /// Proven.
    Exact,
}

/// `estimate`, `probable` or `exact`.
impl fmt::Display for Certainty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Estimate => "estimate",
            Self::Probable => "probable",
            Self::Exact => "exact",
        })
    }
}

/// The side on which a value may lie beyond its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The value is the score or more.
    Lower,
    /// The value is the score or less.
    Upper,
}

/// A move's score, and the play that leads to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// For the side to move.
    pub score: Score,
    /// Set only if the score lies outside [`Limits::window`](super::Limits::window).
    pub bound: Option<Bound>,
    /// How far the score can be trusted.
    pub certainty: Certainty,
    /// The depth searched, which is never more than the empty squares.
    pub depth: Depth,
    /// How boldly the search pruned.
    pub confidence: Confidence,
    /// The principal variation, passes included. It is empty only if the game is over.
    /// For an exact value it runs to the end of the game, unless the search was stopped.
    pub pv: Vec<Move>,
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best moves, best first. There is always at least one line.
    pub lines: Vec<Line>,
    /// Positions visited so far, over all threads.
    pub nodes: u64,
    /// Time taken so far.
    pub time: Duration,
}

impl Report {
    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.best().pv.first().copied()
    }

    /// Nodes a second.
    pub fn speed(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}
