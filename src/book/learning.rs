//! How much a player has to learn to play a move safely.

use std::collections::HashMap;

use super::entry::{canonical, is_opening};
use super::{Book, BookError};
use crate::board::{Board, Move, Position, Score};

/// Results differ by two discs, so a move that is less than this below the best may well be as good.
const BEST_MOVE_MARGIN: Score = Score::from_discs(1);

impl Book {
    /// How many lines the player of a move has to know, to meet each of the opponent's best replies with a best move
    /// up to move 20, or as far as the book goes. The player chooses the best move that leaves the fewest lines. Moves
    /// within a disc of the best count as best. There is no count for an illegal move, or for one after move 20.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn lines_to_learn(&self, position: Position, played: Move) -> Result<Option<u64>, BookError> {
        let after = position.play(played).ok().filter(|_| is_opening(position.board()));
        after.map(|after| self.lines_from(after, false, &mut HashMap::new())).transpose()
    }

    fn lines_from(
        &self,
        position: Position,
        is_own: bool,
        known: &mut HashMap<(Board, bool), u64>,
    ) -> Result<u64, BookError> {
        let key = (canonical(position.board()), is_own);
        if let Some(&lines) = known.get(&key).or((!is_opening(position.board())).then_some(&1)) {
            return Ok(lines);
        }
        let (moves, mut counts) = (self.moves(position)?, HashMap::new());
        let best = moves.iter().filter(|found| found.score > moves[0].score - BEST_MOVE_MARGIN);
        for after in best.filter_map(|found| position.play(found.turn).ok()) {
            // Moves that are equal by symmetry make one line.
            counts.insert(canonical(after.board()), self.lines_from(after, !is_own, known)?);
        }
        let lines = counts.into_values().reduce(if is_own { u64::min } else { u64::saturating_add }).unwrap_or(1);
        known.insert(key, lines);
        Ok(lines)
    }
}
