//! A game's line in a match record, as the referee writes it and as every command reads it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::support::json::Number;

/// How a game ended. All but the first are forfeits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// Neither side had a move.
    #[default]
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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Takes those of the fields that fit, and defaults for the rest, since other programs may have edited the line.
    /// Those that hold tables write `7.0` for `7`.
    pub(super) fn salvage(fields: &Map<String, Value>) -> Self {
        let over_defaults = |fields: &mut dyn Iterator<Item = (&String, &Value)>| {
            let mut line = json!(Self::default());
            fields.for_each(|(name, value)| {
                line[name] = value.as_f64().map_or_else(|| value.clone(), |number| json!(Number(number)))
            });
            Self::deserialize(line).ok()
        };
        let mut fitting = fields.iter().filter(|&field| over_defaults(&mut [field].into_iter()).is_some());
        over_defaults(&mut fields.iter()).or_else(|| over_defaults(&mut fitting)).unwrap_or_default()
    }
}
