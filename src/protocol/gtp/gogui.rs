//! The answers from which GoGui learns the rules, and those that it draws on its board.

use super::words::{final_score, written};
use crate::board::{Color, Move, Position, Square};
use crate::engine::{Certainty, Line, Report};

/// The entries of GoGui's Analyze window: how to show the answer, a label and the command.
pub const ANALYZE_COMMANDS: &str = "gfx/Value of Every Move/outflank-values\ngfx/Best Line/outflank-line";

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
    let verdict = match final_score(position) {
        None => "The game is not over.".to_owned(),
        Some(_) if black == white => "Draw.".to_owned(),
        Some(score) => format!("{} wins, {score}.", if black > white { Color::Black } else { Color::White }),
    };
    format!("{verdict} Black has {black} discs and White has {white}.")
}

/// Labels each move with its value in whole discs, as more would not fit, and circles the best.
pub fn values(report: &Report) -> String {
    let moves = || report.lines.iter().filter_map(|line| Some((line.pv.first()?.square()?, line.score)));
    let name = |square: Square| written(Move::Play(square));
    let labels = moves().map(|(square, score)| format!("LABEL {} {:+}\n", name(square), score.discs().round() as i32));
    let best = moves().filter(|&(_, score)| score == report.best().score);
    let circles = best.map(|(square, _)| format!("CIRCLE {}\n", name(square)));
    labels.chain(circles).chain([caption(report.best())]).collect()
}

/// Shows the best line as numbered discs.
pub fn best_line(position: Position, report: &Report) -> String {
    let sides = if position.side_to_move() == Color::Black { ['B', 'W'] } else { ['W', 'B'] };
    let moves = report.best().pv.iter().zip(sides.into_iter().cycle());
    let variation: String = moves.map(|(&mv, side)| format!(" {side} {}", written(mv))).collect();
    format!("VAR{variation}\n{}", caption(report.best()))
}

fn caption(line: &Line) -> String {
    let depth = if line.certainty == Certainty::Estimate { format!(" at depth {}", line.depth) } else { String::new() };
    format!("TEXT {:+.2} for the side to move, {}{depth}", line.score.discs(), line.certainty)
}
