//! The logistic Elo difference, its interval, and the likelihood of superiority.
//!
//! Both come from one distribution of the true score, so the interval leaves out 0 just when the likelihood is beyond
//! 97.5%. That is the Bayesian bootstrap of the pairs, with one unseen pair added that is as likely lost as won. It
//! tends to the usual normal one as pairs accumulate, and for pairs that are only won or lost it is the mid-p method.

use super::beta::Beta;
use super::{PAIR_SCORES, Sample};

/// The chance that a 95% interval leaves on each side.
const TAIL: f64 = 0.025;
/// Halvings that find a score to within a billionth.
const BISECTIONS: usize = 32;

/// The share of the points that this lead in Elo earns.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::pow(10.0, -elo / 400.0))
}

/// The inverse of [`expected_score`]: infinite for none or all of the points.
fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * libm::log10(score / (1.0 - score))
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
    pub fn of(sample: impl Into<Sample>) -> Option<Self> {
        let sample: Sample = sample.into();
        let mean = sample.mean()?;
        let [if_lost, if_won] = [0, PAIR_SCORES.len() - 1].map(|unseen| bootstrap(sample, unseen));
        let below = |score| f64::midpoint(if_lost.below(score), if_won.below(score));
        let quantile = |chance| {
            let (mut low, mut high) = (0.0, 1.0);
            for _ in 0..BISECTIONS {
                let middle = f64::midpoint(low, high);
                *(if below(middle) < chance { &mut low } else { &mut high }) = middle;
            }
            f64::midpoint(low, high)
        };
        Some(Self {
            elo: elo(mean),
            elo_low: elo(quantile(TAIL).min(mean)),
            elo_high: elo(quantile(1.0 - TAIL).max(mean)),
            los: 1.0 - below(0.5),
        })
    }
}

/// The distribution of the mean score under Dirichlet weights, with one more pair of this kind.
fn bootstrap(sample: Sample, unseen: usize) -> Beta {
    let mut weights = sample.counts.0.map(|count| count as f64 * sample.independence());
    weights[unseen] += 1.0;
    let cells = || weights.into_iter().zip(PAIR_SCORES).filter(|&(weight, _)| weight > 0.0);
    let total: f64 = weights.iter().sum();
    let mean = cells().map(|(weight, score)| weight * score).sum::<f64>() / total;
    let spread = cells().map(|(weight, score)| weight * (score - mean).powi(2)).sum::<f64>() / total;
    let (least, most) = cells().fold((1.0f64, 0.0f64), |(least, most), (_, score)| (least.min(score), most.max(score)));
    Beta::with_moments(least, most, mean, spread / (total + 1.0))
}
