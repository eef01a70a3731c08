//! Writing SGF.

use std::time::Duration;

use super::Dialect;
use crate::board::{Color, Game, Move, Position, Square};
use crate::notation::typed::one_line;
use crate::notation::words::seconds;
use crate::notation::{Ending, Outcome, Record};

/// Writes one game on one line, in the standard dialect.
pub fn write(record: &Record) -> String {
    write_in(record, Dialect::Standard)
}

pub(in crate::notation) fn write_in(record: &Record, dialect: Dialect) -> String {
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
    if dialect != Dialect::GoGui && record.game.moves().last() == Some(&Move::Pass) {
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
        if turn == Move::Pass && self.dialect != Dialect::GoGui {
            return false;
        }
        self.text.extend([';', letter(mover)]);
        match turn {
            Move::Play(square) => self.square(square),
            Move::Pass => self.text.push_str("[]"),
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
