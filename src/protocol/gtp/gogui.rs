//! The answers from which GoGui learns the rules.

use crate::board::{Color, Position, Square};

/// Row 8 comes first, because GoGui numbers its rows from the bottom.
pub fn board(position: Position) -> String {
    let mark = |square| match position.disc_at(square) {
        Some(Color::Black) => "X",
        Some(Color::White) => "O",
        None => ".",
    };
    let row = |row| Square::all().filter(|square| square.row() == row).map(mark).collect::<Vec<_>>().join(" ");
    (0..8).rev().map(row).collect::<Vec<_>>().join("\n")
}

/// Empty once the game is over, which is how GoGui finds that out.
pub fn legal_moves(position: Position) -> String {
    if position.must_pass() { "pass".to_owned() } else { position.legal_moves().to_string().to_ascii_uppercase() }
}

pub fn final_result(position: Position) -> String {
    let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color).len());
    let verdict = match super::final_score(position) {
        Err(_) => "The game is not over.".to_owned(),
        Ok(_) if black == white => "Draw.".to_owned(),
        Ok(score) => format!("{} wins, {score}.", if black > white { Color::Black } else { Color::White }),
    };
    format!("{verdict} Black has {black} discs and White has {white}.")
}
