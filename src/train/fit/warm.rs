//! Restoring what the optimiser knew, for a fit that starts from learned weights.
//!
//! A weights file does not hold the optimiser's memory. With none, the first sight of a row would move the value by
//! half a disc however well the row was known. So the fit first goes through some samples at a rate of zero, which
//! measures the gradients and moves nothing.

use super::parameters::Parameters;
use super::rows::REMEMBERED_VISITS;
use crate::eval::network::HIDDEN;
use crate::eval::patterns::{TABLES, VIEWS};

/// Learned weights count as having met this many positions like those of the fit.
const ASSUMED_POSITIONS: f32 = 50e6;
/// And each row this many times more, since they may know positions of other kinds.
const MIN_VISITS: f32 = 300.0;
/// A hidden unit is idle if its output's squared gradient is under this share of the mean for its head.
const IDLE_SHARE: f32 = 1e-3;

/// Completes the optimiser's memory after `positions` samples at a rate of zero.
pub fn finish_rehearsal(parameters: &mut Parameters, positions: usize) {
    let total: f64 = parameters.row_energy.iter().copied().map(f64::from).sum();
    let of_visit = total as f32 / (positions * VIEWS * TABLES) as f32;
    for energy in &mut parameters.row_energy {
        *energy =
            (*energy * ASSUMED_POSITIONS / positions as f32 + MIN_VISITS * of_visit).min(REMEMBERED_VISITS * of_visit);
    }
    revive_idle_units(parameters);
}

/// A unit that never fires gets no gradient, and so stays idle. Each becomes the mirror image of a busy unit, and so
/// fires whenever that one does not. Its output starts at zero, which leaves the values as they were.
fn revive_idle_units(parameters: &mut Parameters) {
    let [heads, _, squares] = &mut *parameters.heads;
    for (head, squares) in heads.iter_mut().zip(squares) {
        let least = IDLE_SHARE * squares.output.iter().sum::<f32>() / HIDDEN as f32;
        let (idle, busy): (Vec<usize>, Vec<usize>) = (0..HIDDEN).partition(|&unit| squares.output[unit] < least);
        for (idle, busy) in idle.into_iter().zip(busy) {
            for (numbers, sign) in [(&mut *head, -1.0), (&mut *squares, 1.0)] {
                for row in numbers.hidden.iter_mut().chain([&mut numbers.bias, &mut numbers.output, &mut numbers.error])
                {
                    row[idle] = sign * row[busy];
                }
            }
            (head.output[idle], head.error[idle]) = (0.0, 0.0);
        }
    }
}
