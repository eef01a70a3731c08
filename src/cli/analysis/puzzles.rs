//! The `puzzles` command.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use super::InputArgs;
use super::run::{games_of_player, gather};
use crate::analysis::{Done, Found, PuzzleTask};
use crate::batch::Shard;
use crate::cli::choice::span;
use crate::cli::failure::note;
use crate::cli::shared_args::{EngineArgs, ForceArgs, within};
use crate::cli::{Failure, interrupt};
use crate::puzzle::{Drill, Puzzle};
use crate::records::Output;

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    input: InputArgs,
    /// How many empty squares a puzzle may have, as a number or a range
    #[arg(long, value_name = "A[-B]", default_value = "6-14", value_parser = span(1..=Drill::MAX_EMPTIES))]
    empties: RangeInclusive<usize>,
    /// Stop after finding N puzzles [default: no limit]
    #[arg(long, value_name = "N", value_parser = within(1..=usize::MAX))]
    count: Option<usize>,
    /// Write to this new file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten, next_help_heading = "Engine")]
    engine: EngineArgs,
}

/// The puzzles come out at the end, easiest first. After Ctrl-C they are those found so far.
pub fn run(arguments: &PuzzleArgs) -> Result<(), Failure> {
    let wanted = arguments.count.unwrap_or(usize::MAX);
    let (input, options) =
        (arguments.input.input()?.passing_over(arguments.out.as_deref()), arguments.engine.options()?);
    let mut outputs = arguments.force.outputs().reading(input.paths());
    let mut output = Output::whole_or_stdout(&mut outputs, arguments.out.as_deref(), false)?;
    let choice = &arguments.input.choice;
    let (player, games) = choice.player.as_deref().map(|name| games_of_player(&input, name)).unzip();
    let (filter, player) = (choice.choice().filter, player.and_then(Result::ok));
    let task = PuzzleTask { empties: arguments.empties.clone(), filter, player };
    let (stop, mut seen, mut found) = (interrupt::stop_signal()?, HashSet::new(), Vec::new());
    let take = |done: Done<'_, Vec<Puzzle>>| {
        if let Ok((record, puzzles)) = done.outcome {
            let new = puzzles.iter().filter(|puzzle| seen.insert(puzzle.position.canonical()));
            found.extend(new.take(wanted - found.len()).map(|puzzle| Found::new(puzzle, done.entry.index, record)));
        }
        if found.len() == wanted {
            stop.stop();
        }
        Ok(())
    };
    let tally = gather(&task, (input, Shard::WHOLE), games, options, &stop, take)?;
    let is_interrupted = stop.is_stopped() && found.len() < wanted;
    found.sort_by_key(|puzzle| puzzle.rank);
    tally.above_bar(|| {
        found.iter().try_for_each(|puzzle| output.write(&puzzle.line))?;
        output.finish(tally.all_succeeded() && !is_interrupted)?;
        note(format_args!("{} {}", found.len(), if found.len() == 1 { "puzzle" } else { "puzzles" }));
        Ok::<(), Failure>(())
    })?;
    if is_interrupted { Err(Failure::Interrupted) } else { tally.finish() }
}
