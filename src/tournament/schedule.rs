//! Which engines play which opening in which game.
//!
//! A round has one opening, which every pairing plays twice, with the colours swapped: a pair of games.
//! A match that is cut short has therefore treated all pairings alike. When a match grows, its games keep their
//! numbers: new engines first catch up on the earlier rounds, and then all play the new rounds.
//!
//! A game's number therefore depends on how its record grew. Its [`Slot`], and the shard that plays it, do not.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::SettingsError;
use crate::batch::Shard;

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

/// What tells a game from all others of its match, whatever size the match has or had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot {
    /// Which of the pairing's games it is, from 0.
    pub index: u64,
    /// The indexes of the two engines, the lower first.
    pub pairing: [usize; 2],
}

impl Slot {
    /// The round, from 0, which chooses the opening.
    pub fn round(self) -> u64 {
        self.index / 2
    }

    /// The indexes of Black's engine and White's.
    pub fn engines(self) -> [usize; 2] {
        let [host, guest] = self.pairing;
        if self.index % 2 == 1 { [guest, host] } else { [host, guest] }
    }

    /// The other game of its pair.
    pub fn partner(self) -> Self {
        Self { index: self.index ^ 1, ..self }
    }
}

/// One game of a schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    /// The game's number, from 1.
    pub game: u64,
    /// Which game it is.
    pub slot: Slot,
    /// The number of its pair, from 0, among the pairings that the match had when this game joined it.
    pair: u64,
}

/// How the pairs of a match are shared among its shards. With two engines the two ways agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dealing {
    /// In the order of the schedule, which depends on how the match grew. A record that names no dealing has this one.
    #[default]
    InOrder,
    /// Each pairing's rounds go to the shards in turn, beginning at a shard that only the pairing decides.
    ByPairing,
}

impl Dealing {
    /// Whether this shard plays the game.
    pub fn gives(self, fixture: ScheduledGame, shard: Shard, mode: Mode) -> bool {
        /// 2^64 divided by the golden ratio. Its multiples spread evenly, however many of them are taken.
        const GOLDEN_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
        let [host, guest] = fixture.slot.pairing;
        // An engine that joins adds pairings only at the end of this order.
        let pairing = if mode == Mode::Gauntlet { guest - 1 } else { guest * (guest - 1) / 2 + host };
        let first = (u128::from(GOLDEN_STEP.wrapping_mul(pairing as u64)) * u128::from(shard.parts())) >> 64;
        shard.owns(match self {
            Self::InOrder => fixture.pair,
            Self::ByPairing => fixture.slot.round().wrapping_add(first as u64),
        })
    }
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
    indexes: Range<u64>,
    /// How many games come before the block.
    before: u64,
}

impl Block {
    fn fixture(&self, game: u64) -> ScheduledGame {
        let (offset, pairings) = (game - self.before - 1, self.pairings.len() as u64);
        let width = self.width();
        let (place, index) =
            (offset / width % pairings, self.indexes.start + offset / (width * pairings) * 2 + offset % width);
        let slot = Slot { index, pairing: self.pairings[place as usize] };
        ScheduledGame { game, slot, pair: slot.round() * pairings + place }
    }

    fn find(&self, slot: Slot) -> Option<ScheduledGame> {
        let offset = self.indexes.contains(&slot.index).then(|| slot.index - self.indexes.start)?;
        let pair = offset / 2 * self.pairings.len() as u64 + self.pairings.binary_search(&slot.pairing).ok()? as u64;
        Some(self.fixture(self.before + pair * self.width() + offset % 2 + 1))
    }

    /// The games of one pairing in one round.
    fn width(&self) -> u64 {
        (self.indexes.end - self.indexes.start).min(2)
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

    fn extend(&mut self, pairings: &Arc<[[usize; 2]]>, indexes: Range<u64>) {
        let paired_from = indexes.start.next_multiple_of(2).min(indexes.end);
        let paired_to = (indexes.end / 2 * 2).max(paired_from);
        for indexes in [indexes.start..paired_from, paired_from..paired_to, paired_to..indexes.end] {
            let games = pairings.len() as u64 * (indexes.end - indexes.start);
            if games > 0 {
                self.blocks.push(Block { pairings: Arc::clone(pairings), indexes, before: self.games });
                self.games += games;
            }
        }
    }

    /// How many games there are in all.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The game with this number, if there is one.
    pub fn fixture(&self, game: u64) -> Option<ScheduledGame> {
        let block = || &self.blocks[self.blocks.partition_point(|block| block.before < game) - 1];
        (1..=self.games).contains(&game).then(|| block().fixture(game))
    }

    /// The game in this slot, if there is one.
    pub fn find(&self, slot: Slot) -> Option<ScheduledGame> {
        self.blocks.iter().find_map(|block| block.find(slot))
    }

    /// Every game.
    pub fn fixtures(&self) -> impl Iterator<Item = ScheduledGame> + Clone + Send + '_ {
        (1..).map_while(|game| self.fixture(game))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixtures(mode: Mode, sizes: &[(usize, u64)]) -> Vec<ScheduledGame> {
        Schedule::new(mode, sizes.iter().map(|&(engines, games)| Size { engines, games })).fixtures().collect()
    }

    fn games(mode: Mode, engines: usize, games: u64) -> Vec<(u64, u64, [usize; 2])> {
        fixtures(mode, &[(engines, games)])
            .iter()
            .map(|fixture| (fixture.slot.round(), fixture.pair, fixture.slot.engines()))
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
                    let mut games: Vec<_> = fixtures.iter().map(|fixture| fixture.slot).collect();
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
