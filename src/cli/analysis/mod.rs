//! The analysis commands: their arguments, and the tasks that these ask for.

mod convert;
mod run;
mod tally;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::shared_args::within;
use super::{Failure, input};
use crate::analysis::{Input, PositionPrinter, PositionTask, ReviewPrinter, ReviewTask, page};
use crate::engine::{ALL_LINES, Depth, Limits, StopSignal};
use crate::files::Replacement;
use run::RunArgs;

/// A few milliseconds for each position.
const DEFAULT_DEPTH: Depth = Depth::new(12);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve positions exactly: the score, the best move and the play to the end
    #[command(after_help = "Examples:
  outflank solve problems.obf
  outflank solve 'X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O' --multipv all

Where an OBF line has scores, a mismatch is reported and the exit status is 1.")]
    Solve(SolveArgs),
    /// Search positions to a depth, a node count or a time
    #[command(
        alias = "analyse",
        after_help = "Examples:
  outflank analyze f5d6c3 --depth 16 --multipv 3
  outflank analyze games.pgn --every-position --depth 8 --format json"
    )]
    Analyze(AnalyzeArgs),
    /// Judge every move of some games
    #[command(after_help = "Example:\n  outflank review games.ggf --depth 12 --exact 20 --html review.html")]
    Review(ReviewArgs),
    /// Write positions and games in another format
    #[command(after_help = "Example:\n  outflank convert WTH_2004.wtb --to pgn > 2004.pgn")]
    Convert(convert::ConvertArgs),
}

#[derive(Args)]
struct InputArgs {
    /// A file in any format, - for stdin, startpos, or a board or transcript written in place
    #[arg(allow_hyphen_values = true)]
    input: OsString,
    /// More files, or the rest of what is written in place
    more: Vec<OsString>,
}

impl InputArgs {
    fn input(&self) -> Result<Input, Failure> {
        input::open(&self.input, &self.more)
    }
}

#[derive(Args)]
struct PositionArgs {
    /// Score the best K moves, or all of them
    #[arg(long, value_name = "K|all", default_value = "1", value_parser = line_count)]
    multipv: usize,
    /// Take every position of each game, and not only its last
    #[arg(long, alias = "all-positions")]
    every_position: bool,
    #[command(flatten)]
    run: RunArgs,
}

fn line_count(text: &str) -> Result<usize, &'static str> {
    let count = if text.eq_ignore_ascii_case("all") { Some(ALL_LINES) } else { text.parse().ok() };
    count.filter(|&count| count > 0).ok_or("expected a whole number from 1 up, or all")
}

#[derive(Args)]
pub struct SolveArgs {
    /// Tell only a win from a draw from a loss, which is quicker
    #[arg(long)]
    wld: bool,
    #[command(flatten)]
    positions: PositionArgs,
}

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Plies to search [default: 12 if there is no other limit]
    #[arg(long, value_name = "D")]
    depth: Option<Depth>,
    /// Nodes to search in each position
    #[arg(long, value_name = "N", value_parser = within(1..=u64::MAX))]
    nodes: Option<u64>,
    /// Milliseconds to search each position
    #[arg(long, value_name = "MS", value_parser = within(1..=u32::MAX))]
    movetime: Option<u32>,
    #[command(flatten)]
    positions: PositionArgs,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// Plies to search in positions that are not solved
    #[arg(long, value_name = "D", default_value_t = DEFAULT_DEPTH)]
    depth: Depth,
    /// Solve positions with this many empty squares or fewer
    #[arg(long, value_name = "EMPTIES", default_value_t = 18, value_parser = within(0..=64usize))]
    exact: usize,
    /// Also write a page on which to step through the games
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    html: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Solve(SolveArgs { wld, positions }) => {
            let limits = if wld { Limits::win_draw_loss() } else { Limits::solve() };
            positions.search(limits, true, &format!("solve wld={wld}"))
        }
        Command::Analyze(arguments) => analyze(&arguments),
        Command::Review(arguments) => review(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
    }
}

fn analyze(arguments: &AnalyzeArgs) -> Result<(), Failure> {
    let AnalyzeArgs { depth, nodes, movetime, ref positions } = *arguments;
    let depth = depth.unwrap_or(if nodes.is_some() || movetime.is_some() { Depth::MAX } else { DEFAULT_DEPTH });
    let move_time = movetime.map(|milliseconds| Duration::from_millis(milliseconds.into()));
    let settings = format!("analyze depth={depth} nodes={} movetime={}", nodes.unwrap_or(0), movetime.unwrap_or(0));
    positions.search(Limits { nodes, move_time, ..Limits::to_depth(depth) }, false, &settings)
}

impl PositionArgs {
    fn search(&self, limits: Limits, check: bool, settings: &str) -> Result<(), Failure> {
        let Self { multipv, every_position, ref run } = *self;
        let task = PositionTask { limits: Limits { lines: multipv, ..limits }, every_position, check };
        let settings = format!("{settings} multipv={multipv} every-position={every_position}");
        let printer = PositionPrinter { task: &task, style: run.style() };
        run.run(&task, &printer, &settings, &StopSignal::new(), |_, _, _| Ok(()))?.finish()
    }
}

fn review(arguments: &ReviewArgs) -> Result<(), Failure> {
    let ReviewArgs { depth, exact, ref html, ref run } = *arguments;
    let (task, settings) = (ReviewTask { depth, exact_empties: exact }, format!("review depth={depth} exact={exact}"));
    let (mut html, mut games) = (html.as_deref().map(|path| begin_page(path, run)).transpose()?, 0);
    let tally =
        run.run(&task, &ReviewPrinter(run.style()), &settings, &StopSignal::new(), |index, record, review| {
            games += 1;
            html.as_mut().map_or(Ok(()), |html| html.write_all(page::game(index, record, review).as_bytes()))
        })?;
    if let Some(mut html) = html.filter(|_| games > 0) {
        html.write_all(page::END.as_bytes())?;
        html.commit()?;
    }
    tally.finish()
}

fn begin_page(path: &Path, run: &RunArgs) -> Result<Replacement, Failure> {
    if run.uses(path)? || !page::may_replace(path) {
        return Err(Failure::usage(format_args!("the page would overwrite {}", path.display())));
    }
    let mut html = Replacement::begin(path)?;
    html.write_all(page::START.as_bytes())?;
    Ok(html)
}
