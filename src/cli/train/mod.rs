//! `outflank train`.

mod steps;
mod tune;

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::Failure;
use super::failure::note;
use super::progress::progress_bar;
use crate::batch::Shard;
use crate::engine::{Evaluator, Options};
use crate::eval::weights::Weights;
use crate::train::accuracy::{self, Errors, PHASE_WIDTH};
use crate::train::calibrate::{self, Reach};
use crate::train::fit::{self, Fit, Start};
use crate::train::games::Part;
use crate::train::jobs::Jobs;
use crate::train::selfplay::{self, Strength};
use crate::train::{Progress, TrainError, WeightsFile, ordering};
use steps::{LabelArgs, Step};

const EXAMPLE: &str = "Example:
  outflank train games --games 100000 --out a.games
  outflank train fit a.games --out new.weights
  outflank train error a.games --weights new.weights";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Learn weights from self-play; run a killed step again to finish it
    #[command(subcommand, after_help = EXAMPLE)]
    Train(Step),
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        Self::run(error)
    }
}

pub fn run(Command::Train(step): Command) -> Result<(), Failure> {
    match step {
        Step::Games { games, depth, early_depth, exact, eval, run } => {
            let jobs = run.jobs(games, eval.evaluator()?);
            let strength = Strength { early_depth: early_depth.unwrap_or(depth), depth, exact_empties: exact };
            with_progress(&jobs.out, |progress| selfplay::generate(&jobs, strength, progress))
        }
        Step::Fit { labels, new, weights, epochs, rate, checkpoint, run } => {
            let start = match (new, weights) {
                (Some(kind), _) => Start::Nothing(kind),
                (None, Some(path)) => Start::From(Evaluator::from_weights(read_weights(&path)?)),
                (None, None) => Start::From(built_in()?),
            };
            let Jobs { out, shard, seed, options, .. } = run.jobs(0, Evaluator::squares());
            let checkpoint_interval = Duration::from_secs(checkpoint);
            let fit = Fit { out, start, epochs, rate: rate as f32, seed, checkpoint_interval, options };
            let samples = labels.samples(Part::Fitted, shard)?;
            note(format_args!("fitting to {} positions", samples.positions()));
            with_progress(&fit.out, |progress| fit.run(&samples, progress))?;
            compare_with_start(&fit, &labels)
        }
        Step::Merge { parts, out } => {
            let parts: Vec<Weights> =
                parts.iter().map(|path| Ok(read_weights(path)?.0)).collect::<Result<_, TrainError>>()?;
            Ok(fit::average(&parts, &out)?)
        }
        Step::Error { labels, all, eval, cores } => {
            let options = Options { threads: cores.count(), evaluator: eval.evaluator()?, ..Options::default() };
            let samples = labels.samples(if all { Part::All } else { Part::HeldOut }, Shard::WHOLE)?;
            Ok(print_errors(&accuracy::by_phase(&samples, &options)?)?)
        }
        Step::Measure { games, positions, depth, exact, eval, run } => {
            let mut jobs = run.jobs(positions, calibrate::unstretched(eval.evaluator()?)?);
            jobs.options.selectivity = false;
            with_progress(&jobs.out, |progress| {
                calibrate::measure(&jobs, &games, Reach { depth, exact_empties: exact }, progress)
            })
        }
        Step::Proofs { games, positions, empties, eval, run } => {
            let jobs = run.jobs(positions, eval.evaluator()?);
            with_progress(&jobs.out, |progress| ordering::log_proofs(&jobs, &games, empties, progress))
        }
        Step::Tune(arguments) => tune::run(arguments),
        Step::Ordering { proofs } => Ok(io::stdout().write_all(ordering::fit(&proofs)?.as_bytes())?),
        Step::Calibrate { measurements, weights, stretch, out } => {
            let (weights, _) = read_weights(&weights)?;
            let stretch = stretch.unwrap_or(weights.calibration.stretch);
            let weights = calibrate::calibrated(weights, &measurements, stretch)?;
            for (empties, shallow, deep) in [(44, 4, 10), (30, 4, 10), (30, 0, 2), (20, 4, 20), (14, 0, 14)] {
                let discs = weights.calibration.deviation(empties, shallow, deep).discs();
                note(format_args!("{empties} empties, depth {shallow} against {deep}: deviation {discs:.2} discs"));
            }
            Ok(WeightsFile::begin(&out)?.save(&weights)?)
        }
    }
}

/// A fit to too few games forgets more than it learns, which nothing else would show.
fn compare_with_start(fit: &Fit, labels: &LabelArgs) -> Result<(), Failure> {
    let Start::From(start) = &fit.start else { return Ok(()) };
    let samples = match labels.samples(Part::HeldOut, Shard::WHOLE) {
        Err(TrainError::TooFewGames) => return Ok(()),
        samples => samples?,
    };
    let error = |evaluator| {
        let phases = accuracy::by_phase(&samples, &Options { evaluator, ..fit.options.clone() });
        phases.map(|phases| Errors::total(&phases).mean_absolute())
    };
    let (before, after) = (error(start.clone())?, error(Evaluator::from_weights(read_weights(&fit.out)?))?);
    note(format_args!("the held-out error went from {before:.3} to {after:.3} discs"));
    if after > before {
        note("warning: the fit has made the weights worse on these games; use more games or a lower --rate");
    }
    Ok(())
}

fn built_in() -> Result<Evaluator, Failure> {
    let evaluator = Evaluator::learned();
    evaluator.load().map_err(Failure::run)?;
    Ok(evaluator)
}

fn read_weights(path: &Path) -> Result<(Weights, u32), TrainError> {
    Weights::read(path).map_err(|cause| TrainError::in_file(path, cause))
}

fn with_progress(out: &Path, step: impl FnOnce(Progress) -> Result<(), TrainError>) -> Result<(), Failure> {
    let bar = progress_bar(Some(1));
    let outcome = step(&|done, total| {
        bar.set_length(total);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    outcome?;
    note(format_args!("{} is complete after {:.1} s", out.display(), bar.elapsed().as_secs_f64()));
    Ok(())
}

fn print_errors(phases: &[Errors]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "empties  positions  mean error  rms error")?;
    let name = |phase| format!("{}-{}", phase * PHASE_WIDTH + 1, (phase + 1) * PHASE_WIDTH);
    let rows = phases.iter().enumerate().map(|(phase, &errors)| (name(phase), errors));
    let total = Errors::total(phases);
    for (name, errors) in rows.chain([("all".to_owned(), total)]).filter(|(_, errors)| errors.positions > 0) {
        writeln!(
            out,
            "{name:>7} {:>10} {:>11.3} {:>10.3}",
            errors.positions,
            errors.mean_absolute(),
            errors.root_mean_square()
        )?;
    }
    Ok(())
}
