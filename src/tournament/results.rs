//! Taking in games from any number of records, each game exactly once.

use std::collections::{BTreeMap, BTreeSet};
use std::io::BufRead;
use std::ops::RangeInclusive;

use super::record::{Entry, GameRecord, Header, Reader, Reason};
use super::schedule::{Fixture, Schedule};
use super::settings::MAX_ENGINES;
use super::standings::Standings;
use super::stats::{HalfPoints, SprtRun};
use crate::board::Discs;

/// The most matches with different settings that one report combines.
const MAX_MATCHES: usize = 1000;

/// Which games of one match have been seen.
#[derive(Debug)]
pub struct Ledger {
    header: Header,
    schedule: Schedule,
    /// By game, what it gave the one of its engines that was named first.
    played: BTreeMap<u64, HalfPoints>,
    doubled: BTreeSet<u64>,
    sprt: Option<SprtRun>,
}

impl Ledger {
    /// The state of the match's test, if it has one.
    pub fn sprt(&self) -> Option<&SprtRun> {
        self.sprt.as_ref()
    }

    /// Whether the test has its verdict.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict.is_some())
    }

    /// The games that have been seen.
    pub fn played(&self) -> impl ExactSizeIterator<Item = u64> + '_ {
        self.played.keys().copied()
    }

    /// The games that were seen more than once.
    pub fn doubled(&self) -> impl Iterator<Item = u64> + '_ {
        self.doubled.iter().copied()
    }

    /// The runs of games that the match still needs.
    pub fn missing(&self) -> Vec<RangeInclusive<u64>> {
        if self.is_decided() {
            return Vec::new();
        }
        let before = [0].into_iter().chain(self.played());
        let after = self.played().chain([self.schedule.games() + 1]);
        before.zip(after).map(|(before, after)| before + 1..=after - 1).filter(|gap| !gap.is_empty()).collect()
    }

    fn pair(&self, pair: u64) -> Option<[HalfPoints; 2]> {
        let [first, second] = self.schedule.games_of_pair(pair)?;
        Some([*self.played.get(&first)?, *self.played.get(&second)?])
    }

    /// The test takes pairs in the order of the schedule, never in the order they ended. Its verdict is then the same
    /// at any concurrency and in any report, and is not biased towards short games.
    fn advance_sprt(&mut self) {
        while let Some(mut sprt) = self.sprt.filter(|sprt| sprt.verdict.is_none())
            && let Some(pair) = self.pair(sprt.counts.pairs())
        {
            sprt.add(pair);
            self.sprt = Some(sprt);
        }
    }

    /// The game's place in the schedule, if what its line says is possible.
    fn check(&self, game: &GameRecord) -> Result<Fixture, String> {
        let number = game.game;
        let fixture = self.schedule.fixture(number).ok_or_else(|| format!("the match has no game {number}"))?;
        let [black, white] = fixture.engines.map(|engine| &self.header.settings.engines[engine].name);
        if [&game.black, &game.white] != [black, white] {
            return Err(format!("game {number} should be {black} against {white}"));
        }
        let winner = (game.score != 0).then_some(if game.score > 0 { black } else { white });
        let is_possible = (-Discs::MAX..=Discs::MAX).contains(&Discs::new(game.score))
            && (game.reason == Reason::Normal || winner.is_some());
        if !is_possible || game.winner.as_ref() != winner {
            return Err(format!("the score, winner and reason of game {number} do not fit together"));
        }
        Ok(fixture)
    }
}

/// Stands for one of the matches in [`Results`].
#[derive(Clone, Copy, Debug)]
pub struct MatchId(usize);

/// What became of a game that was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    /// It was counted.
    New,
    /// Its number had been seen before, so it was not.
    Doubled,
}

/// The games of one or more matches. Engines in different matches are the same if their names are.
#[derive(Debug, Default)]
pub struct Results {
    ledgers: Vec<Ledger>,
    standings: Standings,
}

impl Results {
    /// The totals.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Each match, in the order they were opened.
    pub fn ledgers(&self) -> &[Ledger] {
        &self.ledgers
    }

    /// One match.
    pub fn ledger(&self, id: MatchId) -> &Ledger {
        &self.ledgers[id.0]
    }

    /// Finds the match that a header belongs to, or adds it. Its settings must have been checked.
    pub fn open(&mut self, header: Header) -> Result<MatchId, String> {
        if let Some(index) = self.ledgers.iter().position(|ledger| ledger.header.is_same_match(&header)) {
            return Ok(MatchId(index));
        }
        for engine in &header.settings.engines {
            self.standings.enter(&engine.name);
        }
        if self.ledgers.len() == MAX_MATCHES || self.standings.entrants().len() > MAX_ENGINES {
            return Err(format!("a report combines at most {MAX_MATCHES} matches and {MAX_ENGINES} engines"));
        }
        let (schedule, sprt) = (header.settings.schedule(), header.settings.sprt.map(SprtRun::new));
        self.ledgers.push(Ledger { header, schedule, played: BTreeMap::new(), doubled: BTreeSet::new(), sprt });
        Ok(MatchId(self.ledgers.len() - 1))
    }

    /// Counts a game, unless it does not fit its match.
    pub fn add(&mut self, id: MatchId, game: &GameRecord) -> Result<Added, String> {
        let ledger = &mut self.ledgers[id.0];
        let fixture = ledger.check(game)?;
        if ledger.played.contains_key(&game.game) {
            ledger.doubled.insert(game.game);
            return Ok(Added::Doubled);
        }
        let mut names = [game.black.as_str(), game.white.as_str()];
        if !fixture.engines.is_sorted() {
            names.reverse();
        }
        ledger.played.insert(game.game, game.points_of(names[0]));
        self.standings.add_game(game);
        if let Some(results) = ledger.pair(fixture.pair) {
            self.standings.add_pair((id.0, fixture.pair), names, results);
            ledger.advance_sprt();
        }
        Ok(Added::New)
    }

    /// Takes in a whole record. `damaged` gets the number of each line that has to be left out, and the cause.
    pub fn read(&mut self, input: impl BufRead, mut damaged: impl FnMut(u64, String)) -> Result<(), String> {
        let mut reader = Reader::new(input);
        let mut id = self.open(reader.header()?)?;
        for line in reader {
            match line.map_err(|error| error.to_string())? {
                (_, Entry::Header(header)) => id = self.open(header)?,
                (number, Entry::Game(game)) => self.add(id, &game).map_or_else(|cause| damaged(number, cause), drop),
                (number, Entry::Damaged(cause)) => damaged(number, cause),
            }
        }
        Ok(())
    }
}
