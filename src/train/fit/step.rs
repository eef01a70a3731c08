//! One step of gradient descent on a batch of samples.
//!
//! First the threads share out the samples and find the gradients; then they share out the tables and apply them.
//! No weight is written while another thread reads it, so a run is repeatable.

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::Kind;
use super::heads::{Corners, Dense, Transposed, UNIT, learn_linear, table_blend};
use super::parameters::{MAX_ROW_WEIGHT, Parameters};
use super::vector::{Lanes, add_scaled, dot};
use crate::eval::network::{HEADS, LANES, head_index};
use crate::eval::patterns::{Features, TABLE_STARTS, TABLES, VIEWS};
use crate::eval::tables::Tables;
use crate::simd::Backend;
use crate::train::samples::Sample;

/// How many samples make a step.
pub const BATCH: usize = 1024;

// Step sizes. The network's held-out error changes by under 1% with half or twice as much.
const ROW_STEP: f32 = 0.04;
const TABLE_STEP: f32 = 0.004;
const HEAD_STEP: f32 = 0.0015;
/// Keeps the steps of the commonest rows from shrinking for ever.
const ENERGY_DECAY: f32 = 1.0 - 1e-5;
/// Keeps a row's first step from being a full one when its gradient is tiny.
const LEAST_ENERGY: f32 = 1e-4;

/// How many samples ahead rows are fetched into the cache.
const LOOK_AHEAD: usize = 2;

/// What one sample asks of the rows that it selects.
struct SampleGradient {
    gradient: Corners,
    /// The mean square of each corner's gradient.
    energy: [f32; 4],
}

/// One thread's part of a batch.
pub struct Share {
    features: Vec<Features>,
    gradients: Vec<SampleGradient>,
    head_gradients: Box<[Dense; HEADS]>,
}

impl Share {
    pub fn new() -> Self {
        Self { features: Vec::new(), gradients: Vec::new(), head_gradients: bytemuck::zeroed_box() }
    }

    #[inline(always)]
    fn study(&mut self, backend: impl Backend, model: &Study, samples: &[Sample]) {
        self.features.clear();
        self.gradients.clear();
        for sample in samples {
            self.features.push(sample.features(backend));
        }
        let parameters = model.parameters;
        for (index, (sample, features)) in samples.iter().zip(&self.features).enumerate() {
            let ahead = &self.features[(index + 1).min(samples.len() - 1)];
            let mut corners = [Lanes::ZERO; 4];
            for (corner, sum) in corners.iter_mut().enumerate() {
                let mut total = [0.0; LANES];
                for table in 0..TABLES {
                    for view in [2 * corner, 2 * corner + 1] {
                        prefetch(backend, &parameters.rows[ahead.row(table, view)]);
                        add_scaled(&mut total, &parameters.rows[features.row(table, view)].0, 1.0);
                    }
                }
                sum.0 = total;
            }
            let empties = sample.board.empty().len();
            let known = model.base.map_or(0, |base| base.value(features, empties).centidiscs());
            let label = (sample.label.centidiscs() - known) as f32 / UNIT;
            match parameters.kind {
                Kind::Tables => learn_linear(&mut corners, &table_blend(empties), label),
                Kind::Network => {
                    let head = head_index(empties);
                    parameters.heads[0][head].learn(
                        &model.transposed[head],
                        &mut corners,
                        label,
                        &mut self.head_gradients[head],
                    );
                }
            }
            let mut energy = [0.0; 4];
            for (energy, corner) in energy.iter_mut().zip(&corners) {
                *energy = dot(&corner.0, &corner.0) / LANES as f32;
            }
            self.gradients.push(SampleGradient { gradient: corners, energy });
        }
    }
}

#[inline(always)]
fn prefetch(backend: impl Backend, row: &Lanes) {
    for line in row.0.as_chunks::<16>().0 {
        backend.prefetch(line);
    }
}

/// What the threads read while they find gradients.
struct Study<'a> {
    parameters: &'a Parameters,
    transposed: Vec<Transposed>,
    base: Option<&'a Tables>,
}

/// One table's rows, which one thread updates.
struct TableUpdate<'a> {
    table: usize,
    rows: &'a mut [Lanes],
    energy: &'a mut [f32],
}

