//! One step of gradient descent on a batch of samples.
//!
//! Each sample moves its rows at once, while they are in the cache. The heads move after the batch.

use bytemuck::Zeroable;

use super::Kind;
use super::heads::{Dense, UNIT, learn_linear, table_blend};
use super::parameters::Parameters;
use super::rows;
use super::vector::{Dither, Lanes};
use super::views::{pooled, selection, view_sums};
use crate::eval::network::{HEADS, head_index};
use crate::eval::tables::Tables;
use crate::simd::Backend;
use crate::train::samples::Sample;

/// How many samples make a step.
pub const BATCH: usize = 1024;

// Step sizes. The network's held-out error changes by under 1% with half or twice as much.
pub const ROW_STEP: f32 = 0.04;
const TABLE_STEP: f32 = 0.0056;
/// A head sees only about 70 samples a step, so it takes a short step of its own and a longer one with all the others.
const OWN_HEAD_STEP: f32 = 0.0003;
const SHARED_HEAD_STEP: f32 = 0.0006;

/// Adam's memory of a head's gradient.
#[inline(always)]
fn remember_gradient(means: &mut Dense, squares: &mut Dense, gradient: &mut Dense) {
    for ((mean, square), &mut gradient) in means.numbers().iter_mut().zip(squares.numbers()).zip(gradient.numbers()) {
        // The tiny terms keep an idle unit's numbers from decaying into slow subnormal floats.
        *mean += 0.1 * (gradient + 1e-20 - *mean);
        *square += 0.002 * (gradient * gradient + 1e-12 - *square);
    }
}

/// Adam, once for each head and once for the sum of their gradients.
#[inline(always)]
fn move_heads([weights, means, squares]: &mut [[Dense; HEADS]; 3], rate: f32) {
    let (mut shared, mut shared_squares) = (Dense::zeroed(), Dense::zeroed());
    for (total, parts) in [(&mut shared, &mut *means), (&mut shared_squares, &mut *squares)] {
        for part in parts {
            total.numbers().iter_mut().zip(part.numbers()).for_each(|(total, part)| *total += *part);
        }
    }
    // A head that has had no sample yet has no squares.
    let direction = |mean: f32, square: f32| mean / (square + 1e-20).sqrt();
    for (mean, square) in shared.numbers().iter_mut().zip(shared_squares.numbers()) {
        *mean = SHARED_HEAD_STEP * direction(*mean, *square);
    }
    for ((weights, means), squares) in weights.iter_mut().zip(means).zip(squares) {
        let own = means.numbers().iter().zip(squares.numbers());
        for ((weight, shared), (mean, square)) in weights.numbers().iter_mut().zip(shared.numbers()).zip(own) {
            *weight -= rate * (*shared + OWN_HEAD_STEP * direction(*mean, *square));
        }
    }
}

/// Which step of a fit this is, and how long.
#[derive(Clone, Copy)]
pub struct Step {
    /// Counted from the start of the fit.
    pub number: u64,
    /// A multiple of the usual step size.
    pub rate: f32,
}

/// Learns from samples that share a head.
#[inline(always)]
fn learn(backend: impl Backend, parameters: &mut Parameters, base: Option<&Tables>, samples: &[Sample], step: Step) {
    let head = head_index(samples[0].board.empty().len());
    let (transposed, mut head_gradient) = (parameters.heads[0][head].transposed(), Dense::zeroed());
    let row_step = if parameters.kind == Kind::Network { ROW_STEP } else { TABLE_STEP };
    let mut studied = Vec::with_capacity(samples.len());
    for sample in samples {
        let (features, empties) = (sample.features(backend), sample.board.empty().len());
        let known = base.map_or(0, |base| base.value(&features, empties).centidiscs());
        let targets = [sample.label, sample.searched].map(|score| (score.centidiscs() - known) as f32 / UNIT);
        studied.push((selection(&features), empties, targets));
    }
    for (index, &(ref own, empties, targets)) in studied.iter().enumerate() {
        let sums = view_sums(backend, &parameters.rows, own, &studied[(index + 1).min(studied.len() - 1)].0);
        let (pooled, mut gradients) = pooled(&sums, parameters.kind, parameters.pooling);
        let gradient = match parameters.kind {
            Kind::Tables => learn_linear(&pooled, &table_blend(empties), targets[0]),
            Kind::Network => parameters.heads[0][head].learn(&transposed, &pooled, targets, &mut head_gradient),
        };
        for Lanes(slopes) in &mut gradients {
            slopes.iter_mut().zip(&gradient.0).for_each(|(slope, gradient)| *slope *= gradient);
        }
        let dither = Dither::new(step.number * (HEADS * BATCH) as u64 + (head * BATCH + index) as u64);
        rows::update(parameters, own, &gradients, step.rate * row_step, dither);
    }
    if parameters.kind == Kind::Network {
        let [_, means, squares] = &mut *parameters.heads;
        remember_gradient(&mut means[head], &mut squares[head], &mut head_gradient);
    }
}

impl Step {
    /// Moves the parameters towards the labels of a batch that is grouped by head.
    pub fn take(self, backend: impl Backend, parameters: &mut Parameters, base: Option<&Tables>, batch: &[Sample]) {
        let head = |sample: &Sample| head_index(sample.board.empty().len());
        backend.enter(
            #[inline(always)]
            |parameters: &mut Parameters, batch: &[Sample], step: Self| {
                for samples in batch.chunk_by(|one, other| head(one) == head(other)) {
                    learn(backend, parameters, base, samples, step);
                }
                move_heads(&mut parameters.heads, step.rate);
            },
            parameters,
            batch,
            self,
        );
    }
}
