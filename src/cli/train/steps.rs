//! The steps of `outflank train`, and their arguments.

use std::io;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::tune::TuneArgs;
use crate::batch::Shard;
use crate::cli::shared_args::{EvalArgs, ForceArgs, ThreadArgs, shard, within};
use crate::engine::{Depth, Evaluator, Options};
use crate::eval::calibration::MAX_STRETCH;
use crate::eval::weights::is_weights;
use crate::files::{Purpose, Target};
use crate::train::TrainError;
use crate::train::fit::Kind;
use crate::train::games::Part;
use crate::train::jobs::Jobs;
use crate::train::samples::Samples;

#[derive(Subcommand)]
pub enum Step {
    /// Play self-play games to train on
    #[command(
        after_help = "Example:\n  outflank train games --games 100000 --depth 6 --exact 16 --seed 1 --out a.games"
    )]
    Games {
        /// The number of games to play, over all shards; raise it to add to an existing file
        #[arg(long, value_name = "N")]
        games: u64,
        /// The depth of midgame searches
        #[arg(long, default_value = "6")]
        depth: Depth,
        /// The depth of searches in the first half of the game [default: --depth]
        #[arg(long, value_name = "DEPTH")]
        early_depth: Option<Depth>,
        /// Solve positions with this many empty squares or fewer
        #[arg(long, value_name = "EMPTIES", default_value_t = 16, value_parser = within(0..=64usize))]
        exact: usize,
        #[command(flatten)]
        eval: EvalArgs,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Fit weights to training games, by default starting from the built-in weights; uses at most two threads
    #[command(after_help = "Example:\n  outflank train fit a.games b.games --new network --epochs 3 --out new.weights")]
    Fit {
        #[command(flatten)]
        labels: LabelArgs,
        /// Start from an untrained model of this kind
        #[arg(long, value_name = "KIND", conflicts_with = "weights")]
        new: Option<Kind>,
        /// Start from these weights
        #[arg(long, value_name = "FILE")]
        weights: Option<PathBuf>,
        /// The number of passes over the training positions
        #[arg(long, default_value_t = 2.0, value_parser = |text: &str| number_up_to(text, 1e4))]
        epochs: f64,
        /// Multiply the default learning rate by this factor
        #[arg(long, default_value_t = 1.0, value_parser = |text: &str| number_up_to(text, 10.0))]
        rate: f64,
        /// Seconds between checkpoints
        #[arg(long, value_name = "SECONDS", default_value_t = 60)]
        checkpoint: u64,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Average the weights files from the shards of `train fit`
    #[command(after_help = "Example:\n  outflank train merge part1.weights part2.weights --out new.weights")]
    Merge {
        /// The weights files to average, all of the same kind of model
        #[arg(required = true)]
        parts: Vec<PathBuf>,
        #[command(flatten)]
        out: OutArgs,
    },
    /// Report an evaluation's error on the held-out games, by phase
    #[command(after_help = "Example:\n  outflank train error a.games --weights new.weights")]
    Error {
        #[command(flatten)]
        labels: LabelArgs,
        /// Measure on all games instead of the held-out ones; for files that were not trained on
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        eval: EvalArgs,
        #[command(flatten)]
        cores: ThreadArgs,
    },
    /// Search held-out positions at every depth without pruning, as input for `train calibrate`
    #[command(after_help = "Example:\n  outflank train measure a.games --weights new.weights --out new.depths")]
    Measure {
        /// Files of training games
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// The number of positions to search, over all shards
        #[arg(long, value_name = "N", default_value_t = 3000)]
        positions: u64,
        /// The depth of the deepest midgame search
        #[arg(long, default_value = "10")]
        depth: Depth,
        /// Also solve positions with this many empty squares or fewer
        #[arg(long, value_name = "EMPTIES", default_value_t = 22, value_parser = within(0..=64usize))]
        exact: usize,
        #[command(flatten)]
        eval: EvalArgs,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Set the pruning margins in a weights file from the output of `train measure`
    #[command(after_help = "Example:\n  outflank train calibrate new.depths --weights new.weights --out new.weights")]
    Calibrate {
        /// Files written by `train measure`
        #[arg(required = true)]
        measurements: Vec<PathBuf>,
        /// The weights file that was measured
        #[arg(long, value_name = "FILE")]
        weights: PathBuf,
        /// Scale up small scores by this percentage, to correct the model's bias towards zero [default: as in the weights file]
        #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_STRETCH)))]
        stretch: Option<u32>,
        #[command(flatten)]
        out: OutArgs,
    },
    /// Log the nodes that each move takes to prove in held-out endgames, as input for `train ordering`
    #[command(after_help = "Example:\n  outflank train proofs a.games --positions 2000 --out a.proofs", hide = true)]
    Proofs {
        /// Files of training games
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// The number of positions to solve, over all shards
        #[arg(long, value_name = "N", default_value_t = 2000)]
        positions: u64,
        /// Solve positions with this many empty squares, or one fewer
        #[arg(long, default_value_t = 19, value_parser = within(1..=30usize))]
        empties: usize,
        #[command(flatten)]
        eval: EvalArgs,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Fit the solver's move ordering to logged proofs, and print it as Rust source
    #[command(after_help = "Example:\n  outflank train ordering a.proofs > weights.rs", hide = true)]
    Ordering {
        /// Files written by `train proofs`
        #[arg(required = true)]
        proofs: Vec<PathBuf>,
    },
    /// Measure the discs that a node-limited search loses on scored problems, and tune its constants by SPSA
    #[command(after_help = "Example:\n  outflank train tune problems.json --nodes 20000 --steps 1000", hide = true)]
    Tune(TuneArgs),
}

#[derive(Args)]
pub struct LabelArgs {
    /// Files of training games
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Games played by much weaker weights; only the second half of each game is used
    #[arg(long, value_name = "FILE", num_args = 1..)]
    older: Vec<PathBuf>,
    /// TD(lambda): the share of a position's label that comes from the next position's label, from 0 to 1
    #[arg(long, default_value_t = 0.8, value_parser = |text: &str| number_up_to(text, 1.0))]
    lambda: f64,
}

impl LabelArgs {
    pub fn samples(&self, part: Part, shard: Shard) -> Result<Samples, TrainError> {
        Samples::load(&self.games, &self.older, part, self.lambda as f32, shard)
    }
}

#[derive(Args)]
pub struct OutArgs {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: ForceArgs,
}

impl OutArgs {
    /// The place for new weights, which may be that of one of the `inputs`.
    pub fn for_weights(&self, inputs: &[PathBuf]) -> io::Result<Target> {
        self.force.outputs().reading(inputs).claim(&self.out, Purpose::Rework(&is_weights))
    }
}

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub out: OutArgs,
    /// The seed for all random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do only part K of N of the work; auto takes K and N from a Slurm job array
    #[arg(long, value_name = "K/N|auto", default_value = "1/1", value_parser = shard)]
    shard: Shard,
    #[command(flatten)]
    cores: ThreadArgs,
}

impl RunArgs {
    pub fn jobs(self, count: u64, evaluator: Evaluator, inputs: &[PathBuf]) -> Jobs {
        let options = Options { threads: self.cores.count(), evaluator, ..Options::default() };
        let OutArgs { out, force } = self.out;
        Jobs { options, out, outputs: force.outputs().reading(inputs), count, shard: self.shard, seed: self.seed }
    }
}

fn number_up_to(text: &str, max: f64) -> Result<f64, String> {
    text.parse().ok().filter(|number| (0.0..=max).contains(number)).ok_or(format!("expected a number from 0 to {max}"))
}
