//! The beta distribution, stretched over any range.

/// The continued fraction takes about the square root of the larger shape in terms; this is ample for any match.
const MAX_TERMS: u32 = 100_000;
const PRECISION: f64 = 1e-13;

pub struct Beta {
    least: f64,
    most: f64,
    shapes: [f64; 2],
}

impl Beta {
    /// The one with this range, mean and variance. If the range is a point, all the chance is there.
    pub fn with_moments(least: f64, most: f64, mean: f64, variance: f64) -> Self {
        let share = (mean - least) / (most - least);
        let size = (mean - least) * (most - mean) / variance - 1.0;
        Self { least, most, shapes: [share * size, (1.0 - share) * size] }
    }

    /// The chance of a value below this one.
    pub fn below(&self, value: f64) -> f64 {
        if value <= self.least || value >= self.most {
            return if value <= self.least { 0.0 } else { 1.0 };
        }
        let (x, [a, b]) = ((value - self.least) / (self.most - self.least), self.shapes);
        if x < (a + 1.0) / (a + b + 2.0) { lower_tail(x, a, b) } else { 1.0 - lower_tail(1.0 - x, b, a) }
    }
}

/// The regularised incomplete beta function, from its continued fraction, which converges quickly below the mean.
fn lower_tail(x: f64, a: f64, b: f64) -> f64 {
    let scale = libm::lgamma(a + b) - libm::lgamma(a) - libm::lgamma(b) + a * libm::log(x) + b * libm::log1p(-x);
    // Lentz's method, on 1 + d1 / (1 + d2 / (1 + ...)).
    let (mut fraction, mut numerators, mut denominators) = (1.0, 1.0, 0.0);
    for index in 1..MAX_TERMS {
        let m = f64::from(index / 2);
        let factor = if index % 2 == 1 { -(a + m) * (a + b + m) } else { m * (b - m) };
        let term = factor * x / ((a + f64::from(index) - 1.0) * (a + f64::from(index)));
        numerators = 1.0 + term / numerators;
        denominators = (1.0 + term * denominators).recip();
        fraction *= numerators * denominators;
        if (numerators * denominators - 1.0).abs() < PRECISION {
            break;
        }
    }
    libm::exp(scale) / (a * fraction)
}
