//! The last four empty squares, with no move generation and no lists. Most nodes of a solve are here.
//!
//! Each routine asks whether the mover's result is above `alpha`, and answers with a fail-soft bound.

use super::{NO_MOVE, QUADRANTS, flipped};
use crate::board::backend::Backend;
use crate::board::{Board, Discs, Square, SquareSet};

/// The squares next to each square. A move needs an opposing disc on one of them, which is cheaper to test.
static NEIGHBOURS: [u64; 64] = {
    let mut all = [0; 64];
    let mut entry = 0;
    while entry < 64 * 9 {
        let (square, step) = (Square::wrapping(entry as u32 / 9), (entry % 3 - 1, entry % 9 / 3 - 1));
        if let Some(next) = square.step(step) {
            all[square.index()] |= next.bit();
        }
        entry += 1;
    }
    all
};

/// The board after a move, if it is legal.
#[inline(always)]
fn try_move(backend: impl Backend, board: Board, square: Square) -> Option<Board> {
    if NEIGHBOURS[square.index()] & board.opponent == 0 {
        return None;
    }
    let flips = backend.flips(board, square);
    if flips.is_empty() { None } else { Some(board.after(square, flips)) }
}

#[inline(always)]
pub fn one(backend: impl Backend, board: Board, alpha: Discs, square: Square, nodes: &mut u64) -> Discs {
    *nodes += 1;
    // The result if the square went to the mover with nothing flipped.
    let lead = 2 * board.mover.count_ones() as i32 - 62;
    let flips = backend.last_flip_count(SquareSet::from_bits(board.mover), square) as i32;
    if flips > 0 {
        return Discs::new(lead + 2 * flips);
    }
    let unplayed = Discs::new(if lead > 0 { lead } else { lead - 2 });
    if unplayed <= alpha {
        return unplayed;
    }
    let flips = backend.last_flip_count(SquareSet::from_bits(board.opponent), square) as i32;
    if flips > 0 { Discs::new(lead - 2 - 2 * flips) } else { unplayed }
}

/// Defines the routine for some squares in terms of the one for a square less: each `square => rest` is tried in turn.
macro_rules! last_squares {
    ($name:ident, $next:ident, [$($all:ident),+], $($square:ident => $rest:expr),+) => {
        #[inline(always)]
        pub fn $name<B: Backend>(backend: B, mut board: Board, mut alpha: Discs, squares: [Square; [$(stringify!($all)),+].len()], nodes: &mut u64) -> Discs {
            let [$($all),+] = squares;
            let mut passed = false;
            loop {
                *nodes += 1;
                let mut best = NO_MOVE;
                'moves: {
                    $(if let Some(child) = try_move(backend, board, $square) {
                        best = best.max(-$next(backend, child, flipped(alpha), $rest, nodes));
                        if best > alpha {
                            break 'moves;
                        }
                    })+
                }
                if best != NO_MOVE {
                    return if passed { -best } else { best };
                }
                if passed {
                    return -board.result();
                }
                (board, alpha, passed) = (board.passed(), flipped(alpha), true);
            }
        }
    };
}
last_squares!(two, one, [a, b], a => b, b => a);
last_squares!(three, two, [a, b, c], a => [b, c], b => [a, c], c => [a, b]);
last_squares!(four_in_order, three_apart, [a, b, c, d], a => [b, c, d], b => [a, c, d], c => [d, a, b], d => [c, a, b]);

/// Out of line, to keep the code within the instruction cache.
#[inline(always)]
fn three_apart<B: Backend>(backend: B, board: Board, alpha: Discs, squares: [Square; 3], nodes: &mut u64) -> Discs {
    backend.enter(
        #[inline(always)]
        move |board, (alpha, squares), nodes| three(backend, board, alpha, squares, nodes),
        board,
        (alpha, squares),
        nodes,
    )
}

/// Squares that are alone in their quadrant go first.
#[inline(always)]
pub fn four<B: Backend>(backend: B, board: Board, alpha: Discs, odd_quadrants: SquareSet, nodes: &mut u64) -> Discs {
    let empty = board.empty().bits();
    let (mut first, mut rest) = (empty & odd_quadrants.bits(), empty & !odd_quadrants.bits());
    let _ = QUADRANTS;
    let mut squares = [Square::wrapping(0); 4];
    for square in &mut squares {
        let from = if first != 0 { first } else { rest };
        *square = Square::wrapping(from.trailing_zeros());
        first &= first.wrapping_sub(1);
        rest &= !square.bit();
    }
    four_in_order(backend, board, alpha, squares, nodes)
}
