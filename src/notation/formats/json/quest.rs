//! Othello Quest's games.

use serde_json::Value;

use super::{add_details, play, text};
use crate::board::Color;
use crate::notation::typed::fold;
use crate::notation::{Ending, NotationError, Outcome, Record, parse_position};
use crate::support::text::quoted;

pub fn is_mine(game: &Value) -> bool {
    game["position"]["moves"].is_array() && game["moves"].is_null() && game["board"].is_null()
}

pub fn read(game: &Value) -> Result<Record, NotationError> {
    // The same server has other games, and names its time limits after them.
    if let Some(kind) = text(&game["gtype"]).map(|kind| fold(&kind).to_lowercase())
        && !kind.contains("reversi")
        && !kind.contains("othello")
    {
        return Err(NotationError::variant(&quoted(&kind)));
    }
    let (position, players) = (&game["position"], &game["players"]);
    if text(&position["size"]).is_some_and(|size| size != "8") {
        return Err(NotationError::wrong_size());
    }
    let mut record = text(&position["startPos"])
        .map(|board| parse_position(&board))
        .transpose()?
        .map(Record::from)
        .unwrap_or_default();
    (record.black, record.white) = (text(&players[0]["name"]), text(&players[1]["name"]));
    record.date = text(&game["created"]);
    add_details(&mut record, [("BlackElo", &players[0]["oldR"]), ("WhiteElo", &players[1]["oldR"])]);
    for (number, entry) in (1..).zip(position["moves"].as_array().into_iter().flatten()) {
        let status = entry["s"].as_str();
        if status.is_none() || !entry["m"].is_null() {
            play(&mut record.game, number, &entry["m"])?;
        } else {
            record.stated = status.and_then(|status| outcome(status, record.game.position().side_to_move()));
        }
    }
    Ok(record)
}

/// An entry with no move says how the game ended for the side whose turn it was.
fn outcome(status: &str, mover: Color) -> Option<Outcome> {
    let ending = match status.trim().to_ascii_uppercase().strip_prefix("LOSE:")? {
        "RESIGN" => Ending::Resignation,
        "TIMEUP" => Ending::Time,
        _ => return None,
    };
    Some(Outcome::won_by(!mover, ending))
}
