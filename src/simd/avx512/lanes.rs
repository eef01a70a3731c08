//! Eight moves of one board side by side, each in a 64-bit lane.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Avx512;
use crate::board::INNER_COLUMNS;
use crate::board::{Board, SquareSet};
use crate::simd::ranking::{Marks, Rank, Ranking, Rater};

const LANES: usize = 8;

/// Truth tables for `_mm512_ternarylogic_epi64(a, b, c)`.
const ALL_THREE: i32 = 0x80;
const ANY_OF_THREE: i32 = 0xfe;
const A_OR_BOTH_OTHERS: i32 = 0xf8;
const A_AND_NEITHER_OTHER: i32 = 0x10;

/// A ray from a1 along a row, a column and each diagonal. Shifted to another square it may wrap around the
/// board, but a run of discs that is kept to the inner columns ends before that.
const RAYS: [u64; 4] = [0xfe, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];
const COLUMN_RAY: usize = 1;

static SQUARE_INDICES: [u8; 64] = {
    let mut indices = [0; 64];
    let mut index = 0;
    while index < 64 {
        indices[index] = index as u8;
        index += 1;
    }
    indices
};

/// The squares just past each run of `$others` that starts next to `$own`, one way along a line.
macro_rules! past_runs {
    ($shift:ident, $stride:literal, $own:expr, $others:expr, $pairs:expr) => {{
        let mut run = _mm512_and_si512($others, $shift::<$stride>($own));
        run = _mm512_ternarylogic_epi64::<A_OR_BOTH_OTHERS>(run, $others, $shift::<$stride>(run));
        for _ in 0..2 {
            run = _mm512_ternarylogic_epi64::<A_OR_BOTH_OTHERS>(run, $pairs, $shift::<{ 2 * $stride }>(run));
        }
        $shift::<$stride>(run)
    }};
}

/// Adds to `$reached` the squares just past each run of `$others` that starts next to `$own`, both ways along a line.
macro_rules! past_runs_both_ways {
    ($reached:expr, $stride:literal, $own:expr, $others:expr) => {{
        let pairs = _mm512_and_si512($others, _mm512_slli_epi64::<$stride>($others));
        let up = past_runs!(_mm512_slli_epi64, $stride, $own, $others, pairs);
        let down = past_runs!(_mm512_srli_epi64, $stride, $own, $others, _mm512_srli_epi64::<$stride>(pairs));
        _mm512_ternarylogic_epi64::<ANY_OF_THREE>($reached, up, down)
    }};
}

