//! Egaroucid's saved games: each position under its number of discs, as two bitboards with a1 at bit 63.

use serde_json::Value;

use super::values::text;
use crate::board::{Color, Move, Position, SquareSet};
use crate::notation::error::NotationError;
use crate::notation::record::Record;

fn positions(game: &Value) -> impl Iterator<Item = (u8, &Value)> {
    let has_board = |node: &Value| node.get("board_player").or(node.get("board_opponent")).is_some();
    let fields = game.as_object().into_iter().flatten().filter(move |(_, node)| has_board(node));
    fields.filter_map(|(discs, node)| Some((discs.parse().ok()?, node)))
}

pub fn is_mine(game: &Value) -> bool {
    positions(game).next().is_some()
}

/// Each move is the disc that a position adds, and has to lead to that position.
pub fn read(game: &Value) -> Result<Record, NotationError> {
    let mut nodes: Vec<_> = positions(game).collect();
    nodes.sort_by_key(|&(discs, _)| discs);
    let mut record = Record::default();
    for (number, (discs, node)) in nodes.into_iter().enumerate() {
        let fault = |cause| NotationError::new(format_args!("the position with {discs} discs {cause}"));
        let next = position(node).ok_or_else(|| fault("is not two bitboards and a player, 0 or 1"))?;
        if number == 0 {
            record = next.into();
            continue;
        }
        let added = (record.game.position().board().empty() & !next.board().empty()).next();
        let square = added.ok_or_else(|| fault("adds no disc"))?;
        record.game.play(Move::Play(square)).map_err(|cause| NotationError::in_move(number, cause))?;
        let reached = record.game.position();
        if [Color::Black, Color::White].into_iter().any(|color| reached.discs(color) != next.discs(color)) {
            return Err(fault("does not follow from the one before it"));
        }
        if reached.side_to_move() != next.side_to_move() && reached.must_pass() {
            record.game.play(Move::Pass)?;
        }
    }
    (record.black, record.white) = (text(&game["black_player"]), text(&game["white_player"]));
    (record.date, record.comment) = (text(&game["date"]), text(&game["memo"]));
    Ok(record)
}

fn position(node: &Value) -> Option<Position> {
    let bits = |value: &Value| value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
    let discs = |name| bits(&node[name]).map(|bits| SquareSet::from_bits(bits.reverse_bits()));
    let (mover, opponent) = (discs("board_player")?, discs("board_opponent")?);
    match text(&node["player"])?.as_str() {
        "0" => Position::new(mover, opponent, Color::Black),
        "1" => Position::new(opponent, mover, Color::White),
        _ => None,
    }
}
