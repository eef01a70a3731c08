//! The arguments that choose among the games of an input.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::Args;

use super::input;
use crate::board::Position;
use crate::database::{Filter, NamePattern};
use crate::records::Choice;
use crate::support::numbers::whole;

const HEADING: &str = "Choosing games";

#[derive(Args, Clone)]
pub struct ChoiceArgs {
    /// Only games of this player; word order, case and accents are ignored, and tam* matches a prefix
    #[arg(long, value_name = "NAME", value_parser = |text: &str| name(text).map(|_| text.to_owned()), help_heading = HEADING)]
    pub player: Option<String>,
    /// Only games in which this player had Black
    #[arg(long, value_name = "NAME", value_parser = name, help_heading = HEADING)]
    black: Option<NamePattern>,
    /// Only games in which this player had White
    #[arg(long, value_name = "NAME", value_parser = name, help_heading = HEADING)]
    white: Option<NamePattern>,
    /// Only games against this opponent; without --player, --black or --white, all of this opponent's games
    #[arg(long, value_name = "NAME", value_parser = name, help_heading = HEADING)]
    against: Option<NamePattern>,
    /// Only games between humans: leave out names with brackets, which is how WTHOR marks programs
    #[arg(long, help_heading = HEADING)]
    humans: bool,
    /// Only games whose tournament or place has these words in its name
    #[arg(long, value_name = "NAME", value_parser = name, help_heading = HEADING)]
    event: Option<NamePattern>,
    /// Only games played in this year or range of years
    #[arg(long, value_name = "A[-B]", value_parser = span(1000..=9999u16), help_heading = HEADING)]
    year: Option<RangeInclusive<u16>>,
    /// Only games that reach this position (a transcript, board string or opening's name), by any move order or symmetry
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, value_parser = input::position, help_heading = HEADING)]
    through: Option<Position>,
    /// Only the records with these numbers, counted from 1 over the whole input
    #[arg(long, value_name = "A[-B]", value_parser = span(1..=u64::MAX), help_heading = HEADING)]
    records: Option<RangeInclusive<u64>>,
}

impl ChoiceArgs {
    pub fn choice(&self) -> Choice {
        let Self { player, black, white, against, humans, event, year, through, records } = self.clone();
        let player = player.as_deref().map(NamePattern::new);
        Choice { records, filter: Filter { player, black, white, against, humans, event, years: year, through } }
    }
}

fn name(text: &str) -> Result<NamePattern, &'static str> {
    if text.trim().is_empty() { Err("the name is empty") } else { Ok(NamePattern::new(text)) }
}

/// A parser of `A`, `A-B` and `A-`, for whole numbers within limits.
pub fn span<T>(limits: RangeInclusive<T>) -> impl Fn(&str) -> Result<RangeInclusive<T>, String> + Clone
where
    T: FromStr + PartialOrd + Display + Copy,
{
    move |text| {
        let (first, last) = text.split_once(['-', '\u{2013}']).unwrap_or((text, text));
        let first = whole(first.trim(), limits.clone())?;
        let last = if last.trim().is_empty() { *limits.end() } else { whole(last.trim(), limits.clone())? };
        if first <= last { Ok(first..=last) } else { Err(format!("the lower number comes first: {last}-{first}")) }
    }
}
