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

/// The nearest integer to a number that fits. A cast would check the range, and so not be vectorised.
#[inline(always)]
pub fn rounded(number: f32) -> i16 {
    const ALIGNS_UNITS: f32 = 1.5 * (1 << 23) as f32;
    (number + ALIGNS_UNITS).to_bits() as i16
}

/// Random numbers for rounding without bias. They follow from a counter, so a resumed fit gets the same ones.
#[derive(Clone, Copy)]
pub struct Dither(u32);

impl Dither {
    #[inline(always)]
    pub fn new(counter: u64) -> Self {
        let spread = counter.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(((spread ^ spread >> 32).wrapping_mul(0xd1b5_4a32_d192_ed03) >> 32) as u32)
    }

    /// A number between -0.5 and 0.5, to add before rounding to the nearest.
    #[inline(always)]
    pub fn offset(self) -> f32 {
        f32::from(self.0 as i16) / 65536.0
    }

    /// For each lane, any 16-bit number with equal chance.
    #[inline(always)]
    pub fn thresholds(self) -> [i16; LANES] {
        let mut thresholds = [0; LANES];
        for (lane, threshold) in thresholds.iter_mut().enumerate() {
            *threshold = ((self.0 >> 16) as u16).wrapping_add((lane as u16).wrapping_mul(0x9e37)) as i16;
        }
        thresholds
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], values: &[f32; N], scale: f32) {
    for index in 0..N {
        sum[index] += scale * values[index];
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
