//! Which moves deserve the rest of a review's effort.

use super::Verdict;
use super::decision::{MIN_LEVEL_ESTIMATE, last_level};
use crate::board::{Color, Score};

/// A move on which the choice of the deciding move hangs gets up to this many times the usual nodes.
const DECIDING_WEIGHT: f64 = 24.0;
/// A move that loses half a mistake or more gets this many times the usual nodes.
const SUSPECT_WEIGHT: f64 = 2.0;
/// A deeper search moves an estimate by about this many discs.
const DOUBT_DISCS: f64 = 2.0;
/// If the loser turns out not to have been level after all, the blame most often goes back no more plies than this.
const FALLBACK_PLIES: usize = 4;

/// From 1 for a value on the threshold down to nothing for one far from it.
fn doubt(value: Score, threshold: Score) -> f64 {
    let distance = (value - threshold).discs() / DOUBT_DISCS;
    let spread = 1.0 + distance * distance;
    1.0 / (spread * spread)
}

/// For each move, how many times the usual nodes it should have.
pub(super) fn weights(verdicts: &[Verdict], loser: Option<Color>) -> Vec<f64> {
    let usual =
        |verdict: &Verdict| if verdict.loss() + verdict.loss() >= Verdict::MISTAKE { SUSPECT_WEIGHT } else { 1.0 };
    let mut weights: Vec<f64> = verdicts.iter().map(usual).collect();
    let Some(loser) = loser else { return weights };
    let pivot = last_level(verdicts, loser);
    let pivot_doubt = verdicts.get(pivot).map_or(0.0, |verdict| doubt(verdict.before(loser), MIN_LEVEL_ESTIMATE));
    // The loser is level after one move and behind before the next, so one of those two searches is wrong.
    let is_torn = pivot > 0 && verdicts.get(pivot).is_some_and(|verdict| verdict.before(loser) < MIN_LEVEL_ESTIMATE);
    for (index, verdict) in verdicts.iter().enumerate().skip(pivot.saturating_sub(FALLBACK_PLIES)) {
        let own_doubt =
            doubt(verdict.before(loser), MIN_LEVEL_ESTIMATE).max(doubt(verdict.after(loser), MIN_LEVEL_ESTIMATE));
        let doubt = match index {
            _ if is_torn && (index + 1 == pivot || index == pivot) => 1.0,
            _ if index < pivot => own_doubt * pivot_doubt,
            _ => own_doubt,
        };
        // Only a better move of the loser's own can make that side level again.
        let share = if verdict.color() == loser { 1.0 } else { 0.5 };
        weights[index] += DECIDING_WEIGHT * doubt * share;
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Certainty;
    use crate::review::decision::tests::verdicts;

    #[test]
    fn a_lead_that_is_lost_between_two_searches_gets_the_most_effort() {
        let mut verdicts = verdicts(&[5.0, 5.0, 5.0, -9.0, -9.0, -9.0], Certainty::Estimate);
        let weight = |verdicts: &[Verdict]| weights(verdicts, Some(Color::Black))[2];
        assert!(weight(&verdicts) < 2.0 * SUSPECT_WEIGHT, "a clear mistake needs no more");
        verdicts[2].score = verdicts[2].best_score;
        assert_eq!(weight(&verdicts), 1.0 + DECIDING_WEIGHT);
    }
}
