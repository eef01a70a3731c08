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

/// The rows that a sample selects, corner by corner.
pub type Selection = [[u32; 2 * TABLES]; VIEWS / 2];
/// For each corner, all ones in the lanes that passed its rectifier and zero in the others.
pub type Active = [[i16; LANES]; VIEWS / 2];

/// What a gradient is multiplied by to give the step of a row that has this energy.
#[inline(always)]
pub fn step_size(rate: f32, energy: f32) -> f32 {
    rate / (energy + MIN_ENERGY).sqrt()
}

/// A row's energy after a visit whose gradient has this squared length. About half of a corner's lanes are active.
#[inline(always)]
fn energy_after(energy: f32, square: f32) -> f32 {
    energy * (1.0 - 1.0 / REMEMBERED_VISITS) + square / (2 * LANES) as f32
}

/// Moves the active lanes of the selected rows against the gradient.
#[inline(always)]
pub fn update(
    parameters: &mut Parameters,
    own: &Selection,
    active: &Active,
    gradient: &Lanes,
    rate: f32,
    dither: Dither,
) {
    /// No lane is longer than the whole gradient, which is scaled to this.
    const LENGTH: f32 = 32_000.0;
    let square = dot(&gradient.0, &gradient.0) + 1e-20;
    let (scale, mut scaled) = (LENGTH / square.sqrt(), [0; LANES]);
    for (scaled, lane) in scaled.iter_mut().zip(&gradient.0) {
        *scaled = rounded(lane * scale);
    }
    let mut energies = [0.0; VIEWS * TABLES];
    for (energy, &row) in energies.iter_mut().zip(own.as_flattened()) {
        let stored = &mut parameters.row_energy[row as usize];
        *stored = energy_after(*stored, square);
        *energy = *stored;
    }
    // A scaled lane times a step is a change of weight with 16 bits of fraction.
    let (scaled_rate, mut steps) = (rate * FINE_ONE * (1 << 16) as f32 / scale, [0; VIEWS * TABLES]);
    for (step, &energy) in steps.iter_mut().zip(&energies) {
        let wanted = step_size(scaled_rate, energy) + dither.offset();
        *step = rounded(if wanted < LENGTH { wanted } else { LENGTH });
    }
    let (rows, thresholds) = (&mut parameters.rows[..], dither.thresholds());
    for ((own, active), steps) in own.iter().zip(active).zip(steps.as_chunks::<{ 2 * TABLES }>().0) {
        let mut masked = [0; LANES];
        for lane in 0..LANES {
            masked[lane] = scaled[lane] & active[lane];
        }
        for (&row, &step) in own.iter().zip(steps) {
            let mut weights = rows[row as usize].0;
            for lane in 0..LANES {
                let whole = ((i32::from(masked[lane]) * i32::from(step)) >> 16) as i16;
                // Vectors compare signed numbers, so the fraction is shifted into their range.
                let fraction = masked[lane].wrapping_mul(step) ^ i16::MIN;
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
    fn plain_update(rows: &mut [([f32; LANES], f32)], own: &Selection, active: &Active, gradient: &Lanes, rate: f32) {
        for (own, active) in own.iter().zip(active) {
            for &row in own {
                let (weights, energy) = &mut rows[row as usize];
                *energy = energy_after(*energy, gradient.0.iter().map(|lane| lane * lane).sum());
                for lane in (0..LANES).filter(|&lane| active[lane] != 0) {
                    weights[lane] -= step_size(rate, *energy) * gradient.0[lane];
                }
            }
        }
    }

    #[test]
    fn rows_move_as_floats_would_however_small_the_steps() {
        let own: Selection = std::array::from_fn(|corner| std::array::from_fn(|row| (corner + 4 * row) as u32));
        // At the lower rate the steps soon fall under a tenth of a unit.
        for (rate, visits) in [(0.004, 30), (0.00002, 4000)] {
            let mut generator = random::generator(1);
            let mut parameters = Parameters::fresh(Kind::Tables, &mut generator).unwrap();
            let mut plain = vec![([0.0; LANES], 0.0); USED_ROWS];
            let trend: [f32; LANES] = std::array::from_fn(|_| generator.random_range(-0.1..0.1));
            for visit in 0..visits {
                let gradient = Lanes(trend.map(|lane| lane + generator.random_range(-0.05..0.05)));
                let active = std::array::from_fn(|_| std::array::from_fn(|_| -i16::from(generator.random::<bool>())));
                update(&mut parameters, &own, &active, &gradient, rate, Dither::new(visit));
                plain_update(&mut plain, &own, &active, &gradient, rate);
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
