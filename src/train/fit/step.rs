//! One step of gradient descent on a batch of samples.
//!
//! Each sample moves its rows at once, while they are in the cache. Each head moves after its part of the batch.

use bytemuck::Zeroable;

use super::Kind;
use super::heads::{Dense, UNIT, learn_linear, table_blend};
use super::parameters::Parameters;
use super::vector::{FINE_ONE, FineRow, Lanes, dot};
use crate::eval::network::{HEADS, LANES, head_index};
use crate::eval::patterns::{Features, TABLES, VIEWS};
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
/// A corner's sum drops this many bits of each weight, so that it fits 16.
const SUM_SHIFT: u32 = (2 * TABLES).next_power_of_two().ilog2();

/// The rows that a sample selects, corner by corner.
type Selection = [[u32; 2 * TABLES]; VIEWS / 2];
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
        let total: i32 = [0, 1, 2, 3].map(|corner| i32::from(sums[corner][lane].max(floor))).into_iter().sum();
        *pooled = total as f32 * (f32::from(1u8 << SUM_SHIFT) / FINE_ONE);
    }
    pooled
}

/// The nearest integer to a number that fits. A cast would check the range, and so not be vectorised.
#[inline(always)]
fn rounded(number: f32) -> i16 {
    const ALIGNS_UNITS: f32 = 1.5 * (1 << 23) as f32;
    (number + ALIGNS_UNITS).to_bits() as i16
}

/// Adagrad by rows: a row that is seldom seen takes long steps, and a common one short steps.
#[inline(always)]
fn update_rows(parameters: &mut Parameters, own: &Selection, sums: &Sums, floor: i16, gradient: &Lanes, rate: f32) {
    /// No lane is longer than the whole gradient, which is scaled to this.
    const LENGTH: f32 = 32_000.0;
    let square = dot(&gradient.0, &gradient.0) + 1e-20;
    let (scale, mut scaled) = (LENGTH / square.sqrt(), [0; LANES]);
    for (scaled, lane) in scaled.iter_mut().zip(&gradient.0) {
        *scaled = rounded(lane * scale);
    }
    // About half of a corner's lanes are active.
    let added_energy = square / (2 * LANES) as f32;
    let mut energies = [0.0; VIEWS * TABLES];
    for (energy, &row) in energies.iter_mut().zip(own.as_flattened()) {
        let stored = &mut parameters.row_energy[row as usize];
        *stored = *stored * ENERGY_DECAY + added_energy;
        *energy = *stored;
    }
    // A step is a multiple of 2 to the power -17.
    let (full_step, mut steps) = (rate * FINE_ONE * (1 << 17) as f32 / scale, [0; VIEWS * TABLES]);
    for (step, energy) in steps.iter_mut().zip(&energies) {
        let wanted = full_step / (energy + LEAST_ENERGY).sqrt();
        *step = rounded(if wanted < LENGTH { wanted } else { LENGTH });
    }
    let rows = &mut parameters.rows[..];
    for ((own, sum), steps) in own.iter().zip(sums).zip(steps.as_chunks::<{ 2 * TABLES }>().0) {
        let mut active = [0; LANES];
        for lane in 0..LANES {
            active[lane] = scaled[lane] & -i16::from(sum[lane] > floor);
        }
        for (&row, &step) in own.iter().zip(steps) {
            let mut weights = rows[row as usize].0;
            for lane in 0..LANES {
                let halves = ((i32::from(active[lane]) * i32::from(step)) >> 16) as i16;
                weights[lane] = weights[lane].saturating_sub(halves.wrapping_add(1) >> 1);
            }
            rows[row as usize].0 = weights;
        }
    }
}

/// Adam.
#[inline(always)]
fn update_head(heads: &mut [[Dense; HEADS]; 3], head: usize, gradient: &Dense, rate: f32) {
    let [weights, means, squares] =
        heads.each_mut().map(|numbers| bytemuck::cast_slice_mut::<Dense, f32>(&mut numbers[head..=head]));
    let gradients = bytemuck::cast_slice::<Dense, f32>(std::slice::from_ref(gradient));
    for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(gradients).zip(means.iter_mut().zip(squares)) {
        // The tiny terms keep an idle unit's numbers from decaying into slow subnormal floats.
        *mean += 0.1 * (gradient + 1e-20 - *mean);
        *square += 0.002 * (gradient * gradient + 1e-12 - *square);
        *weight -= rate * *mean / square.sqrt();
    }
}

/// Learns from samples that share a head.
#[inline(always)]
fn learn(backend: impl Backend, parameters: &mut Parameters, base: Option<&Tables>, samples: &[Sample], rate: f32) {
    let head = head_index(samples[0].board.empty().len());
    let (transposed, mut head_gradient) = (parameters.heads[0][head].transposed(), Dense::zeroed());
    let (floor, row_step) = if parameters.kind == Kind::Network { (0, ROW_STEP) } else { (i16::MIN, TABLE_STEP) };
    let mut studied = Vec::with_capacity(samples.len());
    for sample in samples {
        let (features, empties) = (sample.features(backend), sample.board.empty().len());
        let known = base.map_or(0, |base| base.value(&features, empties).centidiscs());
        studied.push((selection(&features), empties, (sample.label.centidiscs() - known) as f32 / UNIT));
    }
    for (index, &(ref own, empties, label)) in studied.iter().enumerate() {
        let sums = corner_sums(backend, &parameters.rows, own, &studied[(index + 1).min(studied.len() - 1)].0);
        let pooled = pooled(&sums, floor);
        let gradient = match parameters.kind {
            Kind::Tables => learn_linear(&pooled, &table_blend(empties), label),
            Kind::Network => parameters.heads[0][head].learn(&transposed, &pooled, label, &mut head_gradient),
        };
        update_rows(parameters, own, &sums, floor, &gradient, rate * row_step);
    }
    if parameters.kind == Kind::Network {
        update_head(&mut parameters.heads, head, &head_gradient, rate * HEAD_STEP);
    }
}

/// Moves the parameters towards the labels of a batch that is grouped by head. `rate` is a multiple of the usual
/// step size.
pub fn step(backend: impl Backend, parameters: &mut Parameters, base: Option<&Tables>, batch: &[Sample], rate: f32) {
    let head = |sample: &Sample| head_index(sample.board.empty().len());
    for samples in batch.chunk_by(|one, other| head(one) == head(other)) {
        backend.enter(
            #[inline(always)]
            |parameters, samples, rate| learn(backend, parameters, base, samples, rate),
            &mut *parameters,
            samples,
            rate,
        );
    }
}
