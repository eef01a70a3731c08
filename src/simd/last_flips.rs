//! How many discs a move on the only empty square flips, from tables built at compile time.
//!
//! The rest of the board is full, so one side's discs on each line through the square tell what both sides flip there.

use crate::board::rays::RAYS;
use crate::board::{Square, SquareSet};

/// Multiplying by this adds shifted copies of a line, which stacks its rows in the top byte.
const STACK_ROWS: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this stacks the left column in the top byte. Each of its squares needs a shift of its own.
const STACK_LEFT_COLUMN: u64 = 0x0102_0408_1020_4080;

/// How one side's discs on a line become an index.
#[derive(Clone, Copy)]
pub enum Indexing {
    /// The top byte of their product with the line's multiplier.
    Stacked,
    /// Their bits moved together, as PEXT does.
    #[cfg(target_arch = "x86_64")]
    Packed,
}

/// The tables for one square.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct LastFlips {
    lines: [u64; 4],
    column_multiplier: u64,
    /// For each line and index: that side's flips in the low byte, and the other side's in the high one.
    counts: [[u16; 256]; 4],
}

/// How many squares of the rays lie before the nearest of `ends` on each.
const fn bracketed(up: u64, down: u64, ends: u64) -> u16 {
    let (above, below) = (ends & up, ends & down);
    let upward = if above == 0 { 0 } else { up & !above & (above - 1) };
    let downward = if below == 0 { 0 } else { down & !(u64::MAX >> below.leading_zeros()) };
    (upward | downward).count_ones() as u16
}

impl LastFlips {
    /// The tables for every square.
    pub const fn all(indexing: Indexing) -> [Self; 64] {
        let mut all = [Self { lines: [0; 4], column_multiplier: 0, counts: [[0; 256]; 4] }; 64];
        let mut entry = 0;
        while entry < 64 * 4 {
            let (square, line) = (entry / 4, entry % 4);
            let (tables, up, down) = (&mut all[square], RAYS[square].up[line], RAYS[square].down[line]);
            tables.lines[line] = up | down;
            tables.column_multiplier = STACK_LEFT_COLUMN >> (square % 8);
            // Subtracting the line steps through its subsets in the order of their packed bits.
            let (mut discs, mut packed) = (0, 0);
            while packed < 1 << (up | down).count_ones() {
                let index = match indexing {
                    Indexing::Stacked => tables.stacked(line, discs),
                    #[cfg(target_arch = "x86_64")]
                    Indexing::Packed => packed as u8,
                };
                tables.counts[line][index as usize] = bracketed(up, down, discs) | bracketed(up, down, !discs) << 8;
                (discs, packed) = (discs.wrapping_sub(up | down) & (up | down), packed + 1);
            }
            entry += 1;
        }
        all
    }

    #[inline(always)]
    const fn stacked(&self, line: usize, discs: u64) -> u8 {
        let multiplier = if line == 1 { self.column_multiplier } else { STACK_ROWS };
        ((discs & self.lines[line]).wrapping_mul(multiplier) >> 56) as u8
    }

    /// Both sides' flips, given the index for each line's number and squares.
    #[inline(always)]
    pub fn sum(&self, index: impl Fn(usize, u64) -> u8) -> [i32; 2] {
        let mut total = 0;
        for line in 0..4 {
            total += self.counts[line][usize::from(index(line, self.lines[line]))];
        }
        [i32::from(total & 0xff), i32::from(total >> 8)]
    }
}

/// [`Backend::last_flips`](super::Backend::last_flips) by multiplication.
#[inline(always)]
pub fn by_stacking(discs: SquareSet, square: Square) -> [i32; 2] {
    static TABLES: [LastFlips; 64] = LastFlips::all(Indexing::Stacked);
    let tables = &TABLES[square.index()];
    tables.sum(|line, _| tables.stacked(line, discs.bits()))
}
