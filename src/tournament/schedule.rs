//! Which engines play which opening in which game.
//!
//! A round has one opening, which every pairing plays twice, with the colours swapped: a pair of games.
//! A match that is cut short has therefore treated all pairings alike. When a match grows, its games keep their
//! numbers: new engines first catch up on the earlier rounds, and then all play the new rounds.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SettingsError;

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

/// As in a record.
impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

impl FromStr for Mode {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        match text.to_ascii_lowercase().as_str() {
            "round-robin" | "roundrobin" => Ok(Self::RoundRobin),
            "gauntlet" => Ok(Self::Gauntlet),
            _ => Err(SettingsError::expected("round-robin or gauntlet")),
        }
    }
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// The game's number, from 1.
    pub game: u64,
    /// The number by which its pair is dealt to a shard. It is unique only until an engine joins.
    pub pair: u64,
    /// The round, from 0, which chooses the opening.
    pub round: u64,
    /// The indexes of Black's engine and White's.
    pub engines: [usize; 2],
}

/// How large a match is, or once was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// How many engines play: the first so many.
    pub engines: usize,
    /// Games between each two that meet.
    pub games: u64,
}

/// Rounds in which the same pairings each play both games of a pair, or the same one of the two.
#[derive(Clone, Debug)]
struct Block {
    pairings: Arc<[[usize; 2]]>,
    /// Which of each pairing's games these are, from 0.
    turns: Range<u64>,
    /// How many games come before the block.
    before: u64,
}

impl Block {
    fn fixture(&self, game: u64) -> Fixture {
        let (index, pairings) = (game - self.before - 1, self.pairings.len() as u64);
        let width = (self.turns.end - self.turns.start).min(2);
        let (place, turn) =
            (index / width % pairings, self.turns.start + index / (width * pairings) * 2 + index % width);
        let [host, guest] = self.pairings[place as usize];
        let engines = if turn % 2 == 1 { [guest, host] } else { [host, guest] };
        Fixture { game, pair: turn / 2 * pairings + place, round: turn / 2, engines }
    }
}

/// The games of a match, in order.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    blocks: Vec<Block>,
    games: u64,
}

impl Schedule {
    /// The schedule of a match that has had these sizes, none smaller than the one before in either respect.
    /// With an odd number of games, those of the last round have no partner.
    pub fn new(mode: Mode, sizes: impl IntoIterator<Item = Size>) -> Self {
        let (mut schedule, mut old) = (Self::default(), Size::default());
        let mut all: Arc<[[usize; 2]]> = Arc::default();
        for new in sizes {
            if new.engines > old.engines {
                let hosts = if mode == Mode::Gauntlet { 1 } else { new.engines };
                all = (0..hosts).flat_map(|host| (host + 1..new.engines).map(move |guest| [host, guest])).collect();
                let newcomers = all.iter().copied().filter(|&[_, guest]| guest >= old.engines).collect();
                schedule.extend(&newcomers, 0..old.games);
            }
            schedule.extend(&all, old.games..new.games);
            old = new;
        }
        schedule
    }

    fn extend(&mut self, pairings: &Arc<[[usize; 2]]>, turns: Range<u64>) {
        let paired_from = turns.start.next_multiple_of(2).min(turns.end);
        let paired_to = (turns.end / 2 * 2).max(paired_from);
        for turns in [turns.start..paired_from, paired_from..paired_to, paired_to..turns.end] {
            let games = pairings.len() as u64 * (turns.end - turns.start);
            if games > 0 {
                self.blocks.push(Block { pairings: Arc::clone(pairings), turns, before: self.games });
                self.games += games;
            }
        }
    }

    /// How many games there are in all.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The game with this number, if there is one.
    pub fn fixture(&self, game: u64) -> Option<Fixture> {
        let block = || &self.blocks[self.blocks.partition_point(|block| block.before < game) - 1];
        (1..=self.games).contains(&game).then(|| block().fixture(game))
    }

    /// Every game.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Clone + Send + '_ {
        (1..).map_while(|game| self.fixture(game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixtures(mode: Mode, sizes: &[(usize, u64)]) -> Vec<Fixture> {
        Schedule::new(mode, sizes.iter().map(|&(engines, games)| Size { engines, games })).fixtures().collect()
    }

    fn games(mode: Mode, engines: usize, games: u64) -> Vec<(u64, u64, [usize; 2])> {
        fixtures(mode, &[(engines, games)])
            .iter()
            .map(|fixture| (fixture.round, fixture.pair, fixture.engines))
            .collect()
    }

    #[test]
    fn a_grown_match_keeps_its_numbers_and_has_the_games_of_a_new_one() {
        let sizes = [(2, 1), (3, 1), (3, 2), (4, 5), (4, 9), (6, 12), (6, 14)];
        for mode in [Mode::RoundRobin, Mode::Gauntlet] {
            for last in 1..sizes.len() {
                let grown = fixtures(mode, &sizes[..=last]);
                assert!(grown.starts_with(&fixtures(mode, &sizes[..last])));
                let [grown, new] = [grown, fixtures(mode, &[sizes[last]])].map(|fixtures| {
                    let mut games: Vec<_> = fixtures.iter().map(|fixture| (fixture.round, fixture.engines)).collect();
                    games.sort_unstable();
                    games
                });
                assert_eq!(grown, new);
            }
            assert_eq!(fixtures(mode, &[(4, 2), (4, 6), (4, 9)]), fixtures(mode, &[(4, 9)]));
        }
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
