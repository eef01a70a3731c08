//! Saving work on the moves of a selective midgame node that are unlikely to be its best.

use super::Confidence;
use super::forced_end::FEW_DISCS;
use super::moves::{Candidate, MoveList};
use super::node::Node;
use super::pvs::Progress;
use super::worker::Worker;
use crate::board::{Score, SquareSet};
use crate::eval::estimate::Estimate;
use crate::simd::Backend;

/// Up to this depth, moves are skipped on their history alone.
const HISTORY_DEPTH: usize = 4;
/// From this depth, late moves are reduced.
const REDUCED_DEPTH: usize = 3;
/// A move that seems to fall shorter than this is reduced no further.
const MAX_SHORTFALL: Score = Score::from_discs(8);

/// Natural logarithms in sixteenths.
static LOGARITHMS: [u8; 32] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50, 51, 52, 52, 53, 53,
    54, 54, 55,
];

/// Whether either side is so short of discs that the game may end at any moment.
#[inline(always)]
fn is_precarious(node: &Node) -> bool {
    node.board.mover.count_ones().min(node.board.opponent.count_ones()) <= FEW_DISCS
}

impl<B: Backend> Worker<'_, B> {
    /// Lists the moves. Near the leaves each gets its history as its priority, and at a null window those that
    /// their history rules out are left out, as having failed low.
    #[inline(always)]
    pub fn list_moves(&mut self, node: &Node, moves: SquareSet, progress: &mut Progress, list: &mut MoveList) {
        let Some(estimate) = progress.estimate.filter(|_| node.depth.plies() <= HISTORY_DEPTH) else {
            return list.fill(self.backend, node.board, moves);
        };
        let alpha = progress.window.alpha;
        let futile_gain = if progress.window.is_null() && !is_precarious(node) && alpha > -Score::MAX {
            let tuning = self.shared.tuning;
            let margin = tuning.history_margin * (2 + i32::from(node.confidence.0)) / 2;
            let margin = margin + self.dismissal_margin(node, alpha);
            (alpha - estimate.value).centidiscs() - estimate.uncertainty.scale(margin, tuning.history_scaling)
        } else {
            i32::MIN
        };
        for square in moves {
            let mut candidate = Candidate::new(self.backend, node.board, square);
            if let Some(gain) = self.local.history.gain(node, &candidate) {
                if gain.centidiscs() <= futile_gain {
                    continue;
                }
                candidate.set_history(gain);
            }
            self.prefetch_estimate(node.board.after(square, candidate.flips));
            list.push(candidate);
        }
        if list.len() < moves.len() {
            self.guesses += 1;
            progress.score = progress.score.max(alpha);
        }
    }

    /// How many plies less a move gets at first, if it is not the first, by how far its `child` seems to leave it
    /// below `alpha`.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, alpha: Score, child: Estimate) -> u8 {
        let depth = node.depth.plies();
        if node.confidence > Confidence::LOWEST || depth < REDUCED_DEPTH || is_precarious(node) {
            return 0;
        }
        let logarithm = i32::from(LOGARITHMS[depth.min(LOGARITHMS.len() - 1)]);
        let shortfall = (alpha + child.value).clamp(Score::ZERO, MAX_SHORTFALL).centidiscs();
        let tuning = self.shared.tuning;
        let unit = child.uncertainty.scale(400, tuning.reduction_scaling).max(1);
        (tuning.reduction * logarithm * shortfall / (100 * 16 * unit)).clamp(0, depth as i32 - 2) as u8
    }
}
