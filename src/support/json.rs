//! Values as our JSON spells them.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

/// A value that is written as the string it displays as.
#[derive(Clone, Copy)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

/// A number with at most two decimals, and none if it is whole: `2`, `-0.35`.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Number {
    fn rounded(self) -> f64 {
        // Adding zero turns -0 into 0.
        (self.0 * 100.0).round() / 100.0 + 0.0
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let number = self.rounded();
        if number.fract() == 0.0 { out.serialize_i64(number as i64) } else { out.serialize_f64(number) }
    }
}

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded().fmt(out)
    }
}
