//! From a command's positional arguments to its records.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;

use clap::Args;

use super::Failure;
use super::failure::note;
use super::tally::Tally;
use crate::board::{Game, Position};
use crate::book::named_opening;
use crate::database::Database;
use crate::notation::{Encoding, InputFormat, NotationError, ReadOptions, Record, parse_game};
use crate::records::{Input, Source};
use crate::support::text::quoted;

/// The options that tell the reader what a file does not say.
#[derive(Args)]
pub struct ReadArgs {
    #[arg(long, value_name = "FORMAT", help = format_help(), help_heading = HEADING)]
    input_format: Option<InputFormat>,
    /// The side to move on boards that do not state it: X or black, O or white, or parity (wrong after a pass)
    #[arg(long, value_name = "SIDE", value_parser = side, help_heading = HEADING)]
    side: Option<ReadOptions>,
    /// The encoding of text files that declare none, such as shift_jis or windows-1250 [default: UTF-8]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<Encoding>,
}

const HEADING: &str = "Reading input";

fn format_help() -> String {
    let names: Vec<&str> = InputFormat::NAMES.iter().map(|&(_, name)| name).collect();
    format!("The format of the input: {} [default: detected]", names.join(", "))
}

fn side(text: &str) -> Result<ReadOptions, NotationError> {
    let mut options = ReadOptions::default();
    options.set("side", text).map(|()| options)
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { format: self.input_format, encoding: self.encoding, ..self.side.unwrap_or_default() }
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

/// Reads an option's value: a file with one game, `startpos`, an opening's name, a transcript or a board.
pub fn game(text: &str) -> Result<Game, String> {
    if !Path::new(text).is_file() {
        let named = if text == "startpos" { Some(Game::default()) } else { named_opening(text) };
        let is_words = !text.contains(|letter: char| letter.is_ascii_digit()) && text.len() < 64;
        let hint = if is_words { ", and no file or opening has that name" } else { "" };
        return named.map_or_else(|| parse_game(text), Ok).map_err(|cause| format!("{cause}{hint}"));
    }
    let mut entries = Input::from_arguments(&[text.into()]).map_err(|cause| cause.to_string())?.entries();
    match (entries.next(), entries.next()) {
        (Some(entry), None) => entry.record.map(|record| record.game).map_err(|cause| cause.to_string()),
        _ => Err("the file has to hold just one game or position".to_owned()),
    }
}

/// The last position of the [`game`] that an option's value stands for.
pub fn position(text: &str) -> Result<Position, String> {
    game(text).map(|game| game.position())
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

/// Those of an input's games that `keeps` wants, which is given their numbers too. The dates of all of a file's games
/// help to put its kept ones in order. `add` is [`Database::add`] or [`Database::add_whole`].
pub fn database(
    input: Input,
    tally: &mut Tally,
    add: fn(&mut Database, Record) -> usize,
    mut keeps: impl FnMut(u64, &Record) -> bool,
) -> Database {
    let ((input, filter), mut games) = (input.without_filter(), Database::default());
    let mut entries = input.entries().peekable();
    while let Some(entry) = entries.next() {
        let (index, source) = (entry.index, Arc::clone(entry.source()));
        let is_chosen = entry.record.as_ref().ok().is_none_or(|record| filter.matches(record));
        match if is_chosen { tally.accept(entry) } else { entry.record.ok() } {
            Some(record) if is_chosen && keeps(index, &record) => _ = add(&mut games, record),
            Some(record) => games.pass_over(&record),
            None => {}
        }
        if entries.peek().is_none_or(|next| *next.source() != source)
            && let Some(doubt) = games.end_file()
        {
            tally.above_bar(|| note(format_args!("note: {source}: {doubt}")));
        }
    }
    games
}
