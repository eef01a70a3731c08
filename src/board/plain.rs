//! The rules square by square: the slow twin that tests compare the back ends with.

use super::{Board, Square, SquareSet};

const DIRECTIONS: [(isize, isize); 8] = [(1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1)];

/// The discs that a move on an empty square turns over.
pub fn flips(board: Board, square: Square) -> SquareSet {
    let mut flips = 0;
    for direction in DIRECTIONS {
        let mut run = 0;
        let mut next = square.step(direction);
        while let Some(disc) = next.filter(|disc| board.opponent & disc.bit() != 0) {
            run |= disc.bit();
            next = disc.step(direction);
        }
        if next.is_some_and(|end| board.mover & end.bit() != 0) {
            flips |= run;
        }
    }
    SquareSet::from_bits(flips)
}

/// The legal moves.
pub fn moves(board: Board) -> SquareSet {
    board.empty().filter(|&square| !flips(board, square).is_empty()).collect()
}
