//! eOthello's games.

use serde_json::Value;

use super::{add_details, play_all, text};
use crate::notation::cells::side;
use crate::notation::moves::play_transcript;
use crate::notation::typed::fold;
use crate::notation::{Ending, NotationError, Outcome, Record};
use crate::support::text::quoted;

pub fn is_mine(game: &Value) -> bool {
    let has_own_fields = ["black", "board", "start", "score"].iter().any(|name| !game[name].is_null());
    let is_marked = game["elos"].is_array() || game["type"].is_number() && game["black"].is_null();
    let has_moves = game["moves"].is_array() || game["moves"].is_string();
    game["players"].is_array() && has_moves && (is_marked || !has_own_fields)
}

pub fn read(game: &Value) -> Result<Record, NotationError> {
    match text(&game["type"]).as_deref() {
        None | Some("0") => {}
        Some("1") => return Err(NotationError::variant("anti")),
        Some("2") => return Err(NotationError::variant("grand (10x10)")),
        Some("3") => return Err(NotationError::variant("octagon")),
        Some(other) => return Err(NotationError::variant(&format!("type {}", quoted(other)))),
    }
    let players = &game["players"];
    let mut record = Record { black: text(&players[0]), white: text(&players[1]), ..Record::default() };
    match &game["moves"] {
        Value::Array(moves) => play_all(&mut record.game, moves)?,
        moves => play_transcript(&mut record.game, &fold(moves.as_str().unwrap_or_default()), &mut 0)?,
    }
    record.stated = text(&game["status"]).and_then(|status| outcome(&status.to_lowercase()));
    add_details(&mut record, [("BlackElo", &game["elos"][0]), ("WhiteElo", &game["elos"][1])]);
    if record.outcome().is_none() {
        add_details(&mut record, [("Status", &game["status"])]);
    }
    Ok(record)
}

/// Reads `white resigned` and `black lost on time`.
fn outcome(status: &str) -> Option<Outcome> {
    let (loser, rest) = status.split_once(' ')?;
    let ending = match rest {
        _ if rest.starts_with("resign") => Ending::Resignation,
        _ if rest.contains("time") && !rest.starts_with(['w', 'W']) => Ending::Time,
        _ => return None,
    };
    Some(Outcome::won_by(!side(loser)?, ending))
}
