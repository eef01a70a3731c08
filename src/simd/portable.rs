//! The back end for any CPU.

use super::Backend;

/// Kernels in plain 64-bit arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portable;

impl Backend for Portable {
    #[inline(never)]
    fn enter<A, B, C, R>(self, body: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
        body(a, b, c)
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    fn multiply_add(
        self,
        sums: &mut [i32; super::DOT_LANES],
        inputs: [i16; 2],
        weights: &[[i16; 2]; super::DOT_LANES],
    ) {
        super::simd128::multiply_add(sums, inputs, weights);
    }
}
