//! The openings of a match.

mod generate;

use std::io::Read;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::board::{Game, Position, random};
use crate::notation::{self, Record};
pub use generate::{Recipe, Shortfall};

/// The most openings in a list.
pub const MAX_OPENINGS: usize = 1_000_000;

/// Made by `outflank openings`; docs/tournaments.md has the command.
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
    pub fn built_in() -> Result<Self, String> {
        Self::read(BUILT_IN.as_bytes())
    }

    /// Reads a list of transcripts or boards. One bad entry spoils it, since the match would not be the one meant.
    pub fn read(input: impl Read + Send) -> Result<Self, String> {
        let mut games = Vec::new();
        for record in notation::Reader::new(input) {
            let Record { game, place, .. } = record.map_err(|error| error.to_string())?;
            if game.position().is_over() {
                return Err(format!("{place}: the game is already over"));
            }
            if games.len() == MAX_OPENINGS {
                return Err(format!("a list has at most {MAX_OPENINGS} openings"));
            }
            games.push(game);
        }
        if games.is_empty() {
            return Err("there are no openings in it".to_owned());
        }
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
