//! Principal variations, read back from the table.

use super::node::{Node, Window};
use super::worker::Worker;
use super::{Confidence, Depth};
use crate::board::{Move, Position, Score};
use crate::simd::Backend;

impl<B: Backend> Worker<'_, B> {
    /// The line that starts with `first`. If that move has a `proven` value, every later move is proven to keep it,
    /// to the end of the game; otherwise the line follows the table for at most `depth` discs.
    pub fn variation(
        &mut self,
        mut position: Position,
        first: Move,
        depth: Depth,
        mut proven: Option<Score>,
    ) -> Vec<Move> {
        let horizon = position.empties() - depth.plies();
        let mut line = Vec::with_capacity(depth.plies() + 2);
        let mut next = Some(first);
        while let Some(turn) = next
            && let Ok(after) = position.play(turn)
        {
            line.push(turn);
            (position, proven) = (after, proven.map(|score| -score));
            let stored = self.shared.table.probe(position.board()).and_then(|entry| entry.best).map(Move::Play);
            next = match proven {
                _ if position.empties() <= horizon => None,
                _ if position.must_pass() => Some(Move::Pass),
                Some(score) => self.move_that_keeps(position, score, stored),
                None => stored,
            };
        }
        line
    }

    /// A move that reaches the position's exact value. The table may have lost it, or hold one from a lesser search.
    fn move_that_keeps(&mut self, position: Position, value: Score, likely: Option<Move>) -> Option<Move> {
        let others = position.legal_moves().map(Move::Play).filter(|&turn| Some(turn) != likely);
        for turn in likely.into_iter().chain(others) {
            let Ok(next) = position.play(turn) else { continue };
            let child = Node::new(next.board(), Depth::MAX, Confidence::FULL);
            if self.search::<false>(&child, Window::above(-value)).ok()? <= -value {
                return Some(turn);
            }
        }
        None
    }
}
