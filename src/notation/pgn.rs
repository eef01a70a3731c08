//! Othello PGN: tags as in chess, then a numbered transcript.

use std::fmt::Write;

use super::board::{fen, leading_board};
use super::moves::play_transcript;
use super::typed::{fold, label, one_line, split_while};
use super::{Ending, NotationError, Outcome, Record};
use crate::board::{Color, Discs, Position};
use crate::support::text::quoted;

/// Whether the line starts like `[Black "name"]`.
pub(super) fn is_tag(line: &str) -> bool {
    let Some(inside) = line.trim_start().strip_prefix('[') else { return false };
    let (name, rest) = split_tag_name(inside);
    name.starts_with(char::is_alphabetic) && rest.starts_with(['"', '“'])
}

fn split_tag_name(inside: &str) -> (&str, &str) {
    let (name, rest) = split_while(inside.trim_start(), |character| character.is_alphanumeric() || character == '_');
    (name, rest.trim_start())
}

/// The name and value of the tag that a text starts with, and what follows it.
pub(super) fn leading_tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = split_tag_name(text.trim_start().strip_prefix('[')?);
    let mut characters = rest.strip_prefix(['"', '“'])?.chars();
    let is_closing = |quote| quote == '"' || quote == '”' && rest.starts_with('“');
    let mut value = String::new();
    loop {
        match characters.next()? {
            '\\' if characters.as_str().starts_with(['"', '\\']) => value.extend(characters.next()),
            // Writers often leave a quote inside a name unescaped, so only one before the bracket ends it.
            quote if is_closing(quote) => match characters.as_str().trim_start().strip_prefix(']') {
                Some(rest) => return Some((name, value, rest)),
                None => value.push(quote),
            },
            character => value.push(character),
        }
    }
}

/// One game, read a line at a time. After a fault it still follows the comments, to find where the game ends.
#[derive(Default)]
pub(super) struct Parser {
    record: Record,
    ending: Option<Ending>,
    written: usize,
    in_comment: bool,
    open_variations: usize,
    has_movetext: bool,
    has_closing_result: bool,
}

impl Parser {
    /// Whether the tags are over.
    pub fn has_movetext(&self) -> bool {
        self.has_movetext
    }

    /// Whether the moves are over.
    pub fn has_closing_result(&self) -> bool {
        self.has_closing_result
    }

    pub fn in_comment(&self) -> bool {
        self.in_comment
    }

    pub fn feed(&mut self, mut line: &str) -> Result<(), NotationError> {
        while !self.has_movetext && is_tag(line) {
            let unclosed = || NotationError::new(format_args!("the tag {} is not closed", quoted(line.trim())));
            let (name, value, rest) = leading_tag(line).ok_or_else(unclosed)?;
            self.tag(name, &value)?;
            line = rest;
        }
        let main_line = self.without_asides(&fold(line));
        self.has_movetext |= !main_line.trim().is_empty();
        let (moves, result) = split_result(&main_line);
        if let Some(result) = result {
            self.has_closing_result = true;
            self.record.stated = self.record.stated.or(outcome(result));
        }
        play_transcript(&mut self.record.game, moves, &mut self.written)
    }

    pub fn finish(mut self) -> Result<Record, NotationError> {
        if self.in_comment || self.open_variations > 0 {
            return Err(NotationError::new("a comment or a variation is not closed"));
        }
        if let (Some(stated), Some(ending)) = (&mut self.record.stated, self.ending) {
            stated.ending = ending;
        }
        Ok(self.record)
    }

    fn tag(&mut self, name: &str, value: &str) -> Result<(), NotationError> {
        let lower = || value.to_lowercase();
        match name.to_ascii_lowercase().as_str() {
            "black" => self.record.black = label(value),
            "white" => self.record.white = label(value),
            "event" => self.record.event = label(value),
            "date" => self.record.date = self.record.date.take().or(label(value)),
            "result" => self.record.stated = outcome(value.trim()),
            "termination" => self.ending = Ending::ALL.into_iter().find(|ending| lower().contains(&ending.to_string())),
            "variant" if lower().contains("anti") => return Err(NotationError::new("anti games are not supported")),
            "fen" => self.record.set_up(&leading_board(&fold(value))?.0),
            _ => {}
        }
        Ok(())
    }

