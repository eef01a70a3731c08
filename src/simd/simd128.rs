//! Kernels for WebAssembly's 128-bit SIMD. A module has it or not once compiled, so they stand in for the portable ones.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::DOT_LANES;

const VECTORS: usize = DOT_LANES / 4;

/// [`Backend::multiply_add`](super::Backend::multiply_add).
#[inline(always)]
pub fn multiply_add(sums: &mut [i32; DOT_LANES], inputs: [i16; 2], weights: &[[i16; 2]; DOT_LANES]) {
    let inputs = i32x4_splat(bytemuck::cast(inputs));
    // SAFETY: each transmute is between plain integers of equal size.
    unsafe {
        let weights = transmute::<[[i16; 2]; DOT_LANES], [v128; VECTORS]>(*weights);
        let mut totals = transmute::<[i32; DOT_LANES], [v128; VECTORS]>(*sums);
        for (total, weights) in totals.iter_mut().zip(weights) {
            *total = i32x4_add(*total, i32x4_dot_i16x8(inputs, weights));
        }
        *sums = transmute::<[v128; VECTORS], [i32; DOT_LANES]>(totals);
    }
}
