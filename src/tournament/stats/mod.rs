//! Statistics over pairs of games. The two games of a pair share an opening, so only whole pairs are independent.

mod beta;
mod elo;
pub mod ratings;
mod sprt;

use std::ops::AddAssign;

use serde::Serialize;

pub use elo::Estimate;
pub(super) use sprt::MAX_ELO;
pub use sprt::{Sprt, SprtRun, Verdict};

/// The share of the points that each kind of pair gives.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// What a game gave one engine: 2 for a win and 1 for a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HalfPoints(u8);

impl HalfPoints {
    /// A lost game.
    pub const LOSS: Self = Self(0);
    /// A drawn game.
    pub const DRAW: Self = Self(1);
    /// A won game.
    pub const WIN: Self = Self(2);

    /// What the same game gave the opponent.
    pub fn for_opponent(self) -> Self {
        Self(Self::WIN.0 - self.0)
    }
}

/// How many pairs gave an engine 0, 1/2, 1, 3/2 and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// Counts a pair.
    pub fn add(&mut self, [first, second]: [HalfPoints; 2]) {
        self.0[usize::from(first.0 + second.0)] += 1;
    }

    /// How many pairs there are.
    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean over all pairs of a function of their score.
    fn mean_of(self, value: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 = self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| count as f64 * value(score)).sum();
        sum / self.pairs() as f64
    }
}

impl AddAssign for Pentanomial {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}

/// Pairs of which some may be copies of others, as when engines that always play alike get an opening again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// All the pairs.
    pub counts: Pentanomial,
    /// How many of them are copies of an earlier one.
    pub copies: u64,
    /// The ways to choose two that are the same.
    coincidences: u64,
}

impl Sample {
    /// Counts a pair that has been seen so many times before.
    pub fn add(&mut self, pair: [HalfPoints; 2], times_seen: u64) {
        self.counts.add(pair);
        self.copies += u64::from(times_seen > 0);
        self.coincidences += times_seen;
    }

    fn mean(self) -> Option<f64> {
        (self.counts.pairs() > 0).then(|| self.counts.mean_of(|score| score))
    }

    /// Kish's effective sample size as a share of the pairs: 1 with no copies, and 1/50 if each is there 50 times.
    fn independence(self) -> f64 {
        let pairs = self.counts.pairs() as f64;
        pairs / (pairs + 2.0 * self.coincidences as f64)
    }
}

/// Pairs that are all different.
impl From<Pentanomial> for Sample {
    fn from(counts: Pentanomial) -> Self {
        Self { counts, ..Self::default() }
    }
}

impl AddAssign for Sample {
    fn add_assign(&mut self, other: Self) {
        self.counts += other.counts;
        self.copies += other.copies;
        self.coincidences += other.coincidences;
    }
}