impl TableUpdate<'_> {
    /// Adagrad by rows: a row that is seldom seen takes long steps, and a common one short steps.
    #[inline(always)]
    fn apply(self, backend: impl Backend, shares: &[Share], rate: f32) {
        let start = TABLE_STARTS[self.table];
        for share in shares {
            for (index, (features, sample)) in share.features.iter().zip(&share.gradients).enumerate() {
                let ahead = &share.features[(index + LOOK_AHEAD).min(share.features.len() - 1)];
                for view in 0..VIEWS {
                    prefetch(backend, &self.rows[ahead.row(self.table, view) - start]);
                    let row = features.row(self.table, view) - start;
                    self.energy[row] = self.energy[row] * ENERGY_DECAY + sample.energy[view / 2];
                    let step = rate / (self.energy[row] + LEAST_ENERGY).sqrt();
                    let mut weights = self.rows[row].0;
                    for (weight, gradient) in weights.iter_mut().zip(&sample.gradient[view / 2].0) {
                        let moved = *weight - step * gradient;
                        let capped = if moved < MAX_ROW_WEIGHT { moved } else { MAX_ROW_WEIGHT };
                        *weight = if capped > -MAX_ROW_WEIGHT { capped } else { -MAX_ROW_WEIGHT };
                    }
                    self.rows[row].0 = weights;
                }
            }
        }
    }
}

/// Adam, for the heads.
#[inline(always)]
fn update_heads(heads: &mut [[Dense; HEADS]; 3], gradients: &[Dense; HEADS], rate: f32) {
    let [weights, means, squares] = heads.each_mut().map(|numbers| bytemuck::cast_slice_mut::<Dense, f32>(numbers));
    let gradients = bytemuck::cast_slice::<Dense, f32>(gradients);
    for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradients).zip(means.iter_mut().zip(squares)) {
        // The tiny terms keep an idle unit's numbers from decaying into slow subnormal floats.
        *mean += 0.1 * (gradient + 1e-20 - *mean);
        *square += 0.002 * (gradient * gradient + 1e-12 - *square);
        *weight -= rate * *mean / square.sqrt();
    }
}

/// Moves the parameters towards the batch's labels. `rate` is a multiple of the usual step size.
pub fn step<B: Backend>(
    backend: B,
    parameters: &mut Parameters,
    base: Option<&Tables>,
    batch: &[Sample],
    shares: &mut [Share],
    rate: f32,
) {
    let study = Study { transposed: parameters.heads[0].iter().map(Dense::transposed).collect(), parameters, base };
    let count = shares.len();
    shares.par_iter_mut().enumerate().for_each(|(index, share)| {
        let samples = &batch[index * batch.len() / count..(index + 1) * batch.len() / count];
        backend.enter(
            #[inline(always)]
            |share: &mut Share, study, samples| share.study(backend, study, samples),
            share,
            &study,
            samples,
        );
    });

    let row_rate = rate * if parameters.kind == Kind::Tables { TABLE_STEP } else { ROW_STEP };
    let (mut rows, mut energy) = (&mut parameters.rows[..], &mut parameters.row_energy[..]);
    let tables = (0..TABLES).filter_map(|table| {
        let size = TABLE_STARTS[table + 1] - TABLE_STARTS[table];
        Some(TableUpdate { table, rows: rows.split_off_mut(..size)?, energy: energy.split_off_mut(..size)? })
    });
    tables.collect::<Vec<_>>().into_par_iter().for_each(|update| {
        backend.enter(
            #[inline(always)]
            |update: TableUpdate, shares, rate| update.apply(backend, shares, rate),
            update,
            &*shares,
            row_rate,
        );
    });

    if let (Kind::Network, [first, others @ ..]) = (parameters.kind, shares) {
        for other in others {
            let sums = bytemuck::cast_slice_mut::<Dense, f32>(&mut first.head_gradients[..]);
            sums.iter_mut()
                .zip(bytemuck::cast_slice::<Dense, f32>(&other.head_gradients[..]))
                .for_each(|(sum, part)| *sum += part);
            other.head_gradients.fill(Dense::zeroed());
        }
        backend.enter(
            #[inline(always)]
            |heads, gradients, rate| update_heads(heads, gradients, rate * HEAD_STEP),
            &mut *parameters.heads,
            &*first.head_gradients,
            rate,
        );
        first.head_gradients.fill(Dense::zeroed());
    }
}
