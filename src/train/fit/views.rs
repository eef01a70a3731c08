//! From a sample's features to the input of its head, in floats: the sum of each view's rows, and their pooling.

use super::Kind;
use super::rows::{ByView, Selection};
use super::vector::{FINE_ONE, FineRow, Lanes, add_scaled};
use crate::eval::network::{LANES, ROW_ONE};
use crate::eval::patterns::{Features, TABLES, VIEWS};
use crate::eval::pooling::{FIRST_VIEWS, Pooling};
use crate::simd::Backend;

/// A view's sum drops this many bits of each weight, so that it fits 16.
const SUM_SHIFT: u32 = TABLES.next_power_of_two().ilog2();

/// The rows that the features select.
#[inline(always)]
pub fn selection(features: &Features) -> Selection {
    let mut rows = Selection::default();
    for table in 0..TABLES {
        for (view, rows) in rows.iter_mut().enumerate() {
            rows[table] = features.row(table, view) as u32;
        }
    }
    rows
}

/// The sum of each view's rows. Meanwhile the rows of the sample `ahead` are fetched into the cache.
#[inline(always)]
pub fn view_sums(backend: impl Backend, rows: &[FineRow], own: &Selection, ahead: &Selection) -> ByView {
    let mut sums = [Lanes::ZERO; VIEWS];
    for ((sum, own), ahead) in sums.iter_mut().zip(own).zip(ahead) {
        // The shift takes half a unit from each row, on average.
        let mut total = [TABLES as i16 / 2; LANES];
        for (&own, &ahead) in own.iter().zip(ahead) {
            let (row, ahead) = (&rows[own as usize].0, &rows[ahead as usize].0);
            backend.prefetch(&ahead[0]);
            backend.prefetch(&ahead[LANES / 2]);
            for lane in 0..LANES {
                total[lane] = total[lane].wrapping_add(row[lane] >> SUM_SHIFT);
            }
        }
        for (sum, total) in sum.0.iter_mut().zip(total) {
            *sum = f32::from(total) * (f32::from(1u8 << SUM_SHIFT) / FINE_ONE);
        }
    }
    sums
}

/// What a head gets, and the slope of that with respect to each view's sum.
#[inline(always)]
pub fn pooled(sums: &ByView, kind: Kind, pooling: Pooling) -> (Lanes, ByView) {
    const HALF: usize = LANES / 2;
    let (floor, limit) = match kind {
        Kind::Tables => (f32::MIN, 0.0),
        Kind::Network => (0.0, f32::from(pooling.square_limit()) / ROW_ONE),
    };
    let (mut pooled, mut slopes) = (Lanes::ZERO, [Lanes::ZERO; VIEWS]);
    for (half, second_views) in pooling.second_views().into_iter().enumerate() {
        for (first, &second) in FIRST_VIEWS.into_iter().zip(second_views) {
            let [one, other] = [first, second].map(|view| &sums[view].0.as_chunks::<HALF>().0[half]);
            let (mut values, mut slope) = ([0.0; HALF], [0.0; HALF]);
            for lane in 0..HALF {
                let sum = one[lane] + other[lane];
                let positive = if sum > 0.0 { sum } else { 0.0 };
                let (squared, its_slope) = if positive < limit { (positive, 4.0 * positive) } else { (limit, 0.0) };
                values[lane] = if sum > floor { sum + 2.0 * squared * squared } else { 0.0 };
                slope[lane] = if sum > floor { 1.0 + its_slope } else { 0.0 };
            }
            add_scaled(&mut pooled.0.as_chunks_mut().0[half], &values, 1.0);
            for view in [first, second] {
                slopes[view].0.as_chunks_mut().0[half] = slope;
            }
        }
    }
    (pooled, slopes)
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::board::random;

    #[test]
    fn slopes_are_those_of_the_pooled_values() {
        const STEP: f32 = 1.0 / 128.0;
        let mut generator = random::generator(1);
        // No sum of two lies within a step of zero or of the limit of the square, where the slope jumps.
        let mut lane = || (f32::from(generator.random_range(-20i8..30)) + 0.25) / 8.0;
        let sums: ByView = std::array::from_fn(|_| Lanes(std::array::from_fn(|_| lane())));
        for (kind, pooling) in [
            (Kind::Tables, Pooling::CornersAndEdges),
            (Kind::Network, Pooling::Corners),
            (Kind::Network, Pooling::CornersAndEdges),
        ] {
            for (view, Lanes(slopes)) in pooled(&sums, kind, pooling).1.into_iter().enumerate() {
                let [below, above] = [-STEP, STEP].map(|step| {
                    let mut moved = sums;
                    moved[view].0 = moved[view].0.map(|sum| sum + step);
                    pooled(&moved, kind, pooling).0.0
                });
                for lane in 0..LANES {
                    let measured = (above[lane] - below[lane]) / (2.0 * STEP);
                    assert!((measured - slopes[lane]).abs() < 0.01, "{kind:?}, {pooling:?}: {measured}");
                }
            }
        }
    }
}
