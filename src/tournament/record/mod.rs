//! The record of a match: JSON lines, a header and then one line for each game, in the order they ended.

mod header;
mod reader;
mod writer;

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::stats::HalfPoints;
use crate::notation::{MATCH_FORMAT as FORMAT, MATCH_VERSION as VERSION};
pub use header::Header;
pub(super) use header::MAX_GROWTHS;
pub use reader::{Entry, Reader};
pub use writer::Writer;

/// How a game ended. All but the first are forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// Neither side had a move.
    Normal,
    /// The loser named something that is not a legal move.
    Illegal,
    /// The loser exited, or closed its input or output.
    Crash,
    /// The loser hung: it did not answer within the time-out.
    Timeout,
    /// The loser overstepped its clock or its move time.
    Time,
    /// The loser resigned.
    Resign,
    /// The loser refused a command.
    Protocol,
}

/// As in a record.
impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

/// A game's line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its number in the schedule, from 1.
    pub game: u64,
    /// The name of Black's engine.
    pub black: String,
    /// The name of White's engine.
    pub white: String,
    /// What Black's engine calls itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub black_version: Option<String>,
    /// What White's engine calls itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub white_version: Option<String>,
    /// When it began, in UTC, as in `2026-01-31T09:00:00Z`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// The board before the first move, unless it is the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// A transcript that includes the opening, with no passes.
    pub moves: String,
    /// Black's lead in discs. A forfeit counts as the largest loss.
    pub score: i32,
    /// The winner's name, unless the game was drawn.
    pub winner: Option<String>,
    /// How it ended.
    pub reason: Reason,
    /// What the loser did, after a forfeit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// How many of the moves were the opening.
    #[serde(default)]
    pub opening_moves: usize,
    /// The time that Black took in all.
    #[serde(default)]
    pub black_ms: f64,
    /// The time that White took in all.
    #[serde(default)]
    pub white_ms: f64,
    /// The time of each move after the opening.
    #[serde(default)]
    pub times_ms: Vec<f64>,
    /// The mover's value in discs at each move after the opening, where it gave one.
    #[serde(default)]
    pub evals: Vec<Option<f64>>,
}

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
