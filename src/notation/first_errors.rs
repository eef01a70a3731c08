//! One message for an input in which nothing can be read.

use std::collections::VecDeque;

use super::error::{ErrorKind, NotationError, ReadError};
use super::lines::Records;
use super::record::Record;

/// An input that starts with this many errors is given up.
const MAX_HELD: usize = 10_000;

/// Holds errors back until a record shows that the input can be read. If none does, the first error stands for all.
/// On a pipe that one is told at once, and so is a mistyped record of a script that may be waiting for its answer.
pub(super) struct FirstErrors<'a> {
    records: Records<'a>,
    is_stored: bool,
    is_asked_in_turn: bool,
    /// Between calls it holds only what is due.
    held: VecDeque<Result<Record, ReadError>>,
    has_told: bool,
    has_record: bool,
}

impl<'a> FirstErrors<'a> {
    pub fn new(records: Records<'a>, is_stored: bool, is_asked_in_turn: bool) -> Self {
        Self { records, is_stored, is_asked_in_turn, held: VecDeque::new(), has_told: false, has_record: false }
    }

    /// Ends the input with the first error that was held, unless one has been told and nothing is left unread.
    fn give_up(&mut self) -> Option<ReadError> {
        let count = self.held.len();
        self.records = Box::new(std::iter::empty());
        let ReadError { place, cause } = std::mem::take(&mut self.held).pop_front()?.err()?;
        let message = match count {
            MAX_HELD => format!("{cause} (given up after {count} errors and no valid record)"),
            _ if self.has_told => return None,
            1 => cause.to_string(),
            _ => format!("{cause} (none of the {count} records can be read)"),
        };
        Some(NotationError::of(cause.kind(), message).at(place))
    }
}

impl Iterator for FirstErrors<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut is_due = self.has_record || !self.held.is_empty();
        while !is_due {
            let Some(found) = self.records.next().filter(|_| self.held.len() < MAX_HELD) else {
                return self.give_up().map(Err);
            };
            let kind = found.as_ref().err().map(|error| error.cause.kind());
            let is_mistyped = matches!(kind, Some(ErrorKind::Syntax | ErrorKind::IllegalMove(_)));
            let is_awaited = !self.is_stored && (!self.has_told || self.is_asked_in_turn && is_mistyped);
            self.has_record = found.is_ok();
            is_due = self.has_record || is_awaited || kind == Some(ErrorKind::Input);
            self.has_told |= is_due;
            self.held.push_back(found);
        }
        self.held.pop_front().or_else(|| self.records.next())
    }
}
