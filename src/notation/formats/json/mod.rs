//! JSON objects, on one line or many, alone or in an array. Each is a record, and an array is read as a stream.

mod egaroucid;
mod eothello;
pub mod match_game;
pub mod own;
mod quest;
mod values;

use serde_json::Value;

use crate::notation::error::{ErrorKind, MAX_RECORD_BYTES, NotationError, Place, ReadError};
use crate::notation::lines::{Found, Lines};
use crate::notation::options::ReadOptions;
use crate::notation::record::Record;
use crate::notation::text::{is_blank, is_comment};

#[derive(Default)]
pub struct Parser {
    options: ReadOptions,
    in_array: bool,
    clocks: own::Clocks,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn next(&mut self, lines: &mut Lines<'_>) -> Found {
        loop {
            let place = lines.place();
            let Some((line, is_cut)) = lines.peek_part(0) else {
                let cause = NotationError::new("the file is cut short: the closing \"]\" of its array is missing");
                return (std::mem::take(&mut self.in_array) && lines.fault.is_none()).then(|| Err(cause.at(place)));
            };
            let rest = line.trim_start_matches(|mark: char| mark.is_whitespace() || mark == ',');
            let skipped = line.len() - rest.len();
            if is_blank(rest) || is_comment(rest) {
                lines.take();
            } else if rest.starts_with(if self.in_array { ']' } else { '[' }) {
                lines.consume(skipped + 1);
                self.in_array = !self.in_array;
            } else if let Some(record) =
                (!is_cut && !self.in_array).then(|| own::read_own_line(rest, &self.clocks, self.options)).flatten()
            {
                lines.take();
                return Some(Ok(Record { place, ..record }));
            } else {
                lines.consume(skipped);
                if let Some(found) = self.value(lines, place).transpose() {
                    return Some(found.map(|record| Record { place, ..record }))
                        .filter(|found| found.is_ok() || lines.fault.is_none());
                }
            }
        }
    }

    /// A header holds no record.
    fn value(&mut self, lines: &mut Lines<'_>, place: Place) -> Result<Option<Record>, ReadError> {
        let written = take_value(lines, self.in_array).map_err(|cause| cause.at(place))?;
        let value: Value = serde_json::from_str(&written).map_err(|error| syntax_error(&written, &error, place))?;
        let unlike =
            |error| NotationError::of(ErrorKind::UnknownFormat, format_args!("not a line of a match record: {error}"));
        let found = match &value {
            game if quest::is_mine(game) => quest::read(game).map(Some),
            game if eothello::is_mine(game) => eothello::read(game).map(Some),
            game if egaroucid::is_mine(game) => egaroucid::read(game).map(Some),
            Value::Object(fields) => {
                own::Object::new(fields).map_err(unlike).and_then(|own| own.read(&mut self.clocks, self.options))
            }
            _ => Err(values::unknown()),
        };
        found.map_err(|cause| cause.at(place))
    }
}

/// The parser has seen one value, so its own line number would mislead.
fn syntax_error(written: &str, error: &serde_json::Error, start: Place) -> ReadError {
    let place = start.after(error.line().saturating_sub(1));
    let cause = error.to_string().replace(&format!(" at line {} column ", error.line()), " at column ");
    let what = if written.starts_with("{\"game\":") { "a line of a match record" } else { "valid JSON" };
    NotationError::new(format_args!("not {what}: {cause}")).at(place)
}

/// The text of the value that starts here, as far as it goes.
fn take_value(lines: &mut Lines<'_>, in_array: bool) -> Result<String, NotationError> {
    let (mut extent, mut written, mut count) = (Extent::default(), String::new(), 0);
    while let Some((line, is_cut)) = lines.peek_part(0) {
        // A line of a log that was torn off must not take the next record with it.
        let is_next_record = count == 1 && !in_array && line.starts_with('{') && line.trim_end().ends_with('}');
        if count > 0 && !extent.in_cut_line && is_next_record {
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
    if written.len() > MAX_RECORD_BYTES { Err(NotationError::too_large()) } else { Ok(written) }
}

/// Finds where a value ends without parsing it, so that a bad one costs only itself.
#[derive(Default)]
struct Extent {
    depth: usize,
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
                b'{' | b'[' => self.depth += 1,
                b',' | b']' | b'}' if self.depth == 0 => return Some(offset.max(1)),
                b']' | b'}' if self.depth == 1 => return Some(offset + 1),
                b']' | b'}' => self.depth -= 1,
                _ => {}
            }
        }
        None
    }
}
