//! Choosing an engine's next opponent on the ladder, and knowing when its rating is sure enough.
//!
//! Each round has an opening of its own, and one pair of games against a rung near the rating so far.

use super::Ladder;
use crate::tournament::results::SeenGames;
use crate::tournament::schedule::Slot;
use crate::tournament::standings::EngineResults;
use crate::tournament::stats::ratings::{Rating, rate_against};

/// The most games of one rating: two for each built-in opening.
pub const MAX_GAMES: u64 = 4000;
/// The rounds aim this far above the rating in turn. Games against two or three rungs cost little more than games
/// against the nearest, and depend less on how one rung's style suits the engine.
const AIMS: [f64; 4] = [0.0, 120.0, 0.0, -120.0];
/// A run of even pairs must not end a rating by luck.
const MIN_GAMES: u64 = 40;
/// An engine that is surely this far beyond the ladder's end wins or loses nearly every game, and more tell little.
const OUT_OF_REACH: f64 = 300.0;

/// When a rating is finished.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// How many Elo the interval may reach to either side.
    pub within: f64,
    /// The most games to play for that. A pair is never left half played.
    pub games: u64,
}

impl Goal {
    /// Whether the interval is narrow enough.
    pub fn is_met_by(self, rating: Rating) -> bool {
        f64::max(rating.high - rating.elo, rating.elo - rating.low) <= self.within
    }
}

impl Ladder {
    /// The rating of the first engine of a [gauntlet](Self::gauntlet), once it has played a pair.
    pub fn rating(&self, entrant: &EngineResults) -> Option<Rating> {
        let opponents = entrant.against.iter();
        let opponents =
            opponents.filter_map(|(engine, tally)| Some((self.rungs.get(engine - 1)?.rating.into(), tally.pairs)));
        rate_against(&Vec::from_iter(opponents))
    }

    /// Whether the rating is surely far below the lowest rung or far above the highest.
    pub fn is_out_of_reach(&self, rating: Rating) -> bool {
        let ratings = || self.rungs.iter().map(|rung| f64::from(rung.rating));
        ratings().all(|rung| rating.low > rung + OUT_OF_REACH)
            || ratings().all(|rung| rating.high < rung - OUT_OF_REACH)
    }

    /// The index of the rung that is nearest to a rating.
    fn nearest(&self, elo: f64) -> usize {
        let distance = |&index: &usize| (f64::from(self.rungs[index].rating) - elo).abs();
        (0..self.rungs.len()).min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or_default()
    }
}

/// The games of a rating, dealt one by one.
#[derive(Debug)]
pub struct RatingRun<'a> {
    ladder: &'a Ladder,
    goal: Goal,
    /// Games whose partner has been played or dealt.
    owed: Vec<Slot>,
    /// The games that have been played or dealt, and those owed.
    games: u64,
    next_round: u64,
}

impl<'a> RatingRun<'a> {
    /// Goes on after the games that have been seen already.
    pub fn new(ladder: &'a Ladder, goal: Goal, seen_games: &SeenGames) -> Self {
        let owed = Vec::from_iter(seen_games.unpaired().map(Slot::partner));
        let next_round = seen_games.played().next_back().map_or(0, |last| last.round() + 1);
        Self { ladder, goal, games: (seen_games.played().len() + owed.len()) as u64, owed, next_round }
    }

    /// Whether no more games are needed, given the rating so far.
    pub fn is_over(&self, rating: Option<Rating>) -> bool {
        let is_settled = |rating| self.goal.is_met_by(rating) || self.ladder.is_out_of_reach(rating);
        let is_spent = self.games + 2 > self.goal.games.max(2) || 2 * self.next_round >= MAX_GAMES;
        self.owed.is_empty() && (is_spent || self.games >= MIN_GAMES && rating.is_some_and(is_settled))
    }

    /// The next game, given the rating so far. The first is against the middle of the ladder.
    pub fn next(&mut self, rating: Option<Rating>) -> Option<Slot> {
        if self.is_over(rating) || !self.owed.is_empty() {
            return self.owed.pop();
        }
        let aim = AIMS[self.next_round as usize % AIMS.len()];
        let rung = rating.map_or(self.ladder.rungs.len() / 2, |rating| self.ladder.nearest(rating.elo + aim));
        let slot = Slot { index: 2 * self.next_round, pairing: [0, rung + 1] };
        self.owed.push(slot.partner());
        (self.games, self.next_round) = (self.games + 2, self.next_round + 1);
        Some(slot)
    }
}
