//! `outflank train`.

mod steps;
mod tune;

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use super::Failure;
use super::failure::note;
use super::progress::progress_bar;
use super::shared_args::EvalArgs;
use crate::batch::Shard;
use crate::engine::{Evaluator, Options};
use crate::eval::weights::Weights;
use crate::train::accuracy::{self, Errors, PHASE_WIDTH};
use crate::train::calibrate::{self, Reach};
use crate::train::fit::{self, Fit, Start};
use crate::train::games::Part;
use crate::train::jobs::Jobs;
use crate::train::samples::Samples;
use crate::train::selfplay::{self, Strength};
use crate::train::{Progress, TrainError, ordering, save_weights};
use steps::{LabelArgs, Step};

const EXAMPLE: &str = "Example:
  outflank train games --games 100000 --out a.games
  outflank train fit a.games --out new.weights
  outflank train error a.games --weights new.weights";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Train evaluation weights by self-play; rerun an interrupted step to resume it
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
            let jobs = run.jobs(games, unstretched(&eval)?, eval.weights.as_slice());
            let strength = Strength { early_depth: early_depth.unwrap_or(depth), depth, exact_empties: exact };
            with_progress(&jobs.out, |progress| selfplay::generate(&jobs, strength, progress))
        }
        Step::Fit { labels, new, weights, epochs, rate, checkpoint, run } => {
            let out = run.out.for_weights(weights.as_slice())?;
            let start = match (new, weights) {
                (Some(kind), _) => Start::Nothing(kind),
                (None, Some(path)) => Start::From(Evaluator::from_weights(read_weights(&path)?)),
                (None, None) => Start::From(built_in()?),
            };
            let Jobs { shard, seed, options, .. } = run.jobs(0, Evaluator::squares(), &[]);
            let checkpoint_interval = Duration::from_secs(checkpoint);
            let fit = Fit { out, start, epochs, rate: rate as f32, seed, checkpoint_interval, options };
            let samples = labels.samples(Part::Fitted, shard)?;
            note(format_args!("fitting to {} positions", samples.positions()));
            let approve = |fitted: &Evaluator| judge(&fit, fitted, &samples, &labels);
            with_progress(fit.out.path(), |progress| fit.run(&samples, progress, approve))
        }
        Step::Merge { parts, out } => {
            let out = out.for_weights(&parts)?.replacement()?;
            let parts: Vec<Weights> =
                parts.iter().map(|path| Ok(read_weights(path)?.0)).collect::<Result<_, TrainError>>()?;
            Ok(save_weights(out, &fit::average(&parts)?.to_bytes())?)
        }
        Step::Error { labels, all, eval, cores } => {
            let options = Options { threads: cores.count(), evaluator: unstretched(&eval)?, ..Options::default() };
            let samples = labels.samples(if all { Part::All } else { Part::HeldOut }, Shard::WHOLE)?;
            Ok(print_errors(&accuracy::by_phase(&samples, usize::MAX, &options)?)?)
        }
        Step::Measure { games, positions, depth, exact, eval, run } => {
            let mut jobs = run.jobs(positions, unstretched(&eval)?, &games);
            jobs.options.selectivity = false;
            with_progress(&jobs.out, |progress| {
                calibrate::measure(&jobs, &games, Reach { depth, exact_empties: exact }, progress)
            })
        }
        Step::Proofs { games, positions, empties, eval, run } => {
            let jobs = run.jobs(positions, eval.evaluator()?, &games);
            with_progress(&jobs.out, |progress| ordering::log_proofs(&jobs, &games, empties, progress))
        }
        Step::Tune(arguments) => tune::run(arguments),
        Step::Ordering { proofs } => Ok(io::stdout().write_all(ordering::fit(&proofs)?.as_bytes())?),
        Step::Calibrate { measurements, weights, stretch, out } => {
            let out = out.for_weights(std::slice::from_ref(&weights))?.replacement()?;
            let (weights, _) = read_weights(&weights)?;
            let stretch = stretch.unwrap_or(weights.calibration.stretch);
            let weights = calibrate::calibrated(weights, &measurements, stretch)?;
            for (empties, shallow, deep) in [(44, 4, 10), (30, 4, 10), (30, 0, 2), (20, 4, 20), (14, 0, 14)] {
                let discs = weights.calibration.deviation(empties, shallow, deep).discs();
                note(format_args!("{empties} empties, depth {shallow} against {deep}: deviation {discs:.2} discs"));
            }
            Ok(save_weights(out, &weights.to_bytes())?)
        }
    }
}

fn unstretched(eval: &EvalArgs) -> Result<Evaluator, Failure> {
    Ok(calibrate::unstretched(eval.evaluator()?)?)
}

/// Prints the errors of the fitted weights. They may not replace the ones that they began from if they are worse.
fn judge(fit: &Fit, fitted: &Evaluator, training: &Samples, labels: &LabelArgs) -> Result<(), TrainError> {
    let held_out = match labels.samples(Part::HeldOut, Shard::WHOLE) {
        Err(TrainError::TooFewGames) => return warn_of_loss(fit, "there are too few games to judge the fit by"),
        samples => samples?,
    };
    let error = |evaluator: &Evaluator, samples| {
        let options = Options { evaluator: calibrate::unstretched(evaluator.clone())?, ..fit.options.clone() };
        accuracy::by_phase(samples, held_out.games(), &options).map(|phases| Errors::total(&phases).mean_absolute())
    };
    let (on_training, after) = (error(fitted, training)?, error(fitted, &held_out)?);
    note(format_args!("the error is {on_training:.3} discs on training games, and {after:.3} on held-out games"));
    let Start::From(start) = &fit.start else { return Ok(()) };
    let before = error(start, &held_out)?;
    note(format_args!("the held-out error went from {before:.3} to {after:.3} discs"));
    if after > before {
        return warn_of_loss(fit, "the fit has made the weights worse, which more games or a lower --rate may mend");
    }
    Ok(())
}

/// Refuses to replace the weights that the fit began from, unless that is forced. Any other output gets a warning.
fn warn_of_loss(fit: &Fit, loss: &str) -> Result<(), TrainError> {
    fit.out.allow_loss(loss)?;
    note(format_args!("warning: {loss}"));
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
