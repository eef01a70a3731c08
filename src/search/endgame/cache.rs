//! A thread's own table for nodes near the end of the game, small enough to stay in the CPU's caches.

use std::hint::select_unpredictable as select;
use std::io;

use bytemuck::Zeroable;

use super::{MAX_EMPTIES, SORTED_EMPTIES};
use crate::board::{Board, Discs};
use crate::support::pages::zeroed_box;

/// Each number of empty squares has its own part of the cache. Small nodes meet their transpositions soon or never,
/// so the first part uses only 2 to this power slots, and each later one twice as many until it fills its space.
const FIRST_PART_BITS: usize = 7;
const PART_BITS: usize = 12;
const PARTS: usize = (MAX_EMPTIES + 1 - SORTED_EMPTIES).next_power_of_two();

/// Proven bounds on a board's result. The alignment keeps it within one cache line.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(32))]
struct Slot {
    mover: u64,
    opponent: u64,
    era: u64,
    lower: i32,
    upper: i32,
}

/// Direct-mapped, and always replacing.
pub struct Cache {
    slots: Box<[Slot; PARTS << PART_BITS]>,
    /// Slots of other eras count as empty, which makes clearing free.
    era: u64,
}

impl Cache {
    pub fn new() -> io::Result<Self> {
        Ok(Self { slots: zeroed_box()?, era: 1 })
    }

    pub fn clear(&mut self) {
        self.era += 1;
    }

    /// The slot for a board that has this many empty squares.
    #[inline(always)]
    pub fn index(board: Board, empties: usize) -> usize {
        let part = empties.wrapping_sub(SORTED_EMPTIES) % PARTS;
        part << PART_BITS | (board.quick_hash() >> (64 - PART_BITS.min(FIRST_PART_BITS + part))) as usize
    }

    /// A bound that says whether the board is worth more than `alpha`.
    #[inline(always)]
    pub fn probe(&self, index: usize, board: Board, alpha: Discs) -> Option<Discs> {
        let slot = &self.slots[index % self.slots.len()];
        if (slot.mover, slot.opponent, slot.era) != (board.mover, board.opponent, self.era) {
            return None;
        }
        let (lower, upper) = (Discs::new(slot.lower), Discs::new(slot.upper));
        ((lower > alpha) | (upper <= alpha)).then_some(select(lower > alpha, lower, upper))
    }

    /// Keeps the result of asking whether the board is worth more than `alpha`.
    #[inline(always)]
    pub fn store(&mut self, index: usize, board: Board, alpha: Discs, score: Discs) {
        let (lower, upper) = select(score > alpha, (score, Discs::MAX), (-Discs::MAX, score));
        let (Board { mover, opponent }, index) = (board, index % self.slots.len());
        self.slots[index] = Slot { mover, opponent, era: self.era, lower: lower.get(), upper: upper.get() };
    }
}
