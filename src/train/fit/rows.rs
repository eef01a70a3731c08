//! Moving the rows that a sample selects, by Adagrad: a row that is seldom met takes long steps, and a common one
//! short steps.
//!
//! Most steps of a common row are smaller than one unit of a [`FineRow`](super::vector::FineRow). Each is therefore
//! rounded up or down at random, so that on average none is lost.

use super::parameters::Parameters;
use super::vector::{Dither, FINE_ONE, Lanes, dot, rounded};
use crate::eval::network::LANES;
use crate::eval::patterns::{TABLES, VIEWS};

/// A row's energy is the sum of its squared gradients over about this many visits. Forgetting the older ones keeps
/// the steps of the commonest rows from shrinking for ever.
pub const REMEMBERED_VISITS: f32 = 1e5;
/// Keeps a row's first step from being a full one when its gradient is tiny.
const MIN_ENERGY: f32 = 1e-4;

/// The rows that a sample selects, view by view.
pub type Selection = [[u32; TABLES]; VIEWS];
/// A number for each lane of each view.
pub type ByView = [Lanes; VIEWS];

/// What a gradient is multiplied by to give the step of a row that has this energy.
#[inline(always)]
pub fn step_size(rate: f32, energy: f32) -> f32 {
    rate / (energy + MIN_ENERGY).sqrt()
}

/// A row's energy after a visit whose gradient has this squared length.
#[inline(always)]
fn energy_after(energy: f32, square: f32) -> f32 {
    energy * (1.0 - 1.0 / REMEMBERED_VISITS) + square / LANES as f32
}

/// Moves each view's rows against its gradient.
#[inline(always)]
pub fn update(parameters: &mut Parameters, own: &Selection, gradients: &ByView, rate: f32, dither: Dither) {
    /// No lane is longer than its view's gradient, and the longest of those is scaled to this.
    const LENGTH: f32 = 32_000.0;
    let (mut energies, mut largest) = ([[0.0; TABLES]; VIEWS], 1e-20f32);
    for ((energies, own), Lanes(gradient)) in energies.iter_mut().zip(own).zip(gradients) {
        let square = dot(gradient, gradient) + 1e-20;
        largest = largest.max(square);
        for (energy, &row) in energies.iter_mut().zip(own) {
            let stored = &mut parameters.row_energy[row as usize];
            *stored = energy_after(*stored, square);
            *energy = *stored;
        }
    }
    let scale = LENGTH / largest.sqrt();
    // A scaled lane times a step is a change of weight with 16 bits of fraction.
    let (scaled_rate, mut steps) = (rate * FINE_ONE * (1 << 16) as f32 / scale, [0; VIEWS * TABLES]);
    for (step, &energy) in steps.iter_mut().zip(energies.as_flattened()) {
        let wanted = step_size(scaled_rate, energy) + dither.offset();
        *step = rounded(if wanted < LENGTH { wanted } else { LENGTH });
    }
    let (rows, thresholds) = (&mut parameters.rows[..], dither.thresholds());
    for ((own, Lanes(gradient)), steps) in own.iter().zip(gradients).zip(steps.as_chunks::<TABLES>().0) {
        let mut scaled = [0; LANES];
        for lane in 0..LANES {
            scaled[lane] = rounded(gradient[lane] * scale);
        }
        for (&row, &step) in own.iter().zip(steps) {
            let mut weights = rows[row as usize].0;
            for lane in 0..LANES {
                let whole = ((i32::from(scaled[lane]) * i32::from(step)) >> 16) as i16;
                // Vectors compare signed numbers, so the fraction is shifted into their range.
                let fraction = scaled[lane].wrapping_mul(step) ^ i16::MIN;
                weights[lane] =
                    weights[lane].saturating_sub(whole.wrapping_add(i16::from(fraction > thresholds[lane])));
            }
            rows[row as usize].0 = weights;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::super::Kind;
    use super::*;
    use crate::board::random;

    const USED_ROWS: usize = VIEWS * TABLES;

    /// What `update` does, in floats and one weight at a time.
    fn plain_update(rows: &mut [([f32; LANES], f32)], own: &Selection, gradients: &ByView, rate: f32) {
        for (own, gradient) in own.iter().zip(gradients) {
            for &row in own {
                let (weights, energy) = &mut rows[row as usize];
                *energy = energy_after(*energy, gradient.0.iter().map(|lane| lane * lane).sum());
                for (weight, lane) in weights.iter_mut().zip(gradient.0) {
                    *weight -= step_size(rate, *energy) * lane;
                }
            }
        }
    }

    #[test]
    fn rows_move_as_floats_would_however_small_the_steps() {
        let own: Selection = std::array::from_fn(|view| std::array::from_fn(|row| (view + VIEWS * row) as u32));
        // At the lower rate the steps soon fall under a tenth of a unit.
        for (rate, visits) in [(0.004, 30), (0.00002, 4000)] {
            let mut generator = random::generator(1);
            let mut parameters = Parameters::fresh(Kind::Tables, &mut generator).unwrap();
            let mut plain = vec![([0.0; LANES], 0.0); USED_ROWS];
            let trend: [f32; LANES] = std::array::from_fn(|_| generator.random_range(-0.1..0.1));
            for visit in 0..visits {
                let mut noisy =
                    |lane: f32| (lane + generator.random_range(-0.05..0.05)) * f32::from(generator.random::<bool>());
                let gradients = std::array::from_fn(|_| Lanes(trend.map(&mut noisy)));
                update(&mut parameters, &own, &gradients, rate, Dither::new(visit));
                plain_update(&mut plain, &own, &gradients, rate);
            }
            let (mut moved, mut missed) = (0.0, 0.0);
            for (row, (weights, _)) in parameters.rows.iter().zip(&plain) {
                for (fast, plain) in row.floats().into_iter().zip(weights) {
                    (moved, missed) = (moved + plain.abs(), missed + (fast - plain).abs());
                }
            }
            assert!(missed < 0.15 * moved && moved > 0.0, "rate {rate}: off by {missed} in {moved}");
        }
    }
}
