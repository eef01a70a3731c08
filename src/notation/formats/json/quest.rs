//! Othello Quest's games.

use serde_json::Value;

use super::values::{milliseconds, read_move, set_tags, text};
use crate::board::{Color, Discs};
use crate::notation::builder::Builder;
use crate::notation::error::NotationError;
use crate::notation::outcome::{Ending, Outcome};
use crate::notation::record::Record;
use crate::notation::text::fold;
use crate::notation::tree::Annotation;
use crate::notation::typed::parse_game;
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
    let opening = parse_game(position["startPos"].as_str().unwrap_or_default())?;
    let (mut record, mut tree) = (Record::default(), Builder::default());
    tree.start_at(opening.start());
    opening.moves().iter().try_for_each(|&dealt| tree.play(None, Ok(dealt)))?;
    record.dealt = opening.start().empties() - opening.position().empties();
    for entry in position["moves"].as_array().into_iter().flatten() {
        let status = entry["s"].as_str();
        let mover = tree.game().position().side_to_move();
        if status.is_none() || !entry["m"].is_null() {
            tree.play(None, read_move(&entry["m"]))?;
            tree.annotate(Annotation { score: None, time: milliseconds(&entry["t"]) });
        }
        record.stated = status.and_then(|status| outcome(status, mover)).or(record.stated);
    }
    let (black, white) = (&players[0], &players[1]);
    let tags = [
        ("Black", &black["name"]),
        ("White", &white["name"]),
        ("Date", &game["created"]),
        ("BlackElo", &black["oldR"]),
        ("WhiteElo", &white["oldR"]),
    ];
    tree.finish(set_tags(record, tags)?)
}

/// An entry such as `LOSE:RESIGN` says how the game ended for the side whose turn it was.
fn outcome(status: &str, mover: Color) -> Option<Outcome> {
    let ending = Ending::read(status).unwrap_or(Ending::Normal);
    match status.split(':').next()?.trim().to_ascii_uppercase().as_str() {
        "WIN" => Some(Outcome::won_by(mover, ending)),
        "LOSE" => Some(Outcome::won_by(!mover, ending)),
        "DRAW" => Some(Outcome { ending, ..Outcome::by(Discs::new(0)) }),
        _ => None,
    }
}
