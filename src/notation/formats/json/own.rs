//! Our own JSON lines: the games of a match record, and the boards of an analysis.

use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::match_game::{GameRecord, Reason};
use super::values::{milliseconds, number, play_moves, unknown};
use crate::board::{Color, Move, Score};
use crate::notation::entry::TextEntry;
use crate::notation::error::NotationError;
use crate::notation::options::ReadOptions;
use crate::notation::outcome::{Ending, Outcome};
use crate::notation::record::{Record, TimeControl};
use crate::notation::side::side;
use crate::notation::text::{fold, label};
use crate::notation::tree::Annotation;
use crate::notation::typed::parse_position;

/// The `format` in the header of a match record.
pub(crate) const MATCH_FORMAT: &str = "outflank-match";
/// The `version` beside it.
pub(crate) const MATCH_VERSION: u64 = 1;

/// Each engine of the last header that plays on a clock.
pub type Clocks = Vec<(String, TimeControl)>;

/// A header, a board or a game. What else a game has is read as a [`GameRecord`], and never makes it unreadable.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    format: Option<String>,
    version: Value,
    settings: Value,
    black: Option<String>,
    white: Option<String>,
    #[serde(alias = "board")]
    start: Option<String>,
    #[serde(alias = "side_to_move")]
    side: Value,
    moves: Value,
    score: Value,
    #[serde(skip)]
    game: GameRecord,
}

/// The record in a line just as we write it. Those come by the million, and need no tree of values.
pub fn read_own_line(line: &str, clocks: &Clocks, options: ReadOptions) -> Option<Record> {
    #[derive(Deserialize)]
    struct Analysis<'a> {
        board: &'a str,
        #[serde(alias = "black", alias = "white")]
        moves: Option<IgnoredAny>,
    }
    if line.starts_with("{\"index\":") {
        let Analysis { board, moves: None } = serde_json::from_str(line).ok()? else { return None };
        return parse_position(board).ok().map(Record::from);
    }
    let game: GameRecord = line.starts_with("{\"game\":").then(|| serde_json::from_str(line).ok())??;
    let (black, white, start) = (Some(game.black.clone()), Some(game.white.clone()), game.start.clone());
    let (moves, score) = (game.moves.clone().into(), game.score.into());
    Object { black, white, start, moves, score, game, ..Object::default() }.record(clocks, options).ok()
}

impl Object {
    pub fn new(fields: &Map<String, Value>) -> serde_json::Result<Self> {
        Ok(Self { game: GameRecord::salvage(fields), ..Self::deserialize(fields)? })
    }

    /// A header is checked, and holds no record.
    pub fn read(self, clocks: &mut Clocks, options: ReadOptions) -> Result<Option<Record>, NotationError> {
        match (self.format.as_deref(), number(&self.version)) {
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
            TextEntry { label: "", text: fold(text), is_board: true }.read(self.side.as_str().and_then(side), options)
        };
        let start = self.start.as_ref().map(board).transpose()?;
        let mut record = start.or_else(|| (!self.moves.is_null()).then(Record::default)).ok_or_else(unknown)?;
        if !self.moves.is_null() {
            play_moves(&mut record.game, &self.moves)?;
            let game = &self.game;
            record.dealt = game.opening_moves;
            record.stated = self.outcome(game);
            record.annotations = annotations(game, &record);
            record.date = game.date.as_deref().and_then(label);
            for (name, version) in [("BlackVersion", &game.black_version), ("WhiteVersion", &game.white_version)] {
                record.details.extend(version.as_deref().and_then(label).map(|version| (name.to_owned(), version)));
            }
        }
        let clock = |name: &Option<String>| {
            clocks.iter().find(|(known, _)| Some(known) == name.as_ref()).map(|&(_, clock)| clock)
        };
        (record.black_clock, record.white_clock) = (clock(&self.black), clock(&self.white));
        record.black = self.black.as_deref().and_then(label);
        record.white = self.white.as_deref().and_then(label);
        Ok(record)
    }

    fn outcome(&self, game: &GameRecord) -> Option<Outcome> {
        let ending = match game.reason {
            Reason::Normal => Ending::Normal,
            Reason::Time | Reason::Timeout => Ending::Time,
            Reason::Resign => Ending::Resignation,
            Reason::Illegal | Reason::Crash | Reason::Protocol => Ending::Forfeit,
        };
        let by_name = || {
            let winner = if game.winner.as_ref()? == self.black.as_ref()? { Color::Black } else { Color::White };
            Some(Outcome::won_by(winner, ending))
        };
        // A line with no score is no draw.
        let score = number(&self.score);
        score.and_then(Outcome::stated).map(|outcome| Outcome { ending, ..outcome }).or_else(by_name)
    }
}

/// The lists of a match record start after the opening, and have nothing for a pass.
fn annotations(game: &GameRecord, record: &Record) -> Vec<Annotation> {
    if game.evals.is_empty() && game.times_ms.is_empty() {
        return Vec::new();
    }
    let mut annotations = vec![Annotation::default(); record.game.moves().len()];
    let placed = annotations.iter_mut().zip(record.game.moves()).filter(|&(_, &mv)| mv != Move::Pass);
    for (index, (annotation, _)) in placed.skip(record.dealt).enumerate() {
        let discs = game.evals.get(index).copied().flatten();
        let score = discs.map(|discs| Score::from_centidiscs((discs * 100.0).round() as i32));
        annotation.score = score.filter(|score| (-Score::MAX..=Score::MAX).contains(score));
        annotation.time = game.times_ms.get(index).and_then(|&time| milliseconds(&time.into()));
    }
    annotations
}

fn clock(engine: &Value) -> Option<(String, TimeControl)> {
    let (main, increment) = (milliseconds(&engine["tc"]["base_ms"])?, milliseconds(&engine["tc"]["increment_ms"])?);
    Some((engine["name"].as_str()?.to_owned(), TimeControl { main, increment, extra: Duration::ZERO }))
}
