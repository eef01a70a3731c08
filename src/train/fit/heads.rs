//! The part of each model that turns the four corners' sums of rows into a value, forwards and backwards.

use bytemuck::{Pod, Zeroable};

use super::vector::{Lanes, add_scaled, dot};
use crate::eval::network::{HIDDEN, LANES};

/// Hundredths of a disc in a value of 1.0.
pub const UNIT: f32 = 1600.0;
/// Errors beyond this pull no harder, so that rare surprises do not drown the rest.
const MAX_PULL: f32 = 800.0 / UNIT;

/// One for each corner.
pub type Corners = [Lanes; 4];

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

/// Replaces the sums by the gradient of the error with respect to them.
#[inline(always)]
pub fn learn_linear(corners: &mut Corners, blend: &Lanes, label: f32) {
    let mut value = 0.0;
    for corner in corners.iter() {
        value += dot(&corner.0, &blend.0);
    }
    let mut gradient = Lanes::ZERO;
    add_scaled(&mut gradient.0, &blend.0, pull(value, label));
    *corners = [gradient; 4];
}

/// A network's head before quantisation, or anything else that has a number for each of its weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Dense {
    pub hidden: [[f32; HIDDEN]; LANES],
    pub bias: [f32; HIDDEN],
    pub output: [f32; HIDDEN],
}

/// The hidden weights by unit, which suits the backward pass.
pub type Transposed = [Lanes; HIDDEN];

impl Dense {
    pub fn transposed(&self) -> Transposed {
        std::array::from_fn(|unit| Lanes(std::array::from_fn(|lane| self.hidden[lane][unit])))
    }

    /// Replaces the sums by the gradient of the error with respect to them, and adds the head's own to `gradient`.
    #[inline(always)]
    pub fn learn(&self, transposed: &Transposed, corners: &mut Corners, label: f32, gradient: &mut Self) {
        let mut pooled = [0.0; LANES];
        for corner in corners.iter() {
            for (pooled, &sum) in pooled.iter_mut().zip(&corner.0) {
                *pooled += if sum > 0.0 { sum } else { 0.0 };
            }
        }
        let mut hidden = [self.bias, [0.0; HIDDEN]];
        for (weights, inputs) in self.hidden.as_chunks::<2>().0.iter().zip(pooled.as_chunks::<2>().0) {
            add_scaled(&mut hidden[0], &weights[0], inputs[0]);
            add_scaled(&mut hidden[1], &weights[1], inputs[1]);
        }
        let mut active = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            active[unit] = (hidden[0][unit] + hidden[1][unit]).max(0.0);
        }
        let pull = pull(dot(&active, &self.output), label);

        let mut at_hidden = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            at_hidden[unit] = if active[unit] > 0.0 { pull * self.output[unit] } else { 0.0 };
        }
        add_scaled(&mut gradient.output, &active, pull);
        add_scaled(&mut gradient.bias, &at_hidden, 1.0);
        for (gradient, &input) in gradient.hidden.iter_mut().zip(&pooled) {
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
        for corner in corners {
            for (sum, &at_lane) in corner.0.iter_mut().zip(&at_pooled) {
                *sum = if *sum > 0.0 { at_lane } else { 0.0 };
            }
        }
    }
}
