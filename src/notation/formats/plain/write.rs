//! Writing transcripts, problems and diagrams.

use crate::board::{Color, Game, Move, Position, Square};
use crate::notation::moves::{UpperCaseMove, transcript};
use crate::notation::record::Record;

pub fn whole_transcript(game: &Game) -> String {
    // No later move implies a last pass, and it decides whose turn it is.
    let moves = transcript(game) + if game.moves().last() == Some(&Move::Pass) { "pa" } else { "" };
    match game.start() {
        start if moves.is_empty() => start.to_string(),
        Position::START => moves,
        start => format!("{start} {moves}"),
    }
}

pub fn problem(record: &Record) -> String {
    let items = record.scores.iter().map(|known| match known.turn {
        Some(mv) => format!(" {}:{};", UpperCaseMove(mv), known.score),
        None => format!(" {};", known.score),
    });
    std::iter::once(format!("{};", record.game.position())).chain(items).collect()
}

/// A picture of the board with coordinates, in nine lines with no line break after the last.
/// `X` is Black, `O` is White, `.` is a legal move and `-` is any other empty square.
pub fn diagram(position: Position) -> String {
    let legal = position.legal_moves();
    let mut picture = "  a b c d e f g h".to_owned();
    for square in Square::all() {
        if square.column() == 0 {
            picture.extend(['\n', char::from(b'1' + square.row() as u8)]);
        }
        let mark = match position.disc_at(square) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None if legal.contains(square) => '.',
            None => '-',
        };
        picture.extend([' ', mark]);
    }
    picture
}

/// The diagram, whose turn it is, and a last line break, so that a blank line comes between diagrams.
pub fn captioned_diagram(position: Position) -> String {
    let side = position.side_to_move();
    let remark = match position {
        _ if position.is_over() => ", but the game is over",
        _ if position.must_pass() => ", and must pass",
        _ => "",
    };
    format!("{}\n{side} ({}) to move{remark}\n", diagram(position), if side == Color::Black { 'X' } else { 'O' })
}
