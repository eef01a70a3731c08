//! Our own JSON lines: the games of a match record, and the boards of an analysis.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::{play_all, unknown};
use crate::board::{Color, Move, Score};
use crate::notation::moves::play_transcript;
use crate::notation::typed::{fold, label};
use crate::notation::{Annotation, Ending, NotationError, Outcome, Record, TimeControl, parse_position};

/// The `format` in the header of a match record.
pub(crate) const MATCH_FORMAT: &str = "outflank-match";
/// The `version` beside it.
pub(crate) const MATCH_VERSION: u64 = 1;

/// Each engine of the last header that plays on a clock.
pub type Clocks = Vec<(String, TimeControl)>;

/// The fields of any type are extras, which never make a game unreadable.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    format: Option<String>,
    version: Option<f64>,
    settings: Value,
    black: Option<String>,
    white: Option<String>,
    #[serde(alias = "board")]
    start: Option<String>,
    moves: Value,
    score: Option<f64>,
    winner: Option<String>,
    reason: Option<String>,
    date: Value,
    black_version: Value,
    white_version: Value,
    opening_moves: Value,
    times_ms: Value,
    evals: Value,
}

impl Object {
    /// A header is checked, and holds no record.
    pub fn read(self, clocks: &mut Clocks) -> Result<Option<Record>, NotationError> {
        match (self.format.as_deref(), self.version) {
            (None, _) => self.record(clocks).map(Some),
            (Some(MATCH_FORMAT), Some(version)) if version == MATCH_VERSION as f64 => {
                *clocks = self.settings["engines"].as_array().into_iter().flatten().filter_map(clock).collect();
                Ok(None)
            }
            (Some(MATCH_FORMAT), _) => {
                Err(NotationError::new(format_args!("only version {MATCH_VERSION} of match records is supported")))
            }
            _ => Err(NotationError::new("the header is not that of a match record")),
        }
    }

    fn record(self, clocks: &Clocks) -> Result<Record, NotationError> {
        let mut record = self.start.as_deref().map(parse_position).transpose()?.map(Record::from).unwrap_or_default();
        match &self.moves {
            Value::Null if self.start.is_none() => return Err(unknown()),
            Value::Null => {}
            Value::String(moves) => play_transcript(&mut record.game, &fold(moves), &mut 0)?,
            Value::Array(moves) => play_all(&mut record.game, moves)?,
            _ => return Err(NotationError::new("\"moves\" is neither a transcript nor a list of moves")),
        }
        if !self.moves.is_null() {
            record.stated = self.outcome();
            record.annotations = self.annotations(&record);
        }
        let clock = |name: &Option<String>| {
            clocks.iter().find(|(known, _)| Some(known) == name.as_ref()).map(|&(_, clock)| clock)
        };
        (record.black_clock, record.white_clock) = (clock(&self.black), clock(&self.white));
        record.black = self.black.as_deref().and_then(label);
        record.white = self.white.as_deref().and_then(label);
        record.date = self.date.as_str().and_then(label);
        for (name, version) in [("BlackVersion", &self.black_version), ("WhiteVersion", &self.white_version)] {
            record.details.extend(version.as_str().and_then(label).map(|version| (name.to_owned(), version)));
        }
        Ok(record)
    }

    /// The lists of a match record start after the opening, and have nothing for a pass.
    fn annotations(&self, record: &Record) -> Vec<Annotation> {
        if self.evals.is_null() && self.times_ms.is_null() {
            return Vec::new();
        }
        let opening = self.opening_moves.as_f64().unwrap_or(0.0) as usize;
        let mut annotations = vec![Annotation::default(); record.game.moves().len()];
        let placed = annotations.iter_mut().zip(record.game.moves()).filter(|&(_, &turn)| turn != Move::Pass);
        for (index, (annotation, _)) in placed.skip(opening).enumerate() {
            let score = self.evals[index].as_f64().map(|discs| Score::from_centidiscs((discs * 100.0).round() as i32));
            annotation.score = score.filter(|score| (-Score::MAX..=Score::MAX).contains(score));
            annotation.time = milliseconds(&self.times_ms[index]);
        }
        annotations
    }

    fn outcome(&self) -> Option<Outcome> {
        let ending = match self.reason.as_deref() {
            None | Some("normal") => Ending::Normal,
            Some("time" | "timeout") => Ending::Time,
            Some("resign") => Ending::Resignation,
            Some(_) => Ending::Forfeit,
        };
        let by_name = || {
            let winner = if self.winner.as_ref()? == self.black.as_ref()? { Color::Black } else { Color::White };
            Some(Outcome::won_by(winner, ending))
        };
        self.score.and_then(Outcome::stated).map(|outcome| Outcome { ending, ..outcome }).or_else(by_name)
    }
}

fn clock(engine: &Value) -> Option<(String, TimeControl)> {
    let (main, increment) = (milliseconds(&engine["tc"]["base_ms"])?, milliseconds(&engine["tc"]["increment_ms"])?);
    Some((engine["name"].as_str()?.to_owned(), TimeControl { main, increment, extra: Duration::ZERO }))
}

/// A record holds times to the microsecond.
fn milliseconds(number: &Value) -> Option<Duration> {
    number.as_f64().filter(|&time| time >= 0.0).map(|time| Duration::from_micros((time * 1000.0).round() as u64))
}
