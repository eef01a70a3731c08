//! The simple evaluation: a weight for each square, plus mobility.

use crate::board::{Board, Score, Square, SquareSet};

/// What each move more than the opponent has is worth.
pub const MOVE_WEIGHT: Score = Score::from_centidiscs(100);

/// How many squares differ under symmetry.
pub const CLASSES: usize = 10;

/// Which of a1, b1, c1, d1, b2, c2, d2, c3, d3 and d4 a square can be turned into.
pub const fn class(square: Square) -> usize {
    const FROM_RIM: [usize; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    const QUADRANT: [[usize; 4]; 4] = [[0, 1, 2, 3], [1, 4, 5, 6], [2, 5, 7, 8], [3, 6, 8, 9]];
    QUADRANT[FROM_RIM[square.row()]][FROM_RIM[square.column()]]
}

/// Hundredths of a disc for each class. Set by judgement: corners are good, and the squares that give one away are bad.
const CLASS_WEIGHTS: [i32; CLASSES] = [800, -120, 60, 30, -320, -30, -20, 10, 0, 0];

const WEIGHTS: [Score; 64] = {
    let mut weights = [Score::ZERO; 64];
    let mut index = 0;
    while index < 64 {
        weights[index] = Score::from_centidiscs(CLASS_WEIGHTS[class(Square::wrapping(index as u32))]);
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
