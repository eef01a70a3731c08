//! Principal variations, read back from the table.

use super::forced_end::THOROUGH_PLIES;
use super::node::{Node, Window};
use super::schedule::SOLVE_GAP;
use super::worker::Worker;
use super::{Confidence, Depth};
use crate::board::{Board, Move, Position, Score};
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
        while let Some(mv) = next
            && let Ok(after) = position.play(mv)
        {
            line.push(mv);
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
        let others = position.legal_moves().map(Move::Play).filter(|&mv| Some(mv) != likely);
        let moves = likely.into_iter().chain(others).filter_map(|mv| Some((mv, position.play(mv).ok()?.board())));
        let moves: Vec<(Move, Board)> = moves.collect();
        // A wipe-out may have been proven far from the end of the game, where no solve could follow it.
        let short = 2..if value == Score::MAX { position.empties().saturating_sub(SOLVE_GAP) } else { 0 };
        let confidence = |plies| if plies < THOROUGH_PLIES { Confidence::FULL } else { self.shared.midgame_confidence };
        let searches = short.map(|plies| (Depth::new(plies), confidence(plies)));
        for (depth, confidence) in searches.chain([(Depth::MAX, Confidence::FULL)]).collect::<Vec<_>>() {
            for &(mv, child) in &moves {
                if self.search::<false>(&Node::new(child, depth, confidence), Window::above(-value)).ok()? <= -value
                    || value == Score::MAX && self.is_wiped_out(child, depth.plies())
                {
                    return Some(mv);
                }
            }
        }
        None
    }
}
