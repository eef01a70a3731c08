//! A thread's own table for nodes near the end of the game, small enough to stay in the CPU's cache.

use bytemuck::Zeroable;

use crate::board::backend::Backend;
use crate::board::{Board, Discs, Square};

const SLOT_BITS: u32 = 13;

/// Proven bounds on a board's result.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(32))]
pub struct Slot {
    mover: u64,
    opponent: u64,
    era: u32,
    lower: i8,
    upper: i8,
    best: u8,
}

impl Slot {
    #[inline(always)]
    pub fn lower(&self) -> Discs {
        Discs::new(self.lower.into())
    }

    #[inline(always)]
    pub fn upper(&self) -> Discs {
        Discs::new(self.upper.into())
    }
}

/// Direct-mapped, and always replacing.
pub struct Cache {
    slots: Box<[Slot; 1 << SLOT_BITS]>,
    /// Slots of other eras count as empty, which makes clearing free.
    era: u32,
}

impl Cache {
    pub fn new() -> Self {
        Self { slots: bytemuck::zeroed_box(), era: 1 }
    }

    pub fn clear(&mut self) {
        match self.era.checked_add(1) {
            Some(era) => self.era = era,
            None => *self = Self::new(),
        }
    }

    #[inline(always)]
    pub fn index(board: Board) -> usize {
        (board.hash_key() >> (64 - SLOT_BITS)) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, backend: impl Backend, board: Board) {
        backend.prefetch(&self.slots[Self::index(board)]);
    }

    #[inline(always)]
    pub fn probe(&self, index: usize, board: Board) -> Option<&Slot> {
        let slot = &self.slots[index];
        ((slot.mover == board.mover) & (slot.opponent == board.opponent) & (slot.era == self.era)).then_some(slot)
    }

    /// Keeps the result of asking whether the board is worth more than `alpha`.
    #[inline(always)]
    pub fn store(&mut self, index: usize, board: Board, alpha: Discs, score: Discs, best: Square) {
        let (lower, upper) = if score > alpha { (score, Discs::MAX) } else { (-Discs::MAX, score) };
        self.slots[index] = Slot {
            mover: board.mover,
            opponent: board.opponent,
            era: self.era,
            lower: lower.get() as i8,
            upper: upper.get() as i8,
            best: best.index() as u8,
        };
    }
}
