//! Ordering the upper nodes of a solve by the model, and in large ones by a look-ahead at what each proof will cost.
//!
//! A move's proof must answer every reply, so its cost is the sum over the replies of the cost of the cheapest
//! answer. A priority stands for the logarithm of a cost, which lets the model be applied two plies further down.

use std::cmp::Reverse;

use super::{CostModel, EVALUATED_EMPTIES, marks};
use crate::board::Score;
use crate::search::moves::{Candidate, MoveList};
use crate::search::node::Node;
use crate::search::worker::Worker;
use crate::simd::Backend;

/// From this many empty squares, moves are evaluated even where all of them are expected to fail.
const ALWAYS_EVALUATED_EMPTIES: usize = 16;
/// From this many empty squares, move ordering looks ahead. A deeper look-ahead costs as much time as it saves.
const FORECAST_EMPTIES: usize = 17;
/// How many of the node's moves it follows.
const FOLLOWED_MOVES: usize = 4;
/// No move is followed whose priority is further than this below the best.
const FOLLOWED_REACH: i32 = 1200;
/// How many answers to a reply are evaluated: those that look best without it.
const EVALUATED_ANSWERS: usize = 6;
/// A priority that is lower by this much stands for a proof that is e times as expensive.
const PRIORITY_PER_LOG_COST: f32 = 1024.0;
/// How far a priority moves to what the look-ahead found.
const FORECAST_PERCENT: i32 = 85;

/// What a proof is trying to show, and the model that compares all the moves in its look-ahead.
#[derive(Clone, Copy)]
struct Goal {
    /// Halfway between the results that would do and those that would not.
    threshold: Score,
    model: &'static CostModel,
}

/// Puts the moves in order, and returns the first `most`.
#[inline(always)]
fn leaders(moves: &mut [Candidate], most: usize) -> &mut [Candidate] {
    // The squares break ties, so that the order never depends on the sorting algorithm.
    moves.sort_unstable_by_key(|candidate| Reverse(candidate.priority << 6 | candidate.square.index() as i32));
    let count = most.min(moves.len());
    &mut moves[..count]
}

impl<B: Backend> Worker<'_, B> {
    /// Ranks the moves of a null-window node of a solve.
    #[inline(always)]
    pub(in crate::search) fn rank_by_proof_cost(&mut self, node: &Node, list: &mut MoveList, alpha: Score) {
        let (empties, moves) = (node.empties(), list.as_mut_slice());
        let threshold = Score::from(alpha.result_at_most()) + Score::from_discs(1);
        let may_cut = node.expects_cut || self.estimate(node).value >= threshold;
        if !may_cut && empties < ALWAYS_EVALUATED_EMPTIES {
            // Where every move is likely to fail, their order hardly matters.
            return self.rate::<false>(node, moves, CostModel::for_empties(EVALUATED_EMPTIES - 1));
        }
        let goal = Goal { threshold, model: CostModel::for_empties(empties) };
        self.rate::<true>(node, moves, goal.model);
        self.add_values(node, moves, goal);
        if may_cut && empties >= FORECAST_EMPTIES {
            self.look_ahead(node, moves, goal);
        }
    }

    /// Sets the parts of the priorities that need no evaluation. If `EVALUATED`, evaluation comes next.
    #[inline(always)]
    fn rate<const EVALUATED: bool>(&self, node: &Node, moves: &mut [Candidate], model: &CostModel) {
        let marks = marks(node.board, node.board.odd_quadrants());
        for Candidate { square, flips, priority, .. } in moves {
            let child = node.board.after(*square, *flips);
            let replies = self.backend.moves(child);
            *priority = model.quick.rate(marks, *square, *flips, replies).into();
            if EVALUATED {
                self.prefetch_estimate(child);
                *priority += model.for_shape(self.backend, child, replies);
            }
        }
    }

    /// Adds the part for each move's value.
    #[inline(always)]
    fn add_values(&mut self, node: &Node, moves: &mut [Candidate], goal: Goal) {
        for Candidate { square, flips, priority, .. } in moves {
            *priority += goal.model.for_lead(-self.estimate(&node.child(*square, *flips)).value - goal.threshold);
        }
    }

    /// Corrects the priorities of the leading moves. The others move along, by the mean correction.
    #[inline(always)]
    fn look_ahead(&mut self, node: &Node, moves: &mut [Candidate], goal: Goal) {
        let leaders = leaders(moves, FOLLOWED_MOVES);
        let count = leaders.iter().filter(|leader| leader.priority >= leaders[0].priority - FOLLOWED_REACH).count();
        if count < 2 {
            return;
        }
        let ((followed, others), mut corrections) = (moves.split_at_mut(count), 0);
        for Candidate { square, flips, priority, .. } in followed {
            let child = node.child(*square, *flips);
            let replies = self.backend.moves(child.board);
            let mut cost = if replies.is_empty() { self.cost(&child.passed(), goal) } else { 0.0 };
            for reply in replies {
                cost += self.cost(&child.child(reply, self.backend.flips(child.board, reply)), goal);
            }
            let forecast = (-libm::logf(cost) * PRIORITY_PER_LOG_COST) as i32;
            let correction = (forecast - *priority) * FORECAST_PERCENT / 100;
            (*priority, corrections) = (*priority + correction, corrections + correction);
        }
        others.iter_mut().for_each(|other| other.priority += corrections / count as i32);
    }

    /// The cost of the cheapest answer to a reply, in no particular unit. It is above zero and finite.
    #[inline(always)]
    fn cost(&mut self, node: &Node, goal: Goal) -> f32 {
        let priority = self.backend.enter(
            #[inline(always)]
            |this: &mut Self, node, goal| this.best_priority(node, goal),
            self,
            node,
            goal,
        );
        libm::expf((-priority as f32 / PRIORITY_PER_LOG_COST).clamp(-50.0, 50.0))
    }

    #[inline(always)]
    fn best_priority(&mut self, node: &Node, goal: Goal) -> i32 {
        self.nodes += 1;
        let mut list = MoveList::new();
        list.fill(self.backend, node.board, self.backend.moves(node.board));
        self.rate::<true>(node, list.as_mut_slice(), goal.model);
        let answers = leaders(list.as_mut_slice(), EVALUATED_ANSWERS);
        self.add_values(node, answers, goal);
        if let Some(best) = answers.iter().map(|answer| answer.priority).max() {
            return best;
        }
        // A pass is rated as a move that changes nothing.
        let (passed, lead) = (node.board.passed(), self.estimate(node).value - goal.threshold);
        let replies = self.backend.moves(passed);
        let for_replies = i32::from(goal.model.quick.counts[0]) * replies.len() as i32;
        for_replies + goal.model.for_shape(self.backend, passed, replies) + goal.model.for_lead(lead)
    }
}
