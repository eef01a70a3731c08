//! Legal moves and flips, in plain 64-bit arithmetic.

use super::rays::RAYS;
use super::{Board, INNER_COLUMNS, Square, SquareSet};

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

impl Board {
    /// The legal moves.
    #[inline(always)]
    pub fn moves(self) -> SquareSet {
        let (mover, inner) = (self.mover, self.opponent & INNER_COLUMNS);
        let reached = past_runs(mover, inner, 1)
            | past_runs(mover, self.opponent, 8)
            | past_runs(mover, inner, 9)
            | past_runs(mover, inner, 7);
        SquareSet::from_bits(reached) & self.empty()
    }

    /// The discs that a move on an empty square turns over; none if the move is illegal.
    #[inline(always)]
    pub fn flips(self, square: Square) -> SquareSet {
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for line in 0..4 {
            // On each ray, the nearest square that is not the opponent's must be the mover's.
            let stops = rays.up[line] & !self.opponent;
            let anchor = stops & stops.wrapping_neg() & self.mover;
            flips |= anchor.saturating_sub(1) & rays.up[line];

            let stops = rays.down[line] & !self.opponent;
            let anchor = 1 << (stops | 1).ilog2() & stops & self.mover;
            // Rays do not overlap, so `^` acts as `|`. It keeps the compiler from using SSE2 here, which is slower.
            flips ^= (anchor << 1).wrapping_neg() & rays.down[line];
        }
        SquareSet::from_bits(flips)
    }
}
