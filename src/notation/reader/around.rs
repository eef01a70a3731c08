//! What people write above and below a record: titles, `Key: value` lines, and whose turn it is.

use super::lines::{Lines, is_blank, is_comment};
use crate::board::Color;
use crate::notation::cells::side;
use crate::notation::formats::{self, Claim, pgn};
use crate::notation::prose::{has_word, key, key_value, names_side_to_move, side_in_line};
use crate::notation::typed::{fold, label};
use crate::notation::{InputFormat, NotationError, Record};
use crate::support::text::quoted;

/// The most lines that stand above or below one record.
pub const MOST_LINES: usize = 32;
/// A longer line is no title.
const MOST_BYTES: usize = 4096;

/// The text above a record.
#[derive(Default)]
pub struct Heading {
    pub lines: Vec<String>,
    pub side: Option<Color>,
    /// Whether it is the file's first, of which the user is told.
    pub is_first: bool,
}

impl Heading {
    /// Takes the lines from here to a record, if it is of a kind that people put titles on.
    pub fn take(lines: &mut Lines<'_>, format: Option<InputFormat>, may_stand_apart: bool) -> Option<(Self, Claim)> {
        let mut heading = Self::default();
        for at in 0..MOST_LINES {
            let line = lines.peek_ready(at).filter(|line| line.len() <= MOST_BYTES)?.to_owned();
            if is_comment(&line) || is_blank(&line) && may_stand_apart {
                continue;
            }
            if let Some(claim) = formats::claim(lines, at, format) {
                claim.takes_heading.then(|| lines.skip(at))?;
                return Some((heading, claim));
            }
            let text = fold(&line);
            let side = side_in_line(&text);
            // Anything else may be a move that was mistyped.
            let is_prose =
                side.is_some() || has_word(&text) || !text.contains(char::is_alphanumeric) || text.contains(':');
            if is_blank(&line) || !is_prose || line.contains('\0') {
                return None;
            }
            heading.side = side.or(heading.side);
            if side.is_none() {
                heading.lines.push(line);
            }
        }
        None
    }

    pub fn has_details(&self) -> bool {
        self.lines.iter().any(|line| key_value(line).is_some())
    }

    pub fn apply(self, record: &mut Record) -> Result<(), NotationError> {
        if self.lines.is_empty() {
            return Ok(());
        }
        let own_title = record.title.take();
        self.lines.iter().try_for_each(|line| add_line(record, line))?;
        if let Some(title) = record.title.as_ref().filter(|_| self.is_first) {
            record.notes.push(format!("taking {} for a title", quoted(title)));
        }
        own_title.iter().for_each(|title| add_text(record, title));
        Ok(())
    }
}

/// Takes the `Key: value` lines below a game, unless they head the next one.
pub fn take_details(lines: &mut Lines<'_>, has_details_above: bool) -> Vec<String> {
    let gap = usize::from(lines.peek_ready(0).is_some_and(is_blank));
    let (mut end, mut in_notes) = (gap, false);
    while end < MOST_LINES
        && let Some(line) = lines.peek_ready(end).filter(|line| !is_blank(line))
    {
        match key_value(line) {
            Some((name, _)) => in_notes = key(name) == "notes",
            None if in_notes => {}
            None => break,
        }
        if formats::claim(lines, end, None).is_some() {
            break;
        }
        end += 1;
    }
    if end == gap {
        return Vec::new();
    }
    let leads_to_record = lines.peek_ready(end).is_some() && formats::claim(lines, end, None).is_some();
    let is_last = |lines: &mut Lines<'_>| (end..end + 2).all(|at| lines.peek_ready(at).is_none_or(is_blank));
    let heads_next = match (has_details_above, gap > 0) {
        (true, true) => !is_last(lines),
        (false, false) => false,
        _ => leads_to_record,
    };
    if heads_next {
        return Vec::new();
    }
    lines.may_wait = true;
    lines.skip(gap);
    (gap..end).map(|_| lines.take()).collect()
}

/// Takes a line below a board that says whose turn it is. After a blank line it may as well head the next board.
pub fn take_side(lines: &mut Lines<'_>) -> Option<Color> {
    let gap = usize::from(lines.peek_ready(0).is_some_and(is_blank));
    let side = side_in_line(&fold(lines.peek_ready(gap)?))?;
    if gap > 0 && lines.peek_ready(gap + 1).is_some() && formats::claim(lines, gap + 1, None).is_some() {
        return None;
    }
    lines.skip(gap + 1);
    Some(side)
}

/// Keeps a line that stood by a record, as a detail, as its title or as a comment.
pub fn add_line(record: &mut Record, line: &str) -> Result<(), NotationError> {
    let Some((name, value)) = key_value(line) else {
        add_text(record, line.trim_matches(|mark: char| mark.is_whitespace() || "|=*-".contains(mark)));
        return Ok(());
    };
    if let Some((black, white)) = value.find("White:").filter(|_| key(name) == "black").map(|at| value.split_at(at)) {
        add_line(record, &format!("{name}:{}", black.trim_end_matches([' ', '\t', ',', ';', '/', '-'])))?;
        return add_line(record, white);
    }
    let Some(value) = label(value) else { return Ok(()) };
    // `Black: 30` counts discs.
    if let Some(field) = record.field(&key(name)).filter(|_| value.parse::<u8>().is_err()) {
        *field = field.take().filter(|_| key(name) == "year").or(Some(value));
        return Ok(());
    }
    match key(name).as_str() {
        "title" | "name" => add_text(record, &value),
        "notes" | "note" | "comment" => add_comment(record, &value),
        "round" => record.details.push(("Round".to_owned(), value)),
        "blackdisks" | "blackdiscs" => add_count(record, "BlackDiscs", value),
        "whitedisks" | "whitediscs" => add_count(record, "WhiteDiscs", value),
        "result" | "score" if pgn::outcome(&value).is_some() => record.stated = pgn::outcome(&value),
        "variant" | "type" if value.to_lowercase().contains("anti") => return Err(NotationError::variant("anti")),
        known if names_side_to_move(known) && side(&value).is_some() => {}
        _ => record.details.extend(label(name).map(|name| (name, value))),
    }
    Ok(())
}

/// The first text is the title.
pub fn add_text(record: &mut Record, text: &str) {
    match label(text).filter(|text| text.contains(char::is_alphanumeric)) {
        Some(text) if record.title.is_none() && record.comment.is_none() => record.title = Some(text),
        Some(text) => add_comment(record, &text),
        None => {}
    }
}

fn add_comment(record: &mut Record, text: &str) {
    record.comment = label(&format!("{} {text}", record.comment.as_deref().unwrap_or_default()));
}

/// The two counts together are the result.
fn add_count(record: &mut Record, name: &str, count: String) {
    record.details.push((name.to_owned(), count));
    if let (Some(black), Some(white)) = (record.detail("BlackDiscs"), record.detail("WhiteDiscs"))
        && let Some(outcome) = pgn::outcome(&format!("{black}-{white}")).filter(|_| (black, white) != ("0", "0"))
    {
        record.stated = Some(outcome);
        record.details.retain(|(name, _)| !name.ends_with("Discs"));
    }
}
