//! SGF with `GM[2]`: the standard dialect, which Quarry writes, and Edax's with its letter-digit squares.

use super::board::{Setup, side};
use super::moves::play_as;
use super::properties::Properties;
use super::typed::{decimal, label, one_line};
use super::{Ending, NotationError, Outcome, Record, parse_move};
use crate::board::{Color, Discs, Move, Position, Square, SquareSet};
use crate::support::text::quoted;

/// Reads the main line of the first game in the text.
///
/// # Errors
/// If that is not a sound game of Othello.
pub fn read(text: &str) -> Result<Record, NotationError> {
    interpret(&Properties::leading(text)?.0)
}

pub(super) fn interpret(properties: &Properties) -> Result<Record, NotationError> {
    if properties.get("GM").is_some_and(|game| game != "2") {
        return Err(NotationError::wrong_game());
    }
    if properties.get("SZ").is_some_and(|size| size != "8" && size != "8:8") {
        return Err(NotationError::wrong_size());
    }
    let text = |name| properties.get(name).and_then(label);
    let stated = properties.get("RE").and_then(outcome);
    let mut record = Record {
        black: text("PB"),
        white: text("PW"),
        event: text("EV"),
        date: text("DT"),
        stated,
        ..Record::default()
    };
    record.set_up(&setup(properties)?);
    let mut written = 0;
    for (name, value) in properties.iter().skip_while(|&(name, _)| mover(name).is_none()) {
        if let Some(color) = mover(name) {
            written += 1;
            let played = read_move(value).and_then(|turn| play_as(&mut record.game, color, turn));
            played.map_err(|cause| NotationError::in_move(written, cause))?;
        } else if name == "PL" && player(value)? != record.game.position().side_to_move() {
            let passing = record.game.position().side_to_move();
            play_as(&mut record.game, passing, Move::Pass)
                .map_err(|cause| NotationError::in_move(written + 1, cause))?;
        } else if matches!(name, "AB" | "AW" | "AE") {
            return Err(NotationError::new(format_args!("{name} changes the board after move {written}")));
        }
    }
    Ok(record)
}

