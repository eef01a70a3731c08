//! Writing SGF.

use super::dialect::{Dialect, OTHER_TAGS, TAGS, mark_in};
use crate::board::{Color, Move, Position, Square};
use crate::notation::outcome::{Ending, Outcome};
use crate::notation::record::{Record, TimeControl};
use crate::notation::text::{one_line, seconds};
use crate::notation::tree::{Line, Ply, tidy};

/// Writes one game in the standard dialect, on one line unless its comments have more.
pub fn write(record: &Record) -> String {
    write_in(record, Dialect::Standard)
}

pub fn write_in(record: &Record, dialect: Dialect) -> String {
    let mut out = Writer { text: String::new(), dialect };
    out.root(record);
    out.line(record.line(), [record.black_clock, record.white_clock]);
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
        let values = [&record.black, &record.white, &record.event, &date, &result];
        for (name, value) in ["PB", "PW", "EV", "DT", "RE"].into_iter().zip(values) {
            value.iter().for_each(|value| self.add(name, &one_line(value)));
        }
        let (mut written, mut others) = (Vec::new(), Vec::new());
        for (tag, value) in record.further_tags(&result.unwrap_or_default()) {
            let name = TAGS[4..].iter().find(|&&(_, known)| known == tag).map(|&(name, _)| name);
            let name = name.or(OTHER_TAGS.into_iter().find(|&name| name == tag)).filter(|name| !written.contains(name));
            let clock = record.black_clock.filter(|clock| clock.extra.is_zero() && record.white_clock == Some(*clock));
            match (name, clock.filter(|_| tag == "TimeControl" && !written.contains(&"TM"))) {
                (Some(name), _) => self.add(name, &one_line(&value)),
                (None, Some(TimeControl { main, increment, .. })) => {
                    self.add("TM", &seconds(main).to_string());
                    written.push("TM");
                    if !increment.is_zero() {
                        self.add("OT", &format!("{} fischer", seconds(increment)));
                        written.push("OT");
                    }
                }
                _ => others.push(one_line(&format!("{tag}: {value}"))),
            }
            written.extend(name);
        }
        if !others.is_empty() {
            let has_semicolons = others.iter().any(|tag| tag.contains("; "));
            self.add("GC", &if has_semicolons { others.join("\n") + "\n" } else { others.join("; ") });
        }
        self.comment(record.comment.as_deref());
        let start = record.game.start();
        if start != Position::START {
            let (black, white) = (start.discs(Color::Black), start.discs(Color::White));
            for (name, squares) in
                [("AB", black), ("AW", white), ("AE", !Position::START.board().empty() & !(black | white))]
            {
                self.text.push_str(if squares.is_empty() { "" } else { name });
                squares.for_each(|square| self.square(square));
            }
            self.add("PL", letter(start.side_to_move()));
        }
    }

    /// The main line is each first branch, so the variations follow the whole line, the last ones first.
    fn line(&mut self, line: Line<'_>, mut clocks: [Option<TimeControl>; 2]) {
        let mut forks = Vec::new();
        for (index, ply) in line.plies().enumerate() {
            let is_last = index + 1 == line.game.moves().len();
            if self.dialect == Dialect::Edax {
                self.write_move(&ply, is_last);
                continue;
            }
            let remark = ply.remark();
            self.text.push_str(if ply.variations.is_empty() { "" } else { "(" });
            self.write_move(&ply, is_last || remark.is_some() || !ply.variations.is_empty());
            let mover = ply.position.side_to_move();
            if let Some(score) = ply.annotation.score {
                self.add("V", &format!("{:.2}", if mover == Color::Black { score } else { -score }.discs()));
            }
            if let (Some(clock), Some(time)) = (&mut clocks[mover as usize], ply.annotation.time) {
                clock.main = clock.main.saturating_add(clock.increment).saturating_sub(time);
                self.add(&format!("{}L", letter(mover)), &seconds(clock.main).to_string());
            }
            self.comment(remark.as_deref());
            forks.extend(Some(ply.variations).filter(|variations| !variations.is_empty()));
        }
        for variations in forks.into_iter().rev() {
            self.text.push(')');
            for variation in variations {
                self.text.push_str(if variation.comment.is_some() { "(;" } else { "(" });
                self.comment(variation.comment);
                self.line(variation, [None; 2]);
                self.text.push(')');
            }
        }
    }

    /// A pass that needs a node hands over the turn in so many words.
    fn write_move(&mut self, ply: &Ply<'_>, needs_node: bool) {
        let mover = ply.position.side_to_move();
        match ply.turn {
            Move::Play(square) => {
                self.text.extend([";", letter(mover)]);
                self.square(square);
            }
            Move::Pass if self.dialect == Dialect::GoGui => self.text.extend([";", letter(mover), "[]"]),
            Move::Pass if needs_node => self.text.extend([";PL[", letter(!mover), "]"]),
            Move::Pass => {}
        }
    }

    /// The lines of a comment that are marks become properties again.
    fn comment(&mut self, comment: Option<&str>) {
        let Some(comment) = comment.and_then(tidy) else { return };
        let (mut lines, mut marks) = (Vec::new(), Vec::new());
        for line in comment.lines() {
            match mark_in(line).filter(|_| self.dialect != Dialect::Edax) {
                Some(mark) => marks.push(mark),
                None => lines.push(line),
            }
        }
        if !lines.is_empty() {
            self.add("C", &lines.join("\n"));
        }
        let mut last = "";
        for (name, value) in marks {
            self.add(
                if std::mem::replace(&mut last, name) == name { "" } else { name },
                &self.dialect.mark(name, value),
            );
        }
    }

    /// Text that would pass for the start of a game, or for the name of its encoding, is escaped too.
    fn add(&mut self, name: &str, value: &str) {
        let mut value = value.replace('\\', "\\\\").replace(']', "\\]");
        if value.contains('[') {
            value = value.replace("(;", "(\\;").replace("CA[", "CA\\[");
        }
        self.text.extend([name, "[", &value, "]"]);
    }

    fn square(&mut self, square: Square) {
        let row = if self.dialect == Dialect::Edax { b'1' } else { b'a' } + self.dialect.row(square.row()) as u8;
        self.text.extend([b'[', b'a' + square.column() as u8, row, b']'].map(char::from));
    }
}

fn letter(color: Color) -> &'static str {
    if color == Color::Black { "B" } else { "W" }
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
