//! Othello PGN: tags as in chess, then a numbered transcript.

mod write;

use super::Found;
use super::properties::{game_start, starts_root};
use crate::board::{Color, Discs, Move};
use crate::notation::board::leading_board;
use crate::notation::moves::{first_number, play_transcript};
use crate::notation::reader::lines::{Lines, is_blank, is_comment};
use crate::notation::reader::text::Text;
use crate::notation::typed::{fold, label, split_while};
use crate::notation::{Ending, NotationError, Outcome, ReadError, Record};
use crate::support::text::quoted;
pub use write::write;

/// The null move of chess programs.
const PASS: &str = "--";

/// Whether the line starts like `[Black "name"]`.
pub fn is_tag(line: &str) -> bool {
    let Some(inside) = line.trim_start().strip_prefix('[') else { return false };
    let (name, rest) = split_tag_name(inside);
    name.starts_with(char::is_alphabetic) && rest.starts_with(['"', '“'])
}

fn split_tag_name(inside: &str) -> (&str, &str) {
    let (name, rest) = split_while(inside.trim_start(), |character| character.is_alphanumeric() || character == '_');
    (name, rest.trim_start())
}

/// The name and value of the tag that a text starts with, and what follows it.
fn leading_tag(text: &str) -> Option<(&str, String, &str)> {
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

pub fn is_mine(lines: &mut Lines<'_>, at: usize) -> bool {
    lines.peek_at(at).is_some_and(is_tag)
}

/// Reads the PGN game whose first tag is in the current line.
pub fn read(text: &mut Text<'_>) -> Found {
    let lines = &mut text.lines;
    let place = lines.place();
    let mut parser = Parser { side: text.options.side, ..Parser::default() };
    let mut extent = Extent::default();
    let mut fault = None;
    while let Some(line) = lines.peek() {
        if is_blank(line) {
            extent.after_blank = true;
        } else if is_comment(line) && !parser.in_comment {
            // Comments neither end a game nor belong to it.
        } else if !extent.includes(line, &parser) {
            break;
        } else if let Err(cause) = parser.feed(line) {
            fault.get_or_insert(ReadError { place: lines.place(), cause });
        }
        lines.take();
    }
    if !parser.has_closing_result && !extent.after_blank {
        fault = fault.or(lines.take_fault());
    }
    fault.map_or_else(|| parser.finish().map(Some).map_err(|cause| ReadError { place, cause }), Err)
}

/// Tells the lines of one PGN game from those of the next, though blank lines and closing results are optional.
#[derive(Default)]
struct Extent {
    after_blank: bool,
    /// Which of [`Self::ONCE_A_GAME`] have been seen.
    seen: [bool; 3],
}

impl Extent {
    const ONCE_A_GAME: [&str; 3] = ["Event", "Black", "White"];

    fn includes(&mut self, line: &str, parser: &Parser) -> bool {
        let after_blank = self.after_blank;
        let belongs = match line {
            _ if is_tag(line) => !parser.has_movetext && !self.repeats_tag(line),
            _ if parser.in_comment => true,
            _ if game_start(line).is_some() => !starts_root(line),
            _ if line.trim_start().starts_with('{') => !line.trim_start().starts_with("{\""),
            _ if parser.has_closing_result => false,
            _ => !(after_blank && parser.has_movetext) || first_number(&fold(line)) > Some(1),
        };
        self.after_blank &= !belongs;
        belongs
    }

    fn repeats_tag(&mut self, line: &str) -> bool {
        let tag = leading_tag(line).and_then(|(name, ..)| Self::ONCE_A_GAME.iter().position(|&once| once == name));
        tag.is_some_and(|tag| std::mem::replace(&mut self.seen[tag], true))
    }
}

/// One game, read a line at a time. After a fault it still follows the comments, to find where the game ends.
#[derive(Default)]
struct Parser {
    record: Record,
    /// The side to move on a board that does not name one.
    side: Option<Color>,
    ending: Option<Ending>,
    written: usize,
    in_comment: bool,
    open_variations: usize,
    /// Whether the tags are over.
    has_movetext: bool,
    /// Whether the moves are over.
    has_closing_result: bool,
}

impl Parser {
    fn feed(&mut self, mut line: &str) -> Result<(), NotationError> {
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
        let game = &mut self.record.game;
        play_transcript(game, moves, &mut self.written)?;
        // Dashes also part moves, and a pass is implied by the move after it. Only the last one has to be played.
        if moves.trim_end().ends_with(PASS) && game.position().must_pass() {
            game.play(Move::Pass)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Record, NotationError> {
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
            "variant" if lower().contains("anti") => return Err(NotationError::variant("anti")),
            "fen" => self.record.set_up(leading_board(&fold(value))?.0.or_side(self.side)),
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
pub fn split_result(text: &str) -> (&str, Option<&str>) {
    if matches!(text.as_bytes(), [.., b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']) {
        return (text, None);
    }
    let (before, last) = text.trim_end().rsplit_once(char::is_whitespace).unwrap_or(("", text.trim_end()));
    if last == "*" || outcome(last).is_some() { (before, Some(last)) } else { (text, None) }
}

pub fn outcome(text: &str) -> Option<Outcome> {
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
