//! The numbers on a tree.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::board::Score;
use crate::support::json::Number;

/// A value for MAX. It is never NaN or negative zero, so its order is total, and only a bound is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value(f64);

impl Value {
    /// Below every leaf.
    pub const LOWEST: Self = Self(f64::NEG_INFINITY);
    /// Above every leaf.
    pub const HIGHEST: Self = Self(f64::INFINITY);
    /// The greatest size of a leaf. Whole numbers up to here are held exactly.
    pub(super) const LIMIT: f64 = 1e15;
    /// Anything smaller is printed with an exponent, not with a row of zeros.
    const SMALLEST_PLAIN: f64 = 1e-6;

    /// A leaf's value, if the number is within the limit.
    pub fn new(number: f64) -> Option<Self> {
        // Adding zero turns -0 into 0.
        (number.abs() <= Self::LIMIT).then_some(Self(number + 0.0))
    }
}

/// In discs.
impl From<Score> for Value {
    fn from(score: Score) -> Self {
        Self(score.discs())
    }
}

impl Eq for Value {}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `3`, `-0.35`, `-inf` or `+inf`.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&match self.0 {
            f64::INFINITY => "+inf".to_owned(),
            number if number != 0.0 && number.abs() < Self::SMALLEST_PLAIN => format!("{number:e}"),
            number => number.to_string(),
        })
    }
}

/// A whole number has no decimal point. JSON has no infinity, so that is `null`.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.is_finite().then_some(Number(self.0)).serialize(out)
    }
}
