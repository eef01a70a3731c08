//! JSON objects, on one line or many, alone or in an array. Each is a record, and an array is read as a stream.

mod egaroucid;
mod eothello;
pub mod own;
mod quest;

use serde::Deserialize;
use serde_json::Value;

use super::{Found, pgn};
use crate::board::{Game, Move};
use crate::notation::error::MAX_RECORD_BYTES;
use crate::notation::reader::lines::{Lines, is_blank, is_comment};
use crate::notation::reader::text::Text;
use crate::notation::typed::label;
use crate::notation::{ErrorKind, NotationError, Place, ReadError, Record, parse_move};

/// Othello Quest's games are four levels deep, and the header of a match record five.
const MOST_DEPTH: usize = 64;

/// Other programs' objects: a test for "is this mine?" and a parser. What none of them knows is taken for our own.
type Dialect = (fn(&Value) -> bool, fn(&Value) -> Result<Record, NotationError>);
const DIALECTS: [Dialect; 3] =
    [(quest::is_mine, quest::read), (eothello::is_mine, eothello::read), (egaroucid::is_mine, egaroucid::read)];

/// What is remembered from one object to the next.
#[derive(Default)]
pub struct State {
    in_array: bool,
    clocks: own::Clocks,
}

/// Whether the line starts an object, or an array of them.
pub fn starts_value(line: &str) -> bool {
    let line = line.trim_start();
    let is_array = |inside: &str| inside.starts_with('{') || matches!(inside.trim_end(), "" | "]");
    line.starts_with('{') || line.strip_prefix('[').map(str::trim_start).is_some_and(is_array)
}

pub fn is_mine(lines: &mut Lines<'_>, at: usize) -> bool {
    lines.peek_part(at).is_some_and(|(line, _)| starts_value(line))
}

pub fn read(text: &mut Text<'_>) -> Found {
    let found = next_record(&mut text.lines, &mut text.json);
    if text.json.in_array {
        text.unfinished = Some(read);
    }
    found
}

fn next_record(lines: &mut Lines<'_>, state: &mut State) -> Found {
    if !skip_to_value(lines, state)? {
        return Ok(None);
    }
    let place = lines.place();
    let line = lines
        .peek()
        .filter(|line| !state.in_array && (line.starts_with("{\"game\":") || line.starts_with("{\"index\":")));
    // Our own lines come by the million, and need neither a search for their end nor a tree of values.
    let found = match line.and_then(|line| serde_json::from_str::<own::Object>(line).ok()) {
        Some(object) => {
            lines.take();
            object.read(&mut state.clocks)
        }
        None => {
            let written = take_value(lines, state.in_array).map_err(|cause| ReadError { place, cause })?;
            interpret(&serde_json::from_str(&written).map_err(|error| syntax_error(&written, &error, place))?, state)
        }
    };
    found.map(|record| record.map(|record| Record { place, ..record })).map_err(|cause| ReadError { place, cause })
}

fn interpret(value: &Value, state: &mut State) -> Result<Option<Record>, NotationError> {
    if let Some((_, read)) = DIALECTS.iter().find(|(is_mine, _)| is_mine(value)) {
        return read(value).map(Some);
    }
    if !value.is_object() {
        return Err(unknown());
    }
    let object = own::Object::deserialize(value);
    let unlike =
        |error| NotationError::of(ErrorKind::UnknownFormat, format_args!("not a line of a match record: {error}"));
    object.map_err(unlike)?.read(&mut state.clocks)
}

fn unknown() -> NotationError {
    let cause = "the object has neither \"moves\" nor \"board\", and is not from Othello Quest, eOthello or Egaroucid";
    NotationError::of(ErrorKind::UnknownFormat, cause)
}

/// The parser has seen one value, so its own line number would mislead.
fn syntax_error(written: &str, error: &serde_json::Error, start: Place) -> ReadError {
    let place = match start {
        Place::Line(first) => Place::Line(first + error.line().saturating_sub(1) as u64),
        other => other,
    };
    let cause = error.to_string().replace(&format!(" at line {} column ", error.line()), " at column ");
    let what = if written.starts_with("{\"game\":") { "a line of a match record" } else { "valid JSON" };
    let kind = if written.contains('"') { ErrorKind::Syntax } else { ErrorKind::UnknownFormat };
    ReadError { place, cause: NotationError::of(kind, format_args!("not {what}: {cause}")) }
}

