//! An opponent for people: choosing moves at a level, and with variety in the opening.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::time::Duration;

use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::level::Slack;
use super::{ALL_LINES, Depth, Engine, Level, Limits, Report, StopSignal, book_play, traps};
use crate::board::{Position, Score, random};
use crate::book::{Book, BookError, Contempt};
use crate::notation::parse_score;

/// How long a move takes when nobody has set a limit.
pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

/// Variety applies while more squares than this are empty: the first twelve moves.
const OPENING_EMPTIES: usize = 48;
/// Variety chooses among this many moves. Each costs a search of its own.
const OPENING_CANDIDATES: usize = 4;

/// How far below the best an opening move may be valued and still be played. With a book, it is what all the moves
/// of a game may give away together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variety(Score);

impl Variety {
    /// Always the best move.
    pub const NONE: Self = Self(Score::ZERO);
    /// Enough for games to differ, at little cost.
    pub const USUAL: Self = Self(Score::from_discs(2));
    /// The widest margin.
    pub const MAX_DISCS: u8 = 64;

    /// Variety with this margin.
    ///
    /// # Errors
    /// If it is not from 0 to 64 discs.
    pub fn new(margin: Score) -> Result<Self, SkillError> {
        (Score::ZERO..=Score::MAX).contains(&margin).then_some(Self(margin)).ok_or(SkillError::Variety)
    }

    /// The most that a move may give away.
    pub fn margin(self) -> Score {
        self.0
    }
}

/// The margin in discs.
impl fmt::Display for Variety {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.discs().fmt(out)
    }
}

/// Reads a margin in discs.
impl FromStr for Variety {
    type Err = SkillError;

    fn from_str(text: &str) -> Result<Self, SkillError> {
        Self::new(parse_score(text).ok_or(SkillError::Variety)?)
    }
}

/// Why a number or a text is no [`Level`] or [`Variety`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SkillError {
    /// It is no level.
    #[error("a level is a number from 0 to {}, with at most one decimal", Level::FULL)]
    Level,
    /// It is no margin.
    #[error("variety is a number of discs from 0 to {}", Variety::MAX_DISCS)]
    Variety,
}

/// Chooses the moves of a game, at a level and with some variety.
///
/// ```
/// use outflank::Position;
/// use outflank::engine::{Engine, Level, Limits, Options, Skill, StopSignal, Variety};
///
/// let mut engine = Engine::new(Options::default())?;
/// let mut skill = Skill::new(Level::new(3)?, Variety::USUAL, Some(1));
/// let report = skill.choose(&mut engine, Position::START, &Limits::default(), &StopSignal::new(), |_| {});
/// assert!(Position::START.play(report.best_move().ok_or("the game is over")?).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skill {
    /// How well it plays.
    pub level: Level,
    /// How freely it chooses in the opening.
    pub variety: Variety,
    /// What it makes of the book's draws.
    pub contempt: Contempt,
    seed: Option<u64>,
    generator: ChaCha8Rng,
    /// What variety has given away in this game with a book, and where.
    spent: Vec<(Position, Score)>,
}

/// A move from the book or from a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The chosen move's line is first. The book's lines cost no nodes.
    pub report: Report,
    /// Whether the book gave it.
    pub from_book: bool,
}

