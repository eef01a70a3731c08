//! Tables about the lines through each square, built at compile time.

use crate::board::Square;

/// The steps along a row, a column and the two diagonals that lead to higher bits.
const UPWARD: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// The squares that can be seen from one square, in the order of `UPWARD`. One cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rays {
    pub up: [u64; 4],
    pub down: [u64; 4],
}

const fn ray(from: Square, step: (isize, isize)) -> u64 {
    match from.step(step) {
        Some(next) => next.bit() | ray(next, step),
        None => 0,
    }
}

pub static RAYS: [Rays; 64] = {
    let mut all = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (square, line) = (Square::wrapping(entry as u32 / 4), entry % 4);
        all[square.index()].up[line] = ray(square, UPWARD[line]);
        all[square.index()].down[line] = ray(square, (-UPWARD[line].0, -UPWARD[line].1));
        entry += 1;
    }
    all
};

/// For a place on a line and the mover's discs on it, how many discs lie between that place and the nearest ones.
pub static LAST_FLIP_COUNTS: [[u8; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, discs) = (entry as u32 / 256, entry as u32 % 256);
        let (above, below) = (discs >> (place + 1), discs & ((1 << place) - 1));
        let upward = if above == 0 { 0 } else { above.trailing_zeros() };
        let downward = if below == 0 { 0 } else { place - 1 - below.ilog2() };
        counts[place as usize][discs as usize] = (upward + downward) as u8;
        entry += 1;
    }
    counts
};

#[inline(always)]
pub fn last_flip_count(mover: u64, square: Square) -> u32 {
    const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
    let (column, row, rays) = (square.column(), square.row(), &RAYS[square.index()]);
    // Each product only adds shifted copies, which stacks one bit of every row in the top byte.
    let stacked = |line: usize| (mover & (rays.up[line] | rays.down[line])).wrapping_mul(LEFT_COLUMN) >> 56;
    let in_column = (mover >> column & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let count = |place: usize, discs: u64| u32::from(LAST_FLIP_COUNTS[place][discs as u8 as usize]);
    count(column, mover >> (8 * row)) + count(row, in_column) + count(column, stacked(2)) + count(column, stacked(3))
}