/// Moves past commas and the brackets of an array. False if the array has ended.
fn skip_to_value(lines: &mut Lines<'_>, state: &mut State) -> Result<bool, ReadError> {
    loop {
        let Some((line, _)) = lines.peek_part(0) else {
            state.in_array = false;
            let cause = NotationError::new("the file is cut short: the closing \"]\" of its array is missing");
            return Err(lines.take_fault().unwrap_or(ReadError { place: lines.place(), cause }));
        };
        let rest = line.trim_start_matches(|mark: char| mark.is_whitespace() || mark == ',');
        let (skipped, bracket) = (line.len() - rest.len(), if state.in_array { ']' } else { '[' });
        if is_blank(rest) || is_comment(rest) {
            lines.take();
        } else if rest.starts_with(bracket) {
            lines.consume(skipped + 1);
            state.in_array = !state.in_array;
            if !state.in_array {
                return Ok(false);
            }
        } else {
            lines.consume(skipped);
            return Ok(true);
        }
    }
}

/// The text of the value that starts here, as far as it goes.
fn take_value(lines: &mut Lines<'_>, in_array: bool) -> Result<String, NotationError> {
    let (mut extent, mut written, mut count) = (Extent::default(), String::new(), 0);
    while let Some((line, is_cut)) = lines.peek_part(0) {
        // A line of a log that was torn off must not take the next record with it.
        let is_next_record = count == 1 && !in_array && line.starts_with('{') && line.trim_end().ends_with('}');
        if count > 0 && !extent.in_cut_line && (is_next_record || !could_continue(line)) {
            break;
        }
        let end = extent.end_in(line);
        if written.len() <= MAX_RECORD_BYTES {
            written.push_str(&line[..end.unwrap_or(line.len())]);
        }
        if let Some(end) = end {
            let comma = usize::from(line[end..].starts_with(','));
            lines.consume(end + comma);
            break;
        }
        lines.take();
        extent.in_cut_line = is_cut;
        if !is_cut {
            count += 1;
            if extent.depth == 0 || std::mem::take(&mut extent.in_string) && count == 1 {
                break;
            }
            written.push('\n');
        }
    }
    written.truncate(written.trim_end().len());
    if extent.deepest > MOST_DEPTH {
        return Err(NotationError::of(
            ErrorKind::TooLarge,
            format_args!("the JSON is more than {MOST_DEPTH} levels deep"),
        ));
    }
    if written.len() > MAX_RECORD_BYTES { Err(NotationError::too_large()) } else { Ok(written) }
}

/// Whether a line could be more of a value, and is no record in another format.
fn could_continue(line: &str) -> bool {
    let line = line.trim();
    let scalar = line.split([',', ']', '}']).next().unwrap_or_default().trim();
    let is_scalar = scalar.parse::<f64>().is_ok() || ["", "true", "false", "null"].contains(&scalar);
    is_scalar || line.starts_with(['"', '{', '[', ':']) && !pgn::is_tag(line)
}

/// Finds where a value ends without parsing it, so that a bad one costs only itself.
#[derive(Default)]
struct Extent {
    depth: usize,
    deepest: usize,
    in_string: bool,
    after_backslash: bool,
    in_cut_line: bool,
}

impl Extent {
    fn end_in(&mut self, line: &str) -> Option<usize> {
        for (offset, byte) in line.bytes().enumerate() {
            match byte {
                _ if std::mem::take(&mut self.after_backslash) => {}
                b'\\' if self.in_string => self.after_backslash = true,
                b'"' => self.in_string = !self.in_string,
                _ if self.in_string => {}
                b'{' | b'[' => {
                    self.depth += 1;
                    self.deepest = self.deepest.max(self.depth);
                }
                b',' | b']' | b'}' if self.depth == 0 => return Some(offset.max(1)),
                b']' | b'}' if self.depth == 1 => return Some(offset + 1),
                b']' | b'}' => self.depth -= 1,
                _ => {}
            }
        }
        None
    }
}

/// Plays the move with this number. Sites write a pass as `-`, and some go on passing when the game is over.
fn play(game: &mut Game, number: usize, written: &Value) -> Result<(), NotationError> {
    let turn = match written.as_str().map(str::trim) {
        Some("-" | "--") => Ok(Move::Pass),
        Some(text) => parse_move(text),
        None => Err(NotationError::new("it is not a square such as \"f5\"")),
    };
    let played = turn
        .and_then(|turn| if turn == Move::Pass && game.position().is_over() { Ok(()) } else { Ok(game.play(turn)?) });
    played.map_err(|cause| NotationError::in_move(number, cause))
}

fn play_all(game: &mut Game, moves: &[Value]) -> Result<(), NotationError> {
    (1..).zip(moves).try_for_each(|(number, written)| play(game, number, written))
}

/// A string or a number as a name.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => label(text),
        Value::Number(number) => Some(number.as_f64().map_or_else(|| number.to_string(), |number| number.to_string())),
        _ => None,
    }
}

fn add_details<const N: usize>(record: &mut Record, details: [(&str, &Value); N]) {
    record.details.extend(details.into_iter().filter_map(|(name, value)| Some((name.to_owned(), text(value)?))));
}
