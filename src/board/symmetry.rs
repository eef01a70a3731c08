//! The eight symmetries of the board.

use super::{Square, SquareSet};

/// A rotation or reflection of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, starting with the identity.
    // Neighbours in this list differ by a transposition and take a1 to the same corner.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Leaves every square where it is.
    pub const IDENTITY: Self = Self(0);

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        // The two quarter turns undo each other, and each of the rest undoes itself.
        match self.0 {
            3 => Self(5),
            5 => Self(3),
            _ => self,
        }
    }

    /// Where a square goes.
    pub const fn square(self, square: Square) -> Square {
        let (mut column, mut row) = (square.column(), square.row());
        if self.0 & 1 != 0 {
            (column, row) = (row, column);
        }
        if self.0 & 2 != 0 {
            column = 7 - column;
        }
        if self.0 & 4 != 0 {
            row = 7 - row;
        }
        Square::wrapping((row * 8 + column) as u32)
    }

    /// Where a set of squares goes.
    pub fn squares(self, squares: SquareSet) -> SquareSet {
        let mut bits = squares.bits();
        if self.0 & 1 != 0 {
            // Transposes 2x2 blocks of squares, then of those blocks, then of quadrants.
            for (distance, upper_right) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
            {
                let differing = (bits ^ bits >> distance) & upper_right;
                bits ^= differing | differing << distance;
            }
        }
        if self.0 & 2 != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.0 & 4 != 0 {
            bits = bits.swap_bytes();
        }
        SquareSet::from_bits(bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_move_as_their_squares_do_and_the_inverse_brings_them_back() {
        for symmetry in Symmetry::ALL {
            for square in Square::all() {
                assert_eq!(symmetry.squares(square.into()), symmetry.square(square).into());
                assert_eq!(symmetry.inverse().square(symmetry.square(square)), square);
            }
        }
    }
}
