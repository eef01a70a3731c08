//! The AVX-512 back end. It reuses the AVX2 kernels where wider registers bring nothing.
#![allow(unsafe_code)]

mod lanes;

use std::arch::x86_64::*;
use std::mem::transmute;

use super::last_flips::{Indexing, LastFlips};
use super::ranking::{Marks, Rank, Ranking, Rater};
use super::{Avx2, Backend, DOT_LANES};
use crate::board::rays::RAYS;
use crate::board::{Board, Square, SquareSet};

/// Proof that the CPU has all that [`Avx2`] needs, and AVX-512 F, VL, BW, DQ, CD, VBMI2, VNNI and VPOPCNTDQ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

impl Avx512 {
    /// The back end, if this CPU can run it.
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

#[target_feature(
    enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512cd,avx512vbmi2,avx512vnni,avx512vpopcntdq"
)]
#[inline(never)]
fn with_features<A, B, C, R>(body: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
    body(a, b, c)
}

impl Backend for Avx512 {
    #[inline(always)]
    fn enter<A, B, C, R>(self, body: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
        // SAFETY: `self` proves that the CPU has the features that `with_features` enables.
        unsafe { with_features(body, a, b, c) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> SquareSet {
        self.0.moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> SquareSet {
        let rays = &RAYS[square.index()];
        let (up, down) = (self.0.lanes(rays.up), self.0.lanes(rays.down));
        // SAFETY: `self` proves that the CPU has AVX-512 VL and CD.
        let flips = unsafe {
            let mover = _mm256_set1_epi64x(board.mover as i64);
            let opponent = _mm256_set1_epi64x(board.opponent as i64);

            // On each ray, the nearest square that is not the opponent's must be the mover's.
            let stops = _mm256_andnot_si256(opponent, up);
            let reach = _mm256_and_si256(_mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1))), up);
            let flips_up = _mm256_maskz_and_epi64(_mm256_test_epi64_mask(reach, mover), reach, opponent);

            let stops = _mm256_andnot_si256(opponent, down);
            let reach =
                _mm256_and_si256(_mm256_srav_epi64(_mm256_set1_epi64x(i64::MIN), _mm256_lzcnt_epi64(stops)), down);
            _mm256_mask_or_epi64(
                flips_up,
                _mm256_test_epi64_mask(reach, mover),
                flips_up,
                _mm256_and_si256(reach, opponent),
            )
        };
        SquareSet::from_bits(self.0.union_of_lanes(flips))
    }

    /// PEXT is fast on every CPU that has AVX-512.
    #[inline(always)]
    fn last_flips(self, discs: SquareSet, square: Square) -> [i32; 2] {
        static TABLES: [LastFlips; 64] = LastFlips::all(Indexing::Packed);
        TABLES[square.index()].sum(
            #[inline(always)]
            // SAFETY: `self` proves that the CPU has BMI2.
            |_, line| unsafe { _pext_u64(discs.bits(), line) } as u8,
        )
    }

    #[inline(always)]
    fn stable_discs(self, discs: SquareSet, empty: SquareSet, known: SquareSet) -> SquareSet {
        self.0.stable_discs(discs, empty, known)
    }

    #[inline(always)]
    fn rank(self, board: Board, moves: SquareSet, rater: &Rater, marks: Marks, out: &mut Ranking) -> Rank {
        self.rank_by_lane(board, moves, rater, marks, out)
    }

    #[inline(always)]
    fn multiply_add(self, sums: &mut [i32; DOT_LANES], inputs: [i16; 2], weights: &[[i16; 2]; DOT_LANES]) {
        // SAFETY: `self` proves that the CPU has AVX-512 VNNI. Each transmute is between plain integers of equal size.
        unsafe {
            let inputs = _mm512_set1_epi32(transmute::<[i16; 2], i32>(inputs));
            let weights = transmute::<[[i16; 2]; DOT_LANES], __m512i>(*weights);
            let total = _mm512_dpwssd_epi32(transmute::<[i32; DOT_LANES], __m512i>(*sums), inputs, weights);
            *sums = transmute::<__m512i, [i32; DOT_LANES]>(total);
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        self.0.prefetch(value);
    }
}
