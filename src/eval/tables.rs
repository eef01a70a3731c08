//! The linear model: each feature adds a weight that depends on the phase of the game.

use std::io;

use super::patterns::{Features, ROWS, TABLES, VIEWS};
use crate::board::Score;
use crate::support::pages::Pages;

/// How many sets of weights there are.
pub const PHASES: usize = 30;

/// The phase for a number of empty squares.
#[inline(always)]
pub fn phase_index(empties: usize) -> usize {
    (empties / 2).min(PHASES - 1)
}

/// For each phase, a weight for each row in hundredths of a disc.
pub struct Tables(pub Pages<[i16; ROWS]>);

impl Tables {
    /// Tables of zeros.
    pub fn zeroed() -> io::Result<Self> {
        Pages::zeroed(PHASES).map(Self)
    }

    /// The value for the side to move.
    #[inline(always)]
    pub fn value(&self, features: &Features, empties: usize) -> Score {
        let weights = &self.0[phase_index(empties)];
        let mut total = 0;
        for table in 0..TABLES {
            for view in 0..VIEWS {
                total += i32::from(weights[features.row(table, view)]);
            }
        }
        Score::from_centidiscs(total)
    }
}
