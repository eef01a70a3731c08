//! The rays from each square, built at compile time.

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