impl Avx512 {
    #[inline(always)]
    fn each(self, word: u64) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512 F.
        unsafe { _mm512_set1_epi64(word as i64) }
    }

    /// What a move on each lane's square flips.
    #[inline(always)]
    fn flips_by_lane(self, board: Board, squares: __m512i) -> __m512i {
        let (mover, mut flips) = (self.each(board.mover), self.each(0));
        for (line, ray) in RAYS.into_iter().enumerate() {
            let opponent = self.each(if line == COLUMN_RAY { board.opponent } else { board.opponent & INNER_COLUMNS });
            // SAFETY: `self` proves that the CPU has AVX-512 F and CD.
            unsafe {
                // On each ray, the nearest square that is not the opponent's must be the mover's.
                let up = _mm512_sllv_epi64(self.each(ray), squares);
                let stops = _mm512_andnot_si512(opponent, up);
                let borrowed = _mm512_add_epi64(stops, self.each(u64::MAX));
                let anchored = _mm512_test_epi64_mask(_mm512_andnot_si512(borrowed, stops), mover);
                let run = _mm512_ternarylogic_epi64::<ALL_THREE>(borrowed, up, opponent);
                flips = _mm512_mask_or_epi64(flips, anchored, flips, run);

                let down = _mm512_srlv_epi64(self.each(ray.reverse_bits()), _mm512_xor_si512(squares, self.each(63)));
                let nearest = _mm512_lzcnt_epi64(_mm512_andnot_si512(opponent, down));
                let reach = _mm512_and_si512(down, _mm512_srav_epi64(self.each(1 << 63), nearest));
                let anchored = _mm512_test_epi64_mask(reach, mover);
                flips = _mm512_mask_ternarylogic_epi64::<A_OR_BOTH_OTHERS>(flips, anchored, reach, opponent);
            }
        }
        flips
    }

    /// The legal moves of each lane's board.
    #[inline(always)]
    fn moves_by_lane(self, mover: __m512i, opponent: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512 F.
        unsafe {
            let inner = _mm512_and_si512(opponent, self.each(INNER_COLUMNS));
            // Towards higher bits of a row, a carry runs through the discs.
            let right = _mm512_add_epi64(_mm512_and_si512(_mm512_add_epi64(mover, mover), inner), inner);
            let pairs = _mm512_and_si512(inner, _mm512_srli_epi64::<1>(inner));
            let mut reached = _mm512_or_si512(right, past_runs!(_mm512_srli_epi64, 1, mover, inner, pairs));
            reached = past_runs_both_ways!(reached, 8, mover, opponent);
            reached = past_runs_both_ways!(reached, 7, mover, inner);
            reached = past_runs_both_ways!(reached, 9, mover, inner);
            _mm512_ternarylogic_epi64::<A_AND_NEITHER_OTHER>(reached, mover, opponent)
        }
    }

    /// Fills one half of a ranking's flips and replies, and returns the ranks for it.
    #[inline(always)]
    fn rank_half(
        self,
        half: usize,
        board: Board,
        moves: SquareSet,
        rater: &Rater,
        marks: Marks,
        out: &mut Ranking,
    ) -> __m256i {
        let word = |weight: i16| self.each(u64::from(weight as u16));
        // SAFETY: `self` proves that the CPU has BMI2 and AVX-512 F, BW, VBMI2 and VPOPCNTDQ.
        // Each transmute is between plain integers of equal size.
        unsafe {
            let listed = _mm512_maskz_compress_epi8(moves.bits(), transmute::<[u8; 64], __m512i>(SQUARE_INDICES));
            let listed = _mm512_castsi512_si128(listed);
            let squares = _mm512_cvtepu8_epi64(if half == 0 { listed } else { _mm_unpackhi_epi64(listed, listed) });
            let (played, flips) = (_mm512_sllv_epi64(self.each(1), squares), self.flips_by_lane(board, squares));
            let replies = self.moves_by_lane(
                _mm512_xor_si512(self.each(board.opponent), flips),
                _mm512_ternarylogic_epi64::<ANY_OF_THREE>(self.each(board.mover), flips, played),
            );
            out.flips.as_chunks_mut().0[half] = transmute::<__m512i, [u64; LANES]>(flips);
            out.replies.as_chunks_mut().0[half] = transmute::<__m512i, [u64; LANES]>(replies);

            // Only the low 16 bits of each lane matter.
            let [low, high] = transmute::<[i16; 64], [__m512i; 2]>(rater.squares);
            let mut rating = _mm512_permutex2var_epi16(low, squares, high);
            for (marked, weight) in marks.into_iter().zip(rater.marks) {
                let is_marked = _mm512_test_epi64_mask(played, self.each(marked.bits()));
                rating = _mm512_mask_add_epi64(rating, is_marked, rating, word(weight));
            }
            let corner_replies = _mm512_and_si512(replies, self.each(Board::CORNERS.bits()));
            for (counted, weight) in [replies, corner_replies, flips].into_iter().zip(rater.counts) {
                rating = _mm512_add_epi16(rating, _mm512_mullo_epi16(_mm512_popcnt_epi64(counted), word(weight)));
            }
            let places = transmute::<[usize; LANES], __m512i>(std::array::from_fn(|lane| half * LANES + lane));
            let (rating, squares) = (_mm512_slli_epi32::<16>(rating), _mm512_slli_epi64::<4>(squares));
            let used = (_bzhi_u32(u32::MAX, moves.len() as u32) >> (half * LANES)) as u8;
            let ranks = _mm512_ternarylogic_epi64::<ANY_OF_THREE>(rating, squares, places);
            _mm512_mask_cvtepi64_epi32(_mm256_set1_epi32(i32::MIN), used, ranks)
        }
    }

    /// [`Backend::rank`](crate::simd::Backend::rank), eight moves at a time.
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
            let mut best = self.rank_half(0, board, moves, rater, marks, out);
            out.ranks.as_chunks_mut().0[0] = transmute::<__m256i, [i32; LANES]>(best);
            if moves.len() > LANES {
                let more = self.rank_half(1, board, moves, rater, marks, out);
                out.ranks.as_chunks_mut().0[1] = transmute::<__m256i, [i32; LANES]>(more);
                best = _mm256_max_epi32(best, more);
            }
            Rank(transmute::<__m256i, [i32; LANES]>(best).into_iter().fold(i32::MIN, i32::max))
        }
    }
}
