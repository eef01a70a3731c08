//! Numbered lines of text, with a look ahead.

use std::collections::VecDeque;
use std::io::BufReader;

use super::encoding::LineDecoder;
use super::{Bytes, ReadError};
use crate::notation::Place;
use crate::support::lines::{LineRead, MAX_LINE_BYTES, read_line};

pub(super) struct Lines<'a> {
    /// None once it has ended or failed.
    input: Option<BufReader<Bytes<'a>>>,
    decoder: LineDecoder,
    buffer: Vec<u8>,
    /// The current line and those looked at after it, or why they could not be read.
    ahead: VecDeque<Result<String, String>>,
    /// How many bytes of the current line are used up.
    used: usize,
    /// The number of the current line.
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(input: Bytes<'a>) -> Self {
        let (input, decoder) = (Some(BufReader::new(input)), LineDecoder::DEFAULT);
        Self { input, decoder, buffer: Vec::new(), ahead: VecDeque::new(), used: 0, number: 1 }
    }

    pub fn place(&self) -> Place {
        Place::Line(self.number)
    }

    /// What is left of the current line. None at the end of the input, and at a line that could not be read.
    pub fn peek(&mut self) -> Option<&str> {
        let used = self.used;
        Some(&self.peek_at(0)?[used..])
    }

    /// The line that comes `distance` after the current one.
    pub fn peek_at(&mut self, distance: usize) -> Option<&str> {
        while self.ahead.len() <= distance {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        self.ahead[distance].as_deref().ok()
    }

    /// Uses up the start of what [`peek`](Self::peek) gave.
    pub fn consume(&mut self, bytes: usize) {
        self.used += bytes;
    }

    /// Moves to the next line, and returns what [`peek`](Self::peek) gave.
    pub fn take(&mut self) -> String {
        let mut line = self.ahead.pop_front().and_then(Result::ok).unwrap_or_default();
        line.drain(..std::mem::take(&mut self.used));
        self.number += 1;
        line
    }

    /// Passes over blank lines and comments. A line that could not be read is passed over too, as an error.
    pub fn skip_to_content(&mut self) -> Result<(), ReadError> {
        while self.peek().is_some_and(|line| is_blank(line) || is_comment(line)) {
            self.take();
        }
        self.take_fault().map_or(Ok(()), Err)
    }

    /// Moves past the current line if it could not be read, and says why.
    pub fn take_fault(&mut self) -> Option<ReadError> {
        self.peek();
        let fault = ReadError::new(self.place(), self.ahead.front()?.as_ref().err()?);
        self.take();
        Some(fault)
    }

    fn read(&mut self) -> Option<Result<String, String>> {
        match read_line(self.input.as_mut()?, &mut self.buffer) {
            Ok(LineRead::Line) => Some(Ok(self.decoder.decode(&self.buffer))),
            Ok(LineRead::TooLong) => Some(Err(format!("the line is longer than {} MB", MAX_LINE_BYTES >> 20))),
            ended => {
                self.input = None;
                ended.err().map(|error| Err(format!("cannot read on: {error}")))
            }
        }
    }
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|character| character.is_whitespace() || character == '\u{200b}')
}

/// The fence around text that was copied from a chat counts as a comment too.
pub(super) fn is_comment(line: &str) -> bool {
    ["%", "#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark)) && spreadsheet_error(line).is_none()
}

/// The `#NAME?` or the like that the text starts with. A spreadsheet takes a board that starts with `-` for a formula,
/// and saves that in its place, in the user's language.
pub(super) fn spreadsheet_error(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if !text.starts_with('#') {
        return None;
    }
    let cell = text.split([',', ';', '\t', '|']).next()?.trim_end();
    let is_letter = |letter: char| letter.is_uppercase() || "/0¿¡".contains(letter);
    let word = cell[1..].strip_suffix(['?', '!']).filter(|word| !word.is_empty() && word.chars().all(is_letter));
    (word.is_some() || cell == "#N/A").then_some(cell)
}