impl Skill {
    /// Its choices follow from the seed, or differ from run to run if there is none. WebAssembly has no source of
    /// chance, so pass a seed there.
    pub fn new(level: Level, variety: Variety, seed: Option<u64>) -> Self {
        let generator = random::generator(seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        Self { level, variety, contempt: Contempt::default(), seed, generator, spent: Vec::new() }
    }

    /// The seed that it was given.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Like [`Engine::search_with`], but within the level's means, and with the chosen move's line first.
    /// Where there is a choice to make, `progress` sees only the result.
    pub fn choose(
        &mut self,
        engine: &mut Engine,
        position: Position,
        limits: &Limits,
        stop: &StopSignal,
        progress: impl FnMut(&Report),
    ) -> Report {
        self.search(engine, position, limits, self.variety.0, stop, progress).0
    }

    /// Like [`choose`](Self::choose), but at full strength a book move is played with no search, unless the limits
    /// ask for a window or for only some moves. The variety's margin is a budget for each side's whole game: going
    /// back to an earlier position returns what was spent since.
    ///
    /// # Errors
    /// If the book's file turns out to be damaged. Nothing has been searched then.
    pub fn choose_with_book(
        &mut self,
        engine: &mut Engine,
        book: &Book,
        position: Position,
        limits: &Limits,
        stop: &StopSignal,
        mut progress: impl FnMut(&Report),
    ) -> Result<Choice, BookError> {
        if self.level != Level::FULL {
            return Ok(Choice { report: self.choose(engine, position, limits, stop, progress), from_book: false });
        }
        self.spent.retain(|(earlier, _)| earlier.empties() > position.empties());
        let own = self.spent.iter().filter(|(earlier, _)| earlier.side_to_move() == position.side_to_move());
        let budget = own.fold(self.variety.0, |left, &(_, loss)| left - loss).max(Score::ZERO);

        let mut moves = self.contempt.apply(position.side_to_move(), book_play::playable(book, position, limits)?);
        let Some(&best) = moves.first() else {
            let (report, loss) = self.search(engine, position, limits, budget, stop, progress);
            self.spent.push((position, loss));
            return Ok(Choice { report, from_book: false });
        };
        if self.variety != Variety::NONE {
            // Equal moves cost nothing, so they vary even when the budget is gone.
            let equal = moves.partition_point(|found| found.score == best.score);
            moves[..equal].shuffle(&mut self.generator);
            let chosen = self.pick(moves.iter().map(|found| found.score), budget);
            moves[..=chosen].rotate_right(1);
        }
        let report = book_play::report(book, position, &moves[..limits.lines.clamp(1, moves.len())])?;
        self.spent.push((position, best.score - moves[0].score));
        progress(&report);
        Ok(Choice { report, from_book: true })
    }

    /// Gives variety its whole budget again.
    pub fn new_game(&mut self) {
        self.spent.clear();
    }

    /// Searches with this margin for variety, and also tells what the chosen move gives away.
    fn search(
        &mut self,
        engine: &mut Engine,
        position: Position,
        limits: &Limits,
        margin: Score,
        stop: &StopSignal,
        mut progress: impl FnMut(&Report),
    ) -> (Report, Score) {
        let (own_limits, slack) = self.plan(position, limits, margin);
        if self.level != Level::FULL {
            // What a hint or an earlier search left in the table would let it see beyond its depth.
            engine.clear();
        }
        if slack == Slack::NONE {
            let report = engine.search_with(position, &own_limits, stop, &mut progress);
            let harder =
                (self.level == Level::FULL).then(|| traps::hardest_move(engine, position, &report, limits, stop));
            return (harder.flatten().inspect(progress).unwrap_or(report), Score::ZERO);
        }
        let mut report = engine.search_with(position, &own_limits, stop, |_| {});
        let chosen = match slack {
            Slack::UpTo(slack) => self.pick(report.lines.iter().map(|line| line.score), slack),
            Slack::Any => self.generator.random_range(0..report.lines.len()),
        };
        let loss = report.best().score - report.lines[chosen].score;
        report.lines[..=chosen].rotate_right(1);
        report.lines.truncate(limits.lines.max(1));
        progress(&report);
        (report, loss)
    }

    /// Each move is misjudged by up to the slack, so the worse a move is the more rarely it comes out on top.
    fn pick(&mut self, scores: impl Iterator<Item = Score>, slack: Score) -> usize {
        let misjudged = scores.map(|score| score.centidiscs() + self.generator.random_range(0..=slack.centidiscs()));
        misjudged.zip(0..).max().map_or(0, |(_, index)| index)
    }

    /// The search to run, and how much the choice among its lines may give away.
    fn plan(&mut self, position: Position, asked: &Limits, margin: Score) -> (Limits, Slack) {
        let (mut limits, mut slack) = (asked.clone(), Slack::NONE);
        if margin > Score::ZERO && position.empties() > OPENING_EMPTIES {
            limits.lines = limits.lines.max(OPENING_CANDIDATES);
            slack = Slack::UpTo(margin);
        }
        if let Some(handicap) = self.level.handicap_for_a_move(&mut self.generator) {
            if position.empties() > handicap.solves_from {
                limits.depth = limits.depth.min(Depth::new(handicap.depth));
            }
            if handicap.slack > Slack::NONE {
                limits.lines = ALL_LINES;
                slack = slack.max(handicap.slack);
            }
        }
        (limits, slack)
    }
}

/// Full strength and no variety.
impl Default for Skill {
    fn default() -> Self {
        Self::new(Level::FULL, Variety::NONE, None)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::Options;
    use crate::engine::level::HANDICAPS;

    fn small_engine() -> Engine {
        Engine::new(Options { hash_mb: 1, selectivity: false, ..Options::default() }).unwrap()
    }

    /// What the player gives away at this depth, in each of 60 positions.
    fn losses(skill: &mut Skill, empties: usize, depth: usize) -> Vec<Score> {
        let (mut engine, limits) = (small_engine(), Limits::to_depth(Depth::new(depth)));
        let loss = |position| {
            engine.clear();
            let best = engine.search(position, &limits).best().score;
            engine.clear();
            best - skill.choose(&mut engine, position, &limits, &StopSignal::new(), |_| {}).best().score
        };
        (0..60).map(|seed| random::position(seed, empties)).map(loss).collect()
    }

    #[test]
    fn weak_levels_err_but_only_within_their_slack() {
        for (number, handicap) in (1..).zip(&HANDICAPS[1..5]) {
            let losses =
                losses(&mut Skill::new(Level::new(number).unwrap(), Variety::NONE, Some(1)), 30, handicap.depth);
            assert!(losses.iter().all(|&loss| Slack::UpTo(loss) <= handicap.slack), "level {number}: {losses:?}");
            assert!(losses.iter().any(|&loss| loss > Score::ZERO), "level {number}");
        }
    }

    #[test]
    fn variety_stays_near_the_best_move_and_in_the_opening() {
        let mut skill = Skill::new(Level::FULL, Variety::USUAL, Some(1));
        let opening = losses(&mut skill, OPENING_EMPTIES + 1, 2);
        assert!(opening.iter().all(|&loss| loss <= Variety::USUAL.0) && opening.iter().any(|&loss| loss > Score::ZERO));
        assert!(losses(&mut skill, OPENING_EMPTIES, 2).iter().all(|&loss| loss == Score::ZERO));
    }

    #[test]
    fn a_seed_fixes_the_choices() {
        let first_moves = |seed| {
            let (mut engine, limits) = (small_engine(), Limits::to_depth(Depth::new(1)));
            let mut skill = Skill::new(Level::FULL, Variety::USUAL, Some(seed));
            let mut choose = || skill.choose(&mut engine, Position::START, &limits, &StopSignal::new(), |_| {});
            (0..40).map(|_| choose().best_move()).collect::<Vec<_>>()
        };
        assert_eq!(first_moves(7), first_moves(7));
        assert_ne!(first_moves(7), first_moves(8));
        assert_eq!(first_moves(7).into_iter().collect::<HashSet<_>>().len(), 4);
    }
}
