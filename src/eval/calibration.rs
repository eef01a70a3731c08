//! How far a deep search tends to land from a shallow one. Forward pruning sets its margins by it.

use crate::board::Score;

/// How many terms each of the two formulas has.
pub const TERMS: usize = 6;

/// No fit is trusted below this, in discs.
const MIN_DEVIATION: f32 = 0.8;
/// Solves with more empty squares than this are too slow to measure, so the formula is held flat beyond it.
const MAX_MEASURED_SOLVE: usize = 22;

/// The coefficients of two formulas for the standard deviation in discs, fitted by `outflank train calibrate`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// For a deep search that stops short of the end of the game.
    pub midgame: [f32; TERMS],
    /// For one that reaches it.
    pub endgame: [f32; TERMS],
}

impl Calibration {
    /// Wide enough for weights that have not been calibrated.
    pub const UNCALIBRATED: Self =
        Self { midgame: [1.0, 0.0, 0.0, 6.0, 0.0, 0.0], endgame: [3.0, 0.0, 0.0, 5.0, 0.0, 0.0] };

    /// What the coefficients multiply. Only correctly rounded operations are used, so every platform agrees.
    pub fn terms(empties: usize, shallow: usize, deep: usize) -> [f32; TERMS] {
        // The share of its error that a search of this depth has yet to remove.
        let unseen = |depth: usize| 4.0 / (4.0 + depth as f32);
        let (empties, gap) = if deep >= empties {
            (empties.min(MAX_MEASURED_SOLVE), unseen(shallow) - unseen(empties))
        } else {
            (empties, unseen(shallow) - unseen(deep))
        };
        let (stage, gap) = (empties as f32 / 32.0, gap.max(0.0).sqrt());
        [1.0, stage, stage * stage, gap, gap * stage, gap * stage * stage]
    }

    /// The standard deviation of the difference between the two searches.
    pub fn deviation(&self, empties: usize, shallow: usize, deep: usize) -> Score {
        let coefficients = if deep >= empties { &self.endgame } else { &self.midgame };
        let discs: f32 = Self::terms(empties, shallow, deep).iter().zip(coefficients).map(|(a, b)| a * b).sum();
        Score::from_centidiscs((100.0 * discs.clamp(MIN_DEVIATION, 64.0)) as i32)
    }
}
