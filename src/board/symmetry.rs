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
    #[inline]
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

    /// Where a set of squares goes under each of [`ALL`](Self::ALL), for the work of about two.
    #[inline]
    pub(super) fn images(bits: u64) -> [u64; 8] {
        let transposed = Self(1).squares(SquareSet::from_bits(bits)).bits();
        let [a, b, c, d] = [bits, transposed, bits.reverse_bits(), transposed.reverse_bits()];
        [a, b, c.swap_bytes(), d.swap_bytes(), a.swap_bytes(), b.swap_bytes(), c, d]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;

    #[test]
    fn the_canonical_form_is_the_least_and_comes_from_the_first_symmetry_that_gives_it() {
        for seed in 0..300 {
            let position = random::position(seed, 60 - seed as usize % 30);
            let forms = Symmetry::ALL.map(|symmetry| (position.transformed(symmetry), symmetry));
            assert_eq!(forms.into_iter().min_by_key(|&(form, _)| form), Some(position.canonical_with_symmetry()));
        }
    }

    #[test]
    fn sets_move_as_their_squares_do_and_the_inverse_brings_them_back() {
        for symmetry in Symmetry::ALL {
            for square in Square::all() {
                assert_eq!(symmetry.squares(square.into()), symmetry.square(square).into());
                assert_eq!(Symmetry::images(square.bit())[usize::from(symmetry.0)], symmetry.square(square).bit());
                assert_eq!(symmetry.inverse().square(symmetry.square(square)), square);
            }
        }
    }
}
