//! One null-window search to the end of the game, with no root of its own: the piece that a proof is made of.

use super::node::{Node, Window};
use super::worker::Worker;
use super::{Confidence, Depth};
use crate::board::{Board, Discs, Score, Square};
use crate::simd::Backend;

/// Asks whether a board is worth at least a threshold.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// The position.
    pub board: Board,
    /// An even number of discs.
    pub threshold: Discs,
    /// Whether the answer is likely to be yes.
    pub expects_cut: bool,
    /// How boldly the search may prune.
    pub confidence: Confidence,
    /// The search gives up after about this many nodes.
    pub nodes: u64,
    /// Whether it begins new work, so that what the table holds becomes the first to be replaced.
    pub ages_table: bool,
}

impl<B: Backend> Worker<'_, B> {
    /// A lower bound at or above the threshold, with the move that reaches it if the table has that, or an upper bound
    /// below it. There is no answer if the search was cut short.
    pub(super) fn test(&mut self, test: Test) -> Option<(Discs, Option<Square>)> {
        let node = Node { expects_cut: test.expects_cut, ..Node::new(test.board, Depth::MAX, test.confidence) };
        let threshold = Score::from(test.threshold);
        let score = self.search::<false>(&node, Window::above(threshold - Score::STEP));
        self.total_nodes();
        let score = score.ok()?;
        let entry = self.shared.table.probe(test.board);
        let fits = entry
            .filter(|entry| entry.depth == node.depth && entry.confidence >= node.confidence && entry.lower >= score);
        Some((score.result_at_most(), fits.filter(|_| score >= threshold).and_then(|entry| entry.best)))
    }
}
