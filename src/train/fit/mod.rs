//! Fitting weights to labelled positions by gradient descent.

mod checkpoint;
mod decay;
mod heads;
mod order;
mod parameters;
mod rows;
mod step;
mod vector;
mod views;
mod warm;

use std::io;
use std::time::{Duration, Instant};

use super::samples::Samples;
use super::{Progress, TrainError, save_weights};
use crate::board::random;
use crate::engine::{EngineError, Evaluator, Options};
use crate::eval::calibration::Calibration;
use crate::eval::patterns::TABLES;
use crate::eval::tables::Tables;
use crate::eval::weights::{Model, Weights};
use crate::files::Target;
use crate::with_backend;
use checkpoint::Checkpoint;
use parameters::Parameters;
use step::{BATCH, ROW_STEP, Step};

/// The step size rises over this many steps, or a tenth of a short run, and then falls to zero.
const WARM_UP_STEPS: f32 = 1000.0;
/// Weight decay goes through all the rows, so it is applied only once in this many steps.
const DECAY_INTERVAL: u64 = 1024;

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

/// A fit. The same settings and samples give the same weights, whatever the threads and interruptions.
pub struct Fit {
    /// The weights file to write. A checkpoint lies beside it while the fit is unfinished.
    pub out: Target,
    /// What to start from.
    pub start: Start,
    /// How many times to go through the samples.
    pub epochs: f64,
    /// A multiple of the usual step size.
    pub rate: f32,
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
    /// Fits, or finishes fitting, and writes the weights if `approve` lets them pass. If it does not, the checkpoint
    /// keeps the finished fit.
    pub fn run(
        &self,
        samples: &Samples,
        progress: Progress,
        approve: impl FnOnce(&Evaluator) -> Result<(), TrainError>,
    ) -> Result<(), TrainError> {
        let out = self.out.replacement()?;
        let (first, mut parameters) = match &self.start {
            Start::Nothing(kind) => (None, Parameters::fresh(*kind, &mut random::generator(self.seed))),
            Start::From(evaluator) => {
                let weights =
                    evaluator.weights().ok_or(TrainError::Unusable("square weights cannot be fitted".to_owned()))?;
                (Some(weights), Parameters::from_model(&weights.model))
            }
        };
        let parameters = parameters.as_mut().map_err(|cause| out_of_memory(cause.kind().into()))?;

        let Self { start, epochs, rate, seed, .. } = self;
        let (positions, labels, shard) = (samples.positions(), samples.checksum(), samples.shard());
        let settings = format!(
            "start={start:?} positions={positions} labels={labels:x} epochs={epochs} rate={rate} shard={shard} seed={seed}"
        );
        let checkpoint = Checkpoint::new(self.out.path(), settings);
        // One thread descends while another unpacks the samples to come, so this needs a pool and no runner.
        let threads = self.options.threads.min(2);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let steps = pool
            .map_err(|cause| EngineError::Threads(threads, cause.to_string()))?
            .install(|| self.descend(parameters, first, samples, &checkpoint, progress))?;

        let model = parameters.quantised(tables_of(first)).map_err(out_of_memory)?;
        let calibration = first.map_or(Calibration::UNCALIBRATED, |weights| weights.calibration);
        let file = Weights { model, calibration }.to_bytes();
        if let Err(refusal) = approve(&Evaluator::from_bytes(&file).map_err(EngineError::Weights)?) {
            checkpoint.save(parameters, steps)?;
            return Err(refusal);
        }
        save_weights(out, &file)?;
        checkpoint.remove()
    }

    /// Returns the number of steps.
    fn descend(
        &self,
        parameters: &mut Parameters,
        first: Option<&Weights>,
        samples: &Samples,
        checkpoint: &Checkpoint,
        progress: Progress,
    ) -> Result<u64, TrainError> {
        let take = |step: Step, parameters: &mut Parameters, batch: &[_]| {
            with_backend!(self.options.backend, |backend| step.take(backend, parameters, tables_of(first), batch));
        };
        let epoch_steps = samples.positions() as f64 / BATCH as f64;
        let steps = (self.epochs * epoch_steps).ceil() as u64;
        if let Some(window) = order::windows(samples, self.seed).next().filter(|_| first.is_some() && steps > 0) {
            let window = window.unpack(samples, self.seed);
            window.chunks(BATCH).for_each(|batch| take(Step { number: 0, rate: 0.0 }, parameters, batch));
            warm::finish_rehearsal(parameters, window.len());
        }
        // Learned rows rest on games that this fit may not have, and decay would erase what those taught.
        let decaying = match parameters.kind {
            Kind::Network => first.map_or(0, |weights| weights.model.tables())..TABLES,
            Kind::Tables => 0..0,
        };
        let (wanted, mut saved) = (checkpoint.restore(parameters)?..steps, None::<Instant>);
        let mut learn = |first_step: u64, window: &[_]| {
            for (step, batch) in (first_step..).zip(window.chunks(BATCH)).filter(|(step, _)| wanted.contains(step)) {
                if saved.is_none_or(|saved| saved.elapsed() >= self.checkpoint_interval) {
                    checkpoint.save(parameters, step)?;
                    saved = Some(Instant::now());
                }
                let warmth = ((step + 1) as f32 / WARM_UP_STEPS.min(steps as f32 / 10.0)).min(1.0);
                let rate = self.rate * warmth * (1.0 - step as f32 / steps as f32);
                take(Step { number: step, rate }, parameters, batch);
                if (step + 1).is_multiple_of(DECAY_INTERVAL) {
                    let epochs = (DECAY_INTERVAL as f64 / epoch_steps) as f32;
                    decay::decay(parameters, decaying.clone(), rate * ROW_STEP, epochs, step);
                }
                progress(step + 1, steps);
            }
            Ok::<(), TrainError>(())
        };
        let mut windows = order::windows(samples, self.seed)
            .take_while(|window| window.first_step < wanted.end)
            .filter(|window| window.end_step > wanted.start)
            .map(|window| (window.first_step, window.unpack(samples, self.seed)));
        let mut current = windows.next();
        while let Some((first_step, window)) = current {
            let (learned, next) = rayon::join(|| learn(first_step, &window), || windows.next());
            learned?;
            current = next;
        }
        Ok(steps)
    }
}

/// The mean of several models. It makes sense for fits that began from the same weights, as shards do.
pub fn average(parts: &[Weights]) -> Result<Weights, TrainError> {
    let unusable =
        || TrainError::Unusable("the weights to merge must all be of one kind, with the same pooling".to_owned());
    let first = parts
        .first()
        .filter(|first| parts.iter().all(|part| part.model.pooling() == first.model.pooling()))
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
        let mut sums = vec![0.0; mean.numbers().len()];
        for part in parts {
            let numbers = Parameters::from_model(&part.model)?.numbers();
            sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += share * number);
        }
        mean.set_numbers(&sums);
        mean.quantised(None)
    };
    Ok(Weights { model: mean().map_err(out_of_memory)?, calibration: first.calibration })
}
