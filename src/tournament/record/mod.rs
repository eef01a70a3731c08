//! The record of a match: JSON lines, a header and then one line for each game, in the order they ended.

mod header;
mod reader;
mod writer;

use std::time::Duration;

use super::stats::HalfPoints;
pub use crate::notation::{GameRecord, Reason};
use crate::notation::{MATCH_FORMAT as FORMAT, MATCH_VERSION as VERSION};
pub use header::Header;
pub(super) use header::MAX_GROWTHS;
pub use reader::{Reader, RecordLine};
pub use writer::Writer;

impl GameRecord {
    /// What the game gave one of its two engines.
    pub fn points_of(&self, name: &str) -> HalfPoints {
        match &self.winner {
            Some(winner) if winner == name => HalfPoints::WIN,
            Some(_) => HalfPoints::LOSS,
            None => HalfPoints::DRAW,
        }
    }

    /// The name of the engine that did not win, unless the game was drawn.
    pub fn loser(&self) -> Option<&str> {
        self.winner.as_ref().map(|winner| if *winner == self.black { self.white.as_str() } else { &self.black })
    }
}

/// A time as a record holds it: to the microsecond.
pub(super) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
