//! The generalised sequential probability ratio test, over pairs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::elo::expected_score;
use super::{HalfPoints, PAIR_SCORES, Pentanomial};
use crate::tournament::SettingsError;

/// Beyond this the expected score is too close to 0 or 1 to test.
pub(in crate::tournament) const MAX_ELO: f64 = 1000.0;
/// Stands for a count of zero, so that a hypothesis may give weight to a result that has not been seen.
const UNSEEN_COUNT: f64 = 1e-3;
/// Halvings that narrow a root to the precision of an `f64`.
const BISECTIONS: usize = 52;

/// A test of whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

impl Default for Sprt {
    fn default() -> Self {
        Self { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05 }
    }
}

impl Sprt {
    /// Refuses hypotheses and error rates that make no test.
    pub fn check(self) -> Result<(), SettingsError> {
        if !(-MAX_ELO <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= MAX_ELO) {
            return Err(SettingsError::Hypotheses);
        }
        if ![self.alpha, self.beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err(SettingsError::ErrorRates);
        }
        Ok(())
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(self, counts: Pentanomial) -> f64 {
        let counts = counts.0.map(|count| (count as f64).max(UNSEEN_COUNT));
        log_likelihood(counts, expected_score(self.elo1)) - log_likelihood(counts, expected_score(self.elo0))
    }
}

/// The log-likelihood of the counts under the likeliest distribution that has this mean, up to a constant.
///
/// That distribution divides each observed frequency by `1 + tilt * (score - mean)`, for the one tilt that
/// gives it the mean. The excess over the mean falls as the tilt grows, so bisection finds it.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let cells = || counts.into_iter().zip(PAIR_SCORES.map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..BISECTIONS {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = cells().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    -cells().map(|(count, gap)| count * libm::log1p(f64::midpoint(low, high) * gap)).sum::<f64>()
}

/// As it is typed.
impl fmt::Display for Sprt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "elo0={} elo1={} alpha={} beta={}", self.elo0, self.elo1, self.alpha, self.beta)
    }
}

/// Reads `elo0`, `elo1`, `alpha` and `beta`, as `KEY=VALUE` or in that order. Any may be left out.
impl FromStr for Sprt {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        const KEYS: [&str; 4] = ["elo0", "elo1", "alpha", "beta"];
        let mut sprt = Self::default();
        for (index, word) in text.split([' ', ',']).filter(|word| !word.is_empty()).enumerate() {
            let (key, value) = word.split_once('=').unwrap_or((KEYS.get(index).unwrap_or(&""), word));
            let fields = [&mut sprt.elo0, &mut sprt.elo1, &mut sprt.alpha, &mut sprt.beta];
            match (KEYS.iter().position(|&known| known == key), value.parse()) {
                (Some(field), Ok(number)) => *fields[field] = number,
                _ => {
                    return Err(SettingsError::expected(
                        "numbers for elo0, elo1, alpha and beta, as in elo0=0 elo1=10",
                    ));
                }
            }
        }
        sprt.check().map(|()| sprt)
    }
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// The lead is nearer to `elo0`, or below it.
    H0,
    /// The lead is nearer to `elo1`, or above it.
    H1,
}

/// A test under way. Once it has a verdict, later pairs change nothing.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtRun {
    /// What is tested.
    #[serde(flatten)]
    pub test: Sprt,
    /// The pairs taken in so far.
    #[serde(rename = "pentanomial")]
    pub counts: Pentanomial,
    /// Their log-likelihood ratio.
    pub llr: f64,
    /// The ratio at which H0 is accepted.
    pub lower: f64,
    /// The ratio at which H1 is accepted.
    pub upper: f64,
    /// The outcome, once there is one.
    pub verdict: Option<Verdict>,
}

impl SprtRun {
    /// A test that has seen no pair.
    pub fn new(test: Sprt) -> Self {
        let (lower, upper) = (libm::log(test.beta / (1.0 - test.alpha)), libm::log((1.0 - test.beta) / test.alpha));
        Self { test, counts: Pentanomial::default(), llr: 0.0, lower, upper, verdict: None }
    }

    /// Takes in the first engine's results in the next pair.
    pub fn add(&mut self, pair: [HalfPoints; 2]) {
        if self.verdict.is_some() {
            return;
        }
        self.counts.add(pair);
        self.llr = self.test.llr(self.counts);
        if self.llr >= self.upper {
            self.verdict = Some(Verdict::H1);
        } else if self.llr <= self.lower {
            self.verdict = Some(Verdict::H0);
        }
    }
}
