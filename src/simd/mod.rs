//! The kernels of the board and the evaluation, once for each kind of CPU, and the choice among them at run time.
//!
//! Code that is generic over [`Backend`] is compiled once per back end. It gains the back end's CPU features only
//! by being inlined into [`Backend::enter`], so everything on a hot path is `#[inline(always)]`, and every
//! recursive function starts with `enter`. Getting this wrong gives right answers slowly.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod last_flips;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
pub mod perft;
mod portable;
pub mod ranking;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;

use std::{fmt, str::FromStr};

use crate::board::{Board, Square, SquareSet, stability};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub use neon::Neon;
pub use portable::Portable;
use ranking::{Marks, Rank, Ranking, Rater};
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

/// How many outputs [`Backend::multiply_add`] works on.
pub const DOT_LANES: usize = 16;

/// A set of kernels. Every back end gives the same answers.
pub trait Backend: Copy + Send + Sync + 'static {
    /// Calls `body(a, b, c)` in a function compiled with this back end's CPU features.
    /// `body` should be an `#[inline(always)]` closure; arguments, unlike captures, travel in registers.
    fn enter<A, B, C, R>(self, body: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R;

    /// The legal moves.
    #[inline(always)]
    fn moves(self, board: Board) -> SquareSet {
        board.moves()
    }

    /// The discs that a move on an empty square turns over; none if the move is illegal.
    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> SquareSet {
        board.flips(square)
    }

    /// How many discs each side would flip on the only empty square: first the one that has `discs`, then the other.
    #[inline(always)]
    fn last_flips(self, discs: SquareSet, square: Square) -> [i32; 2] {
        last_flips::by_stacking(discs, square)
    }

    /// [`stability::stable_discs`].
    #[inline(always)]
    fn stable_discs(self, discs: SquareSet, empty: SquareSet, known: SquareSet) -> SquareSet {
        stability::stable_discs(discs, empty, known)
    }

    /// Makes and rates from one to [`MAX_RANKED`](ranking::MAX_RANKED) legal moves, and returns the best.
    /// `out` must start empty.
    #[inline(always)]
    fn rank(self, board: Board, moves: SquareSet, rater: &Rater, marks: Marks, out: &mut Ranking) -> Rank {
        out.fill(self, board, moves, rater, marks)
    }

    /// Adds to each sum the dot product of `inputs` and that sum's pair of weights.
    #[inline(always)]
    fn multiply_add(self, sums: &mut [i32; DOT_LANES], inputs: [i16; 2], weights: &[[i16; 2]; DOT_LANES]) {
        for (sum, pair) in sums.iter_mut().zip(weights) {
            let product = |index: usize| i32::from(inputs[index]) * i32::from(pair[index]);
            *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
        }
    }

    /// Starts loading a value into the cache.
    #[inline(always)]
    fn prefetch<T>(self, _value: &T) {}
}

/// A back end that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyBackend {
    /// Plain 64-bit arithmetic.
    Portable(Portable),
    /// AVX2 and the bit instructions that came with it.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// AVX-512 as found from Ice Lake and Zen 4 on.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// The vectors of 64-bit ARM.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon(Neon),
}

/// Evaluates an expression with `$backend` bound to the concrete type inside an [`AnyBackend`].
#[doc(hidden)]
#[macro_export]
macro_rules! with_backend {
    ($any:expr, |$backend:ident| $body:expr) => {
        match $any {
            $crate::simd::AnyBackend::Portable($backend) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::AnyBackend::Avx2($backend) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::simd::AnyBackend::Avx512($backend) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            $crate::simd::AnyBackend::Neon($backend) => $body,
        }
    };
}

impl AnyBackend {
    /// The back ends that this CPU can run, slowest first.
    pub fn available() -> Vec<Self> {
        let candidates = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Self::Neon(Neon)),
        ];
        candidates.into_iter().flatten().collect()
    }

    /// For tests: the available back ends, after saying which were skipped.
    #[doc(hidden)]
    pub fn testable() -> Vec<Self> {
        use std::io::Write;
        let built: &[&str] = if cfg!(target_arch = "x86_64") { &["avx2", "avx512"] } else { &[] };
        for name in built.iter().filter(|name| name.parse::<Self>().is_err()) {
            // The test harness would swallow `eprintln!`.
            let _ = writeln!(std::io::stderr(), "skipped the {name} back end, which this CPU cannot run");
        }
        Self::available()
    }

    /// The fastest one.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable(Portable))
    }
}

impl fmt::Display for AnyBackend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Self::Neon(_) => "neon",
        })
    }
}

/// Reads `auto` or the name of a back end that this CPU can run.
impl FromStr for AnyBackend {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::best());
        }
        let available = Self::available();
        let names: Vec<String> = available.iter().map(Self::to_string).collect();
        let found = names.iter().position(|known| known.eq_ignore_ascii_case(name));
        found.map(|index| available[index]).ok_or_else(|| format!("this CPU can run: auto, {}", names.join(", ")))
    }
}

#[cfg(test)]
mod tests;
