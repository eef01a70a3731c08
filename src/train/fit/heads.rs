//! The part of each model that turns the pooled rows into a value, forwards and backwards.

use bytemuck::{Pod, Zeroable};

use super::vector::{Lanes, add_scaled, dot};
use crate::eval::network::{HIDDEN, LANES};

/// Hundredths of a disc in a value of 1.0.
pub const UNIT: f32 = 1600.0;
/// Errors beyond this pull no harder, so that rare surprises do not drown the rest.
const MAX_PULL: f32 = 800.0 / UNIT;
/// What the usual error is taken to be until a fit has learned it.
const FIRST_USUAL_ERROR: f32 = 200.0 / UNIT;
/// No error counts as more than this many times the usual one.
const MAX_ERROR_RATIO: f32 = 4.0;
/// How much the prediction of the error counts beside the value, in the layers that they share.
const ERROR_SHARE: f32 = 0.01;

#[inline(always)]
fn pull(value: f32, label: f32) -> f32 {
    (value - label).clamp(-MAX_PULL, MAX_PULL)
}

/// How pattern tables weigh the lanes of a row at each stage of the game: a base shared by all stages, a term for
/// who moves last, and corrections that fade from one anchor to the next. Rare patterns thus borrow from other stages.
pub fn table_blend(empties: usize) -> Lanes {
    let mut blend = Lanes::ZERO;
    blend.0[0] = 0.25;
    for (first_lane, spacing, share) in [(1, 20, 0.2), (6, 6, 0.12)] {
        let towards_next = (empties % spacing) as f32 / spacing as f32;
        blend.0[first_lane + empties / spacing] = share * (1.0 - towards_next);
        blend.0[first_lane + empties / spacing + 1] = share * towards_next;
    }
    blend
}

/// The gradient of the error with respect to the pooled rows.
#[inline(always)]
pub fn learn_linear(pooled: &Lanes, blend: &Lanes, label: f32) -> Lanes {
    let mut gradient = Lanes::ZERO;
    add_scaled(&mut gradient.0, &blend.0, pull(dot(&pooled.0, &blend.0), label));
    gradient
}

/// A network's head before quantisation, or anything else that has a number for each of its weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Dense {
    pub hidden: [[f32; HIDDEN]; LANES],
    pub bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
    /// What each hidden unit adds to the predicted error, as a share of the usual one.
    pub error: [f32; HIDDEN],
    /// How far the usual error is above [`FIRST_USUAL_ERROR`]. Only the fit needs it.
    usual_error: f32,
    padding: [f32; 15],
}

/// The hidden weights by unit, which suits the backward pass.
pub type Transposed = [Lanes; HIDDEN];

impl Dense {
    #[inline(always)]
    pub fn numbers(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }

    pub fn transposed(&self) -> Transposed {
        std::array::from_fn(|unit| Lanes(std::array::from_fn(|lane| self.hidden[lane][unit])))
    }

    /// The gradient of the error with respect to the pooled rows. The head's own is added to `gradient`.
    /// The value learns the `label`, and the predicted error learns the value's distance from the `searched` score.
    #[inline(always)]
    pub fn learn(
        &self,
        transposed: &Transposed,
        Lanes(pooled): &Lanes,
        [label, searched]: [f32; 2],
        gradient: &mut Self,
    ) -> Lanes {
        let mut hidden = [self.bias, [0.0; HIDDEN]];
        for (weights, inputs) in self.hidden.as_chunks::<2>().0.iter().zip(pooled.as_chunks::<2>().0) {
            add_scaled(&mut hidden[0], &weights[0], inputs[0]);
            add_scaled(&mut hidden[1], &weights[1], inputs[1]);
        }
        let mut active = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            active[unit] = (hidden[0][unit] + hidden[1][unit]).max(0.0);
        }
        let (value, usual) = (dot(&active, &self.output), (FIRST_USUAL_ERROR + self.usual_error).max(0.01));
        let (pull, error) = (pull(value, label), (value - searched).abs().min(MAX_ERROR_RATIO * usual));
        let error_pull = 1.0 + dot(&active, &self.error) - error / usual;

        let mut at_hidden = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let pull = pull * self.output[unit] + ERROR_SHARE * error_pull * self.error[unit];
            at_hidden[unit] = if active[unit] > 0.0 { pull } else { 0.0 };
        }
        add_scaled(&mut gradient.output, &active, pull);
        add_scaled(&mut gradient.error, &active, error_pull);
        gradient.usual_error += usual - error;
        add_scaled(&mut gradient.bias, &at_hidden, 1.0);
        for (gradient, &input) in gradient.hidden.iter_mut().zip(pooled) {
            let mut row = *gradient;
            add_scaled(&mut row, &at_hidden, input);
            *gradient = row;
            // Without a barrier the compiler vectorises across rows instead of along them, with slow gathers.
            std::hint::black_box(());
        }
        let mut at_pooled = [0.0; LANES];
        for (weights, &at_unit) in transposed.iter().zip(&at_hidden) {
            add_scaled(&mut at_pooled, &weights.0, at_unit);
        }
        Lanes(at_pooled)
    }
}
