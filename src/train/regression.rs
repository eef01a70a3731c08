//! Weighted least squares for a handful of terms.

/// The coefficients that best turn each row's terms into its value. A row is `(terms, value, weight)`.
pub fn least_squares<const N: usize>(rows: impl Iterator<Item = ([f32; N], f64, f64)>) -> [f32; N] {
    /// Keeps the equations solvable when the rows do not tell two terms apart.
    const RIDGE: f64 = 1e-3;
    let (mut matrix, mut values) = ([[0.0; N]; N], [0.0; N]);
    for (terms, value, weight) in rows {
        for row in 0..N {
            values[row] += weight * f64::from(terms[row]) * value;
            for column in 0..N {
                matrix[row][column] += weight * f64::from(terms[row]) * f64::from(terms[column]);
            }
        }
    }
    (0..N).for_each(|row| matrix[row][row] += RIDGE);
    // The matrix is positive definite, so elimination needs no pivoting.
    for pivot in 0..N {
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = std::array::from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
            values[row] -= factor * values[pivot];
        }
    }
    std::array::from_fn(|row| (values[row] / matrix[row][row]) as f32)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_parabola_is_recovered() {
        let rows = (0..20u8).map(f32::from).map(|x| ([1.0, x, x * x], f64::from(3.0 - 2.0 * x + 0.5 * x * x), 1.0));
        let found = super::least_squares(rows);
        assert!(
            found.iter().zip([3.0, -2.0, 0.5]).all(|(found, expected)| (found - expected).abs() < 0.01),
            "{found:?}"
        );
    }
}
