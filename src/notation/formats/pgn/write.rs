//! Writing PGN.

use std::fmt::Write;

use crate::board::{Color, Move, Position};
use crate::notation::board::fen;
use crate::notation::outcome::Outcome;
use crate::notation::record::Record;
use crate::notation::starts::is_tag;
use crate::notation::text::one_line;
use crate::notation::tree::{Line, tidy};

/// The null move of chess programs.
pub const PASS: &str = "--";
/// Twelve moves take less than 80 columns.
const MOVES_IN_LINE: usize = 12;

/// Whether a detail can be a tag of this name. Any other goes into a `Note`.
pub fn is_plain_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !["black", "white", "event", "date", "result", "fen", "setup"].contains(&name.to_ascii_lowercase().as_str())
}

/// Writes tags, moves and a last line break, so that a blank line comes between games. Edax would play the moves of a
/// variation as the game's, so in a flat game they go into the comments.
pub fn write(record: &Record, is_flat: bool) -> String {
    let result = record.outcome().map_or("*".to_owned(), outcome_text);
    let mut out = Writer { text: tags(record, &result) + "\n", is_flat };
    out.line(record.line(), usize::from(record.game.start().side_to_move() == Color::White));
    out.gap(' ');
    out.text + &result + "\n"
}

struct Writer {
    text: String,
    is_flat: bool,
}

impl Writer {
    /// Passes are written, so that each number stands before a move of Black's.
    fn line(&mut self, line: Line<'_>, first: usize) {
        self.comment(line.comment.and_then(tidy));
        let mut resumes = true;
        for (index, ply) in (first..).zip(line.plies()) {
            self.gap(if index > first && (resumes || index % MOVES_IN_LINE == 0) { '\n' } else { ' ' });
            // Writing to a string cannot fail.
            let _ = match index % 2 {
                0 => write!(self.text, "{}. ", index / 2 + 1),
                _ if resumes => write!(self.text, "{}... ", index / 2 + 1),
                _ => Ok(()),
            };
            let _ = if ply.turn == Move::Pass { self.text.write_str(PASS) } else { write!(self.text, "{}", ply.turn) };
            let in_words = ply.variations_in_words().filter(|_| self.is_flat);
            let remark = ply.remark().into_iter().chain(in_words).reduce(|all, more| all + "\n" + &more);
            resumes = remark.is_some() || !ply.variations.is_empty();
            self.comment(remark);
            for &variation in if self.is_flat { &[] } else { &ply.variations[..] } {
                self.gap('\n');
                self.text.push('(');
                self.line(variation, index);
                self.text.push(')');
            }
        }
    }

    /// Braces cannot hold a brace, and a line in them must not look like the next game's tag.
    fn comment(&mut self, comment: Option<String>) {
        let Some(text) = comment else { return };
        self.gap(' ');
        if self.is_flat {
            self.text.extend(["{", &one_line(&text).replace('{', "(").replace('}', ")"), "}"]);
        } else if text.contains('}') || text.starts_with('"') || text.lines().any(is_tag) {
            self.text.extend(text.lines().flat_map(|line| ["; ", line, "\n"]));
        } else {
            self.text.extend(["{", &text, "}"]);
        }
    }

    fn gap(&mut self, gap: char) {
        if !self.text.ends_with(['\n', '(']) {
            self.text.push(gap);
        }
    }
}

fn tags(record: &Record, result: &str) -> String {
    let mut text = String::new();
    let mut tag = |name: &str, value: &str| {
        text.extend(["[", name, " \"", &one_line(value).replace('\\', "\\\\").replace('"', "\\\""), "\"]\n"]);
    };
    let date = record.moment().map(|(day, _)| day.replace('-', ".")).or(record.date.clone());
    let labels = [&record.event, &date, &record.black, &record.white];
    for (name, value) in ["Event", "Date", "Black", "White"].into_iter().zip(labels) {
        tag(name, value.as_deref().unwrap_or("?"));
    }
    tag("Result", result);
    if record.game.start() != Position::START {
        tag("FEN", &fen(record.game.start()));
    }
    for (name, value) in record.further_tags(result) {
        if is_plain_name(&name) { tag(&name, &value) } else { tag("Note", &format!("{name}: {value}")) }
    }
    text
}

fn outcome_text(outcome: Outcome) -> String {
    match (outcome.discs(), outcome.winner) {
        (Some((black, white)), _) => format!("{black}-{white}"),
        (None, Some(Color::Black)) => "1-0".to_owned(),
        (None, Some(Color::White)) => "0-1".to_owned(),
        (None, None) => "1/2-1/2".to_owned(),
    }
}
