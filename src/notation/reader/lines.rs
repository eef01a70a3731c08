//! Numbered lines of text, with a look ahead.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use super::decoding::Decoder;
use super::{Bytes, ReadError};
use crate::notation::typed::fold;
use crate::notation::{ErrorKind, NotationError, Place};
use crate::support::lines::MAX_LINE_BYTES;

/// Also how much of a file an encoding is guessed from.
const BUFFER_BYTES: usize = 64 << 10;

enum Line {
    Whole(String),
    /// A part of a line that is over the limit, other than its last. Only JSON is read from such parts.
    Cut(String),
    Failed(String),
}

pub struct Lines<'a> {
    /// None once it has ended or failed.
    input: Option<BufReader<Bytes<'a>>>,
    /// Whether [`peek_ready`](Self::peek_ready) may wait for the input.
    pub may_wait: bool,
    decoder: Decoder,
    /// Between reads it holds what was left over when a line was cut.
    buffer: Vec<u8>,
    /// The current line and those looked at after it.
    ahead: VecDeque<Line>,
    /// How many bytes of the current line are used up.
    used: usize,
    /// The number of the current line.
    number: u64,
    /// Whether the line before the current one was blank, or there was none.
    pub starts_paragraph: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: Bytes<'a>, may_wait: bool) -> Self {
        let (input, decoder) = (Some(BufReader::with_capacity(BUFFER_BYTES, input)), Decoder::default());
        let (buffer, ahead) = (Vec::new(), VecDeque::new());
        Self { input, may_wait, decoder, buffer, ahead, used: 0, number: 1, starts_paragraph: true }
    }

    pub fn place(&self) -> Place {
        Place::Line(self.number)
    }

    /// What is left of the current line. None at the end of the input, and at a line that could not be read.
    pub fn peek(&mut self) -> Option<&str> {
        self.peek_at(0)
    }

    /// The line that comes `distance` after the current one.
    pub fn peek_at(&mut self, distance: usize) -> Option<&str> {
        self.peek_part(distance).filter(|&(_, is_cut)| !is_cut).map(|(line, _)| line)
    }

    /// The same, if it has arrived. A script at the other end of a pipe may be waiting for an answer before it writes.
    pub fn peek_ready(&mut self, distance: usize) -> Option<&str> {
        while self.ahead.len() <= distance {
            if !self.may_wait && self.input.as_ref()?.buffer().is_empty() {
                return None;
            }
            self.peek_at(self.ahead.len())?;
        }
        self.peek_at(distance)
    }

    /// A line or the start of one that is over the limit, and whether it is the latter. Nothing is seen beyond that.
    pub fn peek_part(&mut self, distance: usize) -> Option<(&str, bool)> {
        while self.ahead.len() <= distance {
            if matches!(self.ahead.back(), Some(Line::Cut(_))) {
                return None;
            }
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        let used = if distance == 0 { self.used } else { 0 };
        match &self.ahead[distance] {
            Line::Whole(line) => Some((&line[used..], false)),
            Line::Cut(part) => Some((&part[used..], true)),
            Line::Failed(_) => None,
        }
    }

    /// Uses up the start of the current line.
    pub fn consume(&mut self, bytes: usize) {
        self.used += bytes;
    }

    /// Moves to the next line or part, and returns what was left of the current one.
    pub fn take(&mut self) -> String {
        let line = self.ahead.pop_front();
        self.number += u64::from(!matches!(line, Some(Line::Cut(_))));
        let mut line = match line {
            Some(Line::Whole(line) | Line::Cut(line)) => line,
            _ => String::new(),
        };
        if !is_comment(&line) {
            self.starts_paragraph = is_blank(&line);
        }
        line.drain(..std::mem::take(&mut self.used));
        line
    }

    /// Moves past lines that have been looked at.
    pub fn skip(&mut self, count: usize) {
        (0..count).for_each(|_| drop(self.take()));
    }

    /// Passes over blank lines and comments.
    pub fn skip_to_content(&mut self) {
        while self.peek().is_some_and(|line| is_blank(line) || is_comment(line)) {
            self.take();
        }
    }

    /// Moves past the current line if it could not be read, and says why.
    pub fn take_fault(&mut self) -> Option<ReadError> {
        self.peek();
        let place = self.place();
        let cause = match self.ahead.front()? {
            Line::Whole(_) => return None,
            Line::Failed(error) => NotationError::of(ErrorKind::Input, format_args!("cannot read on: {error}")),
            Line::Cut(_) => {
                while self.peek_part(0).is_some_and(|(_, is_cut)| is_cut) {
                    self.take();
                }
                if self.peek().is_none() {
                    return self.take_fault().or(Some(ReadError { place, cause: too_long() }));
                }
                too_long()
            }
        };
        self.take();
        Some(ReadError { place, cause })
    }

    /// What had to be guessed about the encoding since this was last asked.
    pub fn take_note(&mut self) -> Option<String> {
        self.decoder.note.take()
    }

    fn read(&mut self) -> Option<Line> {
        let input = self.input.as_mut()?;
        let room = MAX_LINE_BYTES + 1 - self.buffer.len();
        let read = input.by_ref().take(room as u64).read_until(b'\n', &mut self.buffer);
        if read.is_err() || self.buffer.is_empty() {
            self.input = None;
            return read.err().map(|error| Line::Failed(error.to_string()));
        }
        self.buffer.pop_if(|byte| *byte == b'\n');
        let is_cut = self.buffer.len() > MAX_LINE_BYTES;
        // In no encoding is a byte below `0` a part of a longer character.
        let boundary = self.buffer.iter().rposition(|&byte| !is_cut || byte < b'0');
        let end = boundary.map_or(self.buffer.len(), |last| last + 1);
        let text = self.decoder.decode(&self.buffer[..end], input.buffer());
        self.buffer.drain(..end);
        Some(if is_cut { Line::Cut(text) } else { Line::Whole(text) })
    }
}

fn too_long() -> NotationError {
    NotationError::of(ErrorKind::TooLarge, format_args!("the line is longer than {} MB", MAX_LINE_BYTES >> 20))
}

/// The line folded, and without a comment at its end.
pub fn content(line: &str) -> Cow<'_, str> {
    let mut text = fold(line);
    let starts_comment = |pair: &[u8]| matches!(pair, [b' ' | b'\t' | b';', b'%' | b'#']);
    if (text.contains('%') || text.contains('#'))
        && let Some(before) = text.as_bytes().windows(2).position(starts_comment)
    {
        text.to_mut().truncate(before + 1);
    }
    text
}

pub fn is_blank(line: &str) -> bool {
    line.chars().all(|character| character.is_whitespace() || character == '\u{200b}')
}

/// The fence around text that was copied from a chat counts as a comment too.
pub fn is_comment(line: &str) -> bool {
    ["%", "#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark)) && spreadsheet_error(line).is_none()
}

/// The `#NAME?` or the like that the text starts with. A spreadsheet takes a board that starts with `-` for a formula,
/// and saves that in its place, in the user's language.
pub fn spreadsheet_error(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if !text.starts_with('#') {
        return None;
    }
    let cell = text.split([',', ';', '\t', '|']).next()?.trim_end();
    let is_letter = |letter: char| letter.is_uppercase() || "/0¿¡".contains(letter);
    let word = cell[1..].strip_suffix(['?', '!']).filter(|word| !word.is_empty() && word.chars().all(is_letter));
    (word.is_some() || cell == "#N/A").then_some(cell)
}
