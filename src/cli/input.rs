//! From a command's positional arguments to its records.

use std::ffi::{OsStr, OsString};

use clap::Args;

use super::Failure;
use super::tally::Tally;
use crate::board::{Color, Game};
use crate::notation::{Encoding, InputFormat, ReadOptions};
use crate::records::{Input, Source};
use crate::support::text::quoted;

/// The options that overrule the reader's guesses.
#[derive(Args)]
pub struct ReadArgs {
    #[arg(long, value_name = "FORMAT", help = format_help(), help_heading = HEADING)]
    input_format: Option<InputFormat>,
    /// The side to move on boards that do not name one: X or black, O or white [default: by parity]
    #[arg(long, value_name = "SIDE", help_heading = HEADING)]
    side: Option<Color>,
    /// The encoding of text files, such as shift_jis or windows-1250 [default: UTF-8, or a guess]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<Encoding>,
}

const HEADING: &str = "Reading";

fn format_help() -> String {
    let names: Vec<&str> = InputFormat::NAMES.iter().map(|&(_, name)| name).collect();
    format!("The format of the input: {} [default: by its content]", names.join(", "))
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { format: self.input_format, side: self.side, encoding: self.encoding }
    }
}

/// The input that the arguments stand for.
pub fn open(first: &OsStr, more: &[OsString]) -> Result<Input, Failure> {
    Input::from_arguments(&[&[first.to_owned()], more].concat()).map_err(|cause| match Source::of(first) {
        // Boards start with hyphens, so the parser lets a mistyped option through as the input.
        Source::Text(word) if word.starts_with('-') => Failure::usage(format!("unknown option {}", quoted(&word))),
        Source::Text(word) if word.trim().is_empty() => Failure::usage("the input is an empty argument"),
        Source::Text(_) => Failure::run(format_args!("{cause}; nor is it a board or a list of moves")),
        Source::File(_) | Source::Stdin => Failure::run(cause),
    })
}

/// The game of an input's first record, and whether more records follow.
pub fn first_game(input: Input) -> Result<(Game, bool), Failure> {
    let (mut tally, mut entries) = (Tally::quiet(&input), input.entries());
    let record = entries.next().and_then(|entry| tally.accept(entry));
    tally.verdict()?;
    Ok((record.unwrap_or_default().game, entries.next().is_some()))
}

/// The game of an input that has to hold just one record.
pub fn only_game(input: Input) -> Result<Game, Failure> {
    let name = input.name();
    match first_game(input)? {
        (game, false) => Ok(game),
        (_, true) => Err(Failure::usage(format_args!("{name}: expected one position, and there are more"))),
    }
}
