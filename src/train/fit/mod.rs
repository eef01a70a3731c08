//! Fitting weights to labelled positions by gradient descent.

mod heads;
mod parameters;
mod step;
mod vector;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use rand::Rng;

use super::samples::Sample;
use super::{Progress, TrainError, WeightsFile, journal};
use crate::batch::Shard;
use crate::board::random;
use crate::engine::{EngineError, Evaluator, Options};
use crate::eval::calibration::Calibration;
use crate::eval::tables::Tables;
use crate::eval::weights::{Model, Weights};
use crate::files::{beside, replace};
use crate::with_backend;
use parameters::Parameters;
use step::{BATCH, Share};

const CHECKPOINT_KIND: journal::Kind = journal::Kind { name: "checkpoint", record_bytes: (8, 128 << 20) };
/// The step size rises over this many steps, or a tenth of a short run, and then falls to zero.
const WARM_UP_STEPS: f32 = 1000.0;
/// More threads than this would each get too little of a batch.
const MAX_SHARES: usize = 16;

/// A kind of model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Linear pattern tables
    Tables,
    /// A small network over the same patterns
    Network,
}

/// What a fit starts from.
#[derive(Clone, Debug)]
pub enum Start {
    /// A model of this kind that knows nothing.
    Nothing(Kind),
    /// Learned weights.
    From(Evaluator),
}

/// A fit. The same settings and samples give the same weights, whatever the interruptions.
pub struct Fit {
    /// The weights file to write. A checkpoint lies beside it while the fit is unfinished.
    pub out: PathBuf,
    /// What to start from.
    pub start: Start,
    /// How many times to go through the samples.
    pub epochs: f64,
    /// A multiple of the usual step size.
    pub rate: f32,
    /// The part of the samples to use. [`average`] combines the parts' weights.
    pub shard: Shard,
    /// Decides the first weights and the order of the samples.
    pub seed: u64,
    /// The time between checkpoints.
    pub checkpoint_interval: Duration,
    /// The threads and the back end.
    pub options: Options,
}

fn out_of_memory(cause: io::Error) -> TrainError {
    TrainError::Unusable(format!("cannot allocate the model: {cause}"))
}

fn tables_of(weights: Option<&Weights>) -> Option<&Tables> {
    match &weights?.model {
        Model::Tables(tables) => Some(tables),
        Model::Network(_) => None,
    }
}

impl Fit {
    /// Fits, or finishes fitting, and writes the weights.
    pub fn run(&self, mut samples: Vec<Sample>, progress: Progress) -> Result<(), TrainError> {
        let out = WeightsFile::begin(&self.out)?;
        let mut numbers = 0..;
        samples.retain(|_| numbers.next().is_some_and(|number| self.shard.owns(number)));
        if samples.is_empty() {
            return Err(TrainError::Unusable("this shard has no positions".to_owned()));
        }
        let (first, mut parameters) = match &self.start {
            Start::Nothing(kind) => (None, Parameters::fresh(*kind, &mut random::generator(self.seed))),
            Start::From(evaluator) => {
                let weights =
                    evaluator.weights().ok_or(TrainError::Unusable("square weights cannot be fitted".to_owned()))?;
                (Some(weights), Parameters::from_model(&weights.model))
            }
        };
        let parameters = parameters.as_mut().map_err(|cause| out_of_memory(cause.kind().into()))?;
        let base = tables_of(first);

        let mix = |sum: u64, sample: &Sample| {
            sum.rotate_left(7) ^ { sample.board }.quick_hash() ^ { sample.label }.centidiscs() as u64
        };
        let labels = samples.iter().fold(0, mix);
        let Self { start, epochs, rate, shard, seed, .. } = self;
        let settings = format!(
            "start={start:?} positions={} labels={labels:x} epochs={epochs} rate={rate} shard={shard} seed={seed}",
            samples.len()
        );
        let checkpoint = Checkpoint { path: beside(&self.out, CHECKPOINT_KIND.name), settings };
        let first_step = checkpoint.restore(parameters)?;
        // A step is a few parallel loops over shared weights and no queue of jobs, so it needs a pool and no runner.
        let threads = self.options.threads;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|cause| EngineError::Threads(threads, cause.to_string()))?
            .install(|| self.descend(parameters, base, &samples, first_step, &checkpoint, progress))?;

