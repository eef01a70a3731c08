//! The back end for any CPU.

use super::Backend;
use super::lines::RAYS;
use crate::board::bitboard::INNER_COLUMNS;
use crate::board::{Board, Square, SquareSet};

/// Kernels in plain 64-bit arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

/// The squares just past a run of `opponent` discs that starts next to a `mover` disc, both ways along one line.
#[inline(always)]
fn past_runs(mover: u64, opponent: u64, stride: u32) -> u64 {
    let (mut up, mut down) = (opponent & mover << stride, opponent & mover >> stride);
    up |= opponent & up << stride;
    down |= opponent & down >> stride;
    let pairs = opponent & opponent << stride;
    for _ in 0..2 {
        up |= pairs & up << (2 * stride);
        down |= pairs >> stride & down >> (2 * stride);
    }
    up << stride | down >> stride
}

impl Backend for Portable {
    #[inline(never)]
    fn enter<A, B, C, R>(self, body: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
        body(a, b, c)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> SquareSet {
        let (mover, inner) = (board.mover, board.opponent & INNER_COLUMNS);
        let reached = past_runs(mover, inner, 1)
            | past_runs(mover, board.opponent, 8)
            | past_runs(mover, inner, 9)
            | past_runs(mover, inner, 7);
        SquareSet::from_bits(reached) & board.empty()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> SquareSet {
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for line in 0..4 {
            // On each ray, the nearest square that is not the opponent's must be the mover's.
            let stops = rays.up[line] & !board.opponent;
            let anchor = stops & stops.wrapping_neg() & board.mover;
            flips |= anchor.saturating_sub(1) & rays.up[line];

            let stops = rays.down[line] & !board.opponent;
            let anchor = 1 << (stops | 1).ilog2() & stops & board.mover;
            flips |= (anchor << 1).wrapping_neg() & rays.down[line];
        }
        SquareSet::from_bits(flips)
    }
}
