//! Choosing games.

use std::ops::RangeInclusive;

use super::NamePattern;
use super::date::Readings;
use crate::board::{Game, Position};
use crate::notation::Record;

/// Conditions that a game must all meet. The default has none. A game that does not say fails a condition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Either player.
    pub player: Option<NamePattern>,
    /// The player of Black.
    pub black: Option<NamePattern>,
    /// The player of White.
    pub white: Option<NamePattern>,
    /// The tournament or place.
    pub event: Option<NamePattern>,
    /// The first and the last year.
    pub years: Option<RangeInclusive<u16>>,
    /// A position that the game reaches, by any order of moves and in any symmetry.
    pub through: Option<Position>,
}

impl Filter {
    /// Whether the game meets every condition.
    pub fn matches(&self, record: &Record) -> bool {
        let named = |pattern: &Option<NamePattern>, name: &Option<String>| {
            pattern.as_ref().is_none_or(|pattern| name.as_ref().is_some_and(|name| pattern.matches(name)))
        };
        let year = || record.date.as_deref().and_then(Readings::of).and_then(Readings::year);
        self.years.as_ref().is_none_or(|years| year().is_some_and(|year| years.contains(&year)))
            && self.through.is_none_or(|position| reaches(&record.game, position))
            && (named(&self.player, &record.black) || named(&self.player, &record.white))
            && named(&self.black, &record.black)
            && named(&self.white, &record.white)
            && named(&self.event, &record.event)
    }
}

fn reaches(game: &Game, wanted: Position) -> bool {
    let mut positions = game.turns().map(|(position, _)| position).chain([game.position()]);
    positions.any(|position| position.empties() == wanted.empties() && position.canonical() == wanted.canonical())
}
