//! What a player does at any front end: reviewing a game, scouting an opponent and practising a repertoire.
//!
//! ```
//! use outflank::Color;
//! use outflank::notation::{Reader, transcript};
//! use outflank::study::{Practice, Repertoire};
//!
//! let file = "[Event \"Black\"]\n1. f5 d6 (1... f6 2. e6) 2. c3 {the Tiger comes next}";
//! let mut practice = Practice::new(Repertoire::new(Reader::new(file.as_bytes()).flatten(), Color::Black)?);
//! assert!(practice.play("e6".parse()?)?.is_right); // It is f5 in another symmetry.
//! assert_eq!(transcript(practice.game()), "e6f4");
//! assert!(!practice.play("g3".parse()?)?.is_right);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conditions;
mod exercises;
mod game_list;
pub(crate) mod json;
mod practice;
mod repertoire;
mod scout;
mod sparring;
mod state;
mod tags;
mod tree;
pub(crate) mod wording;

pub(crate) use conditions::Conditions;
pub(crate) use exercises::{PuzzleScore, judge};
pub(crate) use game_list::NameFile;
pub use practice::{Attempt, Practice};
pub use repertoire::{EmptyRepertoire, Repertoire};
pub(crate) use scout::{Branch, NameError, PlayerGames, Repeat, Scout};
pub(crate) use sparring::GameWithEngine;
pub(crate) use state::{Study, StudyError};
pub(crate) use tags::Tags;

use crate::book::Book;
use crate::engine::{Engine, Options, StopSignal};
use crate::notation::Record;
use crate::review::{Progress, Review, ReviewError, Settings, review_with_book};

/// The review of a game that every front end gives. It has an engine of its own, which takes its evaluation from
/// `options`, and its thread and table from [`Settings::engine_options`].
///
/// # Errors
/// If `stop` is set meanwhile, the book's file turns out to be damaged, or the system refuses the table.
pub fn review(
    options: &Options,
    book: Option<&Book>,
    record: &Record,
    settings: &Settings,
    stop: &StopSignal,
    progress: impl FnMut(Progress<'_>),
) -> Result<Review, ReviewError> {
    review_with_book(&mut Engine::new(settings.engine_options(options))?, book, record, settings, stop, progress)
}
