//! What an evaluation says of a position: its value, and how far that is likely to be off.

use std::ops::Neg;

use crate::board::Score;

/// How wrong a value is likely to be, as a share of the usual error at that stage of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Uncertainty(pub u8);

impl Uncertainty {
    /// The usual error, which is all that a model with no prediction of its own can say.
    pub const USUAL: Self = Self(64);

    /// The usual error plus so many 64ths of it. No prediction is trusted far from the usual.
    #[inline(always)]
    pub fn above_usual(excess: i32) -> Self {
        Self((i32::from(Self::USUAL.0) + excess).clamp(24, 192) as u8)
    }

    /// A margin that suits the usual error, made to suit this one. It follows `percent` of the difference.
    #[inline(always)]
    pub fn scale(self, margin: i32, percent: i32) -> i32 {
        let usual = i32::from(Self::USUAL.0);
        margin + margin * (i32::from(self.0) - usual) * percent / (100 * usual)
    }
}

/// A position's value without search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// For the side to move.
    pub value: Score,
    /// How wrong that is likely to be.
    pub uncertainty: Uncertainty,
}

impl From<Score> for Estimate {
    #[inline(always)]
    fn from(value: Score) -> Self {
        Self { value, uncertainty: Uncertainty::USUAL }
    }
}

/// The same estimate for the other side.
impl Neg for Estimate {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}

#[cfg(test)]
mod tests {
    use crate::board::random;
    use crate::engine::{Depth, Engine, Limits, Options};
    use crate::eval::Evaluator;
    use crate::eval::patterns::Patterns;
    use crate::simd::Portable;

    #[test]
    fn the_built_in_weights_are_further_off_where_they_predict_it() {
        let mut engine = Engine::new(Options { threads: 1, hash_mb: 1, ..Options::default() }).unwrap();
        let measure = |seed| {
            let position = random::position(seed, 20 + seed as usize % 20);
            let estimate = Evaluator::learned().estimate(Portable, position.board(), &Patterns::new(position.board()));
            let searched = engine.search(position, &Limits::to_depth(Depth::new(3))).best().score;
            (estimate.uncertainty.0, (searched - estimate.value).centidiscs().abs())
        };
        let mut errors: Vec<(u8, i32)> = (0..600).map(measure).collect();
        errors.sort_by_key(|&(uncertainty, _)| uncertainty);
        let [sure, unsure] = [&errors[..200], &errors[400..]].map(|part| part.iter().map(|pair| pair.1).sum::<i32>());
        assert!(2 * unsure > 3 * sure, "{sure} against {unsure}");
    }
}
