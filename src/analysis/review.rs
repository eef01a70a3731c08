//! Reviewing each game.

use std::sync::OnceLock;

use super::task::{Progress, Remarks, Task, Tools};
use crate::batch::plan::Cost;
use crate::board::Score;
use crate::book::{Book, BookError};
use crate::engine::Options;
use crate::notation::Record;
use crate::review::{ForcedOpenings, Review, ReviewError, Settings, review_with_book};

/// The work of `review`.
pub struct ReviewTask {
    /// For every game.
    pub settings: Settings,
    /// A game that starts with one of these has that line skipped too.
    pub openings: ForcedOpenings,
    /// The book that gives the openings their values, and that the games are said to leave.
    pub book: Option<Book>,
    /// The first damage found in it. A game that meets damage is reviewed without the book.
    pub book_fault: OnceLock<BookError>,
}

/// The options of a batch in which each thread has the engine that these reviews ask for.
pub fn review_options(settings: &Settings, options: Options) -> Options {
    Options { hash_mb: options.threads * settings.engine_options(&options).hash_mb, ..options }
}

impl Task for ReviewTask {
    type Answer = Review;

    /// A review is never split, since it would then differ from run to run.
    fn cost(&self, _: &Record, _: usize) -> Cost {
        Cost::default()
    }

    /// All of a thread's share, which [`review_options`] has chosen.
    fn useful_table_mb(&self) -> usize {
        usize::MAX
    }

    fn answer(&self, record: &Record, _: usize, Tools { engine, stop, progress }: Tools<'_>) -> Option<Review> {
        let settings = Settings { skip: self.settings.skip.max(self.openings.dealt(&record.game)), ..self.settings };
        let mut review = |book| {
            review_with_book(engine, book, record, &settings, stop, |so_far| progress(Progress::Share(so_far.done)))
        };
        match review(self.book.as_ref()) {
            Err(ReviewError::Book(fault)) => {
                self.book_fault.get_or_init(|| fault);
                review(None).ok()
            }
            outcome => outcome.ok(),
        }
    }

    fn remarks(&self, record: &Record, review: &Review) -> Remarks {
        let perfect_play = record
            .perfect_play
            .and_then(|stored| Some((Score::from(stored.lead), review.perfect_play(stored.empties)?)));
        // Databases hold a few wrong values, so a difference is worth a note but is no failure of ours.
        let difference = perfect_play.filter(|(stored, found)| stored != found).map(|(stored, found)| {
            format!("the file's perfect-play score for Black is {stored}, but the true one is {found}")
        });
        let agrees = perfect_play.map(|(stored, found)| stored == found);
        Remarks { error: None, notes: difference.into_iter().collect(), agrees, nodes: review.nodes }
    }
}
