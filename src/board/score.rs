//! The two units of value: whole discs for results, hundredths of a disc for searches.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// A difference of whole discs, such as the result of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Discs(i32);

impl Discs {
    /// The largest win.
    pub const MAX: Self = Self(64);

    /// A lead of this many discs.
    #[inline(always)]
    pub const fn new(discs: i32) -> Self {
        Self(discs)
    }

    /// The lead as a number.
    #[inline(always)]
    pub const fn get(self) -> i32 {
        self.0
    }
}

/// The value of a position for one side, in hundredths of a disc.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    /// A draw.
    pub const ZERO: Self = Self(0);
    /// The largest win.
    pub const MAX: Self = Self::from_discs(64);
    /// The smallest step between scores.
    pub(crate) const STEP: Self = Self(1);

    /// A score of this many hundredths of a disc.
    #[inline(always)]
    pub const fn from_centidiscs(centidiscs: i32) -> Self {
        Self(centidiscs)
    }

    /// A score of this many whole discs.
    #[inline(always)]
    pub const fn from_discs(discs: i32) -> Self {
        Self(discs.saturating_mul(100))
    }

    /// The score in hundredths of a disc.
    #[inline(always)]
    pub const fn centidiscs(self) -> i32 {
        self.0
    }

    /// The score in discs.
    pub fn discs(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// The best result of a game that is no better than this score. Results are always even.
    #[inline(always)]
    pub(crate) const fn result_at_most(self) -> Discs {
        Discs(self.0.div_euclid(200) * 2)
    }

    /// The result of a game that is nearest to this score.
    pub(crate) const fn nearest_result(self) -> Discs {
        Self(self.0 + 100).result_at_most()
    }
}

impl From<Discs> for Score {
    #[inline(always)]
    fn from(discs: Discs) -> Self {
        Self::from_discs(discs.0)
    }
}

macro_rules! arithmetic {
    ($unit:ident) => {
        impl Neg for $unit {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl Add for $unit {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $unit {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }
    };
}
arithmetic!(Discs);
arithmetic!(Score);

/// Always with a sign: `+2`, `+0`, `-12`.
impl fmt::Display for Discs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{:+}", self.0))
    }
}

/// In discs, always with a sign, and with two decimals unless it is whole: `+2`, `-0.35`.
impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = if self.0 % 100 == 0 { 0 } else { 2 };
        out.pad(&format!("{:+.decimals$}", self.discs()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_round_to_even_results() {
        let at_most = [-201, -200, -1, 0, 199, 200].map(|score| Score(score).result_at_most().get());
        assert_eq!(at_most, [-4, -2, -2, 0, 0, 2]);
        assert_eq!([-101, 99, 100].map(|score| Score(score).nearest_result().get()), [-2, 0, 2]);
    }

    #[test]
    fn scores_print_in_discs() {
        assert_eq!([200, 0, -35].map(|score| Score(score).to_string()), ["+2", "+0", "-0.35"]);
    }
}
