//! Our own JSON lines: the games of a match record, and the boards of an analysis.

use serde::Deserialize;

use crate::board::Color;
use crate::notation::moves::play_transcript;
use crate::notation::typed::{fold, label};
use crate::notation::{Ending, NotationError, Outcome, Record, parse_position};

/// The `format` in the header of a match record.
pub(crate) const MATCH_FORMAT: &str = "outflank-match";
/// The `version` beside it.
pub(crate) const MATCH_VERSION: u64 = 1;

#[derive(Deserialize)]
struct Object {
    format: Option<String>,
    version: Option<f64>,
    black: Option<String>,
    white: Option<String>,
    #[serde(alias = "board")]
    start: Option<String>,
    moves: Option<String>,
    score: Option<f64>,
    winner: Option<String>,
    reason: Option<String>,
}

/// Reads one line. A header is checked, and holds no record.
pub(super) fn read(line: &str) -> Result<Option<Record>, NotationError> {
    let object: Object = serde_json::from_str(line).map_err(|error| {
        // The parser sees one line at a time, so its own line number would mislead.
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        NotationError::new(format_args!("not a line of a match record: {cause}"))
    })?;
    match (object.format.as_deref(), object.version) {
        (None, _) => object.record().map(Some),
        (Some(MATCH_FORMAT), Some(version)) if version == MATCH_VERSION as f64 => Ok(None),
        (Some(MATCH_FORMAT), _) => {
            Err(NotationError::new(format_args!("only version {MATCH_VERSION} of match records is supported")))
        }
        _ => Err(NotationError::new("the header is not that of a match record")),
    }
}

impl Object {
    fn record(self) -> Result<Record, NotationError> {
        let mut record = match (&self.start, &self.moves) {
            (Some(board), _) => Record::from(parse_position(board)?),
            (None, Some(_)) => Record::default(),
            (None, None) => return Err(NotationError::new("the object has neither \"moves\" nor \"board\"")),
        };
        if let Some(moves) = &self.moves {
            play_transcript(&mut record.game, &fold(moves), &mut 0)?;
            record.stated = self.outcome();
        }
        record.black = self.black.as_deref().and_then(label);
        record.white = self.white.as_deref().and_then(label);
        Ok(record)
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
