//! SGF in three dialects: the standard one, which Quarry writes, Edax's and GoGui's.

mod write;

use super::properties::Properties;
use crate::board::{Color, Discs, Move, Position, Square, SquareSet};
use crate::notation::cells::{Setup, discs, side};
use crate::notation::moves::play_as;
use crate::notation::typed::{after_prefix, decimal, label};
use crate::notation::{Ending, NotationError, Outcome, Record, parse_move};
use crate::support::text::quoted;
pub use write::write;
pub(in crate::notation) use write::write_in;

/// A way to write squares and passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::notation) enum Dialect {
    /// f5 is `fe`, and passes are left out.
    Standard,
    /// f5 is `f5`. Edax writes a pass as `PA`, but stops reading at one, so passes are left out.
    Edax,
    /// Rows count from the bottom, so f5 is `fd`. A pass is an empty value.
    GoGui,
}

impl Dialect {
    /// The row's letter, counted from 0, or the other way round.
    fn row(self, row: usize) -> usize {
        if self == Self::GoGui { 7 - row } else { row }
    }
}

/// Reads the main line of the first game in the text, in any dialect.
///
/// # Errors
/// If that is not a sound game of Othello.
pub fn read(text: &str) -> Result<Record, NotationError> {
    interpret(&Properties::leading(text)?.0, None, None)
}

/// Reads the game in the dialect that was chosen, or else in the one that it shows.
pub(super) fn interpret(
    properties: &Properties,
    chosen: Option<Dialect>,
    side: Option<Color>,
) -> Result<Record, NotationError> {
    let by_gogui = || properties.get("AP").is_some_and(|program| after_prefix(program, "gogui").is_some());
    let read = |dialect| game(properties, dialect, side);
    // No first move is legal both ways up, so the second try cannot misread a game from the usual start.
    let either =
        |first, second| chosen.map_or_else(|| read(first).or_else(|cause| read(second).map_err(|_| cause)), read);
    match properties.get("GM") {
        Some("2") => read(chosen.unwrap_or(Dialect::Standard))
            .or_else(|cause| if by_gogui() { either(Dialect::Standard, Dialect::GoGui) } else { Err(cause) }),
        // GoGui takes every game for Go.
        None | Some("1") if by_gogui() || chosen == Some(Dialect::GoGui) => either(Dialect::GoGui, Dialect::Standard),
        None => either(Dialect::Standard, Dialect::GoGui),
        Some(_) => Err(NotationError::wrong_game()),
    }
}

fn game(properties: &Properties, dialect: Dialect, side: Option<Color>) -> Result<Record, NotationError> {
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
    record.set_up(setup(properties, dialect)?.or_side(side));
    let mut written = 0;
    for (name, value) in properties.iter().skip_while(|&(name, _)| mover(name).is_none()) {
        if let Some(color) = mover(name) {
            written += 1;
            let played = read_move(value, dialect).and_then(|turn| play_as(&mut record.game, color, turn));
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
fn setup(properties: &Properties, dialect: Dialect) -> Result<Setup, NotationError> {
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
        rectangle(value, dialect)?.for_each(|square| cells[square.index()] = disc);
    }
    let usual = Square::all().all(|square| cells[square.index()] == Position::START.disc_at(square));
    // In the usual start a first move by White is a mistake, unless PL says otherwise.
    let black_begins = usual && before_moves().all(|(name, _)| name != "PL");
    let to_move = if black_begins { Some(Color::Black) } else { to_move };
    Ok(Setup::new(discs(&cells, Color::Black), discs(&cells, Color::White), to_move))
}

/// One square, or all those between two corners: `aa:cb`.
fn rectangle(text: &str, dialect: Dialect) -> Result<SquareSet, NotationError> {
    if text.trim().is_empty() {
        return Ok(SquareSet::EMPTY);
    }
    let corner = |name| {
        let square = read_move(name, dialect)?.square();
        square.ok_or_else(|| NotationError::new(format_args!("{} is not a square", quoted(name))))
    };
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (corner(first)?, corner(last)?);
    let spans = |axis: fn(Square) -> usize, square| {
        (axis(first).min(axis(last))..=axis(first).max(axis(last))).contains(&axis(square))
    };
    Ok(Square::all().filter(|&square| spans(Square::column, square) && spans(Square::row, square)).collect())
}

fn read_move(text: &str, dialect: Dialect) -> Result<Move, NotationError> {
    let lettered = match *text.trim().as_bytes() {
        [] | [b't', b't'] => return Ok(Move::Pass),
        [column @ b'a'..=b'h', row @ b'a'..=b'h'] => {
            Square::at(usize::from(column - b'a'), dialect.row(usize::from(row - b'a')))
        }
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
