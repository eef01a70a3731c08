//! Multi-ProbCut: the evaluation, or a shallow search, stands in for the deep one when it lands far enough outside
//! the window. "Far enough" is a share of the standard deviation of their difference, which grows with the error that
//! the evaluation predicts for the position.

use super::forced_end::{FEW_DISCS, Target};
use super::node::{Aborted, Node, Searched, Window};
use super::table::TableEntry;
use super::tuning::Tuning;
use super::worker::Worker;
use super::{Confidence, Depth};
use crate::board::Score;
use crate::eval::calibration::Calibration;
use crate::eval::estimate::Estimate;
use crate::simd::Backend;

/// For each level of confidence below the full one, in percent of a standard deviation. In the midgame the tuned
/// margin takes the place of the first, and of any other that is smaller.
const CONFIDENCE_MARGINS: [i32; 5] = [110, 150, 200, 260, 330];
/// In a search to the end of the game: the counterparts of the [`Tuning`] fields, chosen by the nodes of exact solves
/// and by the paired test.
const END_PROBE_SHARE: usize = 45;
const END_ESTIMATE_MARGIN: i32 = 40;
const END_SKIP_PROBE_MARGIN: i32 = 70;
/// Leaves with fewer empty squares than this are past the late midgame.
const LATE_EMPTIES: usize = 16;

/// No probe is made at a node that has been searched this much deeper than the probe would go: one has failed there.
const SKIP_PROBE_PLIES: usize = 3;
/// Pruning in favour of a side that has few discs first looks this far ahead for a forced end of the game.
const FORCED_END_PLIES: usize = 5;

/// The depth of the shallow search. It has the parity of the deep one, since odd and even depths disagree.
pub fn probe_depth(empties: usize, depth: usize, tuning: &Tuning) -> usize {
    let share = if depth == empties { END_PROBE_SHARE } else { tuning.probe_share.max(0) as usize };
    (depth * share / 100 / 2 * 2 + depth % 2).min(depth.saturating_sub(2))
}

/// How far outside the window a node has to seem, in hundredths of a disc. Pairs are for below it and above it.
#[derive(Clone, Copy)]
struct Margin {
    probe_depth: Depth,
    /// For the evaluation to settle it.
    estimate: [i16; 2],
    /// For the probe to settle it.
    probe: [i16; 2],
    /// How much less than that the evaluation may be, for a probe to be worth while.
    slack: i16,
}

impl Margin {
    /// For each level of confidence below the full one.
    fn by_confidence(empties: usize, depth: usize, calibration: &Calibration, tuning: &Tuning) -> [Self; 5] {
        let shallow = probe_depth(empties, depth, tuning);
        let [of_probe, of_estimate] = [shallow, 0].map(|from| calibration.deviation(empties, from, depth));
        let share = |deviation: Score, percent: i32| {
            (deviation.centidiscs() * percent.clamp(0, 1000) / 100).clamp(1, 12_800) as i16
        };
        std::array::from_fn(|level| {
            let (strictness, low_side, extra, slack) = if depth == empties {
                (
                    CONFIDENCE_MARGINS[level],
                    0,
                    if shallow == 0 { 0 } else { END_ESTIMATE_MARGIN },
                    END_SKIP_PROBE_MARGIN,
                )
            } else {
                let (plies, lateness) = (depth as i32, (LATE_EMPTIES + depth).saturating_sub(empties) as i32);
                let tuned =
                    tuning.margin + (tuning.margin_growth + tuning.late_margin_growth * lateness / 10) * plies / 10;
                let extra = tuning.estimate_margin + tuning.estimate_margin_growth * plies / 10;
                (tuned, tuning.low_side_margin, extra, tuning.skip_probe_margin)
            };
            let least = if level == 0 { 0 } else { CONFIDENCE_MARGINS[level] };
            let sides = [strictness * (100 + low_side) / 100, strictness].map(|percent| percent.max(least));
            let extras = [extra * (100 + low_side) / 100, extra];
            Self {
                probe_depth: Depth::new(shallow),
                estimate: [0, 1].map(|side| share(of_estimate, sides[side] + extras[side])),
                probe: sides.map(|percent| share(of_probe, percent)),
                slack: share(of_estimate, slack),
            }
        })
    }
}

/// The margins for every number of empty squares, depth and level of confidence below the full one.
pub struct Margins(Vec<Vec<[Margin; 5]>>);

impl Margins {
    pub fn new(calibration: &Calibration, tuning: &Tuning) -> Self {
        let by_depth =
            |empties| (0..=empties).map(move |depth| Margin::by_confidence(empties, depth, calibration, tuning));
        Self((0..=64).map(|empties| by_depth(empties).collect()).collect())
    }

    #[inline(always)]
    fn at(&self, empties: usize, depth: Depth, confidence: Confidence) -> &Margin {
        &self.0[empties][depth.plies()][usize::from(confidence.0)]
    }
}

