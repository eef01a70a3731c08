//! `outflank openings`.

use std::io::{self, Write};

use crate::board::{Game, Score};
use crate::cli::Failure;
use crate::cli::progress::progress_bar;
use crate::cli::shared_args::{EvalArgs, ThreadArgs, depth, discs, within};
use crate::engine::{Depth, Engine, Options};
use crate::notation;
use crate::tournament::openings::{MAX_OPENINGS, OpeningSettings, TooFewOpenings};

/// A longer opening leaves too little of the game to play.
const MAX_MOVES: usize = 50;
/// Each thread's table. Its size can sway a score, so it does not depend on how many threads there are.
const HASH_MB: usize = 8;

#[derive(clap::Args)]
pub struct OpeningsArgs {
    /// The number of openings to generate
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = within(1..=MAX_OPENINGS))]
    count: usize,
    /// The number of moves in each opening
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = within(1..=MAX_MOVES))]
    moves: usize,
    /// Search depth for judging whether an opening is balanced
    #[arg(long, value_name = "N", default_value = "10", value_parser = depth)]
    depth: Depth,
    /// Keep the openings whose score is within this many discs of a draw
    #[arg(long, value_name = "DISCS", default_value = "2", value_parser = discs)]
    within: Score,
    /// The seed of the random moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print board strings instead of transcripts
    #[arg(long)]
    boards: bool,
    #[command(flatten)]
    cores: ThreadArgs,
    #[command(flatten)]
    eval: EvalArgs,
}

impl From<TooFewOpenings> for Failure {
    fn from(shortfall: TooFewOpenings) -> Self {
        Self::run(shortfall)
    }
}

pub fn run(arguments: &OpeningsArgs) -> Result<(), Failure> {
    let &OpeningsArgs { count, moves, depth, within, seed, boards, .. } = arguments;
    let threads = arguments.cores.count();
    let each = Options { hash_mb: HASH_MB, evaluator: arguments.eval.evaluator()?, ..Options::default() };
    let engines: Vec<_> = (0..threads).map(|_| Engine::new(each.clone())).collect::<Result<_, _>>()?;
    let bar = progress_bar(Some(count as u64));
    let print = |game: &Game| {
        let line = if boards { game.position().to_string() } else { notation::transcript(game) };
        bar.inc(1);
        bar.suspend(|| writeln!(io::stdout(), "{line}")).map_err(Failure::from)
    };
    let outcome = OpeningSettings { count, moves, depth, within, seed }.generate(engines, print);
    bar.finish_and_clear();
    outcome
}
