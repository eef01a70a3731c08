//! The explorer's filters, as a front end sends them.

use serde::Deserialize;

use super::tags::Side;
use crate::database::{Filter, NamePattern};

/// A name that is blank is no condition.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    player: String,
    /// The colour that the player had, which is the other one than the opponent's.
    color: Option<Side>,
    against: String,
    event: String,
    humans: bool,
    first_year: Option<u16>,
    last_year: Option<u16>,
}

impl From<Conditions> for Filter {
    fn from(Conditions { player, color, against, event, humans, first_year, last_year }: Conditions) -> Self {
        let [player, against, event] =
            [player, against, event].map(|name| (!name.trim().is_empty()).then(|| NamePattern::new(&name)));
        let years = first_year.or(last_year).map(|_| first_year.unwrap_or(0)..=last_year.unwrap_or(u16::MAX));
        let others = Self { event, humans, years, ..Self::default() };
        match color {
            None => Self { player, against, ..others },
            Some(Side::Black) => Self { black: player, white: against, ..others },
            Some(Side::White) => Self { white: player, black: against, ..others },
        }
    }
}
