//! `outflank train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand, ValueEnum};

use super::Failure;
use super::common::{EvalArgs, count_up_to, progress_bar};
use super::failure::note;
use crate::engine::{Depth, Evaluator, Options};
use crate::eval::weights::Weights;
use crate::support::shard::Shard;
use crate::train::accuracy::{self, Errors, PHASE_WIDTH};
use crate::train::calibrate::{self, Reach};
use crate::train::fit::{self, Fit, Kind, Start};
use crate::train::games::Part;
use crate::train::jobs::Jobs;
use crate::train::selfplay::{self, Strength};
use crate::train::{Progress, TrainError, ordering, replace_file, samples};

#[derive(Subcommand)]
pub enum Command {
    /// Learn weights from self-play; run a killed step again to finish it
    #[command(
        subcommand,
        after_help = "Example:\n  outflank train games --games 100000 --out a.games\n  outflank train fit a.games --out new.weights\n  outflank train error a.games --weights new.weights"
    )]
    Train(Step),
}

#[derive(Subcommand)]
pub enum Step {
    /// Play training games
    #[command(
        after_help = "Example:\n  outflank train games --games 100000 --depth 6 --exact 16 --seed 1 --out a.games"
    )]
    Games {
        /// How many, over all shards; raise it to add to a file
        #[arg(long, value_name = "N")]
        games: u64,
        /// The depth of midgame searches
        #[arg(long, default_value = "6")]
        depth: Depth,
        /// The depth in the first half of the game [default: the same]
        #[arg(long, value_name = "DEPTH")]
        early_depth: Option<Depth>,
        /// Solve from this many empty squares
        #[arg(long, value_name = "EMPTIES", default_value_t = 16)]
        exact: usize,
        #[command(flatten)]
        eval: EvalArgs,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Fit weights to games, starting from the built-in ones unless told otherwise
    #[command(after_help = "Example:\n  outflank train fit a.games b.games --new network --epochs 3 --out new.weights")]
    Fit {
        #[command(flatten)]
        labels: LabelArgs,
        /// Start from a model of this kind that knows nothing
        #[arg(long, value_name = "KIND", conflicts_with = "weights")]
        new: Option<KindName>,
        /// Start from these weights
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
        /// How many times to go through the positions
        #[arg(long, default_value_t = 2.0, value_parser = |text: &str| number_up_to(text, 1e4))]
        epochs: f64,
        /// A multiple of the usual step size
        #[arg(long, default_value_t = 1.0, value_parser = |text: &str| number_up_to(text, 10.0))]
        rate: f64,
        /// Seconds between checkpoints
        #[arg(long, value_name = "SECONDS", default_value_t = 60)]
        checkpoint: u64,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Average the weights that the shards of a fit made
    #[command(after_help = "Example:\n  outflank train merge part1.weights part2.weights --out new.weights")]
    Merge {
        /// Weights files of one kind
        #[arg(required = true)]
        parts: Vec<PathBuf>,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Report an evaluation's error on the held-out games, by phase
    #[command(after_help = "Example:\n  outflank train error a.games --weights new.weights")]
    Error {
        #[command(flatten)]
        labels: LabelArgs,
        /// Use every game, for files that were never fitted
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        eval: EvalArgs,
        #[command(flatten)]
        threads: ThreadArgs,
    },
    /// Search held-out positions at every depth with no pruning, for `calibrate`
    #[command(after_help = "Example:\n  outflank train measure a.games --weights new.weights --out new.depths")]
    Measure {
        /// Files of training games
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// How many positions, over all shards
        #[arg(long, value_name = "N", default_value_t = 3000)]
        positions: u64,
        /// The deepest midgame search
        #[arg(long, default_value = "10")]
        depth: Depth,
        /// Also solve from this many empty squares
        #[arg(long, value_name = "EMPTIES", default_value_t = 22)]
        exact: usize,
        #[command(flatten)]
        eval: EvalArgs,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Set the margins of selective search in a weights file from measurements
    #[command(after_help = "Example:\n  outflank train calibrate new.depths --weights new.weights --out new.weights")]
    Calibrate {
        /// Files that `measure` wrote
        #[arg(required = true)]
        measurements: Vec<PathBuf>,
        /// The weights that were measured
        #[arg(long, value_name = "FILE")]
        weights: PathBuf,
        /// The file to write, which may be the same
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Log what each move costs to prove in solves of held-out positions, for `ordering`
    #[command(after_help = "Example:\n  outflank train proofs a.games --positions 2000 --out a.proofs")]
    Proofs {
        /// Files of training games
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// How many positions to start from, over all shards
        #[arg(long, value_name = "N", default_value_t = 2000)]
        positions: u64,
        /// How many empty squares they have, or one less
        #[arg(long, default_value_t = 19, value_parser = count_up_to(30))]
        empties: usize,
        #[command(flatten)]
        eval: EvalArgs,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Fit the solver's move ordering to logged proofs, and print it as Rust source
    #[command(after_help = "Example:\n  outflank train ordering a.proofs > src/search/proof/weights.rs")]
    Ordering {
        /// Files that `proofs` wrote
        #[arg(required = true)]
        proofs: Vec<PathBuf>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum KindName {
    Tables,
    Network,
}

#[derive(Args)]
pub struct LabelArgs {
    /// Files of training games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Games played by much weaker weights, of which only the second halves are used
    #[arg(long, value_name = "FILE", num_args = 1..)]
    older: Vec<PathBuf>,
    /// How much of a label comes from the next position's, from 0 to 1
    #[arg(long, default_value_t = 0.8, value_parser = |text: &str| number_up_to(text, 1.0))]
    foresight: f64,
}

#[derive(Args)]
pub struct ThreadArgs {
    /// Threads [default: every core]
    #[arg(long, value_name = "N", value_parser = count_up_to(Options::MAX_THREADS))]
    threads: Option<usize>,
}

impl ThreadArgs {
    fn options(&self, evaluator: Evaluator) -> Options {
        Options { threads: self.threads.unwrap_or_else(Options::every_core), evaluator, ..Options::default() }
    }
}

#[derive(Args)]
pub struct RunArgs {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Decides all that is random
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do part K of N; auto reads a Slurm job array's variables
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl RunArgs {
    fn jobs(self, count: u64, evaluator: Evaluator) -> Jobs {
        Jobs { options: self.threads.options(evaluator), out: self.out, count, shard: self.shard, seed: self.seed }
    }
}

fn number_up_to(text: &str, max: f64) -> Result<f64, String> {
    text.parse().ok().filter(|number| (0.0..=max).contains(number)).ok_or(format!("expected a number from 0 to {max}"))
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
            with_progress(&jobs.out, |progress| {
                selfplay::generate(
                    &jobs,
                    Strength { early_depth: early_depth.unwrap_or(depth), depth, exact_empties: exact },
                    progress,
                )
            })
        }
        Step::Fit { labels, new, weights, epochs, rate, checkpoint, run } => {
            let start = match (new, weights) {
                (Some(KindName::Tables), _) => Start::Nothing(Kind::Tables),
                (Some(KindName::Network), _) => Start::Nothing(Kind::Network),
                (None, Some(path)) => Start::From(Evaluator::from_weights(read_weights(&path)?)),
                (None, None) => Start::From(Evaluator::learned()),
            };
            let Jobs { out, shard, seed, options, .. } = run.jobs(0, Evaluator::squares());
            let checkpoint_interval = Duration::from_secs(checkpoint);
            let fit = Fit { out, start, epochs, rate: rate as f32, shard, seed, checkpoint_interval, options };
            let samples = samples::load(&labels.games, &labels.older, Part::Fitted, labels.foresight as f32)?;
            note(format_args!("fitting to {} positions", samples.len()));
            with_progress(&fit.out, |progress| fit.run(samples, progress))
        }
        Step::Merge { parts, out } => {
            let parts: Vec<Weights> =
                parts.iter().map(|path| Ok(read_weights(path)?.0)).collect::<Result<_, TrainError>>()?;
            Ok(fit::average(&parts, &out)?)
        }
        Step::Error { labels, all, eval, threads } => {
            let samples = samples::load(
                &labels.games,
                &labels.older,
                if all { Part::All } else { Part::HeldOut },
                labels.foresight as f32,
            )?;
            Ok(print_errors(&accuracy::by_phase(&samples, &threads.options(eval.evaluator()?))?)?)
        }
        Step::Measure { games, positions, depth, exact, eval, run } => {
            let mut jobs = run.jobs(positions, eval.evaluator()?);
            jobs.options.selectivity = false;
            with_progress(&jobs.out, |progress| {
                calibrate::measure(&jobs, &games, Reach { depth, exact_empties: exact }, progress)
            })
        }
        Step::Proofs { games, positions, empties, eval, run } => {
            let jobs = run.jobs(positions, eval.evaluator()?);
            with_progress(&jobs.out, |progress| ordering::log_proofs(&jobs, &games, empties, progress))
        }
        Step::Ordering { proofs } => Ok(io::stdout().write_all(ordering::fit(&proofs)?.as_bytes())?),
        Step::Calibrate { measurements, weights, out } => {
            let weights = Weights { spread: calibrate::fit(&measurements)?, ..read_weights(&weights)?.0 };
            for (empties, shallow, deep) in [(44, 4, 10), (30, 4, 10), (30, 0, 2), (20, 4, 20), (14, 0, 14)] {
                let discs = weights.spread.deviation(empties, shallow, deep).discs();
                note(format_args!("{empties} empties, depth {shallow} against {deep}: deviation {discs:.2} discs"));
            }
            Ok(replace_file(&out, &weights.to_bytes())?)
        }
    }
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
    let total = phases.iter().copied().fold(Errors::default(), Errors::with);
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
