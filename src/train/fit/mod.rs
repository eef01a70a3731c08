//! Fitting weights to labelled positions by gradient descent.

mod checkpoint;
mod heads;
mod order;
mod parameters;
mod step;
mod vector;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::samples::Samples;
use super::{Progress, TrainError, WeightsFile};
use crate::board::random;
use crate::engine::{EngineError, Evaluator, Options};
use crate::eval::calibration::Calibration;
use crate::eval::tables::Tables;
use crate::eval::weights::{Model, Weights};
use crate::with_backend;
use checkpoint::Checkpoint;
use parameters::Parameters;
use step::BATCH;

/// The step size rises over this many steps, or a tenth of a short run, and then falls to zero.
const WARM_UP_STEPS: f32 = 1000.0;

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
    pub out: PathBuf,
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
    /// Fits, or finishes fitting, and writes the weights.
    pub fn run(&self, samples: &Samples, progress: Progress) -> Result<(), TrainError> {
        let out = WeightsFile::begin(&self.out)?;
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

        let Self { start, epochs, rate, seed, .. } = self;
        let (positions, labels, shard) = (samples.positions(), samples.checksum(), samples.shard());
        let settings = format!(
            "start={start:?} positions={positions} labels={labels:x} epochs={epochs} rate={rate} shard={shard} seed={seed}"
        );
        let checkpoint = Checkpoint::new(&self.out, settings);
        // One thread descends while another unpacks the samples to come, so this needs a pool and no runner.
        let threads = self.options.threads.min(2);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|cause| EngineError::Threads(threads, cause.to_string()))?
            .install(|| self.descend(parameters, base, samples, &checkpoint, progress))?;

        let model = parameters.quantised(base).map_err(out_of_memory)?;
        let calibration = first.map_or(Calibration::UNCALIBRATED, |weights| weights.calibration);
        out.save(&Weights { model, calibration })?;
        checkpoint.remove()
    }

    fn descend(
        &self,
        parameters: &mut Parameters,
        base: Option<&Tables>,
        samples: &Samples,
        checkpoint: &Checkpoint,
        progress: Progress,
    ) -> Result<(), TrainError> {
        let wanted =
            checkpoint.restore(parameters)?..(self.epochs * samples.positions() as f64 / BATCH as f64).ceil() as u64;
        let (steps, mut saved) = (wanted.end, None::<Instant>);
        let mut learn = |first_step: u64, window: &[_]| {
            for (step, batch) in (first_step..).zip(window.chunks(BATCH)).filter(|(step, _)| wanted.contains(step)) {
                if saved.is_none_or(|saved| saved.elapsed() >= self.checkpoint_interval) {
                    checkpoint.save(parameters, step)?;
                    saved = Some(Instant::now());
                }
                let warmth = ((step + 1) as f32 / WARM_UP_STEPS.min(steps as f32 / 10.0)).min(1.0);
                let rate = self.rate * warmth * (1.0 - step as f32 / steps as f32);
                with_backend!(self.options.backend, |backend| step::step(backend, parameters, base, batch, rate));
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
        Ok(())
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
        let mut sums = vec![0.0; mean.numbers().len()];
        for part in parts {
            let numbers = Parameters::from_model(&part.model)?.numbers();
            sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += share * number);
        }
        mean.set_numbers(&sums);
        mean.quantised(None)
    };
    WeightsFile::begin(out)?.save(&Weights { model: mean().map_err(out_of_memory)?, calibration: first.calibration })
}
