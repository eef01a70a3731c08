//! Solving a symmetric, positive definite system.

/// The Cholesky factor of a matrix.
pub struct Factor(Vec<Vec<f64>>);

impl Factor {
    /// Only the lower triangle is read.
    pub fn of(mut rows: Vec<Vec<f64>>) -> Self {
        for row in 0..rows.len() {
            for column in 0..=row {
                let rest = rows[row][column] - dot(&rows[row][..column], &rows[column][..column]);
                // Rounding can leave nothing of the pivot for an engine that is thousands of Elo from all others.
                rows[row][column] = if column == row { rest.max(1e-12).sqrt() } else { rest / rows[column][column] };
            }
        }
        Self(rows)
    }

    /// The vector that the matrix turns into this one.
    pub fn solve(&self, image: &[f64]) -> Vec<f64> {
        let mut values = image.to_vec();
        for (index, row) in self.0.iter().enumerate() {
            values[index] = (values[index] - dot(&row[..index], &values)) / row[index];
        }
        for (index, row) in self.0.iter().enumerate().rev() {
            values[index] /= row[index];
            let known = values[index];
            values[..index].iter_mut().zip(row).for_each(|(value, factor)| *value -= factor * known);
        }
        values
    }
}

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// `start` moved so far in a direction.
pub fn moved(start: &[f64], distance: f64, direction: &[f64]) -> Vec<f64> {
    start.iter().zip(direction).map(|(start, step)| start + distance * step).collect()
}
