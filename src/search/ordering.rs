//! Move ordering in the midgame and on the principal variation of a solve. `cost_model` orders the rest of a solve.
//!
//! The constants were chosen by node counts on self-play positions.

use super::Depth;
use super::moves::{Candidate, MoveList};
use super::node::{Aborted, Node, Searched, Window};
use super::pvs::Progress;
use super::worker::Worker;
use crate::board::{Board, Score};
use crate::eval::squares;
use crate::simd::Backend;

/// What a move gains for each step of killer strength and loses for each reply, in hundredths of a disc.
struct Bonuses {
    killer: i32,
    reply: i32,
}

/// Near the leaves, beside square weights.
const CHEAP: Bonuses = Bonuses { killer: 150, reply: 200 };
/// Beside an evaluation on the principal variation of a solve, where small trees matter more.
const VALUED_TO_END: Bonuses = Bonuses { killer: 30, reply: 80 };

/// What each step of killer strength adds beside an evaluation or a history in the midgame.
const KILLER_BONUS: i32 = 30;

/// From this depth, midgame moves are evaluated before they are ordered.
const VALUED_DEPTH: usize = 3;
/// Ordering looks one ply further ahead for every this many plies beyond the two depths below.
const PLIES_PER_LOOK_AHEAD: usize = 3;
const MIDGAME_LOOK_AHEAD_BASE: usize = 17;
const SOLVE_PV_LOOK_AHEAD_BASE: usize = 11;
const MAX_LOOK_AHEAD: usize = 6;
/// A look-ahead at a null-window node tells moves apart only this far below and above `alpha`.
const PREVIEW_REACH: (Score, Score) = (Score::from_discs(8), Score::from_discs(16));

#[inline(always)]
fn look_ahead(node: &Node, base: usize) -> Depth {
    Depth::new((node.depth.plies().saturating_sub(base) / PLIES_PER_LOOK_AHEAD).min(MAX_LOOK_AHEAD))
}

#[inline(always)]
fn preview_window(alpha: Score) -> Window {
    Window { alpha: alpha - PREVIEW_REACH.0, beta: alpha + PREVIEW_REACH.1 }
}

impl<B: Backend> Worker<'_, B> {
    /// Ranks as carefully as the size of the subtrees repays.
    #[inline(always)]
    pub fn rank<const PV: bool>(
        &mut self,
        node: &Node,
        list: &mut MoveList,
        progress: &Progress,
    ) -> Result<(), Aborted> {
        let alpha = progress.window.alpha;
        match list.len() {
            0 | 1 => {}
            _ if node.reaches_end() && !PV => self.rank_by_proof_cost(node, list, alpha),
            _ if node.depth.plies() < VALUED_DEPTH => self.rank_cheaply(node, list),
            _ => self.rank_by_value(node, list, progress, if PV { Window::FULL } else { preview_window(alpha) })?,
        }
        Ok(())
    }

    /// Killer moves and mobility. A corner reply counts twice.
    #[inline(always)]
    fn bonus(&self, node: &Node, candidate: &Candidate, bonuses: &Bonuses) -> i32 {
        let child = node.board.after(candidate.square, candidate.flips);
        self.prefetch_estimate(child);
        let replies = self.backend.moves(child);
        let mobility = (replies.len() + (replies & Board::CORNERS).len()) as i32;
        bonuses.killer * self.local.killers[node.empties()].strength(candidate.square) - bonuses.reply * mobility
    }

    /// Ranks by the moves' history, or failing that by mobility and square weights, and by killer moves.
    #[inline(always)]
    pub fn rank_cheaply(&self, node: &Node, list: &mut MoveList) {
        for candidate in list.as_mut_slice() {
            candidate.priority += if candidate.has_history() {
                KILLER_BONUS * self.local.killers[node.empties()].strength(candidate.square)
            } else {
                let weight = squares::weight(candidate.square).centidiscs();
                self.bonus(node, candidate, &CHEAP) + weight + self.shared.tuning.unknown_move_bonus
            };
        }
    }

    #[inline(always)]
    fn rank_by_value(
        &mut self,
        node: &Node,
        list: &mut MoveList,
        progress: &Progress,
        window: Window,
    ) -> Result<(), Aborted> {
        let tuning = self.shared.tuning;
        let (bonuses, base) = if node.reaches_end() {
            (VALUED_TO_END, SOLVE_PV_LOOK_AHEAD_BASE)
        } else {
            (Bonuses { killer: KILLER_BONUS, reply: tuning.reply_penalty }, MIDGAME_LOOK_AHEAD_BASE)
        };
        for candidate in list.as_mut_slice() {
            candidate.priority = self.bonus(node, candidate, &bonuses);
        }
        for candidate in list.as_mut_slice() {
            let mut child = node.child(candidate.square, candidate.flips);
            if progress.estimate.is_some() {
                let estimate = self.evaluate_move(node, progress.estimate, candidate, &child);
                candidate.set_estimate(estimate);
                child.estimate = Some(estimate);
            }
            candidate.priority += self.preview(&child, look_ahead(node, base), window)?.centidiscs();
        }
        Ok(())
    }

    /// What the move to `child` seems to be worth: its evaluation, or a shallow search.
    #[inline(always)]
    fn preview(&mut self, child: &Node, look_ahead: Depth, window: Window) -> Searched {
        Ok(-if look_ahead.plies() == 0 {
            self.estimate(child).value
        } else {
            self.shallow_search::<true>(child, look_ahead, -window)?
        })
    }
}
