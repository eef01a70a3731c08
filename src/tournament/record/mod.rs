//! The record of a match: JSON lines, a header and then one line for each game, in the order they ended.

mod reader;
mod writer;

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::openings::Fingerprint;
use super::settings::Settings;
use super::stats::HalfPoints;
use crate::notation::{MATCH_FORMAT as FORMAT, MATCH_VERSION as VERSION};
use crate::support::shard::Shard;
use crate::support::text::excerpt;
pub use reader::{Entry, Reader};
pub use writer::Writer;

/// A record's first line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    /// The settings of the whole match.
    pub settings: Settings,
    /// Its openings.
    pub openings: Fingerprint,
    /// The part of it that this record holds, as `K/N`.
    pub shard: String,
}

impl Header {
    /// The header for a part of a match.
    pub fn new(settings: Settings, openings: Fingerprint, shard: Shard) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, settings, openings, shard: shard.to_string() }
    }

    /// Whether the records belong to one match. Shards may find their engines in other places on other machines.
    pub fn is_same_match(&self, other: &Self) -> bool {
        let essence = |header: &Self| {
            let mut settings = header.settings.clone();
            if self.is_shard() || other.is_shard() {
                settings.engines.iter_mut().for_each(|engine| (engine.cmd, engine.dir) = (Vec::new(), None));
            }
            (settings, header.openings)
        };
        essence(self) == essence(other)
    }

    fn is_shard(&self) -> bool {
        self.shard != Shard::WHOLE.to_string()
    }

    /// The first thing in which this header, read from a record, differs from the one wanted now.
    fn difference(&self, wanted: &Self) -> Option<String> {
        let [recorded, wanted] = [self, wanted].map(|header| serde_json::to_value(header).unwrap_or_default());
        // The settings come first, since another seed also changes the openings.
        ["settings", "shard", "openings"].iter().find_map(|part| first_difference(part, &recorded[part], &wanted[part]))
    }
}

fn first_difference(path: &str, recorded: &Value, wanted: &Value) -> Option<String> {
    match (recorded, wanted) {
        _ if recorded == wanted => None,
        (Value::Object(old), Value::Object(new)) => old.keys().chain(new.keys()).find_map(|key| {
            let path = if path == "settings" { key.clone() } else { format!("{path}.{key}") };
            first_difference(&path, &recorded[key], &wanted[key])
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => (old.iter().zip(new).zip(1..))
            .find_map(|((old, new), number)| first_difference(&format!("{path}.{number}"), old, new)),
        _ => {
            let [path, recorded, wanted] = [path, &recorded.to_string(), &wanted.to_string()].map(excerpt);
            Some(format!("{path} was {recorded} and is now {wanted}"))
        }
    }
}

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