/// What the side that a cut would favour has to reach, when the window is at `lead` for it. Scores end at 64, and
/// pruning has to go on near there, so a margin leaves half of the room.
#[inline(always)]
fn beyond(lead: Score, margin: i32) -> Score {
    lead + Score::from_centidiscs(margin.min((Score::MAX - lead).centidiscs() / 2 + 1))
}

/// A null window, as the two nearest scores that a node can have on either side of it.
#[derive(Clone, Copy)]
struct Gap {
    low: Score,
    high: Score,
}

impl Gap {
    #[inline(always)]
    fn new(node: &Node, alpha: Score) -> Self {
        if node.reaches_end() {
            let low = Score::from(alpha.result_at_most());
            return Self { low, high: low + Score::from_discs(2) };
        }
        Self { low: alpha, high: alpha + Score::STEP }
    }

    /// Whether the mover is ahead of the window, then the estimate and the window for whichever side is.
    #[inline(always)]
    fn for_leader(self, estimate: Score) -> (bool, Score, Score) {
        let middle = Score::from_centidiscs((self.low + self.high).centidiscs() >> 1);
        if estimate > middle { (true, estimate, middle) } else { (false, -estimate, -middle) }
    }
}

impl<B: Backend> Worker<'_, B> {
    /// How far below `alpha` a move has to be valued for the evaluation alone to dismiss it, in hundredths of a disc.
    #[inline(always)]
    pub fn dismissal_margin(&self, node: &Node, alpha: Score) -> i32 {
        if node.depth.plies() == 1 {
            return 0;
        }
        let child = self.shared.margins.at(node.empties() - 1, node.depth.less(1), node.confidence);
        (beyond(-alpha, child.estimate[1].into()) + alpha).centidiscs()
    }

    /// A likely bound for a null-window node below full confidence, if its evaluation is enough to give one.
    #[inline(always)]
    pub fn cut_by_estimate(&mut self, node: &Node, estimate: Estimate, alpha: Score) -> Option<Score> {
        let (gap, margin) =
            (Gap::new(node, alpha), self.shared.margins.at(node.empties(), node.depth, node.confidence));
        let (ahead, lead, window) = gap.for_leader(estimate.value);
        let margin = margin.estimate[usize::from(ahead)].into();
        let needed = beyond(window, estimate.uncertainty.scale(margin, self.shared.tuning.estimate_scaling));
        if lead >= needed { self.verdict(node, gap, ahead) } else { None }
    }

    /// A likely bound for a null-window node, from its evaluation or a shallow probe.
    /// `entry` is what the table knows, which was too shallow to settle the node.
    #[inline(always)]
    pub fn probcut(
        &mut self,
        node: &Node,
        estimate: Estimate,
        alpha: Score,
        entry: Option<TableEntry>,
    ) -> Result<Option<Score>, Aborted> {
        let (gap, margin) =
            (Gap::new(node, alpha), self.shared.margins.at(node.empties(), node.depth, node.confidence));
        // The evaluation says which side is worth probing.
        let (ahead, lead, window) = gap.for_leader(estimate.value);
        if let Some(entry) = entry.filter(|entry| !node.reaches_end() && entry.depth > margin.probe_depth) {
            let contradicts = if ahead { entry.upper <= gap.low } else { entry.lower >= gap.high };
            if contradicts || entry.depth.plies() >= margin.probe_depth.plies() + SKIP_PROBE_PLIES {
                return Ok(None);
            }
        }
        if let Some(score) = self.cut_by_estimate(node, estimate, alpha) {
            return Ok(Some(score));
        }
        let usual = margin.probe[usize::from(ahead)].into();
        let needed = beyond(window, estimate.uncertainty.scale(usual, self.shared.tuning.probe_scaling));
        if margin.probe_depth.plies() == 0 || (needed - lead).centidiscs() > margin.slack.into() || needed >= Score::MAX
        {
            return Ok(None);
        }
        let (probe, threshold) = (Node { estimate: Some(estimate), ..*node }, if ahead { needed } else { -needed });
        let score = self.shallow_search::<false>(&probe, margin.probe_depth, Window::above(threshold))?;
        Ok(if (score > threshold) == ahead { self.verdict(node, gap, ahead) } else { None })
    }

    /// The bound for a node that seems to be `ahead` of the window, or behind it. A guess is never a win or a loss
    /// by 64, so that such a score is always a proof.
    #[inline(always)]
    fn verdict(&mut self, node: &Node, gap: Gap, ahead: bool) -> Option<Score> {
        if gap.low <= -Score::MAX && !ahead || gap.high >= Score::MAX && ahead {
            return None;
        }
        let favoured = if ahead { node.board.mover } else { node.board.opponent };
        if favoured.count_ones() <= FEW_DISCS {
            let plies = node.depth.plies().min(FORCED_END_PLIES);
            let proven = if ahead {
                self.forced_end_against(node.board, Target::narrow(-gap.low.result_at_most(), plies))
                    .map(|result| -result)
            } else {
                self.forced_end(node.board, Target::narrow(-(-gap.high).result_at_most(), plies))
            };
            if let Some(result) = proven {
                return Some(result.into());
            }
        }
        self.guesses += 1;
        Some(if ahead { gap.high } else { gap.low })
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
