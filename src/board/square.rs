//! Squares and sets of squares.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// One of the 64 squares. a1 is top left and has index 0, h1 has 7 and h8 has 63.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this index, if it is below 64.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square at a column and a row, both counted from 0.
    pub const fn at(column: usize, row: usize) -> Option<Self> {
        if column < 8 && row < 8 { Self::new(row * 8 + column) } else { None }
    }

    /// The square named by the low six bits of a number.
    #[inline(always)]
    pub(crate) const fn wrapping(index: u32) -> Self {
        Self((index & 63) as u8)
    }

    /// Every square, from a1 along the rows to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..64).map(Self)
    }

    /// The index, from 0 to 63.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask changes nothing, but lets the compiler drop bounds checks.
        (self.0 & 63) as usize
    }

    /// The column, from 0 for a to 7 for h.
    #[inline(always)]
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// The row, from 0 for the top one to 7.
    #[inline(always)]
    pub const fn row(self) -> usize {
        self.index() / 8
    }

    #[inline(always)]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The quarter of the board that the square is in.
    #[inline(always)]
    pub(crate) const fn quadrant(self) -> SquareSet {
        SquareSet(0x0f0f_0f0f << (self.index() & 0b100_100))
    }

    /// The square that lies some columns to the right and rows down, if it is on the board.
    pub(crate) const fn step(self, (columns, rows): (isize, isize)) -> Option<Self> {
        Self::at(self.column().wrapping_add_signed(columns), self.row().wrapping_add_signed(rows))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column() as u8, b'1' + self.row() as u8];
        out.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// A set of squares. It iterates in the order of their indexes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SquareSet(u64);

impl SquareSet {
    /// No squares.
    pub const EMPTY: Self = Self(0);
    /// All 64 squares.
    pub const ALL: Self = Self(u64::MAX);

    /// The set in which bit `n` stands for the square with index `n`.
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many squares there are.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The squares that are next to one of these.
    #[inline(always)]
    pub(crate) const fn neighbours(self) -> Self {
        let sideways = (self.0 & !0x8080_8080_8080_8080) << 1 | (self.0 & !0x0101_0101_0101_0101) >> 1;
        Self(sideways | (sideways | self.0) << 8 | (sideways | self.0) >> 8)
    }

    /// Whether the square is one of them.
    #[inline(always)]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }
}

impl From<Square> for SquareSet {
    fn from(square: Square) -> Self {
        Self(square.bit())
    }
}

impl Iterator for SquareSet {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let first = Square::wrapping(self.0.trailing_zeros());
        self.0 &= self.0 - 1;
        Some(first)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self(squares.into_iter().fold(0, |bits, square| bits | square.bit()))
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for SquareSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}
set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);
set_operator!(BitXor, bitxor);

impl Not for SquareSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The squares in the order of their indexes, with spaces between them.
impl fmt::Display for SquareSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = (*self).map(|square| square.to_string()).collect();
        out.pad(&names.join(" "))
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{{{self}}}")
    }
}
