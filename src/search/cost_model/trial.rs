//! Measuring what a move costs to prove, which is what the ordering model is fitted to.

use super::{EVALUATED_EMPTIES, TRAITS, lead_traits, marks, shape_traits};
use crate::board::{Board, Discs, Score, Square};
use crate::eval::squares;
use crate::search::node::{Node, Window};
use crate::search::worker::Worker;
use crate::search::{Confidence, Depth};
use crate::simd::Backend;
use crate::simd::ranking::counted;

/// A move searched on its own with a null window.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The board after the move.
    pub child: Board,
    /// What the model knows of the move.
    pub traits: [i64; TRAITS],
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
        let replies = backend.moves(child.board);

        let mut known = counted(flips, replies).map(i64::from).to_vec();
        known.extend(marks(board, board.odd_quadrants()).map(|marked| i64::from(marked.contains(square))));
        if board.empty().len() >= EVALUATED_EMPTIES {
            known.extend(lead_traits(-self.estimate(&child).value - alpha - Score::from_discs(1)));
            known.extend(shape_traits(backend, child.board, replies));
        }
        let mut traits = [0; TRAITS];
        traits[..known.len()].copy_from_slice(&known);
        traits[TRAITS - squares::CLASSES + squares::class(square)] = 1;
        let cuts = self.search::<false>(&child, -Window::above(alpha)).is_ok_and(|score| -score > alpha);
        Trial { child: child.board, traits, cuts, nodes: self.total_nodes() }
    }
}
