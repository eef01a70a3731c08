//! What a search is asked to do.

use std::time::Duration;
use std::{fmt, str::FromStr};

use crate::board::{Score, SquareSet};

/// How many discs a search places ahead. Passes are free, so a depth equal to the empty squares reaches the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth(u8);

impl Depth {
    /// Enough to reach the end of any game.
    pub const MAX: Self = Self(64);

    /// A depth of this many plies, or [`MAX`](Self::MAX) if that is less.
    #[inline(always)]
    pub const fn new(plies: usize) -> Self {
        if plies < 64 { Self(plies as u8) } else { Self::MAX }
    }

    /// The number of plies.
    #[inline(always)]
    pub const fn plies(self) -> usize {
        self.0 as usize
    }

    /// This many plies less, but not below zero.
    #[inline(always)]
    pub(crate) const fn less(self, plies: u8) -> Self {
        Self(self.0.saturating_sub(plies))
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Reads a depth of at least 1.
impl FromStr for Depth {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plies = text.parse().ok().filter(|&plies| plies > 0);
        plies.map(Self::new).ok_or_else(|| "a depth is a whole number from 1 up".to_owned())
    }
}

/// How sure forward pruning must be before it skips a subtree. A search to the end of the game
/// goes through these levels from the lowest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Confidence(pub(super) u8);

impl Confidence {
    pub(super) const PERCENTS: [u8; 6] = [73, 87, 95, 98, 99, 100];

    /// The boldest pruning, which midgame searches against the clock use.
    pub const LOWEST: Self = Self(0);
    /// No forward pruning.
    pub const FULL: Self = Self(5);

    /// The lowest level that has at least this percentage: 73, 87, 95, 98, 99 or 100.
    pub fn at_least(percent: u8) -> Self {
        Self::PERCENTS.iter().position(|&level| level >= percent).map_or(Self::FULL, |level| Self(level as u8))
    }

    /// Its place among the levels that prune, from 1 for the boldest, and how many of those there are.
    pub(crate) fn place(self) -> (u8, u8) {
        (self.0 + 1, Self::FULL.0)
    }

    /// The level's conventional label. It sets the margin of each single cut, and is not the chance that a score is right.
    pub fn percent(self) -> u8 {
        Self::PERCENTS[usize::from(self.0)]
    }
}

/// The time that the side to move has for the rest of the game, or of the period.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Time left before this move.
    pub remaining: Duration,
    /// Time added after each move.
    pub increment: Duration,
    /// How many moves the time has to last, if not the whole game.
    pub moves_to_go: Option<u32>,
}

/// When a search ends and what it reports. The default solves the position exactly, however long that takes.
///
/// Whatever the limits, a search finishes depth 1, so that it always has a move and a score.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last depth to search.
    pub depth: Depth,
    /// The last level of confidence, once the depth reaches the end of the game. A lesser depth is searched at this level,
    /// unless it is the full one: the engine then chooses.
    pub confidence: Confidence,
    /// Stop after about this many nodes.
    pub nodes: Option<u64>,
    /// Stop after this time.
    pub move_time: Option<Duration>,
    /// Choose the time to take from this clock.
    pub clock: Option<Clock>,
    /// Time reserved on the clock, for what passes between the engine and the referee.
    pub overhead: Duration,
    /// How many of the best moves get a score and a line of their own.
    pub lines: usize,
    /// Only these moves are searched, unless none of them is legal.
    pub moves: SquareSet,
    /// A score at or beyond either end, low and high, is reported as a bound, which is quicker to prove.
    pub window: Option<(Score, Score)>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: Depth::MAX,
            confidence: Confidence::FULL,
            nodes: None,
            move_time: None,
            clock: None,
            overhead: Self::DEFAULT_OVERHEAD,
            lines: 1,
            moves: SquareSet::ALL,
            window: None,
        }
    }
}

impl Limits {
    /// Enough for a referee on the same machine, and small enough for a clock of 0.3 s a game.
    pub const DEFAULT_OVERHEAD: Duration = Duration::from_millis(20);

    /// Whether time or nodes may run out before the last depth.
    pub(super) fn has_budget(&self) -> bool {
        self.nodes.is_some() || self.move_time.is_some() || self.clock.is_some()
    }

    /// An exact solve.
    pub fn solve() -> Self {
        Self::default()
    }

    /// A solve that tells only a win from a draw from a loss.
    pub fn win_draw_loss() -> Self {
        Self::solve_around(Score::ZERO)
    }

    /// A solve that is exact only if the value is this one, and otherwise gives a bound.
    pub(crate) fn solve_around(value: Score) -> Self {
        let one = Score::from_discs(1);
        Self { window: Some((value - one, value + one)), ..Self::default() }
    }

    /// A search to a fixed depth.
    pub fn to_depth(depth: Depth) -> Self {
        Self { depth, ..Self::default() }
    }

    /// A search for a fixed time.
    pub fn for_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }
}
