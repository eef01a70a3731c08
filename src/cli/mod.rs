//! Arguments, progress bars and exit status.

mod analysis;
mod common;
mod explain;
mod failure;
mod measure;
mod protocol;
mod tournament;
mod train;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::engine::Options;
use failure::Failure;

/// An Othello engine. With no command it speaks its protocols on stdin and stdout.
#[derive(Parser)]
#[command(name = "outflank", args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Examples:\n  outflank play\n  outflank solve problems.obf\n  printf 'position startpos moves f5\\ngo depth 12\\n' | outflank"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: protocol::ServeArgs,
    /// Print the version, the back end and the weights
    #[arg(short = 'V', long)]
    version: bool,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Protocol(protocol::Command),
    #[command(flatten)]
    Analysis(analysis::Command),
    #[command(flatten)]
    Tournament(tournament::Command),
    #[command(flatten)]
    Explain(explain::Command),
    #[command(flatten)]
    Train(train::Command),
    #[command(flatten)]
    Measure(measure::Command),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  outflank completions bash > ~/.local/share/bash-completion/completions/outflank"
    )]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

/// Runs the program with this process's arguments.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    let arguments = Arguments::parse_from(protocol::with_two_dashes(std::env::args_os()));
    let outcome = match arguments.command {
        None if arguments.version => print_version(),
        None => protocol::serve(arguments.serve),
        Some(Command::Protocol(command)) => protocol::run(command),
        Some(Command::Analysis(command)) => analysis::run(command),
        Some(Command::Tournament(command)) => tournament::run(command),
        Some(Command::Explain(command)) => explain::run(command),
        Some(Command::Train(command)) => train::run(command),
        Some(Command::Measure(command)) => measure::run(command),
        Some(Command::Completions { shell }) => print_completions(shell),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn print_version() -> Result<(), Failure> {
    let (version, Options { backend, evaluator, .. }) = (env!("CARGO_PKG_VERSION"), Options::default());
    Ok(writeln!(io::stdout(), "outflank {version} (back end {backend}, weights {})", evaluator.name())?)
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "outflank", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
