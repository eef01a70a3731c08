//! The colourless pair of bitboards that the search works on.

use super::{Discs, Square, SquareSet};

/// Any two odd numbers with no pattern in their bits.
const HASH_FACTORS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
/// Columns b to g. Masking with it keeps a sideways shift from wrapping to the next row.
pub(crate) const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The discs of the side to move and of the other side. The two never share a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(crate) mover: u64,
    pub(crate) opponent: u64,
}

impl Board {
    /// The four corners.
    pub const CORNERS: SquareSet = SquareSet::from_bits(0x8100_0000_0000_0081);

    /// The empty squares.
    #[inline(always)]
    pub fn empty(self) -> SquareSet {
        SquareSet::from_bits(!(self.mover | self.opponent))
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// The board after a move that flips `flips`, with the other side to move.
    #[inline(always)]
    pub fn after(self, square: Square, flips: SquareSet) -> Self {
        Self { mover: self.opponent ^ flips.bits(), opponent: (self.mover | square.bit()) ^ flips.bits() }
    }

    /// The mover's result if the game ends here. Empty squares go to the winner.
    #[inline(always)]
    pub fn result(self) -> Discs {
        let lead = self.mover.count_ones() as i32 - self.opponent.count_ones() as i32;
        Discs::new(lead + lead.signum() * self.empty().len() as i32)
    }

    /// The empty squares next to an opposing disc: where the mover may have a move, now or later.
    #[inline(always)]
    pub fn potential_moves(self) -> SquareSet {
        SquareSet::from_bits(self.opponent).neighbours() & self.empty()
    }

    /// The quadrants with an odd number of empty squares. Whoever plays there first tends to play there last.
    #[inline(always)]
    pub fn odd_quadrants(self) -> SquareSet {
        let mut odd = 0;
        for corner in Self::CORNERS {
            odd |= corner.quadrant().bits() * ((self.empty() & corner.quadrant()).len() as u64 % 2);
        }
        SquareSet::from_bits(odd)
    }

    /// A hash in which every bit is well mixed.
    #[inline(always)]
    pub fn hash_key(self) -> u64 {
        let fold = |word: u64, factor: u64| {
            let product = u128::from(word) * u128::from(factor);
            (product >> 64) as u64 ^ product as u64
        };
        fold(self.mover, HASH_FACTORS[0]) ^ fold(self.opponent, HASH_FACTORS[1])
    }

    /// A cheaper hash, of which only the top bits are any good.
    #[inline(always)]
    pub fn quick_hash(self) -> u64 {
        self.mover.wrapping_mul(HASH_FACTORS[0]) ^ self.opponent.wrapping_mul(HASH_FACTORS[1])
    }
}
