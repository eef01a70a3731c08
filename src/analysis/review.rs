//! Reviewing each game.

use std::sync::OnceLock;

use super::task::{Progress, Remarks, Task, Tools};
use crate::batch::plan::{self, Cost};
use crate::board::{Position, Score};
use crate::book::{Book, BookError};
use crate::engine::Limits;
use crate::notation::Record;
use crate::review::{Effort, ForcedOpenings, Review, Settings, review};

/// Of the table, a review has a use for a megabyte for this many nodes a move: 16 MB at the usual effort.
const NODES_PER_TABLE_MB: u64 = 43_750;
/// The solves of a review of the usual length get no more than this, so that it is the same on one thread as on four.
const USUAL_SOLVE_TABLE_MB: usize = 16;

/// The work of `review`.
pub struct ReviewTask {
    /// For every game.
    pub settings: Settings,
    /// A game that starts with one of these has that line skipped too.
    pub openings: ForcedOpenings,
    /// The book that the games are said to leave.
    pub book: Option<Book>,
    /// The first damage found in it. The reviews are whole all the same, but for that mark.
    pub book_fault: OnceLock<BookError>,
}

impl ReviewTask {
    /// About what a review does with a position.
    fn limits(&self, position: Position) -> Limits {
        match self.settings.effort {
            _ if position.empties() <= self.settings.exact_empties => Limits::solve(),
            Effort::Depth(depth) => Limits::to_depth(depth),
            Effort::Nodes(each) => Limits { nodes: Some(each), ..Limits::solve() },
        }
    }
}

impl Task for ReviewTask {
    type Answer = Review;

    fn cost(&self, record: &Record, _: usize) -> Cost {
        let searches = record.game.turns().map(|(position, _)| Cost::of_search(position, &self.limits(position)));
        searches.fold(Cost::default(), Cost::and)
    }

    fn useful_table_mb(&self) -> usize {
        let to_search = match self.settings.effort {
            Effort::Depth(depth) => plan::useful_table_mb(&Limits::to_depth(depth)),
            Effort::Nodes(each) => usize::try_from(each.div_ceil(NODES_PER_TABLE_MB)).unwrap_or(usize::MAX),
        };
        let to_solve = plan::solve_table_mb(self.settings.exact_empties);
        let is_usual = self.settings.exact_empties <= Settings::DEFAULT_EXACT_EMPTIES;
        to_search.max(if is_usual { to_solve.min(USUAL_SOLVE_TABLE_MB) } else { to_solve })
    }

    fn answer(&self, record: &Record, _: usize, Tools { engine, stop, progress }: Tools<'_>) -> Option<Review> {
        let settings = Settings { skip: self.settings.skip.max(self.openings.dealt(&record.game)), ..self.settings };
        let mut review =
            review(engine, record, &settings, stop, |so_far| progress(Progress::Share(so_far.done))).ok()?;
        if let Err(fault) = review.mark_book(self.book.as_ref(), &record.game) {
            self.book_fault.get_or_init(|| fault);
        }
        Some(review)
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
