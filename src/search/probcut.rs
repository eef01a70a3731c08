//! Multi-ProbCut: a shallow search stands in for the deep one when it lands far enough outside the window.
//!
//! Margins are in hundredths of a standard deviation of the difference between the two searches.

use super::node::{Aborted, Node, Searched, Window};
use super::worker::Worker;
use super::{Confidence, Depth};
use crate::board::Score;
use crate::eval::calibration::Calibration;
use crate::simd::Backend;

/// For each level of confidence below the full one.
const CONFIDENCE_MARGINS: [i32; 5] = [110, 150, 200, 260, 330];
/// For the lowest level in the midgame. In matches it beat both 45 and 110.
const BOLD_MARGIN: i32 = 75;
/// The evaluation settles a node with no probe if it clears the window by this much more than a level's margin.
const ESTIMATE_EXTRA_MARGIN: i32 = 40;
/// No probe is made if the evaluation is this far from where the probe would have to land.
const SKIP_PROBE_MARGIN: i32 = 70;

/// The depth of the shallow search. It has the parity of the deep one, since odd and even depths disagree.
pub fn probe_depth(empties: usize, depth: usize) -> usize {
    let share = if depth == empties { depth / 5 } else { depth * 2 / 5 };
    share / 2 * 2 + depth % 2
}

#[derive(Clone, Copy)]
struct Deviations {
    probe_depth: Depth,
    of_probe: Score,
    of_estimate: Score,
}

/// The calibration, worked out for every number of empty squares and every depth.
pub struct Margins(Vec<[Deviations; 65]>);

impl Margins {
    pub fn new(calibration: &Calibration) -> Self {
        let deviations = |empties, depth| {
            let shallow = probe_depth(empties, depth);
            Deviations {
                probe_depth: Depth::new(shallow),
                of_probe: calibration.deviation(empties, shallow, depth),
                of_estimate: calibration.deviation(empties, 0, depth),
            }
        };
        Self((0..=64).map(|empties| std::array::from_fn(|depth| deviations(empties, depth))).collect())
    }
}

#[inline(always)]
fn percent(score: Score, percent: i32) -> Score {
    Score::from_centidiscs(score.centidiscs() * percent / 100)
}

impl<B: Backend> Worker<'_, B> {
    /// A likely bound for a null-window node below full confidence, if there is one that settles it.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node, alpha: Score) -> Result<Option<Score>, Aborted> {
        // The two nearest scores that the node can have on either side of the window.
        let (low, high) = if node.reaches_end() {
            let low = Score::from(alpha.result_at_most());
            (low, low + Score::from_discs(2))
        } else {
            (alpha, alpha + Score::STEP)
        };
        if low < -Score::MAX || high > Score::MAX {
            return Ok(None);
        }
        let middle = low + percent(high - low, 50);
        let deviations = self.shared.margins.0[node.empties()][node.depth.plies()];
        let bold = node.confidence == Confidence::LOWEST && !node.reaches_end();
        let strictness = if bold { BOLD_MARGIN } else { CONFIDENCE_MARGINS[usize::from(node.confidence.0)] };
        let margin = percent(deviations.of_probe, strictness);

        // The evaluation says which side is worth probing, and may be clear enough by itself.
        let lead = self.estimate(node) - middle;
        let (ahead, distance) = (lead > Score::ZERO, lead.max(-lead));
        let verdict = Some(if ahead { high } else { low });
        if deviations.probe_depth.plies() == 0 {
            return Ok(verdict.filter(|_| distance >= margin));
        }
        if distance >= percent(deviations.of_estimate, strictness + ESTIMATE_EXTRA_MARGIN) {
            return Ok(verdict);
        }
        let threshold = if ahead { middle + margin } else { middle - margin };
        if distance < margin - percent(deviations.of_estimate, SKIP_PROBE_MARGIN)
            || threshold.max(-threshold) >= Score::MAX
        {
            return Ok(None);
        }
        let score = self.shallow_search::<false>(node, deviations.probe_depth, Window::above(threshold))?;
        Ok(verdict.filter(|_| (score > threshold) == ahead))
    }

    /// A shallow search whose result only guides the real one, so that its guesses do not count against that.
    #[inline(always)]
    pub fn shallow_search<const PV: bool>(&mut self, node: &Node, depth: Depth, window: Window) -> Searched {
        let (guesses, confidence) = (self.guesses, self.shared.midgame_confidence);
        let score = self.search::<PV>(&Node { depth, confidence, ..*node }, window);
        self.guesses = guesses;
        score
    }
}
