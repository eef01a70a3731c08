//! From a command's positional arguments to its records.

use std::ffi::{OsStr, OsString};

use super::Failure;
use crate::analysis::{Input, Source};
use crate::support::text::quoted;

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
