//! The totals of each engine and of each two that met. They do not depend on the order of the games.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::AddAssign;

use super::record::{GameRecord, Reason};
use super::stats::ratings::{self, Anchor, Group, HeadToHead};
use super::stats::{Estimate, HalfPoints, Sample};

/// One engine's results against one opponent, or against all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won, by forfeit too.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost, by forfeit too.
    pub losses: u64,
    /// The pairs of which both games were played.
    pub pairs: Sample,
    played_out: u64,
    disc_lead: i64,
}

impl Tally {
    /// How many games there were.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }

    /// The mean lead in discs, over the games that were played to the end.
    pub fn margin(&self) -> Option<f64> {
        (self.played_out > 0).then(|| self.disc_lead as f64 / self.played_out as f64)
    }

    /// The lead in Elo.
    pub fn estimate(&self) -> Option<Estimate> {
        Estimate::of(self.pairs)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.pairs += other.pairs;
        self.played_out += other.played_out;
        self.disc_lead += other.disc_lead;
    }
}

/// Two games from one opening.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    /// What they gave one of the engines.
    pub results: [HalfPoints; 2],
    /// A value that is equal for pairs in which the same engines made the same moves, if the moves are known.
    pub fingerprint: Option<u64>,
}

/// How often each pair has been seen.
#[derive(Clone, Debug, Default)]
struct PairCounts(HashMap<u64, u64>);

impl PairCounts {
    /// Counts a pair, and tells how often it was seen before.
    fn add(&mut self, pair: Pair) -> u64 {
        pair.fingerprint
            .map_or(0, |fingerprint| *self.0.entry(fingerprint).and_modify(|times| *times += 1).or_default())
    }
}

/// What is known of one engine.
#[derive(Clone, Debug, Default)]
pub struct EngineResults {
    /// Its name.
    pub name: String,
    /// Its results against each opponent, by the opponent's index.
    pub against: BTreeMap<usize, Tally>,
    /// The games that it forfeited.
    pub forfeits: BTreeMap<Reason, u64>,
    /// What it has called itself in its games.
    pub versions: BTreeSet<String>,
    microseconds: u64,
}

impl EngineResults {
    /// Its results against all opponents.
    pub fn total(&self) -> Tally {
        let mut total = Tally::default();
        self.against.values().for_each(|&tally| total += tally);
        total
    }

    /// The time that it took over all its moves.
    pub fn time_ms(&self) -> f64 {
        self.microseconds as f64 / 1000.0
    }

    /// The mean time that it took in a game, to the microsecond.
    pub fn time_per_game_ms(&self) -> Option<f64> {
        Some(self.microseconds.checked_div(self.total().games())? as f64 / 1000.0)
    }
}

/// Every engine, in the order in which they were named.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    entrants: Vec<EngineResults>,
    sightings: PairCounts,
    /// Each pair by its round, the number of its match and its engines, with the results of the lower index.
    history: BTreeMap<(u64, usize, [usize; 2]), Pair>,
}

impl Standings {
    /// The engines.
    pub fn entrants(&self) -> &[EngineResults] {
        &self.entrants
    }

    /// Each two engines that met, with the results of the one that was named first.
    pub fn pairings(&self) -> impl Iterator<Item = (&EngineResults, &EngineResults, &Tally)> {
        self.entrants.iter().enumerate().flat_map(move |(index, engine)| {
            engine.against.range(index..).map(move |(&opponent, tally)| (engine, &self.entrants[opponent], tally))
        })
    }

    /// The ratings of the engines that have played a whole pair.
    pub fn ratings(&self, anchor: Option<Anchor>) -> Vec<Group> {
        let meetings = self.entrants.iter().enumerate().flat_map(|(engine, entrant)| {
            let met = entrant.against.range(engine..).filter(|(_, tally)| tally.pairs.counts.pairs() > 0);
            met.map(move |(&opponent, tally)| HeadToHead { engines: [engine, opponent], sample: tally.pairs })
        });
        ratings::rate(self.entrants.len(), &Vec::from_iter(meetings), anchor)
    }

    /// The meetings as they stood at up to so many evenly spaced points, round by round, the last being the end.
    /// Each comes with the number of games in its pairs.
    pub fn progress(&self, points: usize) -> impl Iterator<Item = (usize, Vec<HeadToHead>)> + '_ {
        let (mut samples, mut sightings) = (BTreeMap::<[usize; 2], Sample>::new(), PairCounts::default());
        let (total, stride) = (self.history.len(), self.history.len().div_ceil(points));
        self.history.iter().zip(1..).filter_map(move |((&(_, _, engines), &pair), pairs)| {
            samples.entry(engines).or_default().add(pair.results, sightings.add(pair));
            let meetings = samples.iter().map(|(&engines, &sample)| HeadToHead { engines, sample });
            (total - pairs).is_multiple_of(stride).then(|| (2 * pairs, meetings.collect()))
        })
    }

    /// The index of the engine with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.name == name)
    }

    /// The index of the engine with this name, which is added if it is new.
    pub(super) fn enter(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.entrants.push(EngineResults { name: name.to_owned(), ..EngineResults::default() });
            self.entrants.len() - 1
        })
    }

    pub(super) fn add_game(&mut self, game: &GameRecord) {
        let [black, white] = [self.enter(&game.black), self.enter(&game.white)];
        for (engine, version) in [(black, &game.black_version), (white, &game.white_version)] {
            self.entrants[engine].versions.extend(version.clone());
        }
        let sides = [(black, white, game.score, game.black_ms), (white, black, -game.score, game.white_ms)];
        for (engine, opponent, lead, milliseconds) in sides {
            let entrant = &mut self.entrants[engine];
            let tally = entrant.against.entry(opponent).or_default();
            match game.points_of(&entrant.name) {
                HalfPoints::WIN => tally.wins += 1,
                HalfPoints::DRAW => tally.draws += 1,
                _ => tally.losses += 1,
            }
            if game.reason == Reason::Normal {
                tally.played_out += 1;
                tally.disc_lead += i64::from(lead);
            } else if game.loser() == Some(&entrant.name) {
                *entrant.forfeits.entry(game.reason).or_default() += 1;
            }
            entrant.microseconds = entrant.microseconds.saturating_add((milliseconds * 1000.0).round() as u64);
        }
    }

    /// Counts a pair from a round of a match. Its results are those of the first of the two engines.
    pub(super) fn add_pair(&mut self, (id, round): (usize, u64), names: [&str; 2], pair: Pair) {
        let ([first, second], times_seen) = (names.map(|name| self.enter(name)), self.sightings.add(pair));
        let mirrored = Pair { results: pair.results.map(HalfPoints::for_opponent), ..pair };
        for (engine, opponent, pair) in [(first, second, pair), (second, first, mirrored)] {
            self.entrants[engine].against.entry(opponent).or_default().pairs.add(pair.results, times_seen);
            if engine < opponent {
                self.history.insert((round, id, [engine, opponent]), pair);
            }
        }
    }
}
