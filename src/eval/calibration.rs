//! What is measured of a model after it is fitted: how much its values understate a lead, and how far a deep search
//! tends to land from a shallow one. Forward pruning sets its margins by that.

use crate::board::Score;

/// How many terms each of the two formulas has.
pub const TERMS: usize = 6;

/// No fit is trusted below this, in discs.
const MIN_DEVIATION: f32 = 0.8;
/// Solves with more empty squares than this are too slow to measure, so the formula is held flat beyond it.
const MAX_MEASURED_SOLVE: usize = 22;

/// The largest [`Calibration::stretch`]. Up to it, stretching keeps the order of all values.
pub const MAX_STRETCH: u32 = 100;

/// The stretch, and the coefficients of two formulas for the standard deviation in discs. Set by `outflank train calibrate`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// For a deep search that stops short of the end of the game.
    pub midgame: [f32; TERMS],
    /// For one that reaches it.
    pub endgame: [f32; TERMS],
    /// The percentage that is added to a small lead. A fitted model hedges towards zero for what it cannot see,
    /// and a search sees much of that but keeps the hedge.
    pub stretch: u32,
}

/// What a stretch of 100 adds to a value, in hundredths of a disc. It fades to nothing at 64, as the hedge does.
#[inline(always)]
pub fn full_stretch(value: Score) -> i32 {
    let (value, most) = (i64::from(value.centidiscs()), i64::from(Score::MAX.centidiscs()));
    let room = (most - value.abs()).max(0);
    (value * room * (room * room) / most.pow(3)) as i32
}

impl Calibration {
    /// Wide enough for weights that have not been calibrated.
    pub const UNCALIBRATED: Self =
        Self { midgame: [1.0, 0.0, 0.0, 6.0, 0.0, 0.0], endgame: [3.0, 0.0, 0.0, 5.0, 0.0, 0.0], stretch: 0 };

    /// A model's value as the search uses it.
    #[inline(always)]
    pub fn stretched(&self, value: Score) -> Score {
        value + Score::from_centidiscs(full_stretch(value) * self.stretch as i32 / 100)
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretching_keeps_the_order_the_symmetry_and_the_ends() {
        for stretch in [0, 19, MAX_STRETCH] {
            let calibration = Calibration { stretch, ..Calibration::UNCALIBRATED };
            let at = |centidiscs| calibration.stretched(Score::from_centidiscs(centidiscs)).centidiscs();
            assert!((0..7000).all(|value| at(value) <= at(value + 1) && at(-value) == -at(value)));
            assert_eq!([at(0), at(3200), at(6399)], [0, 3200 + 4 * stretch as i32, 6399]);
        }
    }
}
