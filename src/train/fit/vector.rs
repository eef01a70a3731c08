//! Arithmetic on short arrays, written so that it compiles to SIMD.

use bytemuck::{Pod, Zeroable};

use crate::eval::network::LANES;

/// The integer that stands for 1.0 in a [`FineRow`], whose range is thus just that of the network's rows.
pub const FINE_ONE: f32 = 65536.0;

/// A row while it is fitted. Memory sets the pace of a fit, and floats would take twice as much.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct FineRow(pub [i16; LANES]);

impl FineRow {
    /// Cuts towards zero, which leaves the nearest coarse weight the same.
    pub fn from_floats(weights: [f32; LANES]) -> Self {
        Self(weights.map(|weight| (weight * FINE_ONE) as i16))
    }

    pub fn floats(&self) -> [f32; LANES] {
        self.0.map(|weight| f32::from(weight) / FINE_ONE)
    }
}

/// A number for each lane.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], values: &[f32; N], scale: f32) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    // The compiler may not reorder a sum of floats, so the order here is already the parallel one.
    let mut sums = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    for width in [8, 4, 2, 1] {
        for lane in 0..width {
            sums[lane] += sums[lane + width];
        }
    }
    sums[0]
}
