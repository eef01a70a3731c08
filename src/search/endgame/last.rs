//! The last four empty squares, with no move generation and no lists. Most nodes of a solve are here.
//!
//! Each routine asks whether the mover's result is above `alpha`, and answers with a fail-soft bound.

use std::hint::select_unpredictable as select;

use super::{NO_MOVE, flipped};
use crate::board::{Board, Discs, Square, SquareSet};
use crate::simd::Backend;

/// The result for the side that has `discs` and has just moved, when one square is left.
#[inline(always)]
pub fn one(backend: impl Backend, discs: SquareSet, square: Square) -> Discs {
    let [own_flips, other_flips] = backend.last_flips(discs, square);
    // The lead if the square is not played and does not count.
    let lead = 2 * discs.len() as i32 - 63;
    let if_other_cannot = select((own_flips > 0) | (lead > 0), lead + 1 + 2 * own_flips, lead - 1);
    Discs::new(select(other_flips > 0, lead - 1 - 2 * other_flips, if_other_cannot))
}

/// The mover's result after the better of two moves, or `NO_MOVE`.
#[inline(always)]
fn better_of_two(
    backend: impl Backend,
    board: Board,
    [a, b]: [Square; 2],
    flips: [SquareSet; 2],
    nodes: &mut u64,
) -> Discs {
    let mover = SquareSet::from_bits(board.mover);
    let (first, second) = (one(backend, mover | flips[0] | a.into(), b), one(backend, mover | flips[1] | b.into(), a));
    *nodes += 2;
    select(flips[0].is_empty(), NO_MOVE, first).max(select(flips[1].is_empty(), NO_MOVE, second))
}

/// The exact result. Working out both moves costs less than a mispredicted branch between them.
#[inline(always)]
pub fn two(backend: impl Backend, board: Board, squares: [Square; 2], nodes: &mut u64) -> Discs {
    let flips = [backend.flips(board, squares[0]), backend.flips(board, squares[1])];
    if !(flips[0] | flips[1]).is_empty() {
        return better_of_two(backend, board, squares, flips, nodes);
    }
    let passed = board.passed();
    let flips = [backend.flips(passed, squares[0]), backend.flips(passed, squares[1])];
    if (flips[0] | flips[1]).is_empty() {
        board.result()
    } else {
        -better_of_two(backend, passed, squares, flips, nodes)
    }
}

/// Defines the routine for some squares in terms of the one for a square less: each `square => rest` is tried in turn.
macro_rules! last_squares {
    ($name:ident, $next:ident, $count:literal, $($square:ident $flips:ident => $rest:expr),+) => {
        #[inline(always)]
        pub fn $name<B: Backend>(backend: B, mut board: Board, mut alpha: Discs, squares: [Square; $count], nodes: &mut u64) -> Discs {
            let [$($square),+] = squares;
            let mut passed = false;
            loop {
                *nodes += 1;
                // Started together, so that a mispredicted branch below does not then wait for its flips.
                $(let $flips = backend.flips(board, $square);)+
                let mut best = NO_MOVE;
                'moves: {
                    $(if !$flips.is_empty() {
                        best = best.max(-$next(backend, board.after($square, $flips), flipped(alpha), $rest, nodes));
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
last_squares!(three, two_whatever_alpha, 3, a fa => [b, c], b fb => [a, c], c fc => [a, b]);
last_squares!(four_in_order, three_apart, 4, a fa => [b, c, d], b fb => [a, c, d], c fc => [d, a, b], d fd => [c, a, b]);

#[inline(always)]
fn two_whatever_alpha(backend: impl Backend, board: Board, _: Discs, squares: [Square; 2], nodes: &mut u64) -> Discs {
    two(backend, board, squares, nodes)
}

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

/// Squares with no empty neighbour go first.
#[inline(always)]
pub fn four<B: Backend>(backend: B, board: Board, alpha: Discs, nodes: &mut u64) -> Discs {
    let (empty, joined) = (board.empty().bits(), board.empty().neighbours().bits());
    let (mut first, mut rest) = (empty & !joined, empty & joined);
    let mut squares = [Square::wrapping(0); 4];
    for square in &mut squares {
        let from = select(first != 0, first, rest);
        *square = Square::wrapping(from.trailing_zeros());
        first &= first.wrapping_sub(1);
        rest &= !square.bit();
    }
    four_in_order(backend, board, alpha, squares, nodes)
}
