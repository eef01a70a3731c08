//! Taking in games from any number of records, each game exactly once.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::BufRead;
use std::ops::RangeInclusive;

use super::RecordError;
use super::record::{GameRecord, Header, Reader, Reason, RecordLine};
use super::schedule::{Schedule, ScheduledGame, Size, Slot};
use super::settings::MAX_ENGINES;
use super::standings::{Pair, Standings};
use super::stats::{HalfPoints, SprtRun};
use crate::board::Discs;
use crate::notation::parse_game;

/// The most matches with different settings that one report combines.
pub(super) const MAX_MATCHES: usize = 1000;

/// Which games of one match have been seen.
#[derive(Debug)]
pub struct SeenGames {
    header: Header,
    /// The numbers by which a report names the games: those of the header above.
    schedule: Schedule,
    /// For each way in which its records have grown, the sizes and the numbers that follow from them.
    numberings: Vec<(Vec<Size>, Schedule)>,
    /// By game, what it gave the one of its engines that was named first.
    played: BTreeMap<Slot, HalfPoints>,
    doubled: BTreeSet<Slot>,
    /// The games whose partner has not been seen, with their fingerprints.
    unpaired: BTreeMap<Slot, Option<u64>>,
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

impl SeenGames {
    /// The match as its largest record describes it, grown to hold the games and the warnings of all.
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

    /// The games that have been seen, round by round.
    pub fn played(&self) -> impl ExactSizeIterator<Item = Slot> + DoubleEndedIterator + '_ {
        self.played.keys().copied()
    }

    /// The games that have been seen while the other game of their pair has not.
    pub fn unpaired(&self) -> impl Iterator<Item = Slot> + '_ {
        self.unpaired.keys().copied()
    }

    /// The numbers of the games that were seen more than once.
    pub fn doubled(&self) -> impl Iterator<Item = u64> + use<> {
        self.numbers(self.doubled.iter().copied()).into_iter()
    }

    /// The runs of games that the match still needs. A rating chooses its games as it goes, so it needs none.
    pub fn missing(&self) -> Vec<RangeInclusive<u64>> {
        if self.is_decided() || self.header.settings.ladder.is_some() {
            return Vec::new();
        }
        let played = self.numbers(self.played());
        let before = [0].into_iter().chain(played.iter().copied());
        let after = played.iter().copied().chain([self.schedule.games() + 1]);
        before.zip(after).map(|(before, after)| before + 1..=after - 1).filter(|gap| !gap.is_empty()).collect()
    }

    /// In ascending order.
    fn numbers(&self, slots: impl Iterator<Item = Slot>) -> Vec<u64> {
        let mut numbers: Vec<u64> = slots.filter_map(|slot| Some(self.schedule.find(slot)?.game)).collect();
        numbers.sort_unstable();
        numbers
    }

    /// Takes in the header of a record of this match, and returns the index of its numbering.
    fn merge(&mut self, mut header: Header) -> usize {
        let (sizes, schedule) = (header.sizes(), header.schedule());
        // Of two that are as large, the one that grew in fewer steps names the games, whichever was read first.
        if (schedule.games(), self.header.sizes().len()) > (self.schedule.games(), sizes.len()) {
            std::mem::swap(&mut self.header, &mut header);
        }
        self.header = self.header.grown_to(&header.settings);
        self.header.add_warnings(&header.warnings);
        self.schedule = self.header.schedule();
        self.numberings.iter().position(|(known, _)| *known == sizes).unwrap_or_else(|| {
            self.numberings.push((sizes, schedule));
            self.numberings.len() - 1
        })
    }

    fn time(&mut self, slot: Slot, game: &GameRecord) {
        self.paces.resize(self.header.settings.engines.len(), Pace::default());
        for (engine, milliseconds) in slot.engines().into_iter().zip([game.black_ms, game.white_ms]) {
            self.paces[engine].milliseconds += milliseconds;
            self.paces[engine].plies += game.times_ms.len();
        }
    }

    /// The pair that a game completes, if it does.
    fn pair_up(&mut self, slot: Slot, game: &GameRecord) -> Option<Pair> {
        let own = fingerprint(game);
        let Some(other) = self.unpaired.remove(&slot.partner()) else {
            self.unpaired.insert(slot, own);
            return None;
        };
        let fingerprint = own.zip(other).map(|(own, other)| own.wrapping_add(other));
        Some(Pair { results: self.pair_results(slot)?, fingerprint })
    }

    fn pair_results(&self, slot: Slot) -> Option<[HalfPoints; 2]> {
        Some([*self.played.get(&slot)?, *self.played.get(&slot.partner())?])
    }

    /// The test takes pairs in the order of the schedule, never in the order they ended. Its verdict is then the same
    /// at any concurrency and in any report, and is not biased towards short games.
    fn advance_sprt(&mut self) {
        while let Some(mut sprt) = self.sprt.filter(|sprt| sprt.verdict.is_none())
            && let Some(pair) = self.pair_results(Slot { index: 2 * sprt.counts.pairs(), pairing: [0, 1] })
        {
            sprt.add(pair);
            self.sprt = Some(sprt);
        }
    }

    /// The game's place in the schedule, if what its line says is possible.
    fn check(&self, numbering: usize, game: &GameRecord) -> Result<Slot, RecordError> {
        let number = game.game;
        let ScheduledGame { slot, .. } =
            self.numberings[numbering].1.fixture(number).ok_or(RecordError::NoSuchGame(number))?;
        let [black, white] = slot.engines().map(|engine| &self.header.settings.engines[engine].name);
        if [&game.black, &game.white] != [black, white] {
            return Err(RecordError::Players(number, black.clone(), white.clone()));
        }
        let winner = (game.score != 0).then_some(if game.score > 0 { black } else { white });
        let is_possible = (-Discs::MAX..=Discs::MAX).contains(&Discs::new(game.score))
            && (game.reason == Reason::Normal || winner.is_some());
        if !is_possible || game.winner.as_ref() != winner {
            return Err(RecordError::Inconsistent(number));
        }
        Ok(slot)
    }
}

