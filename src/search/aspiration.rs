//! Aspiration: a window starts narrow around the last score, and moves until it holds the new one.

use super::Confidence;
use super::moves::Candidate;
use super::node::{INFINITY, Node, Searched, Window};
use super::tuning::Tuning;
use super::worker::Worker;
use crate::board::Score;
use crate::simd::Backend;

/// A node's value, or a bound outside `outer`, by calls of `search` with windows that start around `last`.
#[inline(always)]
pub fn aspire(
    node: &Node,
    last: Score,
    outer: Window,
    tuning: &Tuning,
    mut search: impl FnMut(Window) -> Searched,
) -> Searched {
    let (guess, mut reach) = if node.reaches_end() {
        (last.nearest_result().into(), Score::from_discs(1))
    } else {
        (last, Score::from_centidiscs(tuning.aspiration.max(10)))
    };
    let mut window = Window { alpha: guess - reach, beta: guess + reach };
    // A failure settles one side, so the window leaves that behind. Inexact searches can contradict each other
    // for ever, so after their first failure it only grows.
    let mut may_shrink = true;
    loop {
        window.alpha = window.alpha.clamp(outer.alpha, outer.beta - Score::STEP);
        window.beta = window.beta.clamp(window.alpha + Score::STEP, outer.beta);
        let score = search(window)?;
        if score <= window.alpha && score > outer.alpha {
            window = Window { alpha: score - reach, beta: if may_shrink { score + Score::STEP } else { window.beta } };
        } else if score >= window.beta && score < outer.beta {
            window = Window { alpha: if may_shrink { score - Score::STEP } else { window.alpha }, beta: score + reach };
        } else {
            return Ok(score);
        }
        may_shrink = node.reaches_end() && node.confidence == Confidence::FULL;
        reach = (reach + reach).min(INFINITY + INFINITY);
    }
}

impl<B: Backend> Worker<'_, B> {
    /// The value of a move whose priority is its last score, or a bound outside `outer`.
    #[inline(always)]
    pub fn value_of_move(&mut self, node: &Node, candidate: Candidate, outer: Window) -> Searched {
        let (child, last) = (node.child(candidate.square, candidate.flips), Score::from_centidiscs(candidate.priority));
        aspire(node, last, outer, self.shared.tuning, |window| self.search_pv_child(&child, window, 0))
    }
}
