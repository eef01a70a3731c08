//! The `convert` command.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::InputArgs;
use crate::batch::Shard;
use crate::board::Position;
use crate::cli::Failure;
use crate::cli::shared_args::ForceArgs;
use crate::cli::tally::Tally;
use crate::notation::Format;
use crate::records::Output;

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// Moves run together, after the start board if that is not the usual one
    Transcript,
    /// The last position of each game, with any scores
    Obf,
    /// The game format of GGS and NBoard
    Ggf,
    /// Smart Game Format, as Quarry reads it
    Sgf,
    /// SGF as Edax loads it
    #[value(alias = "edax-sgf")]
    SgfEdax,
    /// SGF as GoGui loads it
    #[value(alias = "gogui-sgf")]
    SgfGogui,
    /// Tags and numbered moves
    Pgn,
    /// The last position of each game, drawn in text
    Diagram,
    /// A picture of one position, or of one game with numbered discs
    Svg,
}

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    input: InputArgs,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    to: Target,
    /// Turn each game so that it starts with f5
    #[arg(long)]
    rotate: bool,
    /// Write to a new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
}

pub fn run(arguments: &ConvertArgs) -> Result<(), Failure> {
    let format = match arguments.to {
        Target::Transcript => Format::Transcript,
        Target::Obf => Format::Obf,
        Target::Ggf => Format::Ggf,
        Target::Sgf => Format::Sgf,
        Target::SgfEdax => Format::EdaxSgf,
        Target::SgfGogui => Format::GoGuiSgf,
        Target::Pgn => Format::Pgn,
        Target::Diagram => Format::Diagram,
        Target::Svg => Format::Svg,
    };
    let input = arguments.input.input()?.passing_over(arguments.out.as_deref());
    let mut outputs = arguments.force.outputs().reading(input.paths());
    let mut output = Output::whole_or_stdout(&mut outputs, arguments.out.as_deref(), false)?;
    let mut entries = input.clone().entries();
    let mut first = Vec::new();
    if format == Format::Svg {
        first.extend(entries.by_ref().take(2));
        if first.len() > 1 {
            return Err(Failure::run(
                "an SVG file holds one picture, and there are more records; choose one with --records N",
            ));
        }
    }
    let mut tally = Tally::start(&input, Shard::WHOLE);
    let shares_terminal = arguments.out.is_none() && io::stdout().is_terminal();
    let is_awaited = shares_terminal || !input.is_stored();
    for mut entry in first.into_iter().chain(entries) {
        if let Ok(record) = &mut entry.record
            && format == Format::EdaxSgf
            && record.game.start() != Position::START
        {
            record.notes.push("Edax loads a set-up board only from --to ggf".to_owned());
        }
        let Some(record) = tally.accept(entry) else { continue };
        let text = if arguments.rotate { format.write(&record.rotated()) } else { format.write(&record) } + "\n";
        let mut write = || output.write(&text).and_then(|()| if is_awaited { output.flush() } else { Ok(()) });
        if shares_terminal { tally.above_bar(write) } else { write() }?;
    }
    tally.require_some()?;
    output.finish(tally.is_sound())?;
    tally.finish()
}