    /// The line without comments, variations and marks such as `!` and `$2`.
    fn without_asides(&mut self, line: &str) -> String {
        let mut kept = String::with_capacity(line.len());
        let mut in_glyph = false;
        for character in line.chars() {
            in_glyph = character == '$' || in_glyph && character.is_ascii_digit();
            match character {
                _ if self.in_comment => self.in_comment = character != '}',
                '{' => self.in_comment = true,
                ';' => break,
                '(' => self.open_variations += 1,
                ')' if self.open_variations > 0 => self.open_variations -= 1,
                _ if self.open_variations > 0 || in_glyph => {}
                '!' | '?' => {}
                _ => {
                    kept.push(character);
                    continue;
                }
            }
            kept.push(' ');
        }
        kept
    }
}

/// The text before a closing result such as `33-31`, and that result.
pub(super) fn split_result(text: &str) -> (&str, Option<&str>) {
    let (before, last) = text.trim_end().rsplit_once(char::is_whitespace).unwrap_or(("", text.trim_end()));
    if last == "*" || outcome(last).is_some() { (before, Some(last)) } else { (text, None) }
}

pub(super) fn outcome(text: &str) -> Option<Outcome> {
    match text.split_once('-')? {
        ("1", "0") => Some(Outcome::won_by(Color::Black, Ending::Normal)),
        ("0", "1") => Some(Outcome::won_by(Color::White, Ending::Normal)),
        ("1/2", "1/2") => Some(Outcome::by(Discs::new(0))),
        (black, white) => {
            let (black, white) = (i32::from(black.parse::<u8>().ok()?), i32::from(white.parse::<u8>().ok()?));
            let (lead, empties) = (black - white, 64 - black - white);
            (empties >= 0).then(|| Outcome::by(Discs::new(lead + lead.signum() * empties)))
        }
    }
}

/// Writes tags, moves and a last line break, so that a blank line comes between games.
pub(super) fn write(record: &Record) -> String {
    /// Twelve moves take less than 80 columns.
    const MOVES_IN_LINE: usize = 12;
    let (outcome, start) = (record.outcome(), record.game.start());
    let result = outcome.map_or("*".to_owned(), outcome_text);
    let mut text = String::new();
    let mut tag = |name: &str, value: &str| {
        text.extend(["[", name, " \"", &one_line(value).replace('\\', "\\\\").replace('"', "\\\""), "\"]\n"]);
    };
    let labels = [&record.event, &record.date, &record.black, &record.white];
    for (name, value) in ["Event", "Date", "Black", "White"].into_iter().zip(labels) {
        tag(name, value.as_deref().unwrap_or("?"));
    }
    tag("Result", &result);
    if let Some(outcome) = outcome.filter(|outcome| outcome.ending != Ending::Normal) {
        tag("Termination", &outcome.ending.to_string());
    }
    if start != Position::START {
        tag("FEN", &fen(start));
    }
    // Passes are written, so that each number stands before a move of Black's.
    let first = usize::from(start.side_to_move() == Color::White);
    for (ply, turn) in (first..).zip(record.game.moves()) {
        text.push(if ply == first || ply % MOVES_IN_LINE == 0 { '\n' } else { ' ' });
        // Writing to a string cannot fail.
        let _ = match ply % 2 {
            0 => write!(text, "{}. {turn}", ply / 2 + 1),
            _ if ply == first => write!(text, "1... {turn}"),
            _ => write!(text, "{turn}"),
        };
    }
    text.push(if record.game.moves().is_empty() { '\n' } else { ' ' });
    text + &result + "\n"
}

fn outcome_text(outcome: Outcome) -> String {
    match (outcome.discs(), outcome.winner) {
        (Some((black, white)), _) => format!("{black}-{white}"),
        (None, Some(Color::Black)) => "1-0".to_owned(),
        (None, Some(Color::White)) => "0-1".to_owned(),
        (None, None) => "1/2-1/2".to_owned(),
    }
}
