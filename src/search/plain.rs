//! Minimax with no pruning and no tables: the slow twin that tests compare the search with.

use super::Depth;
use crate::board::{Move, Position, Score};
use crate::eval::Evaluator;

/// The value of a position for the side to move, looking `depth` discs ahead.
pub fn minimax(position: Position, depth: Depth, evaluator: &Evaluator) -> Score {
    if depth.plies() == 0 {
        return evaluator.evaluate(position);
    }
    let value = |(mv, next)| -minimax(next, depth.less(u8::from(mv != Move::Pass)), evaluator);
    position.successors().map(value).max().unwrap_or_else(|| position.board().result().into())
}