/// Tells a game from all but its repetitions. There is none if its line does not hold the moves that led to its result.
fn fingerprint(game: &GameRecord) -> Option<u64> {
    let transcript = format!("{} {}", game.start.as_deref().unwrap_or_default(), game.moves);
    let is_whole = game.reason != Reason::Normal || parse_game(&transcript).is_ok_and(|game| game.position().is_over());
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    is_whole.then(|| hasher.hash_one((&game.black, &game.white, transcript, game.score)))
}

/// Stands for one of the matches in [`Results`], as one of its records numbers the games.
#[derive(Clone, Copy, Debug)]
pub struct MatchId {
    seen_games: usize,
    numbering: usize,
}

/// What became of a game that was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    /// It was counted.
    New,
    /// It had been seen before, so it was not.
    Doubled,
}

/// The games of one or more matches. Engines in different matches are the same if their names are.
#[derive(Debug, Default)]
pub struct Results {
    ledgers: Vec<SeenGames>,
    standings: Standings,
}

impl Results {
    /// The totals.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// Each match, in the order they were opened.
    pub fn ledgers(&self) -> &[SeenGames] {
        &self.ledgers
    }

    /// One match.
    pub fn seen_games(&self, id: MatchId) -> &SeenGames {
        &self.ledgers[id.seen_games]
    }

    /// Finds the match that a header belongs to, or adds it. Its settings must have been checked.
    pub fn open(&mut self, header: Header) -> Result<MatchId, RecordError> {
        let known = self.ledgers.iter().position(|seen_games| seen_games.header.is_same_match(&header));
        for engine in &header.settings.engines {
            self.standings.enter(&engine.name);
        }
        if known.is_none() && self.ledgers.len() == MAX_MATCHES || self.standings.entrants().len() > MAX_ENGINES {
            return Err(RecordError::TooManyMatches);
        }
        if known.is_none() {
            self.ledgers.push(SeenGames {
                schedule: header.schedule(),
                numberings: Vec::new(),
                sprt: header.settings.sprt.map(SprtRun::new),
                header: header.clone(),
                played: BTreeMap::new(),
                doubled: BTreeSet::new(),
                unpaired: BTreeMap::new(),
                paces: Vec::new(),
            });
        }
        let seen_games = known.unwrap_or(self.ledgers.len() - 1);
        Ok(MatchId { seen_games, numbering: self.ledgers[seen_games].merge(header) })
    }

    /// Counts a game, unless it does not fit its match.
    pub fn add(&mut self, id: MatchId, game: &GameRecord) -> Result<Added, RecordError> {
        let seen_games = &mut self.ledgers[id.seen_games];
        let slot = seen_games.check(id.numbering, game)?;
        if seen_games.played.contains_key(&slot) {
            seen_games.doubled.insert(slot);
            return Ok(Added::Doubled);
        }
        let mut names = [game.black.as_str(), game.white.as_str()];
        if slot.engines() != slot.pairing {
            names.reverse();
        }
        seen_games.played.insert(slot, game.points_of(names[0]));
        self.standings.add_game(game);
        if game.reason == Reason::Normal {
            seen_games.time(slot, game);
        }
        if let Some(pair) = seen_games.pair_up(slot, game) {
            self.standings.add_pair((id.seen_games, slot.round()), names, pair);
            seen_games.advance_sprt();
        }
        Ok(Added::New)
    }

    /// Takes in a whole record. `damaged` gets the number of each line that has to be left out, and the cause.
    pub fn read(&mut self, input: impl BufRead, mut damaged: impl FnMut(u64, RecordError)) -> Result<(), RecordError> {
        let mut reader = Reader::new(input);
        let mut id = self.open(reader.header()?)?;
        for line in reader {
            match line? {
                (_, RecordLine::Header(header)) => id = self.open(header)?,
                (number, RecordLine::Game(game)) => {
                    self.add(id, &game).map_or_else(|cause| damaged(number, cause), drop)
                }
                (number, RecordLine::Damaged(cause)) => damaged(number, cause),
            }
        }
        Ok(())
    }
}
