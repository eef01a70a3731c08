//! The rows of a CSV file. The `csv` crate gets them one at a time, so that a stray quote costs one row.

use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, ReaderBuilder};

use crate::notation::lines::{Lines, MAX_LOOK_AHEAD};
use crate::support::lines::MAX_LINE_BYTES;

/// As many columns as a spreadsheet has. Of a longer row one more cell is kept, to show that it was longer.
const MAX_CELLS: usize = 16_384;

/// The trimmed cells of a row, and how many lines it has.
pub(super) struct Row {
    pub cells: Vec<String>,
    pub lines: usize,
}

pub(super) struct Splitter {
    separator: char,
    reader: csv::Reader<Cursor<Vec<u8>>>,
    fields: ByteRecord,
}

impl Splitter {
    pub fn new(separator: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self { separator, reader: builder.from_reader(Cursor::default()), fields: ByteRecord::new() }
    }

    /// The row that starts `distance` lines ahead. None if there is no such line or a quote is never closed.
    pub fn peek(&mut self, lines: &mut Lines<'_>, distance: usize) -> Option<Row> {
        let mut text = String::new();
        for count in 1..=MAX_LOOK_AHEAD {
            text.extend([lines.peek(distance + count - 1)?, "\n"]);
            if text.contains('"') {
                text = self.without_space_before_quotes(&text);
            }
            if self.is_whole_row(&text)? {
                // The crate lets a cell go on after a quote, and so would pair a stray one with the next row's.
                let is_quoted = |cell: &[u8]| {
                    let written = format!("\"{}", String::from_utf8_lossy(cell).trim_end().replace('"', "\"\""));
                    text.split_once(&written).is_some_and(|(_, after)| after.trim_start().starts_with('"'))
                };
                let is_valid = count == 1 || self.fields.iter().filter(|cell| cell.contains(&b'\n')).all(is_quoted);
                return is_valid.then(|| Row { cells: self.cells(), lines: count });
            }
            if text.len() > MAX_LINE_BYTES {
                break;
            }
        }
        None
    }

    /// Splits a text that ends with a line feed, and says whether that stands outside quotes.
    fn is_whole_row(&mut self, text: &str) -> Option<bool> {
        if text == "\n" {
            self.fields.clear();
            return Some(true);
        }
        let bytes = self.reader.get_mut().get_mut();
        bytes.clear();
        bytes.extend_from_slice(text.as_bytes());
        // Only an open quote reads on into this.
        bytes.push(b'.');
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        self.reader.read_byte_record(&mut self.fields).ok()?;
        Some(self.reader.position().byte() <= text.len() as u64)
    }

    /// People type `1, "a, b"`, where the crate would take the quotes for a part of the text.
    fn without_space_before_quotes(&self, text: &str) -> String {
        let mut parts: Vec<&str> = text.split('"').collect();
        let quotes = parts.len() - 1;
        for (index, outside) in parts[..quotes].iter_mut().enumerate().step_by(2) {
            let trimmed = outside.trim_end_matches(|mark: char| mark.is_whitespace() && mark != self.separator);
            if trimmed.ends_with(self.separator) || index == 0 && trimmed.is_empty() {
                *outside = trimmed;
            }
        }
        parts.join("\"")
    }

    fn cells(&self) -> Vec<String> {
        let beyond = self.fields.iter().skip(MAX_CELLS).find(|cell| !cell.is_empty());
        let text = |cell| {
            let cell = String::from_utf8_lossy(cell);
            // Spreadsheets mark with an apostrophe the text that would pass for a formula.
            let marked = cell.trim().strip_prefix('\'').filter(|text| text.starts_with(['=', '+', '-', '@']));
            marked.unwrap_or(cell.trim()).to_owned()
        };
        self.fields.iter().take(MAX_CELLS).chain(beyond).map(text).collect()
    }
}
