//! The `explore` command.

use std::ffi::OsString;

use clap::Args;

use super::tally::Tally;
use super::{ChoiceArgs, DEFAULT_DEPTH};
use crate::analysis::{Output, Remarks, Style, explorer};
use crate::batch::Shard;
use crate::board::Game;
use crate::cli::failure::note;
use crate::cli::shared_args::EngineArgs;
use crate::cli::{Failure, input};
use crate::database::Database;
use crate::engine::{Depth, Engine, Limits, Options, StopSignal};
use crate::notation::ReadOptions;

/// Unless a depth is given, the moves of a position with no more empty squares are solved, in some milliseconds each.
const EXACT_EMPTIES: usize = 16;

#[derive(Args)]
pub struct ExploreArgs {
    /// A transcript, a board, startpos, or a file with one of these
    #[arg(allow_hyphen_values = true)]
    position: OsString,
    /// The rest of the position, if it has spaces
    more: Vec<OsString>,
    /// Files of games in any format, folders of them, or - for stdin
    #[arg(long, value_name = "INPUT", required = true, num_args = 1..)]
    games: Vec<OsString>,
    /// Plies to search for the engine's values [default: 12, and exact from 16 empty squares]
    #[arg(long, value_name = "D")]
    depth: Option<Depth>,
    /// How results are written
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
    let game = arguments.game()?;
    let position = game.position();
    // A short search gains nothing from more threads, and on one it repeats.
    let threads = arguments.engine.cores.threads.unwrap_or(1);
    let mut engine = Engine::new(Options { threads, ..arguments.engine.options()? })?;
    let input = input::open(&arguments.games[0], &arguments.games[1..])?.choosing(arguments.choice.choice());
    let input = input.reading(arguments.read.options());
    let (mut tally, mut database, mut indexes) =
        (Tally::uncounted(&input, Shard::WHOLE), Database::default(), Vec::new());
    for entry in input.entries() {
        let (index, notes) = (entry.index, entry.notes().collect());
        let added = entry.record.map(|record| database.add(record)).map(|_| indexes.push(index));
        tally.count(&Remarks { notes, error: added.err(), ..Remarks::default() }, true);
    }

    let mut found = database.explore(position);
    found.follow(&game);
    let depth = if position.empties() <= EXACT_EMPTIES { Depth::MAX } else { DEFAULT_DEPTH };
    found.evaluate(&mut engine, &Limits::to_depth(arguments.depth.unwrap_or(depth)), &StopSignal::new());
    if !database.is_empty() {
        tally.above_bar(|| {
            let mut output = Output::stdout();
            output.write(&explorer::text(arguments.format, &found, &indexes)).and_then(|()| output.finish())?;
            let (reached, games, side) = (found.tally.games, database.len(), position.side_to_move());
            note(format_args!("{reached} of {games} games reach the position; results and scores are for {side}"));
            Ok::<(), Failure>(())
        })?;
    }
    tally.finish()
}

impl ExploreArgs {
    fn game(&self) -> Result<Game, Failure> {
        // The format that is chosen is that of the games.
        let input =
            input::open(&self.position, &self.more)?.reading(ReadOptions { format: None, ..self.read.options() });
        let empty = input::nothing_in(&input.name());
        let mut entries = input.entries();
        let entry = entries.next().ok_or(empty)?;
        entry.notes().for_each(|guess| note(format_args!("note: {guess}")));
        let game = entry.record.map_err(Failure::Run)?.game;
        match entries.next() {
            Some(_) => Err(Failure::usage("explore takes one position, and its games come after --games")),
            None => Ok(game),
        }
    }
}
