//! Our own JSON lines: the games of a match record, and the boards of an analysis.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::values::{milliseconds, play_moves, unknown};
use crate::board::{Color, Move, Score};
use crate::notation::entry::Entry;
use crate::notation::error::NotationError;
use crate::notation::options::ReadOptions;
use crate::notation::outcome::{Ending, Outcome};
use crate::notation::record::{Record, TimeControl};
use crate::notation::side::side;
use crate::notation::text::{fold, label};
use crate::notation::tree::Annotation;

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
    #[serde(alias = "side_to_move")]
    side: Value,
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
    pub fn read(self, clocks: &mut Clocks, options: ReadOptions) -> Result<Option<Record>, NotationError> {
        match (self.format.as_deref(), self.version) {
            (None, _) => self.record(clocks, options).map(Some),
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

    fn record(self, clocks: &Clocks, options: ReadOptions) -> Result<Record, NotationError> {
        let board = |text: &String| {
            Entry { label: "", text: fold(text), is_board: true }.read(self.side.as_str().and_then(side), options)
        };
        let start = self.start.as_ref().map(board).transpose()?;
        let mut record = start.or_else(|| (!self.moves.is_null()).then(Record::default)).ok_or_else(unknown)?;
        if !self.moves.is_null() {
            play_moves(&mut record.game, &self.moves)?;
            record.dealt = self.opening_moves.as_f64().unwrap_or(0.0) as usize;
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
        let mut annotations = vec![Annotation::default(); record.game.moves().len()];
        let placed = annotations.iter_mut().zip(record.game.moves()).filter(|&(_, &turn)| turn != Move::Pass);
        for (index, (annotation, _)) in placed.skip(record.dealt).enumerate() {
            let score = self.evals[index].as_f64().map(|discs| Score::from_centidiscs((discs * 100.0).round() as i32));
            annotation.score = score.filter(|score| (-Score::MAX..=Score::MAX).contains(score));
            annotation.time = milliseconds(&self.times_ms[index]);
        }
        annotations
    }

    fn outcome(&self) -> Option<Outcome> {
        let ending =
            self.reason.as_deref().map_or(Ending::Normal, |reason| Ending::read(reason).unwrap_or(Ending::Forfeit));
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
