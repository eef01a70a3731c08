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
//! A review reads no clock, but it depends on its engine's table and threads. [`study::review`](crate::study::review)
//! chooses those, and so gives the review that the program, the board and the bindings do.

mod annotate;
mod book_values;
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

use crate::board::{Color, Score};
use crate::book::{Book, BookError};
use crate::engine::{Certainty, Engine, EngineError, StopSignal};
use crate::notation::Record;
use book_values::BookValues;

/// A game with a verdict on each move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move, passes included.
    pub verdicts: Vec<Verdict>,
    /// The move that decided the game, or why there is none.
    pub decision: Decision,
    /// The index of the verdict on the first move that is no book move, if the game starts in the book and leaves it.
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

/// Why there is no review.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The stop signal was set.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The book's file has turned out to be damaged.
    #[error(transparent)]
    Book(#[from] BookError),
    /// The system refused the memory for the table.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Judges every move of a game, from the last one back, and calls `progress` as verdicts come and change.
/// The engine first forgets its earlier searches. The record's dealt moves get no blame, and the opening has the
/// built-in book's values where they rest on a deeper search than the review's own.
///
/// # Errors
/// If `stop` is set meanwhile.
pub fn review(
    engine: &mut Engine,
    record: &Record,
    settings: &Settings,
    stop: &StopSignal,
    progress: impl FnMut(Progress<'_>),
) -> Result<Review, Stopped> {
    // No look-up in the built-in book fails, so a stop is the only error.
    review_with_book(engine, Some(&Book::built_in()), record, settings, stop, progress).map_err(|_| Stopped)
}

/// Like [`review`], with another book or with none.
///
/// # Errors
/// If `stop` is set meanwhile, or the book's file turns out to be damaged.
pub fn review_with_book(
    engine: &mut Engine,
    book: Option<&Book>,
    record: &Record,
    settings: &Settings,
    stop: &StopSignal,
    mut progress: impl FnMut(Progress<'_>),
) -> Result<Review, ReviewError> {
    engine.clear();
    let (game, settings) = (&record.game, &Settings { skip: settings.skip.max(record.dealt), ..*settings });
    let values = book.map(|book| BookValues::look_up(book, game, settings.skip)).transpose()?.unwrap_or_default();
    let left_book = match book {
        Some(book) if book.value(game.start())?.is_some() => book.departure(game)?,
        _ => None,
    };
    let outcome = record.outcome();
    let loser = outcome.and_then(|outcome| outcome.winner).map(|winner| !winner);
    let (verdicts, nodes) = reviewer::Reviewer::new(engine, game, values, settings, stop).run(loser, &mut progress)?;
    Ok(Review { decision: Decision::of(&verdicts, outcome, settings.effort), verdicts, left_book, nodes })
}

impl Review {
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
