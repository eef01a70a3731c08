//! Four moves of one board side by side, each in a 64-bit lane.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Avx2;
use crate::board::{Board, INNER_COLUMNS, Square, SquareSet};
use crate::simd::ranking::{MAX_RANKED, Marks, Rank, Ranking, Rater};

const LANES: usize = 4;

/// The moves in the lanes, as sets of squares.
#[derive(Clone, Copy)]
struct PlayedMoves {
    played: __m256i,
    flips: __m256i,
    replies: __m256i,
}

/// The squares just past each run of `$others` that starts next to `$own`, one way along a line.
macro_rules! past_runs {
    ($shift:ident, $stride:literal, $own:expr, $others:expr, $pairs:expr) => {{
        let mut run = _mm256_and_si256($others, $shift::<$stride>($own));
        run = _mm256_or_si256(run, _mm256_and_si256($others, $shift::<$stride>(run)));
        for _ in 0..2 {
            run = _mm256_or_si256(run, _mm256_and_si256($pairs, $shift::<{ 2 * $stride }>(run)));
        }
        $shift::<$stride>(run)
    }};
}

/// The squares just past each run of `$others` that starts next to `$own`, both ways along a line.
macro_rules! past_runs_both_ways {
    ($stride:literal, $own:expr, $others:expr) => {{
        let pairs = _mm256_and_si256($others, _mm256_slli_epi64::<$stride>($others));
        let up = past_runs!(_mm256_slli_epi64, $stride, $own, $others, pairs);
        _mm256_or_si256(up, past_runs!(_mm256_srli_epi64, $stride, $own, $others, _mm256_srli_epi64::<$stride>(pairs)))
    }};
}

impl Avx2 {
    #[inline(always)]
    fn each(self, word: u64) -> __m256i {
        self.lanes([word; LANES])
    }

