//! eOthello's games.

use serde_json::Value;

use super::values::{play_moves, set_tags, text};
use crate::notation::error::NotationError;
use crate::notation::outcome::Outcome;
use crate::notation::record::Record;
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
    let (players, elos, mut record) = (&game["players"], &game["elos"], Record::default());
    play_moves(&mut record.game, &game["moves"])?;
    record.stated = game["status"].as_str().and_then(Outcome::read);
    let status = if record.outcome().is_none() { &game["status"] } else { &Value::Null };
    let tags = [
        ("Black", &players[0]),
        ("White", &players[1]),
        ("BlackElo", &elos[0]),
        ("WhiteElo", &elos[1]),
        ("Status", status),
    ];
    set_tags(record, tags)
}
