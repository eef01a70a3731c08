//! SGF in three dialects: the standard one, which Quarry writes, Edax's and GoGui's.

use std::time::Duration;

use super::board::{Setup, side};
use super::moves::play_as;
use super::properties::Properties;
use super::typed::{after_prefix, decimal, label, one_line};
use super::words::seconds;
use super::{Ending, NotationError, Outcome, Record, parse_move};
use crate::board::{Color, Discs, Game, Move, Position, Square, SquareSet};
use crate::support::text::quoted;

/// A way to write squares and passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// f5 is `fe`, and passes are left out.
    Standard,
    /// f5 is `f5`, and a pass is `PA`.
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
    interpret(&Properties::leading(text)?.0)
}

pub(super) fn interpret(properties: &Properties) -> Result<Record, NotationError> {
    let by_gogui = properties.get("AP").is_some_and(|program| after_prefix(program, "gogui").is_some());
    // No first move is legal both ways up, so the second try cannot misread a game from the usual start.
    let either = |first, second| game(properties, first).or_else(|cause| game(properties, second).map_err(|_| cause));
    match properties.get("GM") {
        Some("2") if by_gogui => either(Dialect::Standard, Dialect::GoGui),
        Some("2") => game(properties, Dialect::Standard),
        // GoGui takes every game for Go.
        None | Some("1") if by_gogui => either(Dialect::GoGui, Dialect::Standard),
        None => either(Dialect::Standard, Dialect::GoGui),
        Some(_) => Err(NotationError::wrong_game()),
    }
}

fn game(properties: &Properties, dialect: Dialect) -> Result<Record, NotationError> {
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
    record.set_up(&setup(properties, dialect)?);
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
    Setup::new(&cells, if black_begins { Some(Color::Black) } else { to_move })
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

/// Writes one game on one line, in the standard dialect.
pub fn write(record: &Record) -> String {
    write_in(record, Dialect::Standard)
}

pub(super) fn write_in(record: &Record, dialect: Dialect) -> String {
    let mut out = Writer { text: String::new(), dialect };
    out.root(record);
    let mut left = [Color::Black, Color::White].map(|color| record.clock(color).map(|clock| clock.main));
    // The main line is each first branch, so the better lines follow it, the last one first.
    let mut variations = Vec::new();
    for ply in record.plies() {
        let mover = ply.position.side_to_move();
        if let Some(line) = ply.variation().filter(|_| dialect != Dialect::Edax) {
            out.text.push('(');
            variations.push(line);
        }
        if !out.turn(mover, ply.turn) || dialect == Dialect::Edax {
            continue;
        }
        if let Some(score) = ply.annotation.score {
            out.add("V", &format!("{:.2}", if mover == Color::Black { score } else { -score }.discs()));
        }
        if let (Some(left), Some(time)) = (&mut left[mover as usize], ply.annotation.time) {
            let increment = record.clock(mover).map_or(Duration::ZERO, |clock| clock.increment);
            *left = left.saturating_add(increment).saturating_sub(time);
            out.add(if mover == Color::Black { "BL" } else { "WL" }, &seconds(*left).to_string());
        }
        if let Some(summary) = ply.summary() {
            out.add("C", &summary);
        }
    }
    // No later move implies this pass, so the turn is handed over in so many words.
    if dialect == Dialect::Standard && record.game.moves().last() == Some(&Move::Pass) {
        out.text.push(';');
        out.player(record.game.position());
    }
    variations.iter().rev().for_each(|line| out.variation(line));
    out.text + ")"
}

struct Writer {
    text: String,
    dialect: Dialect,
}

impl Writer {
    fn root(&mut self, record: &Record) {
        self.text.push_str(match self.dialect {
            Dialect::Standard | Dialect::Edax => "(;GM[2]FF[4]CA[UTF-8]SZ[8]",
            // GoGui refuses `GM[2]`, and its name is what tells a reader which way up the rows are.
            Dialect::GoGui => "(;FF[4]CA[UTF-8]AP[GoGui:Outflank]SZ[8]",
        });
        let result = record.outcome().map(outcome_text);
        let date = record.moment().map(|(day, _)| day.to_owned()).or(record.date.clone());
        let labels = [&record.black, &record.white, &record.event, &date, &result, &record.title, &record.comment];
        for (name, value) in ["PB", "PW", "EV", "DT", "RE", "GN", "C"].into_iter().zip(labels) {
            value.iter().for_each(|value| self.add(name, value));
        }
        let mut remarks = Vec::new();
        for (name, value) in &record.details {
            match name.as_str() {
                "Round" => self.add("RO", value),
                "BlackElo" => self.add("BR", value),
                "WhiteElo" => self.add("WR", value),
                _ => remarks.push(format!("{name}: {value}")),
            }
        }
        for (color, clock) in [(Color::Black, record.black_clock), (Color::White, record.white_clock)] {
            let Some(clock) = clock else { continue };
            let (main, increment) = (seconds(clock.main), seconds(clock.increment));
            if record.black_clock != record.white_clock {
                remarks.push(format!("{color}TimeControl: {main}+{increment}"));
            } else if color == Color::Black {
                self.add("TM", &main.to_string());
                (increment > 0.0).then(|| self.add("OT", &format!("{increment} fischer")));
            }
        }
        if !remarks.is_empty() {
            self.add("GC", &remarks.join("; "));
        }
        if record.game.start() != Position::START {
            self.setup(record.game.start());
        }
    }

    fn add(&mut self, name: &str, value: &str) {
        self.text.extend([name, "[", &one_line(value).replace('\\', "\\\\").replace(']', "\\]"), "]"]);
    }

    fn setup(&mut self, start: Position) {
        let (black, white) = (start.discs(Color::Black), start.discs(Color::White));
        let usual = Position::START.discs(Color::Black) | Position::START.discs(Color::White);
        for (name, squares) in [("AB", black), ("AW", white), ("AE", usual & !(black | white))] {
            if !squares.is_empty() {
                self.text.push_str(name);
                squares.for_each(|square| self.square(square));
            }
        }
        self.player(start);
    }

    fn player(&mut self, position: Position) {
        self.text.extend(['P', 'L', '[', letter(position.side_to_move()), ']']);
    }

    /// Returns whether the move has a node.
    fn turn(&mut self, mover: Color, turn: Move) -> bool {
        if turn == Move::Pass && self.dialect == Dialect::Standard {
            return false;
        }
        self.text.extend([';', letter(mover)]);
        match turn {
            Move::Play(square) => self.square(square),
            Move::Pass => self.text.push_str(if self.dialect == Dialect::Edax { "[PA]" } else { "[]" }),
        }
        true
    }

    fn square(&mut self, square: Square) {
        let row = if self.dialect == Dialect::Edax { b'1' } else { b'a' } + self.dialect.row(square.row()) as u8;
        self.text.extend([b'[', b'a' + square.column() as u8, row, b']'].map(char::from));
    }

    /// Closes the branch that was played, and adds the one beside it.
    fn variation(&mut self, line: &Game) {
        self.text.push_str(")(");
        for (position, turn) in line.turns() {
            self.turn(position.side_to_move(), turn);
        }
        self.text.push(')');
    }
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
