//! The analysis commands: their arguments, and the tasks that these ask for.

mod convert;
mod explore;
mod puzzles;
mod review;
mod run;
mod scout;

use std::ffi::OsString;
use std::time::Duration;

use clap::Args;

use super::choice::ChoiceArgs;
use super::failure::note;
use super::shared_args::within;
use super::{Failure, input};
use crate::analysis::PositionTask;
use crate::board::{Move, Score, Square};
use crate::engine::{ALL_LINES, Depth, Limits};
use crate::notation::parse_move;
use crate::records::Input;
use crate::support::numbers::whole;
use run::RunArgs;

/// A few milliseconds for each position.
const DEFAULT_DEPTH: Depth = Depth::new(12);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve positions exactly, and print the score, the best move and the principal variation
    #[command(after_help = "Examples:
  outflank solve problems.obf
  outflank solve 'X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O' --multipv all

If an OBF line lists scores, they are checked: a mismatch is reported, and the exit status is 1.
Ctrl-C prints the best result so far. For a position that takes hours, see `outflank prove`.")]
    Solve(SolveArgs),
    /// Search positions up to a depth, node or time limit
    #[command(
        alias = "analyse",
        after_help = "Examples:
  outflank analyze f5d6c3 --depth 16 --multipv 3
  outflank analyze games.pgn --every-position --depth 8 --format json"
    )]
    Analyze(AnalyzeArgs),
    /// Find the mistakes in games, and the move that decided each game
    #[command(after_help = "Examples:
  outflank review games.ggf --html review.html --annotate reviewed.sgf
  outflank review archive --player 'Ann Lee' --year 2024 --summary")]
    Review(review::ReviewArgs),
    /// Show which moves were played from a position in a game archive, and their results
    #[command(after_help = "Example:\n  outflank explore f5d6c3 --games archive --year 2015-2025")]
    Explore(explore::ExploreArgs),
    /// Show a player's record, openings, repeated mistakes and latest games
    #[command(after_help = "Example:\n  outflank scout 'Ann Lee' --games archive --year 2020- --html ann.html")]
    Scout(scout::ScoutArgs),
    /// Find endgame positions in which only one move keeps the win or the draw
    #[command(after_help = "Example:
  outflank puzzles games.pgn --empties 8-14 --count 20 --out puzzles.obf
  outflank play --drill puzzles.obf

With --player, --black or --white, the puzzles come only from that player's mistakes.")]
    Puzzles(puzzles::PuzzleArgs),
    /// Convert positions and games to another format
    #[command(after_help = "Example:\n  outflank convert WTH_2004.wtb --to pgn > 2004.pgn")]
    Convert(convert::ConvertArgs),
}

#[derive(Args)]
struct InputArgs {
    /// A file or folder in any format, - for stdin, startpos, a board string, a transcript or an opening's name
    #[arg(allow_hyphen_values = true)]
    input: OsString,
    /// More files, or the remaining words of a position that contains spaces
    more: Vec<OsString>,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    read: input::ReadArgs,
}

impl InputArgs {
    fn input(&self) -> Result<Input, Failure> {
        Ok(input::open(&self.input, &self.more)?.choosing(self.choice.choice()).reading(self.read.options()))
    }
}

#[derive(Args)]
struct PositionArgs {
    /// Score the best K moves, or all legal moves
    #[arg(long, value_name = "K|all", default_value = "1", value_parser = line_count)]
    multipv: usize,
    /// Search every position of each game, instead of only the last one
    #[arg(long)]
    every_position: bool,
    #[command(flatten)]
    run: RunArgs,
}

fn line_count(text: &str) -> Result<usize, &'static str> {
    let count = if text.eq_ignore_ascii_case("all") { Some(ALL_LINES) } else { text.parse().ok() };
    count.filter(|&count| count > 0).ok_or("expected a whole number from 1 up, or all")
}

fn window_end(text: &str) -> Result<Score, String> {
    whole(text, -65..=65).map(Score::from_discs)
}

fn square(text: &str) -> Result<Square, &'static str> {
    parse_move(text.trim())
        .ok()
        .and_then(Move::square)
        .ok_or("expected squares with commas between them, such as d3,c4")
}

#[derive(Args)]
pub struct SolveArgs {
    /// Find only whether the position is a win, a draw or a loss, which is faster
    #[arg(long)]
    wld: bool,
    /// Find the exact score only if it lies between A and B discs; otherwise report a bound
    #[arg(long, num_args = 2, value_names = ["A", "B"], conflicts_with = "wld", value_parser = window_end)]
    #[arg(action = clap::ArgAction::Set)]
    window: Vec<Score>,
    /// Search only these moves, such as d3,c4
    #[arg(long, value_name = "MOVES", value_delimiter = ',', value_parser = square)]
    moves: Vec<Square>,
    /// Stop each search after this many milliseconds, and print its best result so far
    #[arg(long, value_name = "MS", value_parser = within(1..=u32::MAX))]
    movetime: Option<u32>,
    #[command(flatten)]
    positions: PositionArgs,
}

#[derive(Args)]
pub struct AnalyzeArgs {
    /// Search depth in plies [default: 12 if there is no other limit]
    #[arg(long, value_name = "D")]
    depth: Option<Depth>,
    /// Node limit for each position
    #[arg(long, value_name = "N", value_parser = within(1..=u64::MAX))]
    nodes: Option<u64>,
    /// Time limit for each position, in milliseconds
    #[arg(long, value_name = "MS", value_parser = within(1..=u32::MAX))]
    movetime: Option<u32>,
    #[command(flatten)]
    positions: PositionArgs,
}

pub fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Solve(arguments) => solve(&arguments),
        Command::Analyze(arguments) => analyze(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Explore(arguments) => explore::run(&arguments),
        Command::Scout(arguments) => scout::run(&arguments),
        Command::Puzzles(arguments) => puzzles::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
    }
}

fn solve(&SolveArgs { wld, ref window, ref moves, movetime, ref positions }: &SolveArgs) -> Result<(), Failure> {
    let (mut limits, mut settings) =
        (if wld { Limits::win_draw_loss() } else { Limits::solve() }, format!("solve wld={wld}"));
    if let Some(milliseconds) = movetime {
        limits.move_time = Some(Duration::from_millis(milliseconds.into()));
        settings += &format!(" movetime={milliseconds}");
    }
    if let [low, high] = window[..] {
        if low >= high {
            return Err(Failure::usage("--window takes the lower end first, and the two must differ"));
        }
        limits.window = Some((low, high));
        settings += &format!(" window={low},{high}");
    }
    if !moves.is_empty() {
        limits.moves = moves.iter().copied().collect();
        settings += &format!(" moves={:x}", limits.moves.bits());
    }
    // A file's scores are those of the whole position, which some of its moves need not reach.
    positions.search(limits, moves.is_empty(), &settings).inspect_err(|failure| {
        if matches!(failure, Failure::Interrupted) {
            note("note: `outflank prove` solves a large position in jobs that outlast an interruption");
        }
    })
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
        run.prepare(&[])?.print(&task, &settings, |_| Ok(()))?.finish()
    }
}
