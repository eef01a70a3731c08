//! Arguments, progress bars and exit status.

mod analysis;
#[cfg(feature = "web")]
mod board;
mod book;
mod book_args;
mod choice;
mod explain;
mod failure;
mod input;
mod interrupt;
mod live;
mod losses;
mod measure;
mod progress;
mod protocol;
mod prove;
mod shared_args;
mod tally;
mod tournament;
mod train;
#[cfg(windows)]
mod windows;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::engine::Options;
use failure::Failure;

const EXAMPLES: &str = r"Examples:
  outflank play
  outflank solve problems.obf
  printf 'position startpos moves f5\ngo depth 12\n' | outflank";

/// An Othello engine. With no command, it speaks UGI, NBoard, GTP, Cassio or xboard on stdin and stdout.
#[derive(Parser)]
#[command(name = "outflank", args_conflicts_with_subcommands = true)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |threads| threads.help("Threads to use [default: every core, but 1 in UGI]")))]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: protocol::ServeArgs,
    /// Print the version, the CPU back end and the name of the built-in weights
    #[arg(short = 'V', long)]
    version: bool,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Protocol(protocol::Command),
    /// Open an analysis board in the browser
    #[cfg(feature = "web")]
    Board(board::BoardArgs),
    #[command(flatten)]
    Analysis(analysis::Command),
    /// Solve one large position in resumable jobs, on one machine or a cluster
    Prove(prove::ProveArgs),
    #[command(flatten)]
    Book(book::Command),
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
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
}

/// Every command and its arguments.
pub fn command() -> clap::Command {
    Arguments::command()
}

/// Runs the program with this process's arguments.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    let words = protocol::with_two_dashes(std::env::args_os());
    #[cfg(windows)]
    let words = windows::command_line(words);
    let matches = taking_negative_numbers(command()).try_get_matches_from(words);
    let outcome = match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => run(arguments),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => help.print().map_err(Failure::from),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Treats `-1` as the value of the preceding option, so that an error names that option and not an unknown one.
fn taking_negative_numbers(command: clap::Command) -> clap::Command {
    command.allow_negative_numbers(true).mut_subcommands(taking_negative_numbers)
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    match arguments.command {
        None if arguments.version => print_version(),
        None => protocol::serve(arguments.serve),
        Some(Command::Protocol(command)) => protocol::run(command),
        #[cfg(feature = "web")]
        Some(Command::Board(arguments)) => board::run(&arguments),
        Some(Command::Analysis(command)) => analysis::run(command),
        Some(Command::Prove(arguments)) => prove::run(&arguments),
        Some(Command::Book(command)) => book::run(command),
        Some(Command::Tournament(command)) => tournament::run(command),
        Some(Command::Explain(command)) => explain::run(command),
        Some(Command::Train(command)) => train::run(command),
        Some(Command::Measure(command)) => measure::run(command),
        Some(Command::Completions { shell }) => print_completions(shell),
    }
}

fn print_version() -> Result<(), Failure> {
    let (version, Options { backend, evaluator, .. }) = (env!("CARGO_PKG_VERSION"), Options::default());
    Ok(writeln!(io::stdout(), "outflank {version} (back end {backend}, weights {})", evaluator.name())?)
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "outflank", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
