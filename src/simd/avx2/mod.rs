//! The AVX2 back end: one line direction in each 64-bit lane.
//!
//! It avoids PEXT and PDEP, which AMD's CPUs before Zen 3 run in slow microcode.
#![allow(unsafe_code)]

mod lanes;

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Not;

use super::ranking::{Marks, Rank, Ranking, Rater};
use super::{Backend, DOT_LANES};
use crate::board::INNER_COLUMNS;
use crate::board::rays::RAYS;
use crate::board::stability::{LINE_ENDS, WRAPPED_DOWN, WRAPPED_UP};
use crate::board::{Board, Square, SquareSet};

/// Proof that the CPU has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    /// The back end, if this CPU can run it.
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn lanes(self, words: [u64; 4]) -> __m256i {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        unsafe { transmute(words) }
    }

    /// What a move flips along each of its four lines.
    #[inline(always)]
    fn flips_by_line(self, board: Board, square: Square) -> __m256i {
        let rays = &RAYS[square.index()];
        let (up, down) = (self.lanes(rays.up), self.lanes(rays.down));
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let mover = _mm256_set1_epi64x(board.mover as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);

            // Upwards a borrow reaches the nearest square that is not the opponent's.
            let stops = _mm256_andnot_si256(opponent, up);
            let reach = _mm256_and_si256(_mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1))), up);
            let run = _mm256_andnot_si256(mover, reach);
            let flips_up = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);

            // Downwards every such square hides all that lies beyond it. The nearest one is the mover's
            // exactly when the mover's discs on the ray are the larger number. Bit 63 is on no downward ray.
            let stops = _mm256_andnot_si256(opponent, down);
            let anchored = _mm256_cmpgt_epi64(_mm256_and_si256(mover, down), _mm256_andnot_si256(mover, stops));
            let mut hidden = _mm256_or_si256(stops, _mm256_srlv_epi64(stops, self.lanes([1, 8, 9, 7])));
            hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, self.lanes([2, 16, 18, 14])));
            hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, self.lanes([4, 32, 36, 28])));
            _mm256_or_si256(flips_up, _mm256_andnot_si256(hidden, _mm256_and_si256(down, anchored)))
        }
    }

    #[inline(always)]
    pub(super) fn union_of_lanes(self, lanes: __m256i) -> u64 {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let halves = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))) as u64
        }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn with_features<A, B, C, R>(body: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
    body(a, b, c)
}

