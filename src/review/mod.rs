//! Verdicts on the moves of a game, and the move that decided it.
//!
//! ```
//! use outflank::engine::{Engine, Options, StopSignal};
//! use outflank::notation::{Record, parse_game};
//! use outflank::review::{Decision, Settings, review};
//!
//! // White can win by 2, but plays h2 and then has nothing better than a loss by 16.
//! let game = parse_game("X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O h2")?;
//! let mut engine = Engine::new(Options::default())?;
//! let review = review(&mut engine, &Record::from(game), &Settings::default(), &StopSignal::new(), |_| {})?;
//! assert_eq!(review.verdicts[0].loss().discs(), 18.0);
//! assert_eq!(review.decision, Decision::NoResult); // The game was not played out.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A review reads no clock. With one thread and the same table size it is the same every time.

mod annotate;
mod decision;
mod focus;
#[doc(hidden)]
pub mod json;
mod openings;
mod reach;
mod reviewer;
mod settings;
mod summary;
mod verdict;
#[doc(hidden)]
pub mod wording;

pub use decision::Decision;
pub use openings::ForcedOpenings;
pub use settings::{Effort, Settings};
pub use summary::{Habit, Phase, PhaseLoss, PlayerSummary, Summary};
pub use verdict::Verdict;

use crate::board::{Color, Game, Score};
use crate::book::{Book, BookError};
use crate::engine::{Certainty, Engine, StopSignal};
use crate::notation::Record;

/// A game with a verdict on each move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move, passes included.
    pub verdicts: Vec<Verdict>,
    /// The move that decided the game, or why there is none.
    pub decision: Decision,
    /// The index of the verdict on the first move that is no book move, if the game starts in the book and leaves it.
    /// That is the built-in book, until [`mark_book`](Self::mark_book). No score is taken from it.
    pub left_book: Option<usize>,
    /// Positions searched.
    pub nodes: u64,
}

/// How far a review has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The verdicts so far, which are those on the game's last moves. Any that is not exact may yet change.
    pub verdicts: &'a [Verdict],
    /// The share of the work that is done, from 0 to 1. It never falls.
    pub done: f64,
}

/// The stop signal was set before the work was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before the end")]
pub struct Stopped;

/// Judges every move of a game, from the last one back, and calls `progress` as verdicts come and change.
/// The engine first forgets its earlier searches. The record's dealt moves get no blame.
///
/// # Errors
/// If `stop` is set meanwhile.
pub fn review(
    engine: &mut Engine,
    record: &Record,
    settings: &Settings,
    stop: &StopSignal,
    mut progress: impl FnMut(Progress<'_>),
) -> Result<Review, Stopped> {
    engine.clear();
    let (outcome, settings) = (record.outcome(), &Settings { skip: settings.skip.max(record.dealt), ..*settings });
    let loser = outcome.and_then(|outcome| outcome.winner).map(|winner| !winner);
    let (verdicts, nodes) = reviewer::Reviewer::new(engine, &record.game, settings, stop).run(loser, &mut progress)?;
    let left_book = left_book(&Book::built_in(), &record.game).ok().flatten();
    Ok(Review { decision: Decision::of(&verdicts, outcome), verdicts, left_book, nodes })
}

fn left_book(book: &Book, game: &Game) -> Result<Option<usize>, BookError> {
    if book.value(game.start())?.is_some() { book.departure(game) } else { Ok(None) }
}

impl Review {
    /// Sets [`left_book`](Self::left_book) by another book, or by none.
    ///
    /// # Errors
    /// If the book's file turns out to be damaged. Nothing is marked then.
    pub fn mark_book(&mut self, book: Option<&Book>, game: &Game) -> Result<(), BookError> {
        self.left_book = None;
        self.left_book = book.map_or(Ok(None), |book| left_book(book, game))?;
        Ok(())
    }

    /// The verdict on the move that left the book, if one did.
    pub fn first_out_of_book(&self) -> Option<&Verdict> {
        self.verdicts.get(self.left_book?)
    }

    /// The sum of a side's losses.
    pub fn loss(&self, color: Color) -> Score {
        let own = self.verdicts.iter().filter(|verdict| verdict.color() == color);
        own.fold(Score::ZERO, |sum, verdict| sum + verdict.loss())
    }

    /// The verdict on the move that decided the game, if one did.
    pub fn decisive(&self) -> Option<&Verdict> {
        match self.decision {
            Decision::Move(index) => self.verdicts.get(index),
            _ => None,
        }
    }

    /// Black's lead under best play from where this many squares were empty, if the review has proved it.
    pub fn perfect_play(&self, empties: usize) -> Option<Score> {
        let verdict = self.verdicts.iter().find(|verdict| verdict.position.empties() == empties)?;
        (verdict.certainty == Certainty::Exact && !verdict.forced).then(|| verdict.before(Color::Black))
    }
}
