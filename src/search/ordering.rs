//! Move ordering in the midgame and in the upper nodes of a solve.
//!
//! The constants were chosen by node counts on self-play positions.

use arrayvec::ArrayVec;

use super::Depth;
use super::node::{Aborted, Node, Searched, Window};
use super::proof::{JUDGED_EMPTIES, ProofModel, Setting};
use super::worker::Worker;
use crate::board::backend::Backend;
use crate::board::{Board, Score, Square, SquareSet};
use crate::eval::squares;

/// What a move gains for each step of killer strength and loses for each reply, in hundredths of a disc.
struct Bonuses {
    killer: i32,
    reply: i32,
}

/// Near the leaves, beside square weights.
const CHEAP: Bonuses = Bonuses { killer: 150, reply: 200 };
/// Beside an evaluation in the midgame.
const VALUED: Bonuses = Bonuses { killer: 30, reply: 40 };
/// Beside an evaluation on the principal variation of a solve, where small trees matter more.
const VALUED_TO_END: Bonuses = Bonuses { killer: 30, reply: 80 };

/// From this depth, midgame moves are evaluated before they are ordered.
const VALUED_DEPTH: usize = 4;
/// Ordering looks one ply further ahead for every this many plies beyond the three depths below.
const PLIES_PER_LOOK_AHEAD: usize = 3;
const MIDGAME_LOOK_AHEAD_BASE: usize = 9;
const SOLVE_PV_LOOK_AHEAD_BASE: usize = 11;
const SOLVE_LOOK_AHEAD_BASE: usize = 14;
const MAX_LOOK_AHEAD: usize = 6;
/// A look-ahead at a null-window node tells moves apart only this far below and above `alpha`.
const PREVIEW_REACH: (Score, Score) = (Score::from_discs(8), Score::from_discs(16));
/// From this many empty squares, moves are evaluated even where all of them are expected to fail.
const ALWAYS_JUDGED_EMPTIES: usize = 16;

/// A legal move.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub flips: SquareSet,
    /// Higher is tried sooner.
    priority: i32,
    pub square: Square,
}

impl Candidate {
    #[inline(always)]
    pub fn new(backend: impl Backend, board: Board, square: Square) -> Self {
        Self { flips: backend.flips(board, square), priority: 0, square }
    }
}

/// The moves of a node that have yet to be tried.
#[derive(Clone)]
pub struct MoveList(ArrayVec<Candidate, 64>);

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Apart from `new`, so that the list is built in place and never copied.
    #[inline(always)]
    pub fn fill(&mut self, backend: impl Backend, board: Board, moves: SquareSet) {
        for square in moves {
            self.0.push(Candidate::new(backend, board, square));
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        self.0.iter().copied()
    }

    /// Removes the most promising move. Most nodes need only one, so the list is never sorted.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Candidate> {
        let mut best = i32::MIN;
        for (index, candidate) in self.0.iter().enumerate() {
            best = best.max(candidate.priority << 6 | index as i32);
        }
        self.0.swap_pop(best as usize % 64)
    }
}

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
    pub fn rank<const PV: bool>(&mut self, node: &Node, list: &mut MoveList, alpha: Score) -> Result<(), Aborted> {
        match list.len() {
            0 | 1 => {}
            _ if node.reaches_end() && !PV => self.rank_by_proof_cost(node, list, alpha)?,
            _ if node.depth.plies() < VALUED_DEPTH => self.rank_cheaply(node, list),
            _ => self.rank_by_value(node, list, if PV { Window::FULL } else { preview_window(alpha) })?,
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
        bonuses.killer * self.memory.killers[node.empties()].strength(candidate.square) - bonuses.reply * mobility
    }

    /// Ranks by killer moves, mobility and square weights.
    #[inline(always)]
    pub fn rank_cheaply(&self, node: &Node, list: &mut MoveList) {
        for candidate in &mut list.0 {
            candidate.priority = self.bonus(node, candidate, &CHEAP) + squares::weight(candidate.square).centidiscs();
        }
    }

    #[inline(always)]
    fn rank_by_value(&mut self, node: &Node, list: &mut MoveList, window: Window) -> Result<(), Aborted> {
        let (bonuses, base) = if node.reaches_end() {
            (&VALUED_TO_END, SOLVE_PV_LOOK_AHEAD_BASE)
        } else {
            (&VALUED, MIDGAME_LOOK_AHEAD_BASE)
        };
        for candidate in &mut list.0 {
            candidate.priority = self.bonus(node, candidate, bonuses);
        }
        for Candidate { square, flips, priority } in &mut list.0 {
            *priority += self.preview(&node.child(*square, *flips), look_ahead(node, base), window)?.centidiscs();
        }
        Ok(())
    }

    #[inline(always)]
    fn rank_by_proof_cost(&mut self, node: &Node, list: &mut MoveList, alpha: Score) -> Result<(), Aborted> {
        let (empties, threshold) = (node.empties(), Score::from(alpha.result_at_most()) + Score::from_discs(1));
        // Where every move is likely to fail, their order hardly matters.
        let judged = empties >= ALWAYS_JUDGED_EMPTIES || node.expects_cut || self.estimate(node) >= threshold;
        let model = ProofModel::for_empties(if judged { empties } else { JUDGED_EMPTIES - 1 });
        let setting = Setting::new(self.backend, node.board, node.board.odd_quadrants());
        for Candidate { square, flips, priority } in &mut list.0 {
            let child = node.board.after(*square, *flips);
            self.prefetch_estimate(child);
            *priority = model.quick(&setting, *square, self.backend.moves(child));
        }
        if judged {
            for Candidate { square, flips, priority } in &mut list.0 {
                let child = node.child(*square, *flips);
                let value = self.preview(&child, look_ahead(node, SOLVE_LOOK_AHEAD_BASE), preview_window(alpha))?;
                *priority += model.judged(self.backend, child.board, value - threshold);
            }
        }
        Ok(())
    }

    /// What the move to `child` seems to be worth: its evaluation, or a shallow search.
    #[inline(always)]
    fn preview(&mut self, child: &Node, look_ahead: Depth, window: Window) -> Searched {
        Ok(-if look_ahead.plies() == 0 {
            self.estimate(child)
        } else {
            self.glance::<true>(child, look_ahead, -window)?
        })
    }
}
