//! The `convert` command.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::InputArgs;
use crate::batch::Shard;
use crate::cli::Failure;
use crate::cli::losses::Losses;
use crate::cli::shared_args::ForceArgs;
use crate::cli::tally::Tally;
use crate::notation::Format;
use crate::records::Output;

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    input: InputArgs,
    /// The format to write. SGF and PGN keep the whole game; obf and diagram keep only its last position
    #[arg(long, value_name = "FORMAT", value_parser = format(), ignore_case = true)]
    to: Format,
    /// Rotate or mirror each game so that it starts with f5
    #[arg(long)]
    rotate: bool,
    /// Write to this new file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMES.iter().map(|&(_, name)| name)).try_map(|name| name.parse::<Format>())
}

pub fn run(arguments: &ConvertArgs) -> Result<(), Failure> {
    let (format, mut losses) = (arguments.to, Losses::of(arguments.to));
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
    for entry in first.into_iter().chain(entries) {
        let Some(record) = tally.accept(entry) else { continue };
        losses.add(&record);
        let text = if arguments.rotate { format.write(&record.rotated()) } else { format.write(&record) } + "\n";
        let mut write = || output.write(&text).and_then(|()| if is_awaited { output.flush() } else { Ok(()) });
        if shares_terminal { tally.above_bar(write) } else { write() }?;
    }
    tally.require_some()?;
    output.finish(tally.all_succeeded())?;
    tally.above_bar(|| losses.tell());
    tally.finish()
}
