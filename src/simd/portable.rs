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
}
