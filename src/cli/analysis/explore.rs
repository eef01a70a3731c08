//! The `explore` command.

use std::ffi::OsString;

use clap::Args;

use super::DEFAULT_DEPTH;
use crate::analysis::explorer;
use crate::cli::choice::ChoiceArgs;
use crate::cli::failure::note;
use crate::cli::shared_args::{EngineArgs, depth};
use crate::cli::tally::Tally;
use crate::cli::{Failure, input};
use crate::database::{Database, Filter};
use crate::engine::{Depth, Engine, Limits, Options, StopSignal};
use crate::notation::ReadOptions;
use crate::records::{Output, Style};

/// Unless a depth is given, the moves of a position with no more empty squares are solved, in some milliseconds each.
const EXACT_EMPTIES: usize = 16;

#[derive(Args)]
pub struct ExploreArgs {
    /// The position to look up: a transcript, a board string, an opening's name, startpos, or a file with one of these
    #[arg(allow_hyphen_values = true)]
    position: OsString,
    /// The remaining words of a position that contains spaces
    more: Vec<OsString>,
    /// Files of games in any format, folders of them, or - for stdin
    #[arg(long, value_name = "INPUT", required = true, num_args = 1..)]
    games: Vec<OsString>,
    /// Search depth for the engine's score of each move [default: 12, and exact from 16 empty squares]
    #[arg(long, value_name = "D", value_parser = depth)]
    depth: Option<Depth>,
    /// The output format
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Style,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    read: input::ReadArgs,
    #[command(flatten, next_help_heading = "Engine")]
    engine: EngineArgs,
}

pub fn run(arguments: &ExploreArgs) -> Result<(), Failure> {
    // The format that is chosen is that of the games.
    let reading = ReadOptions { format: None, ..arguments.read.options() };
    let game = input::only_game(input::open(&arguments.position, &arguments.more)?.reading(reading))?;
    let position = game.position();
    // A short search gains nothing from more threads, and on one it repeats.
    let threads = arguments.engine.cores.threads.unwrap_or(1);
    let mut engine = Engine::new(Options { threads, ..arguments.engine.options()? })?;
    let input = input::open(&arguments.games[0], &arguments.games[1..])?.choosing(arguments.choice.choice());
    let input = input.reading(arguments.read.options());
    let (mut tally, reaches) = (Tally::uncounted(&input), Filter { through: Some(position), ..Filter::default() });
    let (mut indexes, mut games) = (Vec::new(), 0);
    let database = input::database(input, &mut tally, Database::add, |index, record| {
        games += 1;
        reaches.matches(record).then(|| indexes.push(index)).is_some()
    });
    tally.require_some()?;

    let mut found = database.explore(position);
    found.follow(&game);
    let depth = if position.empties() <= EXACT_EMPTIES { Depth::MAX } else { DEFAULT_DEPTH };
    found.evaluate(&mut engine, &Limits::to_depth(arguments.depth.unwrap_or(depth)), &StopSignal::new());
    tally.above_bar(|| {
        let mut output = Output::stdout(false);
        output.write(&explorer::text(arguments.format, &found, &indexes)).and_then(|()| output.flush())?;
        let (reached, side) = (found.tally.games, position.side_to_move());
        note(format_args!("{reached} of {games} games reach the position; results and scores are for {side}"));
        Ok::<(), Failure>(())
    })?;
    tally.finish()
}
