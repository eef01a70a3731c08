//! One step of gradient descent on a batch of samples.
//!
//! Each sample moves its rows at once, while they are in the cache. The heads move after the batch.

use bytemuck::Zeroable;

use super::Kind;
use super::heads::{Dense, UNIT, learn_linear, table_blend};
use super::parameters::Parameters;
use super::rows::{self, Active, Selection};
use super::vector::{Dither, FINE_ONE, FineRow, Lanes};
use crate::eval::network::{HEADS, LANES, head_index};
use crate::eval::patterns::{Features, TABLES, VIEWS};
use crate::eval::tables::Tables;
use crate::simd::Backend;
use crate::train::samples::Sample;

/// How many samples make a step.
pub const BATCH: usize = 1024;

// Step sizes. The network's held-out error changes by under 1% with half or twice as much.
pub const ROW_STEP: f32 = 0.04;
const TABLE_STEP: f32 = 0.004;
/// A head sees only about 70 samples a step, so it takes a short step of its own and a longer one with all the others.
const OWN_HEAD_STEP: f32 = 0.0003;
const SHARED_HEAD_STEP: f32 = 0.0006;
/// A corner's sum drops this many bits of each weight, so that it fits 16.
const SUM_SHIFT: u32 = (2 * TABLES).next_power_of_two().ilog2();

/// The sum of each corner's rows.
type Sums = [[i16; LANES]; VIEWS / 2];

#[inline(always)]
fn selection(features: &Features) -> Selection {
    let mut rows = Selection::default();
    for table in 0..TABLES {
        for view in 0..VIEWS {
            rows[view / 2][2 * table + view % 2] = features.row(table, view) as u32;
        }
    }
    rows
}

/// Meanwhile the rows of the sample `ahead` are fetched into the cache.
#[inline(always)]
fn corner_sums(backend: impl Backend, rows: &[FineRow], own: &Selection, ahead: &Selection) -> Sums {
    let mut sums = [[0; LANES]; VIEWS / 2];
    for ((sum, own), ahead) in sums.iter_mut().zip(own).zip(ahead) {
        // The shift takes half a unit from each row, on average.
        let mut total = [TABLES as i16; LANES];
        for (&own, &ahead) in own.iter().zip(ahead) {
            let (row, ahead) = (&rows[own as usize].0, &rows[ahead as usize].0);
            backend.prefetch(&ahead[0]);
            backend.prefetch(&ahead[LANES / 2]);
            for lane in 0..LANES {
                total[lane] = total[lane].wrapping_add(row[lane] >> SUM_SHIFT);
            }
        }
        *sum = total;
    }
    sums
}

/// Adds up the corners, each raised to `floor`.
#[inline(always)]
fn pooled(sums: &Sums, floor: i16) -> Lanes {
    let mut pooled = Lanes::ZERO;
    for (lane, pooled) in pooled.0.iter_mut().enumerate() {
        let corner = |corner: usize| i32::from(sums[corner][lane].max(floor));
        let total = corner(0) + corner(1) + corner(2) + corner(3);
        *pooled = total as f32 * (f32::from(1u8 << SUM_SHIFT) / FINE_ONE);
    }
    pooled
}

#[inline(always)]
fn active(sums: &Sums, floor: i16) -> Active {
    let mut active = *sums;
    for lane in active.as_flattened_mut() {
        *lane = -i16::from(*lane > floor);
    }
    active
}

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
    let (floor, row_step) = if parameters.kind == Kind::Network { (0, ROW_STEP) } else { (i16::MIN, TABLE_STEP) };
    let mut studied = Vec::with_capacity(samples.len());
    for sample in samples {
        let (features, empties) = (sample.features(backend), sample.board.empty().len());
        let known = base.map_or(0, |base| base.value(&features, empties).centidiscs());
        let targets = [sample.label, sample.searched].map(|score| (score.centidiscs() - known) as f32 / UNIT);
        studied.push((selection(&features), empties, targets));
    }
    for (index, &(ref own, empties, targets)) in studied.iter().enumerate() {
        let sums = corner_sums(backend, &parameters.rows, own, &studied[(index + 1).min(studied.len() - 1)].0);
        let pooled = pooled(&sums, floor);
        let gradient = match parameters.kind {
            Kind::Tables => learn_linear(&pooled, &table_blend(empties), targets[0]),
            Kind::Network => parameters.heads[0][head].learn(&transposed, &pooled, targets, &mut head_gradient),
        };
        let dither = Dither::new(step.number * (HEADS * BATCH) as u64 + (head * BATCH + index) as u64);
        rows::update(parameters, own, &active(&sums, floor), &gradient, step.rate * row_step, dither);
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
