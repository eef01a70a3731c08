//! The logistic Elo difference, its interval, and the likelihood of superiority.

use std::f64::consts::SQRT_2;

use super::Pentanomial;

/// The chance that a 95% interval leaves on each side.
const TAIL: f64 = 0.025;
/// The standard normal quantile that leaves [`TAIL`] above it.
const QUANTILE: f64 = 1.959_963_984_540_054;

/// The share of the points that this lead in Elo earns.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The inverse of [`expected_score`]: infinite for none or all of the points.
fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// An engine's lead over its opponents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The likeliest lead.
    pub elo: f64,
    /// The lower end of the 95% interval.
    pub elo_low: f64,
    /// The upper end of the 95% interval.
    pub elo_high: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Estimate {
    /// The estimate from these pairs, if there are any.
    pub fn of(counts: Pentanomial) -> Option<Self> {
        let pairs = Some(counts.pairs()).filter(|&pairs| pairs > 0)? as f64;
        let mean = counts.mean_of(|score| score);
        let error = (counts.mean_of(|score| (score - mean).powi(2)) / pairs).sqrt();
        let (low, high, los) = if error > 0.0 {
            (mean - QUANTILE * error, mean + QUANTILE * error, libm::erfc((0.5 - mean) / error / SQRT_2) / 2.0)
        } else {
            // Pairs that all ended alike have no spread, but prove no certainty. Allow for the largest
            // share of other results that could have gone unseen, and take the likelihood from a sign test.
            let unseen = 1.0 - TAIL.powf(pairs.recip());
            let direction = f64::from(mean.total_cmp(&0.5) as i8);
            (mean * (1.0 - unseen), mean + (1.0 - mean) * unseen, 0.5 + direction * (0.5 - 0.5f64.powf(pairs + 1.0)))
        };
        Some(Self { elo: elo(mean), elo_low: elo(low), elo_high: elo(high), los })
    }
}
