//! Moves, names and times as JSON holds them.

use std::time::Duration;

use serde_json::Value;

use crate::board::{Game, Move};
use crate::notation::error::{ErrorKind, NotationError};
use crate::notation::moves::{parse_move, play_list, play_transcript};
use crate::notation::record::Record;
use crate::notation::text::{decimal, fold, label};

pub fn unknown() -> NotationError {
    let cause = "the object has neither \"moves\" nor \"board\", and is not from Othello Quest, eOthello or Egaroucid";
    NotationError::of(ErrorKind::UnknownFormat, cause)
}

/// Sites write a pass as `-`.
pub fn read_move(written: &Value) -> Result<Move, NotationError> {
    match written.as_str().map(str::trim) {
        Some("-" | "--") => Ok(Move::Pass),
        Some(text) => parse_move(text),
        None => Err(NotationError::new("it is not a square such as \"f5\"")),
    }
}

pub fn play_moves(game: &mut Game, moves: &Value) -> Result<(), NotationError> {
    match moves {
        Value::String(moves) => play_transcript(game, &fold(moves), &mut 0),
        Value::Array(moves) => play_list(game, moves.iter().map(read_move)),
        _ => Err(NotationError::new("\"moves\" is neither a transcript nor a list of moves")),
    }
}

/// A string or a number as a name.
pub fn text(value: &Value) -> Option<String> {
    value.as_str().and_then(label).or_else(|| Some(value.as_f64()?.to_string()))
}

pub fn set_tags<const N: usize>(mut record: Record, tags: [(&str, &Value); N]) -> Result<Record, NotationError> {
    tags.into_iter().try_for_each(|(name, value)| record.set_tag(name, &text(value).unwrap_or_default()))?;
    Ok(record)
}

/// A number, also in quotes.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| decimal(value.as_str()?))
}

/// A match record holds times to the microsecond.
pub fn milliseconds(time: &Value) -> Option<Duration> {
    number(time).filter(|&time| time >= 0.0).map(|time| Duration::from_micros((time * 1000.0).round() as u64))
}
