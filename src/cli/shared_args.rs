//! Arguments that several commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args, ValueEnum};

use super::Failure;
use super::failure::note;
use crate::batch::{Shard, ShardError};
use crate::board::Score;
use crate::engine::{Depth, Evaluator, Options};
use crate::files::Outputs;
use crate::notation::parse_score;
use crate::simd::AnyBackend;
use crate::support::numbers::whole;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EvalName {
    /// The model learned from self-play
    Learned,
    /// Square weights plus mobility
    Squares,
}

/// The choice of evaluation.
#[derive(Args, Clone)]
pub struct EvalArgs {
    /// The evaluation function
    #[arg(long, value_enum, ignore_case = true, default_value = "learned")]
    pub eval: EvalName,
    /// Evaluate with this weights file instead of the built-in weights
    #[arg(long, value_name = "FILE", conflicts_with = "eval")]
    pub weights: Option<PathBuf>,
}

impl EvalArgs {
    pub fn evaluator(&self) -> Result<Evaluator, Failure> {
        match (&self.weights, self.eval) {
            (Some(path), _) => {
                Evaluator::from_file(path).map_err(|error| Failure::run(format!("{}: {error}", path.display())))
            }
            (None, EvalName::Learned) => Ok(Evaluator::learned()),
            (None, EvalName::Squares) => Ok(Evaluator::squares()),
        }
    }
}

/// A parser of whole numbers in a range, whose refusal names the range.
pub fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| whole(text, range.clone())
}

/// No game is longer than this, so no search can go deeper.
pub const MAX_DEPTH: u8 = 60;

/// Reads the depth of a search that has no other limit.
pub fn depth(text: &str) -> Result<Depth, String> {
    whole(text, 1..=MAX_DEPTH).map(|plies| Depth::new(plies.into()))
}

/// Reads a margin in discs.
pub fn discs(text: &str) -> Result<Score, &'static str> {
    parse_score(text).filter(|&score| score >= Score::ZERO).ok_or("expected a number of discs from 0 to 64")
}

/// `--force`, for every command that writes a file.
#[derive(Args, Clone, Copy)]
pub struct ForceArgs {
    /// Overwrite an existing output file
    #[arg(long)]
    force: bool,
}

impl ForceArgs {
    /// What decides on the command's output paths.
    pub fn outputs(self) -> Outputs {
        Outputs::new(self.force)
    }
}

/// The number of threads.
#[derive(Args, Clone)]
pub struct ThreadArgs {
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = within(1..=Options::MAX_THREADS))]
    pub threads: Option<usize>,
}

impl ThreadArgs {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(Options::every_core)
    }
}

/// The settings of an engine.
#[derive(Args, Clone)]
pub struct EngineArgs {
    #[command(flatten)]
    pub cores: ThreadArgs,
    /// Transposition table size in megabytes, in total over all threads
    #[arg(long, value_name = "MB", default_value_t = Options::DEFAULT_HASH_MB)]
    #[arg(value_parser = within(1..=Options::MAX_HASH_MB))]
    pub hash: usize,
    #[command(flatten)]
    pub eval: EvalArgs,
    /// Whether the search uses forward pruning; exact scores are the same either way
    #[arg(long, value_name = "on|off", default_value = "on", action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub selectivity: bool,
    /// The instruction set to use: auto, portable, avx2, avx512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub backend: AnyBackend,
}

impl EngineArgs {
    /// The options asked for, with every core unless `--threads` was given.
    pub fn options(&self) -> Result<Options, Failure> {
        Ok(Options {
            threads: self.cores.count(),
            hash_mb: self.hash,
            evaluator: self.eval.evaluator()?,
            selectivity: self.selectivity,
            backend: self.backend,
        })
    }
}

/// Reads `--shard`. Slurm users run one part again as an array of one task, which `auto` takes for the whole.
pub fn shard(text: &str) -> Result<Shard, ShardError> {
    let shard = text.parse()?;
    if shard == Shard::WHOLE && text.eq_ignore_ascii_case("auto") {
        note(
            "warning: --shard auto in an array of one task does all the work; to run one part again, give --shard K/N",
        );
    }
    Ok(shard)
}
