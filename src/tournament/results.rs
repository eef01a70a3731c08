//! Taking in games from any number of records, each game exactly once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::BufRead;
use std::ops::RangeInclusive;

use super::RecordError;
use super::record::{Entry, GameRecord, Header, Reader, Reason};
use super::schedule::{Fixture, Schedule};
use super::settings::MAX_ENGINES;
use super::standings::{Pair, Standings};
use super::stats::{HalfPoints, SprtRun};
use crate::board::Discs;
use crate::notation::parse_game;

/// The most matches with different settings that one report combines.
pub(super) const MAX_MATCHES: usize = 1000;

/// Which games of one match have been seen.
#[derive(Debug)]
pub struct Ledger {
    header: Header,
    schedule: Schedule,
    /// By game, what it gave the one of its engines that was named first.
    played: BTreeMap<u64, HalfPoints>,
    doubled: BTreeSet<u64>,
    /// By round and engines, the games whose partner has not been seen: their number and their fingerprint.
    unpaired: HashMap<(u64, [usize; 2]), (u64, Option<u64>)>,
    /// By engine.
    paces: Vec<Pace>,
    sprt: Option<SprtRun>,
}

/// How fast an engine has moved.
#[derive(Clone, Copy, Debug, Default)]
struct Pace {
    milliseconds: f64,
    /// The moves of both sides, of which it made about half.
    plies: usize,
}

impl Ledger {
    /// The match as its largest record describes it, with the warnings of all.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The mean time that an engine took for a move, in the games that nobody forfeited.
    pub fn mean_move_ms(&self, engine: usize) -> Option<f64> {
        let pace = self.paces.get(engine).filter(|pace| pace.plies > 0)?;
        Some(2.0 * pace.milliseconds / pace.plies as f64)
    }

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

    /// Takes in the header of another record of this match.
    fn merge(&mut self, mut header: Header) {
        let schedule = header.schedule();
        if schedule.games() > self.schedule.games() {
            std::mem::swap(&mut self.header, &mut header);
            self.schedule = schedule;
        }
        self.header.add_warnings(&header.warnings);
    }

    fn time(&mut self, fixture: Fixture, game: &GameRecord) {
        self.paces.resize(self.header.settings.engines.len(), Pace::default());
        for (engine, milliseconds) in fixture.engines.into_iter().zip([game.black_ms, game.white_ms]) {
            self.paces[engine].milliseconds += milliseconds;
            self.paces[engine].plies += game.times_ms.len();
        }
    }

    /// The pair that a game completes, if it does.
    fn pair_up(&mut self, fixture: Fixture, game: &GameRecord) -> Option<Pair> {
        let ([black, white], own) = (fixture.engines, fingerprint(game));
        let Some((partner, other)) = self.unpaired.remove(&(fixture.round, [white, black])) else {
            self.unpaired.insert((fixture.round, fixture.engines), (game.game, own));
            return None;
        };
        let fingerprint = own.zip(other).map(|(own, other)| own.wrapping_add(other));
        Some(Pair { results: self.results([partner, game.game])?, fingerprint })
    }

    fn results(&self, [first, second]: [u64; 2]) -> Option<[HalfPoints; 2]> {
        Some([*self.played.get(&first)?, *self.played.get(&second)?])
    }

    /// The test takes pairs in the order of the schedule, never in the order they ended. Its verdict is then the same
    /// at any concurrency and in any report, and is not biased towards short games.
    fn advance_sprt(&mut self) {
        // A test has only two engines, so the games of a pair are neighbours however the match has grown.
        while let Some(mut sprt) = self.sprt.filter(|sprt| sprt.verdict.is_none())
            && let Some(pair) = self.results([1, 2].map(|game| 2 * sprt.counts.pairs() + game))
        {
            sprt.add(pair);
            self.sprt = Some(sprt);
        }
    }

    /// The game's place in the schedule, if what its line says is possible.
    fn check(&self, game: &GameRecord) -> Result<Fixture, RecordError> {
        let number = game.game;
        let fixture = self.schedule.fixture(number).ok_or(RecordError::NoSuchGame(number))?;
        let [black, white] = fixture.engines.map(|engine| &self.header.settings.engines[engine].name);
        if [&game.black, &game.white] != [black, white] {
            return Err(RecordError::Players(number, black.clone(), white.clone()));
        }
        let winner = (game.score != 0).then_some(if game.score > 0 { black } else { white });
        let is_possible = (-Discs::MAX..=Discs::MAX).contains(&Discs::new(game.score))
            && (game.reason == Reason::Normal || winner.is_some());
        if !is_possible || game.winner.as_ref() != winner {
            return Err(RecordError::Inconsistent(number));
        }
        Ok(fixture)
    }
}

/// Tells a game from all but its repetitions. There is none if its line does not hold the moves that led to its result.
fn fingerprint(game: &GameRecord) -> Option<u64> {
    let transcript = format!("{} {}", game.start.as_deref().unwrap_or_default(), game.moves);
    let is_whole = game.reason != Reason::Normal || parse_game(&transcript).is_ok_and(|game| game.position().is_over());
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    is_whole.then(|| hasher.hash_one((&game.black, &game.white, transcript, game.score)))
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
    pub fn open(&mut self, header: Header) -> Result<MatchId, RecordError> {
        let known = self.ledgers.iter().position(|ledger| ledger.header.is_same_match(&header));
        for engine in &header.settings.engines {
            self.standings.enter(&engine.name);
        }
        if known.is_none() && self.ledgers.len() == MAX_MATCHES || self.standings.entrants().len() > MAX_ENGINES {
            return Err(RecordError::TooManyMatches);
        }
        match known {
            Some(index) => self.ledgers[index].merge(header),
            None => self.ledgers.push(Ledger {
                schedule: header.schedule(),
                sprt: header.settings.sprt.map(SprtRun::new),
                header,
                played: BTreeMap::new(),
                doubled: BTreeSet::new(),
                unpaired: HashMap::new(),
                paces: Vec::new(),
            }),
        }
        Ok(MatchId(known.unwrap_or(self.ledgers.len() - 1)))
    }

    /// Counts a game, unless it does not fit its match.
    pub fn add(&mut self, id: MatchId, game: &GameRecord) -> Result<Added, RecordError> {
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
        if game.reason == Reason::Normal {
            ledger.time(fixture, game);
        }
        if let Some(pair) = ledger.pair_up(fixture, game) {
            self.standings.add_pair((id.0, fixture.round), names, pair);
            ledger.advance_sprt();
        }
        Ok(Added::New)
    }

    /// Takes in a whole record. `damaged` gets the number of each line that has to be left out, and the cause.
    pub fn read(&mut self, input: impl BufRead, mut damaged: impl FnMut(u64, RecordError)) -> Result<(), RecordError> {
        let mut reader = Reader::new(input);
        let mut id = self.open(reader.header()?)?;
        for line in reader {
            match line? {
                (_, Entry::Header(header)) => id = self.open(header)?,
                (number, Entry::Game(game)) => self.add(id, &game).map_or_else(|cause| damaged(number, cause), drop),
                (number, Entry::Damaged(cause)) => damaged(number, cause),
            }
        }
        Ok(())
    }
}