        let model = parameters.quantised(base).map_err(out_of_memory)?;
        let calibration = first.map_or(Calibration::UNCALIBRATED, |weights| weights.calibration);
        out.save(&Weights { model, calibration })?;
        fs::remove_file(&checkpoint.path).map_err(|cause| TrainError::in_file(&checkpoint.path, cause))
    }

    fn descend(
        &self,
        parameters: &mut Parameters,
        base: Option<&Tables>,
        samples: &[Sample],
        first_step: u64,
        checkpoint: &Checkpoint,
        progress: Progress,
    ) -> Result<(), TrainError> {
        let steps = (self.epochs * samples.len() as f64 / BATCH as f64).ceil() as u64;
        let mut shares: Vec<Share> = (0..self.options.threads.min(MAX_SHARES)).map(|_| Share::new()).collect();
        let mut saved: Option<Instant> = None;
        for step in first_step..steps {
            if saved.is_none_or(|saved| saved.elapsed() >= self.checkpoint_interval) {
                checkpoint.save(parameters, step)?;
                saved = Some(Instant::now());
            }
            let warmth = ((step + 1) as f32 / WARM_UP_STEPS.min(steps as f32 / 10.0)).min(1.0);
            let rate = self.rate * warmth * (1.0 - step as f32 / steps as f32);
            let batch = batch(samples, self.seed, step);
            with_backend!(self.options.backend, |backend| step::step(
                backend,
                parameters,
                base,
                &batch,
                &mut shares,
                rate
            ));
            progress(step + 1, steps);
        }
        Ok(())
    }
}

/// A step's samples. Each epoch strides through them all by a prime of its own, which shuffles them with no state.
fn batch(samples: &[Sample], seed: u64, step: u64) -> Vec<Sample> {
    const PRIMES: [u64; 4] =
        [2_305_843_009_213_693_951, 1_000_000_000_000_000_003, 999_999_999_999_999_989, 4_611_686_018_427_387_847];
    let (count, drawn) = (samples.len() as u64, step * BATCH as u64);
    let stride = PRIMES[(drawn / count) as usize % PRIMES.len()] % count;
    let offset = random::generator(seed).random_range(0..count);
    let first = ((u128::from(drawn) * u128::from(stride) + u128::from(offset)) % u128::from(count)) as u64;
    let next = |&index: &u64| Some(if index + stride >= count { index + stride - count } else { index + stride });
    std::iter::successors(Some(first), next).take(BATCH).map(|index| samples[index as usize]).collect()
}

/// A journal with one record: the next step's number, then the parameters.
struct Checkpoint {
    path: PathBuf,
    settings: String,
}

impl Checkpoint {
    fn save(&self, parameters: &mut Parameters, step: u64) -> Result<(), TrainError> {
        let record = [&step.to_le_bytes(), bytemuck::cast_slice(&parameters.numbers().concat())].concat();
        Ok(replace(&self.path, [journal::header(CHECKPOINT_KIND, &self.settings), journal::frame(&record)].concat())?)
    }

    /// The step to go on from.
    fn restore(&self, parameters: &mut Parameters) -> Result<u64, TrainError> {
        // Opening it for writing creates it if need be, and refuses one that belongs to another fit.
        journal::resume(&self.path, CHECKPOINT_KIND, &self.settings)?;
        let mut step = 0;
        journal::read_each(&self.path, CHECKPOINT_KIND, |_, record| {
            let Some((number, mut rest)) = record.split_first_chunk() else { return false };
            step = u64::from_le_bytes(*number);
            parameters.numbers().into_iter().all(|numbers| {
                let bytes = bytemuck::cast_slice_mut(numbers);
                rest.split_off(..bytes.len()).map(|saved| bytes.copy_from_slice(saved)).is_some()
            })
        })?;
        Ok(step)
    }
}

/// Writes the mean of several models. It makes sense for fits that began from the same weights, as shards do.
pub fn average(parts: &[Weights], out: &Path) -> Result<(), TrainError> {
    let unusable = || TrainError::Unusable("the weights to merge must all be of one kind".to_owned());
    let first = parts
        .first()
        .filter(|first| parts.iter().all(|part| part.model.kind() == first.model.kind()))
        .ok_or_else(unusable)?;
    let share = 1.0 / parts.len() as f32;
    let tables: Vec<&Tables> = parts.iter().filter_map(|part| tables_of(Some(part))).collect();
    let mean = || {
        if !tables.is_empty() {
            let mut mean = Tables::zeroed()?;
            for (index, weight) in mean.0.as_flattened_mut().iter_mut().enumerate() {
                *weight = tables.iter().map(|part| share * f32::from(part.0.as_flattened()[index])).sum::<f32>().round()
                    as i16;
            }
            return Ok(Model::Tables(mean));
        }
        let mut mean = Parameters::from_model(&first.model)?;
        mean.numbers().into_iter().for_each(|numbers| numbers.fill(0.0));
        for part in parts {
            for (sums, numbers) in mean.numbers().into_iter().zip(Parameters::from_model(&part.model)?.numbers()) {
                sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += share * *number);
            }
        }
        mean.quantised(None)
    };
    WeightsFile::begin(out)?.save(&Weights { model: mean().map_err(out_of_memory)?, calibration: first.calibration })
}
