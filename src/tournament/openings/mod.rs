//! The openings of a match.

mod generate;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::MatchError;
use crate::board::{Game, Position, random};
use crate::notation;
pub use generate::{OpeningSettings, TooFewOpenings};

/// The most openings in a list.
pub const MAX_OPENINGS: usize = 1_000_000;

/// Made by `outflank openings`; docs/tournaments.md has the settings. It must not change, or matches cannot be resumed.
const BUILT_IN: &str = include_str!("balanced.txt");

/// Tells one ordered list of openings from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// How many there are.
    pub count: u64,
    crc32: u32,
}

/// At least one unfinished game.
#[derive(Clone, Debug)]
pub struct Openings {
    games: Vec<Game>,
    has_set_up_boards: bool,
}

impl Openings {
    /// Our own balanced openings.
    pub fn built_in() -> Self {
        let records = notation::Reader::new(BUILT_IN.as_bytes());
        let games = records.map(|record| record.expect("the built-in openings are valid").game).collect();
        Self { games, has_set_up_boards: false }
    }

    /// Refuses a game that cannot be an opening.
    pub fn check(game: &Game) -> Result<(), MatchError> {
        if game.position().is_over() { Err(MatchError::FinishedOpening) } else { Ok(()) }
    }

    /// A list of these games. No more are taken than it takes to see that they are too many.
    pub fn new(games: impl IntoIterator<Item = Game>) -> Result<Self, MatchError> {
        let games: Vec<Game> = games.into_iter().take(MAX_OPENINGS + 1).collect();
        if !(1..=MAX_OPENINGS).contains(&games.len()) {
            return Err(MatchError::OpeningCount);
        }
        games.iter().try_for_each(Self::check)?;
        let has_set_up_boards = games.iter().any(|game| game.start() != Position::START);
        Ok(Self { games, has_set_up_boards })
    }

    /// The same openings, in an order that only the seed decides.
    pub fn shuffled(mut self, seed: u64) -> Self {
        self.games.shuffle(&mut random::generator(seed));
        self
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.games.len() as u64
    }

    /// A round's opening. A list that is too short begins again.
    pub fn for_round(&self, round: u64) -> &Game {
        &self.games[(round % self.count()) as usize]
    }

    /// Whether any begins from a board other than the usual start.
    pub fn has_set_up_boards(&self) -> bool {
        self.has_set_up_boards
    }

    /// It depends on the games and their order, but not on how the file spelt them.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut checksum = crc32fast::Hasher::new();
        for game in &self.games {
            checksum.update(format!("{} {}\n", game.start(), notation::transcript(game)).as_bytes());
        }
        Fingerprint { count: self.count(), crc32: checksum.finalize() }
    }
}