fn mover(name: &str) -> Option<Color> {
    match name {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

fn player(value: &str) -> Result<Color, NotationError> {
    side(value.trim()).ok_or_else(|| NotationError::new(format_args!("PL is {}, not B or W", quoted(value))))
}

/// The position before the first move. Added discs replace the usual four.
fn setup(properties: &Properties) -> Result<Setup, NotationError> {
    let before_moves = || properties.iter().take_while(|&(name, _)| mover(name).is_none());
    let is_set_up = before_moves().any(|(name, _)| matches!(name, "AB" | "AW"));
    let mut cells: Vec<_> =
        Square::all().map(|square| Position::START.disc_at(square).filter(|_| !is_set_up)).collect();
    let mut to_move = properties.iter().find_map(|(name, _)| mover(name));
    for (name, value) in before_moves() {
        let disc = match name {
            "AB" => Some(Color::Black),
            "AW" => Some(Color::White),
            "AE" => None,
            "PL" => {
                to_move = Some(player(value)?);
                continue;
            }
            _ => continue,
        };
        rectangle(value)?.for_each(|square| cells[square.index()] = disc);
    }
    let usual = Square::all().all(|square| cells[square.index()] == Position::START.disc_at(square));
    // In the usual start a first move by White is a mistake, unless PL says otherwise.
    let black_begins = usual && before_moves().all(|(name, _)| name != "PL");
    Setup::new(&cells, if black_begins { Some(Color::Black) } else { to_move })
}

/// One square, or all those between two corners: `aa:cb`.
fn rectangle(text: &str) -> Result<SquareSet, NotationError> {
    if text.trim().is_empty() {
        return Ok(SquareSet::EMPTY);
    }
    let corner = |name| {
        let square = read_move(name)?.square();
        square.ok_or_else(|| NotationError::new(format_args!("{} is not a square", quoted(name))))
    };
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (corner(first)?, corner(last)?);
    let spans = |axis: fn(Square) -> usize, square| {
        (axis(first).min(axis(last))..=axis(first).max(axis(last))).contains(&axis(square))
    };
    Ok(Square::all().filter(|&square| spans(Square::column, square) && spans(Square::row, square)).collect())
}

fn read_move(text: &str) -> Result<Move, NotationError> {
    let lettered = match *text.trim().as_bytes() {
        [] | [b't', b't'] => return Ok(Move::Pass),
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => Square::at(usize::from(column - b'a'), usize::from(row - b'a')),
        _ => None,
    };
    lettered.map_or_else(|| parse_move(text), |square| Ok(Move::Play(square)))
}

fn outcome(text: &str) -> Option<Outcome> {
    if text == "0" || text.eq_ignore_ascii_case("draw") {
        return Some(Outcome::by(Discs::new(0)));
    }
    let (winner, margin) = text.split_once('+')?;
    let winner = side(winner)?;
    let ending = match margin.chars().next() {
        Some('R' | 'r') => Ending::Resignation,
        Some('T' | 't') => Ending::Time,
        Some('F' | 'f') => Ending::Forfeit,
        _ => Ending::Normal,
    };
    let lead = decimal(margin).map(|margin| if winner == Color::Black { margin } else { -margin });
    lead.map_or(Some(Outcome::won_by(winner, ending)), Outcome::stated)
}

/// Writes one game on one line, in the standard dialect: squares as two letters, and no passes.
pub fn write(record: &Record) -> String {
    let mut text = "(;GM[2]FF[4]CA[UTF-8]SZ[8]".to_owned();
    let result = record.outcome().map(outcome_text);
    let labels = [&record.black, &record.white, &record.event, &record.date, &result];
    for (name, value) in ["PB", "PW", "EV", "DT", "RE"].into_iter().zip(labels) {
        if let Some(value) = value {
            text.extend([name, "[", &one_line(value).replace('\\', "\\\\").replace(']', "\\]"), "]"]);
        }
    }
    if record.game.start() != Position::START {
        push_setup(&mut text, record.game.start());
    }
    for (position, turn) in record.game.turns() {
        if let Move::Play(square) = turn {
            text.extend([';', letter(position.side_to_move())]);
            push_square(&mut text, square);
        }
    }
    // No later move implies this pass, so the turn is handed over in so many words.
    if record.game.moves().last() == Some(&Move::Pass) {
        text.push(';');
        push_player(&mut text, record.game.position());
    }
    text + ")"
}

fn push_setup(text: &mut String, start: Position) {
    let (black, white) = (start.discs(Color::Black), start.discs(Color::White));
    let usual = Position::START.discs(Color::Black) | Position::START.discs(Color::White);
    for (name, squares) in [("AB", black), ("AW", white), ("AE", usual & !(black | white))] {
        if !squares.is_empty() {
            text.push_str(name);
            squares.for_each(|square| push_square(text, square));
        }
    }
    push_player(text, start);
}

fn push_player(text: &mut String, position: Position) {
    text.extend(['P', 'L', '[', letter(position.side_to_move()), ']']);
}

fn push_square(text: &mut String, square: Square) {
    text.extend([b'[', b'a' + square.column() as u8, b'a' + square.row() as u8, b']'].map(char::from));
}

fn letter(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}

fn outcome_text(outcome: Outcome) -> String {
    let Some(winner) = outcome.winner else { return "0".to_owned() };
    let margin = match outcome.ending {
        Ending::Resignation => "R".to_owned(),
        Ending::Time => "T".to_owned(),
        Ending::Forfeit => "F".to_owned(),
        _ => outcome.lead.map(|lead| lead.get().abs().to_string()).unwrap_or_default(),
    };
    format!("{}+{margin}", letter(winner))
}