    /// The union of each vector's lanes, in a lane of its own.
    #[inline(always)]
    fn unions(self, [a, b, c, d]: [__m256i; LANES]) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let first = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let second = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            _mm256_or_si256(_mm256_blend_epi32::<0xf0>(first, second), _mm256_permute2x128_si256::<0x21>(first, second))
        }
    }

    /// The legal moves of each lane's board.
    #[inline(always)]
    fn moves_by_lane(self, mover: __m256i, opponent: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let inner = _mm256_and_si256(opponent, self.each(INNER_COLUMNS));
            // Towards higher bits of a row, a carry runs through the discs.
            let right = _mm256_add_epi64(_mm256_and_si256(_mm256_add_epi64(mover, mover), inner), inner);
            let pairs = _mm256_and_si256(inner, _mm256_srli_epi64::<1>(inner));
            let mut reached = _mm256_or_si256(right, past_runs!(_mm256_srli_epi64, 1, mover, inner, pairs));
            reached = _mm256_or_si256(reached, past_runs_both_ways!(8, mover, opponent));
            reached = _mm256_or_si256(reached, past_runs_both_ways!(7, mover, inner));
            reached = _mm256_or_si256(reached, past_runs_both_ways!(9, mover, inner));
            _mm256_andnot_si256(_mm256_or_si256(mover, opponent), reached)
        }
    }

    /// How many bits each lane has set.
    #[inline(always)]
    fn counts_by_lane(self, sets: __m256i) -> __m256i {
        // The counts for the nibbles 0 to 7, and for 8 to 15.
        const LOW: u64 = 0x0302_0201_0201_0100;
        const HIGH: u64 = LOW + 0x0101_0101_0101_0101;
        let (by_nibble, nibbles) = (self.lanes([LOW, HIGH, LOW, HIGH]), self.each(0x0f0f_0f0f_0f0f_0f0f));
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let low = _mm256_shuffle_epi8(by_nibble, _mm256_and_si256(sets, nibbles));
            let high = _mm256_shuffle_epi8(by_nibble, _mm256_and_si256(_mm256_srli_epi16::<4>(sets), nibbles));
            _mm256_sad_epu8(_mm256_add_epi8(low, high), self.each(0))
        }
    }

    /// [`Rater::rate`] in the low 16 bits of each lane, given the part for the square.
    #[inline(always)]
    fn rate_by_lane(self, rater: &Rater, marks: Marks, for_square: __m256i, made: PlayedMoves) -> __m256i {
        const LEFT_CORNERS: u64 = 1 | 1 << 56;
        let (PlayedMoves { played, flips, replies }, zero, mut rating) = (made, self.each(0), for_square);
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            for (marked, weight) in marks.into_iter().zip(rater.marks) {
                let unmarked = _mm256_cmpeq_epi64(_mm256_and_si256(played, self.each(marked.bits())), zero);
                rating = _mm256_add_epi16(rating, _mm256_andnot_si256(unmarked, _mm256_set1_epi16(weight)));
            }
            let left = _mm256_and_si256(replies, self.each(LEFT_CORNERS));
            let right = _mm256_and_si256(_mm256_srli_epi64::<7>(replies), self.each(LEFT_CORNERS));
            let corners = _mm256_sad_epu8(_mm256_add_epi8(left, right), zero);
            let counts = [self.counts_by_lane(replies), corners, self.counts_by_lane(flips)];
            for (count, weight) in counts.into_iter().zip(rater.counts) {
                rating = _mm256_add_epi16(rating, _mm256_mullo_epi16(count, _mm256_set1_epi16(weight)));
            }
        }
        rating
    }

    /// [`Backend::rank`](crate::simd::Backend::rank), four moves at a time.
    #[inline(always)]
    pub(super) fn rank_by_lane(
        self,
        board: Board,
        moves: SquareSet,
        rater: &Rater,
        marks: Marks,
        out: &mut Ranking,
    ) -> Rank {
        // SAFETY: `self` proves that the CPU has AVX2. Each transmute is between plain integers of equal size.
        unsafe {
            let (mut left, mut group, mut best) = (moves.bits(), 0, _mm_set1_epi32(i32::MIN));
            loop {
                let (mut lines, mut squares, mut for_square) = ([self.each(0); LANES], 0, 0);
                for (lane, lines) in lines.iter_mut().enumerate() {
                    // A lane with no move gets square 64, and so plays nothing.
                    let index = left.trailing_zeros();
                    let square = Square::wrapping(index);
                    *lines = self.flips_by_line(board, square);
                    squares |= i64::from(index) << (16 * lane);
                    for_square |= i64::from(rater.squares[square.index()] as u16) << (16 * lane);
                    left &= left.wrapping_sub(1);
                }
                let squares = _mm256_cvtepu16_epi64(_mm_cvtsi64_si128(squares));
                let (played, flips) = (_mm256_sllv_epi64(self.each(1), squares), self.unions(lines));
                let replies = self.moves_by_lane(
                    _mm256_xor_si256(self.each(board.opponent), flips),
                    _mm256_or_si256(_mm256_or_si256(self.each(board.mover), played), flips),
                );
                out.flips.as_chunks_mut().0[group] = transmute::<__m256i, [u64; LANES]>(flips);
                out.replies.as_chunks_mut().0[group] = transmute::<__m256i, [u64; LANES]>(replies);

                let for_square = _mm256_cvtepu16_epi64(_mm_cvtsi64_si128(for_square));
                let rating = self.rate_by_lane(rater, marks, for_square, PlayedMoves { played, flips, replies });
                let places = _mm256_add_epi64(self.each((group * LANES) as u64), self.lanes([0, 1, 2, 3]));
                let names = _mm256_or_si256(_mm256_slli_epi64::<4>(squares), places);
                let ranks = _mm256_or_si256(_mm256_slli_epi32::<16>(rating), names);
                let unused = _mm256_cmpeq_epi64(played, self.each(0));
                let ranks = _mm256_blendv_epi8(ranks, _mm256_set1_epi32(i32::MIN), unused);
                let low_halves = _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6);
                let ranks = _mm256_castsi256_si128(_mm256_permutevar8x32_epi32(ranks, low_halves));
                out.ranks.as_chunks_mut().0[group] = transmute::<__m128i, [i32; LANES]>(ranks);
                best = _mm_max_epi32(best, ranks);
                if left == 0 {
                    return Rank(transmute::<__m128i, [i32; LANES]>(best).into_iter().fold(i32::MIN, i32::max));
                }
                group = (group + 1) % (MAX_RANKED / LANES);
            }
        }
    }
}
