//! Move ordering in the midgame and in the upper nodes of a solve.

use arrayvec::ArrayVec;

use super::Depth;
use super::endgame::odd_quadrants;
use super::node::{Aborted, Node, Window};
use super::proof::{Attempt, ProofModel};
use super::tune::t;
use super::worker::Worker;
use crate::board::backend::Backend;
use crate::board::{Board, Score, Square, SquareSet};
use crate::eval::squares;

/// A legal move.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub flips: SquareSet,
    /// Higher is tried sooner.
    priority: Score,
    pub square: Square,
}

impl Candidate {
    #[inline(always)]
    pub fn new(backend: impl Backend, board: Board, square: Square) -> Self {
        Self { flips: backend.flips(board, square), priority: Score::ZERO, square }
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
            best = best.max(candidate.priority.centidiscs() << 6 | index as i32);
        }
        self.0.swap_pop(best as usize % 64)
    }
}

/// The number of replies, a corner counting twice.
#[inline(always)]
pub fn weighted_mobility(replies: SquareSet) -> i32 {
    (replies.len() + (replies & Board::CORNERS).len()) as i32
}

impl<B: Backend> Worker<'_, B> {
    /// Ranks by killer moves, mobility and square weights.
    #[inline(always)]
    pub fn rank_cheaply(&mut self, node: &Node, list: &mut MoveList) {
        let killers = self.memory.killers[node.empties()];
        for candidate in &mut list.0 {
            let child = node.board.after(candidate.square, candidate.flips);
            self.prefetch_estimate(child);
            let replies = self.backend.moves(child);
            candidate.priority = Score::from_centidiscs(
                t(16, 300) * killers.strength(candidate.square)
                    + squares::weight(candidate.square).centidiscs() * t(17, 16) / 16
                    - t(18, 100) * weighted_mobility(replies),
            );
        }
    }

    /// Ranks as carefully as the size of the subtrees repays.
    #[inline(always)]
    pub fn rank<const PV: bool>(&mut self, node: &Node, list: &mut MoveList, alpha: Score) -> Result<(), Aborted> {
        let depth = node.depth.plies() as i32;
        if list.len() < 2 {
            return Ok(());
        }
        let to_end = node.reaches_end();
        if depth < (if to_end { t(19, 5) } else { t(20, 3) })
            || (!PV
                && depth < (if to_end { t(21, 16) } else { t(22, 0) })
                && !(node.expects_cut && t(36, 0) == 1)
                && self.estimate(node) < alpha - Score::from_centidiscs(t(23, 600)))
        {
            self.rank_cheaply(node, list);
            return Ok(());
        }
        let look_ahead = if to_end {
            (depth - t(24, 16) + if PV { t(32, 2) } else { 0 }) / t(25, 3)
        } else {
            (depth - t(26, 6)) / t(27, 3)
        };
        let look_ahead = Depth::new(look_ahead.clamp(0, 6) as usize);
        let killers = self.memory.killers[node.empties()];
        for candidate in &list.0 {
            self.prefetch_estimate(node.board.after(candidate.square, candidate.flips));
        }
        let (odd, contested) = (odd_quadrants(node.board), self.backend.moves(node.board.passed()));
        let model = ProofModel::for_empties(node.empties());
        for Candidate { square, flips, priority } in &mut list.0 {
            let (square, flips) = (*square, *flips);
            let child = node.child(square, flips);
            let value = if look_ahead.plies() == 0 {
                -self.estimate(&child)
            } else {
                let window = if PV {
                    Window::FULL
                } else {
                    Window { alpha: alpha - Score::from_discs(t(33, 8)), beta: alpha + Score::from_discs(t(34, 16)) }
                };
                -self.glance::<true>(&child, look_ahead, -window)?
            };
            let replies = self.backend.moves(child.board);
            *priority = if to_end && (!PV || t(37, 0) == 1) {
                let attempt = Attempt { square, flips, child: child.board, replies, odd, contested };
                let lead = value - Score::from(alpha.result_at_most()) - Score::from_discs(1);
                Score::from_centidiscs(
                    model.quick(&attempt) + model.judged(&attempt, lead, self.backend.moves(child.board.passed())),
                )
            } else {
                value
                    + Score::from_centidiscs(
                        t(29, 30) * killers.strength(square) - t(30, 40) * weighted_mobility(replies),
                    )
            };
        }
        Ok(())
    }
}
