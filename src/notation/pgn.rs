//! Othello PGN: tags as in chess, then a numbered transcript.

use std::fmt::Write;

use super::board::{fen, leading_board};
use super::moves::play_transcript;
use super::typed::{fold, label, one_line, split_while};
use super::words::seconds;
use super::{Ending, NotationError, Outcome, Record, TimeControl};
use crate::board::{Color, Discs, Move, Position};
use crate::support::text::quoted;

/// The null move of chess programs.
const PASS: &str = "--";
/// The tags that decide how a game is read, which no detail may be named after.
const RESERVED_TAGS: [&str; 8] = ["black", "white", "event", "date", "result", "termination", "variant", "fen"];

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
        let game = &mut self.record.game;
        play_transcript(game, moves, &mut self.written)?;
        // Dashes also part moves, and a pass is implied by the move after it. Only the last one has to be played.
        if moves.trim_end().ends_with(PASS) && game.position().must_pass() {
            game.play(Move::Pass).map_err(NotationError::new)?;
        }
        Ok(())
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
    let result = record.outcome().map_or("*".to_owned(), outcome_text);
    let mut text = tags(record, &result);
    if let Some(comment) = &record.comment {
        text.extend(["\n{ ", &unbraced(&one_line(comment)), " }"]);
    }
    // Passes are written, so that each number stands before a move of Black's.
    let first = usize::from(record.game.start().side_to_move() == Color::White);
    let mut starts_line = true;
    for (index, ply) in (first..).zip(record.plies()) {
        text.push(if starts_line || index % MOVES_IN_LINE == 0 { '\n' } else { ' ' });
        push_move(&mut text, index, ply.turn, starts_line);
        let plain = text.len();
        if let Some(summary) = ply.summary() {
            text.extend([" {", &unbraced(&summary), "}"]);
        }
        if let Some(line) = ply.variation() {
            for (later, &turn) in (index..).zip(line.moves()) {
                text.push_str(if later == index { " (" } else { " " });
                push_move(&mut text, later, turn, later == index);
            }
            text.push(')');
        }
        starts_line = text.len() > plain;
    }
    text.push(if starts_line { '\n' } else { ' ' });
    text + &result + "\n"
}

/// A comment has no way to hold its own braces, also not at full width.
fn unbraced(comment: &str) -> String {
    comment.replace(['{', '｛'], "(").replace(['}', '｝'], ")")
}

fn push_move(text: &mut String, index: usize, turn: Move, resumes: bool) {
    // Writing to a string cannot fail.
    let _ = match index % 2 {
        0 => write!(text, "{}. ", index / 2 + 1),
        _ if resumes => write!(text, "{}... ", index / 2 + 1),
        _ => Ok(()),
    };
    let _ = if turn == Move::Pass { text.write_str(PASS) } else { write!(text, "{turn}") };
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
    if let Some(outcome) = record.outcome().filter(|outcome| outcome.ending != Ending::Normal) {
        tag("Termination", &outcome.ending.to_string());
    }
    if record.game.start() != Position::START {
        tag("FEN", &fen(record.game.start()));
    }
    let clock_text = |clock: TimeControl| format!("{}+{}", seconds(clock.main), seconds(clock.increment));
    let (black, white) = (record.black_clock.map(clock_text), record.white_clock.map(clock_text));
    let optional = [
        ("UTCTime", record.moment().map(|(_, time)| time.to_owned())),
        ("Title", record.title.clone()),
        ("TimeControl", black.clone().filter(|_| black == white)),
        ("BlackTimeControl", black.clone().filter(|_| black != white)),
        ("WhiteTimeControl", white.clone().filter(|_| black != white)),
    ];
    for (name, value) in optional.iter().filter_map(|(name, value)| Some((name, value.as_ref()?))) {
        tag(name, value);
    }
    for (name, value) in &record.details {
        let plain = name.replace(' ', "_");
        let is_name = plain.starts_with(|first: char| first.is_ascii_alphabetic())
            && plain.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
            && !RESERVED_TAGS.contains(&plain.to_ascii_lowercase().as_str());
        if is_name { tag(&plain, value) } else { tag("Note", &format!("{name}: {value}")) }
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
