//! Numbers as our JSON spells them.

use serde::{Serialize, Serializer};

/// A number with no decimals if it is whole: `2`, `-0.35`. Every score is written through it.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Number {
    /// To two decimals.
    pub fn rounded(number: f64) -> Self {
        Self((number * 100.0).round() / 100.0)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // A binary format cannot read a whole number back as a fraction.
        let is_whole = self.0.fract() == 0.0 && out.is_human_readable();
        if is_whole { out.serialize_i64(self.0 as i64) } else { out.serialize_f64(self.0) }
    }
}
