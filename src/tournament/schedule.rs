//! Which engines play which opening in which game.
//!
//! A round has one opening, which every pairing plays twice, with the colours swapped: a pair of games.
//! A match that is cut short has therefore treated all pairings alike.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Who meets whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Every engine meets every other.
    #[default]
    RoundRobin,
    /// The first engine meets every other.
    Gauntlet,
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "round-robin" | "roundrobin" => Ok(Self::RoundRobin),
            "gauntlet" => Ok(Self::Gauntlet),
            _ => Err("expected round-robin or gauntlet".to_owned()),
        }
    }
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The game's number, from 1.
    pub game: u64,
    /// The pair that it belongs to, from 0.
    pub pair: u64,
    /// The round, from 0, which chooses the opening.
    pub round: u64,
    /// The indexes of Black's engine and White's.
    pub engines: [usize; 2],
}

/// The games of a match, in order.
#[derive(Clone, Debug)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
}

impl Schedule {
    /// With an odd number of games, those of the last round have no partner.
    pub fn new(mode: Mode, engines: usize, games_per_pairing: u64) -> Self {
        let hosts = if mode == Mode::Gauntlet { 1 } else { engines };
        let pairings = (0..hosts).flat_map(|host| (host + 1..engines).map(move |guest| [host, guest])).collect();
        Self { pairings, games_per_pairing }
    }

    /// How many games there are in all.
    pub fn games(&self) -> u64 {
        self.pairings.len() as u64 * self.games_per_pairing
    }

    /// How many openings it takes for none to be repeated.
    pub fn rounds(&self) -> u64 {
        self.games_per_pairing.div_ceil(2)
    }

    /// The game with this number, if there is one.
    pub fn fixture(&self, game: u64) -> Option<Fixture> {
        let index = game.checked_sub(1).filter(|&index| index < self.games())?;
        let pairings = self.pairings.len() as u64;
        let paired_games = self.paired_games();
        let (pair, swapped) =
            if index < paired_games { (index / 2, index % 2 == 1) } else { (index - paired_games / 2, false) };
        let [host, guest] = self.pairings[(pair % pairings) as usize];
        Some(Fixture {
            game,
            pair,
            round: pair / pairings,
            engines: if swapped { [guest, host] } else { [host, guest] },
        })
    }

    /// The numbers of a pair's games, if it has two.
    pub fn games_of_pair(&self, pair: u64) -> Option<[u64; 2]> {
        (pair < self.paired_games() / 2).then(|| [2 * pair + 1, 2 * pair + 2])
    }

    fn paired_games(&self) -> u64 {
        self.games_per_pairing / 2 * 2 * self.pairings.len() as u64
    }

    /// Every game.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send + '_ {
        (1..).map_while(|game| self.fixture(game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(mode: Mode, engines: usize, games: u64) -> Vec<(u64, u64, [usize; 2])> {
        let schedule = Schedule::new(mode, engines, games);
        schedule.fixtures().map(|fixture| (fixture.round, fixture.pair, fixture.engines)).collect()
    }

    #[test]
    fn a_round_robin_plays_every_pairing_with_both_colours() {
        let expected = [(0, 0, [0, 1]), (0, 0, [1, 0]), (0, 1, [0, 2]), (0, 1, [2, 0]), (0, 2, [1, 2]), (0, 2, [2, 1])];
        assert_eq!(games(Mode::RoundRobin, 3, 2), expected);
    }

    #[test]
    fn an_odd_gauntlet_ends_with_single_games() {
        let expected = [(0, 0, [0, 1]), (0, 0, [1, 0]), (0, 1, [0, 2]), (0, 1, [2, 0]), (1, 2, [0, 1]), (1, 3, [0, 2])];
        assert_eq!(games(Mode::Gauntlet, 3, 3), expected);
    }
}
