//! Measuring what a move costs to prove, which is what the ordering model is fitted to.

use super::{Attempt, JUDGED_EMPTIES, JUDGED_TRAITS, QUICK_TRAITS, TRAITS};
use crate::board::backend::Backend;
use crate::board::{Board, Discs, Score, Square};
use crate::eval::squares;
use crate::search::endgame::odd_quadrants;
use crate::search::node::{Node, Window};
use crate::search::worker::Worker;
use crate::search::{Confidence, Depth};

/// A move searched on its own with a null window.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The board after the move.
    pub child: Board,
    /// What the model knows of the move.
    pub traits: [i32; TRAITS],
    /// Whether it beat `alpha`.
    pub cuts: bool,
    /// The nodes that it took to find out.
    pub nodes: u64,
}

impl<B: Backend> Worker<'_, B> {
    pub(in crate::search) fn trial(&mut self, board: Board, square: Square, alpha: Discs) -> Trial {
        let (backend, alpha) = (self.backend, Score::from(alpha));
        let flips = backend.flips(board, square);
        let child = Node::new(board.after(square, flips), Depth::MAX, Confidence::FULL);
        let (replies, contested) = (backend.moves(child.board), backend.moves(board.passed()));
        let attempt = Attempt { square, flips, child: child.board, replies, odd: odd_quadrants(board), contested };

        let mut traits = [0; TRAITS];
        traits[..QUICK_TRAITS].copy_from_slice(&attempt.quick_traits());
        if board.empty().len() >= JUDGED_EMPTIES {
            let lead = -self.estimate(&child) - alpha - Score::from_discs(1);
            let judged = attempt.judged_traits(lead, backend.moves(child.board.passed()));
            traits[QUICK_TRAITS..][..JUDGED_TRAITS].copy_from_slice(&judged);
        }
        traits[QUICK_TRAITS + JUDGED_TRAITS + squares::class(square)] = 1;
        let cuts = self.search::<false>(&child, -Window::above(alpha)).is_ok_and(|score| -score > alpha);
        Trial { child: child.board, traits, cuts, nodes: self.total_nodes() }
    }
}