impl Backend for Avx2 {
    #[inline(always)]
    fn enter<A, B, C, R>(self, body: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
        // SAFETY: `self` proves that the CPU has the features that `with_features` enables.
        unsafe { with_features(body, a, b, c) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> SquareSet {
        let (stride, double_stride) = (self.lanes([1, 8, 9, 7]), self.lanes([2, 16, 18, 14]));
        let inner = self.lanes([INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS]);
        // SAFETY: `self` proves that the CPU has AVX2.
        let reached = unsafe {
            let mover = _mm256_set1_epi64x(board.mover as i64);
            let opponent = _mm256_and_si256(_mm256_set1_epi64x(board.opponent as i64), inner);
            let mut up = _mm256_and_si256(opponent, _mm256_sllv_epi64(mover, stride));
            let mut down = _mm256_and_si256(opponent, _mm256_srlv_epi64(mover, stride));
            up = _mm256_or_si256(up, _mm256_and_si256(opponent, _mm256_sllv_epi64(up, stride)));
            down = _mm256_or_si256(down, _mm256_and_si256(opponent, _mm256_srlv_epi64(down, stride)));
            let pairs_up = _mm256_and_si256(opponent, _mm256_sllv_epi64(opponent, stride));
            let pairs_down = _mm256_srlv_epi64(pairs_up, stride);
            for _ in 0..2 {
                up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_sllv_epi64(up, double_stride)));
                down = _mm256_or_si256(down, _mm256_and_si256(pairs_down, _mm256_srlv_epi64(down, double_stride)));
            }
            _mm256_or_si256(_mm256_sllv_epi64(up, stride), _mm256_srlv_epi64(down, stride))
        };
        SquareSet::from_bits(self.union_of_lanes(reached)) & board.empty()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> SquareSet {
        SquareSet::from_bits(self.union_of_lanes(self.flips_by_line(board, square)))
    }

    #[inline(always)]
    fn rank(self, board: Board, moves: SquareSet, rater: &Rater, marks: Marks, out: &mut Ranking) -> Rank {
        if moves.len() == 1 {
            return out.fill(self, board, moves, rater, marks);
        }
        self.rank_by_lane(board, moves, rater, marks, out)
    }

    #[inline(always)]
    fn stable_discs(self, discs: SquareSet, empty: SquareSet, known: SquareSet) -> SquareSet {
        let stride = self.lanes([1, 8, 9, 7]);
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe {
            let (mut up, mut distance) = (_mm256_set1_epi64x(empty.bits() as i64), stride);
            let (mut down, mut may_go_up, mut may_go_down) =
                (up, self.lanes(WRAPPED_UP.map(Not::not)), self.lanes(WRAPPED_DOWN.map(Not::not)));
            for _ in 0..3 {
                up = _mm256_or_si256(up, _mm256_and_si256(may_go_up, _mm256_sllv_epi64(up, distance)));
                down = _mm256_or_si256(down, _mm256_and_si256(may_go_down, _mm256_srlv_epi64(down, distance)));
                may_go_up = _mm256_and_si256(may_go_up, _mm256_sllv_epi64(may_go_up, distance));
                may_go_down = _mm256_and_si256(may_go_down, _mm256_srlv_epi64(may_go_down, distance));
                distance = _mm256_add_epi64(distance, distance);
            }
            let open = _mm256_andnot_si256(self.lanes(LINE_ENDS), _mm256_or_si256(up, down));
            // Each round waits for the last, so the set stays in every lane and never leaves the vector.
            let (discs, mut stable) = (self.lanes([discs.bits(); 4]), self.lanes([known.bits(); 4]));
            loop {
                // A spare round costs less than a mispredicted end of the loop.
                let mut before = stable;
                for _ in 0..2 {
                    let shielded =
                        _mm256_or_si256(_mm256_sllv_epi64(stable, stride), _mm256_srlv_epi64(stable, stride));
                    let mut exposed = _mm256_andnot_si256(shielded, open);
                    exposed = _mm256_or_si256(exposed, _mm256_shuffle_epi32::<0x4e>(exposed));
                    exposed = _mm256_or_si256(exposed, _mm256_permute2x128_si256::<1>(exposed, exposed));
                    (before, stable) = (stable, _mm256_andnot_si256(exposed, discs));
                }
                let changed = _mm256_xor_si256(before, stable);
                if _mm256_testz_si256(changed, changed) == 1 {
                    return SquareSet::from_bits(_mm256_extract_epi64::<0>(stable) as u64);
                }
            }
        }
    }

    #[inline(always)]
    fn multiply_add(self, sums: &mut [i32; DOT_LANES], inputs: [i16; 2], weights: &[[i16; 2]; DOT_LANES]) {
        // SAFETY: `self` proves that the CPU has AVX2. Each transmute is between plain integers of equal size.
        unsafe {
            let inputs = _mm256_set1_epi32(transmute::<[i16; 2], i32>(inputs));
            let [low, high] = transmute::<[i32; DOT_LANES], [__m256i; 2]>(*sums);
            let weights = transmute::<[[i16; 2]; DOT_LANES], [__m256i; 2]>(*weights);
            *sums = transmute::<[__m256i; 2], [i32; DOT_LANES]>([
                _mm256_add_epi32(low, _mm256_madd_epi16(inputs, weights[0])),
                _mm256_add_epi32(high, _mm256_madd_epi16(inputs, weights[1])),
            ]);
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: a prefetch has no effect on memory, and every x86-64 CPU has it.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
    }
}
