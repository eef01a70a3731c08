//! Tables about the lines through each square, built at compile time.

use crate::board::{Square, SquareSet};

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
static LAST_FLIP_COUNTS: [[u8; 256]; 8] = {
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

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The columns in which a diagonal has discs. The product only adds shifted copies, which stacks the rows in the top byte.
#[inline(always)]
const fn stacked(diagonal: u64) -> u8 {
    (diagonal.wrapping_mul(LEFT_COLUMN) >> 56) as u8
}

/// The two diagonals through a square, and the columns that each of them crosses.
static DIAGONALS: [([u64; 2], [u8; 2]); 64] = {
    let mut all = [([0; 2], [0; 2]); 64];
    let mut index = 0;
    while index < 64 {
        let Rays { up, down } = RAYS[index];
        let lines = [up[2] | down[2], up[3] | down[3]];
        all[index] = (lines, [stacked(lines[0]), stacked(lines[1])]);
        index += 1;
    }
    all
};

/// How many discs each side would flip on the only empty square: first the one that has `discs`, then the other.
#[inline(always)]
pub fn last_flip_counts(discs: SquareSet, square: Square) -> [i32; 2] {
    let (discs, (diagonals, extents)) = (discs.bits(), &DIAGONALS[square.index()]);
    let (by_column, by_row) = (&LAST_FLIP_COUNTS[square.column()], &LAST_FLIP_COUNTS[square.row()]);
    let row = (discs >> (8 * square.row())) as u8;
    let column = ((discs >> square.column() & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let (falling, rising) = (stacked(discs & diagonals[0]), stacked(discs & diagonals[1]));
    let count = |row: u8, column: u8, falling: u8, rising: u8| {
        let [row, column, falling, rising] =
            [usize::from(row), usize::from(column), usize::from(falling), usize::from(rising)];
        i32::from(by_column[row] + by_row[column] + by_column[falling] + by_column[rising])
    };
    [count(row, column, falling, rising), count(!row, !column, falling ^ extents[0], rising ^ extents[1])]
}
