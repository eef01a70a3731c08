//! From a command's positional arguments to its records.

use std::ffi::{OsStr, OsString};

use clap::Args;

use super::Failure;
use crate::analysis::{Input, Source};
use crate::board::Color;
use crate::notation::{Encoding, InputFormat, ReadOptions};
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
        Source::File(_) | Source::Stdin => Failure::Run(cause),
    })
}

/// The failure for an input with no records.
pub fn nothing_in(name: &str) -> Failure {
    Failure::run(format_args!("{name}: there is no position or game in it"))
}
