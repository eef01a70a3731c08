//! Weight decay for the rows of the shapes, which keeps a rare row from learning its few games by heart.
//!
//! A row decays towards what its shape's two overlapping parts predict: the mean of the rows that have the same discs
//! on the first part, corrected by the mean of those that have the same on the last part.

use std::ops::Range;

use super::parameters::Parameters;
use super::rows::step_size;
use super::vector::{Dither, FINE_ONE, FineRow, Lanes, add_scaled, rounded};
use crate::eval::patterns::{TABLE_STARTS, shape_squares};

/// The pull on a row in one epoch, in the units of a sample's gradient. On solved positions it lowers the held-out
/// error by 0.8%, where a pull towards zero gains 0.1%.
const STRENGTH: f32 = 30.0;
/// A row with this much energy, about 5,000 visits, has its full weight in a mean.
const KNOWN_ENERGY: f32 = 1.0;
/// A mean starts from this weight of zeros.
const PRIOR_WEIGHT: f32 = 0.01;

/// What the two parts predict for each row of a table whose shape has this many squares.
fn predictions(rows: &[FineRow], energies: &[f32], squares: usize) -> Vec<Lanes> {
    let part_rows = 3usize.pow(squares as u32 * 2 / 3);
    let mut predicted = vec![Lanes::ZERO; rows.len()];
    for place in [1, rows.len() / part_rows] {
        let part = |row: usize| row / place % part_rows;
        let mut sums = vec![(Lanes::ZERO, PRIOR_WEIGHT); part_rows];
        for (index, (row, energy)) in rows.iter().zip(energies).enumerate() {
            let ((sum, total), weight) = (&mut sums[part(index)], energy.min(KNOWN_ENERGY));
            add_scaled(&mut sum.0, &row.floats(), weight);
            add_scaled(&mut sum.0, &predicted[index].0, -weight);
            *total += weight;
        }
        for (index, predicted) in predicted.iter_mut().enumerate() {
            let (sum, total) = &sums[part(index)];
            add_scaled(&mut predicted.0, &sum.0, 1.0 / total);
        }
    }
    predicted
}

/// Applies the decay that is due for `epochs` of descent at `rate`, to those of the tables that have shapes.
pub fn decay(parameters: &mut Parameters, tables: Range<usize>, rate: f32, epochs: f32, step: u64) {
    for (table, squares) in tables.filter_map(|table| Some((table, shape_squares(table)?))) {
        let range = TABLE_STARTS[table]..TABLE_STARTS[table + 1];
        let (rows, energies) = (&mut parameters.rows[range.clone()], &parameters.row_energy[range.clone()]);
        let predicted = predictions(rows, energies, squares);
        for (((row, &energy), predicted), index) in rows.iter_mut().zip(energies).zip(&predicted).zip(range) {
            let share = (step_size(rate, energy) * STRENGTH * epochs).min(0.5);
            let offset = Dither::new(step << 20 | index as u64).offset();
            for (weight, predicted) in row.0.iter_mut().zip(&predicted.0) {
                let excess = f32::from(*weight) - FINE_ONE * predicted.clamp(-0.49, 0.49);
                *weight = weight.saturating_sub(rounded(share * excess + offset));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Kind;
    use super::*;
    use crate::board::random;
    use crate::eval::network::LANES;

    #[test]
    fn a_row_that_was_never_met_takes_after_its_parts_and_a_known_one_stays() {
        let mut parameters = Parameters::fresh(Kind::Tables, &mut random::generator(1)).unwrap();
        let (unmet, rows) = (5000, TABLE_STARTS[1]);
        let by_first_and_last_square = |row: usize| 0.1 * (row % 3) as f32 - 0.05 * (row / (rows / 3)) as f32;
        for row in (0..rows).filter(|&row| row != unmet) {
            parameters.rows[row] = FineRow::from_floats([by_first_and_last_square(row); LANES]);
            parameters.row_energy[row] = 20.0;
        }
        parameters.rows[7].0[0] = 0;
        (0..8).for_each(|step| decay(&mut parameters, 0..1, 0.04, 0.01, step));
        assert!((parameters.rows[unmet].floats()[1] - by_first_and_last_square(unmet)).abs() < 0.005);
        assert!((0.0..0.005).contains(&parameters.rows[7].floats()[0]));
    }
}
