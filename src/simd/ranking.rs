//! Making and rating all the moves of a board in one step, which wide registers can do side by side.

use super::Backend;
use crate::board::{Board, Square, SquareSet};

/// The most moves that can be ranked. A power of two, so that a place needs no bounds check.
pub const MAX_RANKED: usize = 16;

/// Two sets of squares whose moves get a bonus each.
pub type Marks = [SquareSet; 2];

/// The weights of a move's rating, which is their sum in wrapping arithmetic.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rater {
    /// For the square played.
    pub squares: [i16; 64],
    /// For each of the [`counted`] things.
    pub counts: [i16; 3],
    /// For being in each of the [`Marks`].
    pub marks: [i16; 2],
}

/// The replies, those on corners, and the discs flipped.
#[inline(always)]
pub fn counted(flips: SquareSet, replies: SquareSet) -> [i16; 3] {
    [replies.len() as i16, (replies & Board::CORNERS).len() as i16, flips.len() as i16]
}

impl Rater {
    /// The rating of one move.
    #[inline(always)]
    pub fn rate(&self, marks: Marks, square: Square, flips: SquareSet, replies: SquareSet) -> i16 {
        // Wide, because the compiler turns a short sum of narrower products into SIMD code that is slower.
        let mut rating = i64::from(self.squares[square.index()]);
        for (count, weight) in counted(flips, replies).into_iter().zip(self.counts) {
            rating += i64::from(count) * i64::from(weight);
        }
        for (marked, weight) in marks.into_iter().zip(self.marks) {
            rating += i64::from(marked.contains(square)) * i64::from(weight);
        }
        rating as i16
    }
}

/// A move among others: its rating in the high 16 bits, then its square, then its place in 4 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank(pub(super) i32);

/// The moves of a board, in places that follow the order of their squares.
#[repr(C, align(64))]
pub struct Ranking {
    /// `i32::MIN` for a place that is unused or taken.
    pub(super) ranks: [i32; MAX_RANKED],
    pub(super) flips: [u64; MAX_RANKED],
    pub(super) replies: [u64; MAX_RANKED],
}

impl Ranking {
    /// No moves. A constant would be copied by a call.
    #[inline(always)]
    pub fn empty() -> Self {
        Self { ranks: [i32::MIN; MAX_RANKED], flips: [0; MAX_RANKED], replies: [0; MAX_RANKED] }
    }

    /// The best of the moves that are left. There must be one.
    #[inline(always)]
    pub fn best(&self) -> Rank {
        Rank(self.ranks.into_iter().fold(i32::MIN, i32::max))
    }

    /// Adds to the rating of each place.
    #[inline(always)]
    pub fn raise(&mut self, bonuses: &[i16; MAX_RANKED]) {
        for (rank, &bonus) in self.ranks.iter_mut().zip(bonuses) {
            *rank = rank.wrapping_add(i32::from(bonus) << 16);
        }
    }

    /// Removes a move, and gives its square, its flips and the replies to it.
    #[inline(always)]
    pub fn take(&mut self, Rank(rank): Rank) -> (Square, SquareSet, SquareSet) {
        let place = rank as usize % MAX_RANKED;
        self.ranks[place] = i32::MIN;
        let square = Square::wrapping(rank as u32 >> 4);
        (square, SquareSet::from_bits(self.flips[place]), SquareSet::from_bits(self.replies[place]))
    }

    /// [`Backend::rank`], one move at a time.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        backend: impl Backend,
        board: Board,
        moves: SquareSet,
        rater: &Rater,
        marks: Marks,
    ) -> Rank {
        let mut best = i32::MIN;
        for (index, square) in moves.enumerate() {
            let (place, flips) = (index % MAX_RANKED, backend.flips(board, square));
            let replies = backend.moves(board.after(square, flips));
            let rank =
                i32::from(rater.rate(marks, square, flips, replies)) << 16 | (square.index() << 4 | place) as i32;
            (self.ranks[place], self.flips[place], self.replies[place]) = (rank, flips.bits(), replies.bits());
            best = best.max(rank);
        }
        Rank(best)
    }
}
