//! Arguments and progress bars that several commands share.

use std::path::PathBuf;

use clap::builder::{BoolishValueParser, RangedU64ValueParser};
use clap::{ArgAction, Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use crate::board::backend::AnyBackend;
use crate::engine::{Evaluator, Options};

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
    /// How positions are valued
    #[arg(long, value_enum, ignore_case = true, default_value = "learned")]
    pub eval: EvalName,
    /// Weights to use in place of the built-in ones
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

/// Reads a count from 1 to `max`.
pub fn count_up_to(max: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=max as u64)
}

/// The settings of an engine.
#[derive(Args, Clone)]
pub struct EngineArgs {
    /// Search threads [default: every core, but 1 in UGI]
    #[arg(long, value_name = "N", value_parser = count_up_to(Options::MAX_THREADS))]
    pub threads: Option<usize>,
    /// Table size in megabytes, over all threads
    #[arg(long, value_name = "MB", default_value_t = Options::DEFAULT_HASH_MB, value_parser = count_up_to(Options::MAX_HASH_MB))]
    pub hash: usize,
    #[command(flatten)]
    pub eval: EvalArgs,
    /// Forward pruning; exact scores never depend on it
    #[arg(long, value_name = "on|off", default_value = "on", action = ArgAction::Set, value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    pub selectivity: bool,
    /// CPU kernels: auto, portable, avx2 or avx512
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub backend: AnyBackend,
}

impl EngineArgs {
    /// The options asked for, with every core unless `--threads` was given.
    pub fn options(&self) -> Result<Options, Failure> {
        Ok(Options {
            threads: self.threads.unwrap_or_else(Options::every_core),
            hash_mb: self.hash,
            evaluator: self.eval.evaluator()?,
            selectivity: self.selectivity,
            backend: self.backend,
        })
    }
}

/// A bar with the time left, or a counter if the total is unknown. It shows only if stderr is a terminal.
pub fn progress_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:30} {percent}% {elapsed} gone, {eta} left {msg}"),
        None => (ProgressBar::no_length(), "{spinner} {pos} done in {elapsed} {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
