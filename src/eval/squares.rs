//! The simple evaluation: a weight for each square, plus mobility.

use crate::board::{Board, Score, Square, SquareSet};

/// What each move more than the opponent has is worth.
pub const MOVE_WEIGHT: Score = Score::from_centidiscs(100);

/// Hundredths of a disc for a1-d4; the other quadrants mirror it. Set by judgement: corners are good,
/// and the squares that give one away are bad.
const QUADRANT_WEIGHTS: [[i32; 4]; 4] =
    [[800, -120, 60, 30], [-120, -320, -30, -20], [60, -30, 10, 0], [30, -20, 0, 0]];

const WEIGHTS: [Score; 64] = {
    const MIRRORED: [usize; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    let mut weights = [Score::ZERO; 64];
    let mut index = 0;
    while index < 64 {
        weights[index] = Score::from_centidiscs(QUADRANT_WEIGHTS[MIRRORED[index / 8]][MIRRORED[index % 8]]);
        index += 1;
    }
    weights
};

/// What a disc on this square is worth to its owner.
#[inline(always)]
pub fn weight(square: Square) -> Score {
    WEIGHTS[square.index()]
}

/// The mover's square weights less the opponent's, plus the difference in mobility.
#[inline(always)]
pub fn value(board: Board, moves: SquareSet, opponent_moves: SquareSet) -> Score {
    let total = |discs| SquareSet::from_bits(discs).fold(Score::ZERO, |sum, square| sum + weight(square));
    let extra_moves = moves.len() as i32 - opponent_moves.len() as i32;
    total(board.mover) - total(board.opponent) + Score::from_centidiscs(extra_moves * MOVE_WEIGHT.centidiscs())
}
