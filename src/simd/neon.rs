//! The NEON back end, for 64-bit ARM. Move generation stays plain: ARM shifts an operand for free, so vectors would
//! take no fewer instructions.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Backend, DOT_LANES};
use crate::board::rays::RAYS;
use crate::board::{Board, Square, SquareSet};

/// NEON is part of every target that this is compiled for, so there is nothing to detect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon;

/// What a move flips on four rays that lead to higher bits, two in each lane.
#[inline(always)]
fn flips_upward(mover: u64, opponent: u64, rays: [u64; 4]) -> uint64x2_t {
    // SAFETY: the target has NEON, and the transmute is between plain integers of equal size.
    unsafe {
        let (mover, opponent, one) = (vdupq_n_u64(mover), vdupq_n_u64(opponent), vdupq_n_u64(1));
        let mut flips = vdupq_n_u64(0);
        for ray in transmute::<[u64; 4], [uint64x2_t; 2]>(rays) {
            // A carry reaches the nearest square that is not the opponent's, which must be the mover's.
            let anchor = vandq_u64(vaddq_u64(vornq_u64(opponent, ray), one), vandq_u64(mover, ray));
            flips = vbslq_u64(ray, vqsubq_u64(anchor, one), flips);
        }
        flips
    }
}

impl Backend for Neon {
    #[inline(never)]
    fn enter<A, B, C, R>(self, body: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
        body(a, b, c)
    }

    /// Reversing the bits turns the board half round, which makes the other four rays lead upward too.
    #[inline(always)]
    fn flips(self, Board { mover, opponent }: Board, square: Square) -> SquareSet {
        let up = flips_upward(mover, opponent, RAYS[square.index()].up);
        let down = flips_upward(mover.reverse_bits(), opponent.reverse_bits(), RAYS[63 - square.index()].up);
        // SAFETY: the target has NEON, and the transmute is between plain integers of equal size.
        let [up, down] = unsafe { transmute::<uint64x2_t, [u64; 2]>(vpaddq_u64(up, down)) };
        SquareSet::from_bits(up | down.reverse_bits())
    }

    #[inline(always)]
    fn multiply_add(self, sums: &mut [i32; DOT_LANES], [first, second]: [i16; 2], weights: &[[i16; 2]; DOT_LANES]) {
        for (sums, weights) in sums.as_chunks_mut::<8>().0.iter_mut().zip(weights.as_chunks::<8>().0) {
            // SAFETY: the target has NEON. The load reads the 16 numbers of `weights`, and each transmute is between
            // plain integers of equal size.
            unsafe {
                let (int16x8x2_t(a, b), [low, high]) =
                    (vld2q_s16(weights.as_ptr().cast()), transmute::<[i32; 8], [int32x4_t; 2]>(*sums));
                *sums = transmute::<[int32x4_t; 2], [i32; 8]>([
                    vmlal_n_s16(vmlal_n_s16(low, vget_low_s16(a), first), vget_low_s16(b), second),
                    vmlal_high_n_s16(vmlal_high_n_s16(high, a, first), b, second),
                ]);
            }
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, value: &T) {
        // SAFETY: a prefetch has no effect on memory, registers or flags. Its intrinsic is not stable.
        unsafe { std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags)) }
    }
}
