//! Choosing games.

use std::ops::RangeInclusive;

use super::date::Readings;
use super::{NamePattern, name_key};
use crate::board::{Color, Game, Position};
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
    /// The opponent of the player that is named above, or else either player.
    pub against: Option<NamePattern>,
    /// Whether to leave out games in which a name has brackets, which is how WTHOR marks programs.
    pub humans: bool,
    /// The tournament or place.
    pub event: Option<NamePattern>,
    /// The first and the last year.
    pub years: Option<RangeInclusive<u16>>,
    /// A position that the game reaches, by any order of moves and in any symmetry.
    pub through: Option<Position>,
}

/// What a game is known by, apart from its moves.
#[derive(Clone, Copy)]
pub(super) struct Heading<'a> {
    pub black: Option<&'a str>,
    pub white: Option<&'a str>,
    pub event: Option<&'a str>,
}

impl<'a> Heading<'a> {
    fn of(record: &'a Record) -> Self {
        Self { black: record.black.as_deref(), white: record.white.as_deref(), event: record.event.as_deref() }
    }
}

impl Filter {
    /// Whether the game meets every condition.
    pub fn matches(&self, record: &Record) -> bool {
        let year = || record.date.as_deref().and_then(Readings::of).and_then(Readings::year);
        self.matches_heading(Heading::of(record), year) && self.matches_moves(&record.game)
    }

    /// Whether the conditions single out a player, so that [`is_about`](Self::is_about) can tell the sides apart.
    pub fn names_a_player(&self) -> bool {
        [&self.player, &self.black, &self.white, &self.against].iter().any(|pattern| pattern.is_some())
    }

    /// Whether this side of a chosen game is the one that was asked about. If no player is named, both are.
    pub fn is_about(&self, record: &Record, color: Color) -> bool {
        self.is_subject(Heading::of(record), color)
    }

    /// The sides of a chosen game that were asked about, and that the player with this full name had.
    pub(crate) fn sides_of(&self, player: Option<&str>, record: &Record) -> impl Iterator<Item = Color> {
        let is_player =
            move |color| player.is_none_or(|name| record.player(color).map(name_key) == Some(name_key(name)));
        [Color::Black, Color::White].into_iter().filter(move |&color| self.is_about(record, color) && is_player(color))
    }

    fn is_subject(&self, Heading { black, white, .. }: Heading<'_>, color: Color) -> bool {
        let sides = [(black, &self.black), (white, &self.white)];
        let [(own, own_pattern), (other, other_pattern)] =
            if color == Color::Black { sides } else { [sides[1], sides[0]] };
        let only_names_other = self.player.is_none() && own_pattern.is_none() && other_pattern.is_some();
        !only_names_other && fits(&self.player, own) && fits(&self.against, other)
    }

    pub(super) fn matches_heading(&self, heading: Heading<'_>, year: impl FnOnce() -> Option<u16>) -> bool {
        let is_program = |name: Option<&str>| name.is_some_and(|name| name.contains(['(', ')', '[', ']']));
        self.years.as_ref().is_none_or(|years| year().is_some_and(|year| years.contains(&year)))
            && !(self.humans && (is_program(heading.black) || is_program(heading.white)))
            && (self.is_subject(heading, Color::Black) || self.is_subject(heading, Color::White))
            && fits(&self.black, heading.black)
            && fits(&self.white, heading.white)
            && fits(&self.event, heading.event)
    }

    pub(super) fn matches_moves(&self, game: &Game) -> bool {
        self.through.is_none_or(|position| reaches(game, position))
    }
}

fn fits(pattern: &Option<NamePattern>, name: Option<&str>) -> bool {
    pattern.as_ref().is_none_or(|pattern| name.is_some_and(|name| pattern.matches(name)))
}

fn reaches(game: &Game, wanted: Position) -> bool {
    let mut positions = game.turns().map(|(position, _)| position).chain([game.position()]);
    positions.any(|position| position.empties() == wanted.empties() && position.canonical() == wanted.canonical())
}
