//! The history table: what each move did to the evaluation when it was last tried.
//!
//! A move is known by its square, its flips and its side. Throughout one tree such a move gains or loses much the
//! same, so the table orders moves, and rules out the worst, at a fraction of the cost of evaluating them.

use std::io;

use bytemuck::Zeroable;

use super::moves::Candidate;
use super::node::Node;
use crate::board::Score;
use crate::support::pages::zeroed_box;

/// The table has 2 to this power slots, which fit the first-level cache.
const SLOT_BITS: u32 = 12;

#[derive(Clone, Copy, Zeroable)]
struct Slot {
    /// More bits of the move's hash. Never zero, so that an empty slot matches no move.
    check: u16,
    gain: i16,
}

/// Direct-mapped, and always replacing.
pub struct History(Box<[Slot; 1 << SLOT_BITS]>);

/// The slot and the check of a move. The parity of the empty squares stands for the side, as passes are rare.
#[inline(always)]
fn locate(node: &Node, candidate: &Candidate) -> (usize, u16) {
    let mover = (candidate.square.index() * 2 + node.empties() % 2) as u64;
    let flips = candidate.flips.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = (flips ^ flips >> 32 ^ mover).wrapping_mul(0xd1b5_4a32_d192_ed03);
    ((hash >> (64 - SLOT_BITS)) as usize, (hash >> 32) as u16 | 1)
}

impl History {
    pub fn new() -> io::Result<Self> {
        zeroed_box().map(Self)
    }

    pub fn clear(&mut self) {
        self.0.fill(Slot::zeroed());
    }

    /// How much the move is likely to add to the node's evaluation, if it has been tried.
    #[inline(always)]
    pub fn gain(&self, node: &Node, candidate: &Candidate) -> Option<Score> {
        let (index, check) = locate(node, candidate);
        let slot = self.0[index];
        (slot.check == check).then_some(Score::from_centidiscs(slot.gain.into()))
    }

    /// Notes what the move added this time.
    #[inline(always)]
    pub fn record(&mut self, node: &Node, candidate: &Candidate, gain: Score, rate: i32) {
        let (index, check) = locate(node, candidate);
        let (slot, gain) = (&mut self.0[index], gain.centidiscs());
        let earlier = if slot.check == check { slot.gain.into() } else { gain };
        *slot = Slot { check, gain: (earlier + (gain - earlier) * rate / 100) as i16 };
    }
}
