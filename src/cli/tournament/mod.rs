//! The tournament commands.

mod match_args;
mod openings;
mod rate;
mod report;
mod run_args;
mod run_match;
mod scorer;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::Failure;
use crate::tournament::SettingsError;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a match or tournament between two or more engines
    #[command(after_help = format!("{}\n\n{}", match_args::ENGINE_HELP, match_args::EXAMPLES))]
    Match(Box<match_args::MatchArgs>),
    /// Measure an engine's Elo against built-in opponents, with random play at 0
    #[command(after_help = format!("{}\n\n{}", match_args::ENGINE_HELP, rate::EXAMPLES))]
    Rate(Box<rate::RateArgs>),
    /// Print the standings and the ratings from match records
    #[command(
        after_help = "Examples:\n  outflank report games.jsonl\n  outflank report *.jsonl --anchor rhino=1500\n  outflank report part-*.jsonl --format html > match.html"
    )]
    Report(report::ReportArgs),
    /// Generate balanced openings for matches, with no duplicates by symmetry
    #[command(after_help = "Example:\n  outflank openings --count 500 --moves 10 --seed 7 > openings.txt")]
    Openings(openings::OpeningsArgs),
}

impl From<SettingsError> for Failure {
    fn from(error: SettingsError) -> Self {
        Self::usage(error)
    }
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Match(arguments) => run_match::run(&arguments),
        Command::Rate(arguments) => rate::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Openings(arguments) => openings::run(&arguments),
    }
}

/// Gives `read` a file, or stdin for `-`, and puts the path before any error.
fn read_path<T, E: From<io::Error> + Display>(
    path: &Path,
    read: impl FnOnce(&mut dyn BufRead) -> Result<T, E>,
) -> Result<T, String> {
    let outcome = if path == Path::new("-") {
        read(&mut io::stdin().lock())
    } else {
        File::open(path).map_err(E::from).and_then(|file| read(&mut BufReader::new(file)))
    };
    outcome.map_err(|cause| format!("{}: {cause}", path.display()))
}
