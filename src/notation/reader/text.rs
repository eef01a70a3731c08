//! The records of a text file. Each is judged alone, so a file may mix formats.

use super::ReadOptions;
use super::around::Heading;
use super::lines::{Lines, content, is_blank};
use crate::board::Color;
use crate::notation::formats::{self, Found, Parser, csv, json, transcript};
use crate::notation::{ErrorKind, InputFormat, NotationError, ReadError, Record};
use crate::support::text::quoted;

/// A text file, and what its parsers remember from one record to the next.
pub struct Text<'a> {
    pub lines: Lines<'a>,
    pub options: ReadOptions,
    /// What stood above the record that is being read.
    pub heading: Heading,
    /// The parser that has to go on, inside a table or an array.
    pub unfinished: Option<fn(&mut Text<'_>) -> Found>,
    pub table: Option<csv::Table>,
    pub json: json::State,
    /// Whether the last record was a diagram. The programs that draw them print much else between them.
    pub after_diagram: bool,
    has_records: bool,
    has_headings: bool,
    /// The top of the file made no sense, which has been said. Only a clear record is worth another message.
    is_lost: bool,
}

impl<'a> Text<'a> {
    pub fn new(lines: Lines<'a>, options: ReadOptions) -> Result<Self, ReadError> {
        let mut text = Self {
            lines,
            options,
            heading: Heading::default(),
            unfinished: None,
            table: None,
            json: json::State::default(),
            after_diagram: false,
            has_records: false,
            has_headings: false,
            is_lost: false,
        };
        for entry in formats::allowed(options.format) {
            if let Parser::Table { is_mine, read } = entry.parser
                && is_mine(&mut text)?
            {
                text.unfinished = Some(read);
            }
        }
        Ok(text)
    }

    /// The side to move on a board that does not name one.
    pub fn side(&self) -> Option<Color> {
        self.heading.side.or(self.options.side)
    }

    /// None at the end of the input.
    fn read(&mut self) -> Option<Found> {
        if let Some(read) = self.unfinished.take() {
            return Some(read(self));
        }
        self.lines.skip_to_content();
        let Some(claim) = formats::claim(&mut self.lines, 0, self.options.format).or_else(|| self.take_heading())
        else {
            return self.lines.take_fault().map(Err).or_else(|| self.stray_line());
        };
        self.after_diagram = false;
        let place = self.lines.place();
        let mut found = (claim.read)(self);
        let heading = std::mem::take(&mut self.heading);
        if let Ok(Some(record)) = &mut found {
            record.place = place;
            if let Err(cause) = heading.apply(record) {
                return Some(Err(ReadError { place, cause }));
            }
        }
        Some(found)
    }

    /// Moves past the text above a record, if that is what the current line starts.
    fn take_heading(&mut self) -> Option<formats::Claim> {
        // In a plain list of games, a line that makes no sense is a game that was spoilt.
        let is_expected = self.has_headings || self.after_diagram || !self.has_records;
        if self.is_lost || !is_expected && !self.lines.starts_paragraph {
            return None;
        }
        let (heading, claim) = Heading::take(&mut self.lines, self.options.format, is_expected)?;
        self.heading = Heading { is_first: !self.has_headings, ..heading };
        (self.has_headings, self.lines.may_wait) = (true, true);
        Some(claim)
    }

    fn stray_line(&mut self) -> Option<Found> {
        let place = self.lines.place();
        self.lines.peek()?;
        let line = self.lines.take();
        if self.after_diagram {
            return Some(Ok(None));
        }
        let shown = quoted(line.trim());
        let cause = match self.options.format {
            None | Some(InputFormat::Transcript) if self.has_records => {
                transcript::fault_in(&content(&line)).to_string()
            }
            Some(format) => format!("{shown} does not start a record of the format {format}"),
            None if self.lines.peek_ready(0).is_some_and(|next| csv::look_alike(&line, next)) => {
                csv::NO_GAMES.to_owned()
            }
            None => format!("no known format: {shown} starts no board, list of moves or game; see --input-format"),
        };
        Some(Err(ReadError { place, cause: NotationError::of(ErrorKind::UnknownFormat, cause) }))
    }

    /// The error, unless it only repeats what was said of the file.
    fn worth_telling(&mut self, mut error: ReadError, was_clear: bool) -> Option<ReadError> {
        let kind = error.cause.kind();
        let is_about_file = !self.has_records && matches!(kind, ErrorKind::UnknownFormat | ErrorKind::Ambiguous);
        if self.is_lost {
            return (kind == ErrorKind::Input || was_clear && !is_about_file).then_some(error);
        }
        self.is_lost = is_about_file;
        if is_about_file && self.lines.peek_ready(0).is_some_and(|next| !is_blank(next)) {
            error.cause = NotationError::of(kind, format_args!("{} (more of the same is skipped)", error.cause));
        }
        Some(error)
    }
}

impl Iterator for Text<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut is_clear = true;
            if self.is_lost && self.unfinished.is_none() {
                self.lines.skip_to_content();
                is_clear = self.lines.peek().is_some_and(formats::is_clearly_record);
            }
            match self.read()? {
                Ok(None) => {}
                Ok(Some(mut record)) => {
                    (self.has_records, self.is_lost) = (true, false);
                    record.notes.extend(self.lines.take_note());
                    return Some(Ok(record));
                }
                Err(error) => {
                    if let Some(error) = self.worth_telling(error, is_clear) {
                        return Some(Err(error));
                    }
                }
            }
        }
    }
}
