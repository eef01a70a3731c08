//! What a batch does with each record.

use std::ops::Range;

use super::Entry;
use super::plan::Cost;
use crate::board::Position;
use crate::engine::{Engine, Limits, Report, StopSignal};
use crate::notation::Record;

/// Work to do on every record, and the text that comes of it. Each line of text starts with its record's index.
pub trait Task: Sync {
    /// The parts of a record that can be answered apart from each other. There is at least one.
    fn parts(&self, record: &Record) -> Range<usize>;

    /// A guess at the work in a part.
    fn cost(&self, record: &Record, part: usize) -> Cost;

    /// The megabytes of table that its searches have a use for, if they are selective.
    fn useful_table_mb(&self) -> usize;

    /// Does the work.
    fn answer(&self, entry: &Entry, record: &Record, part: usize, searcher: &mut Searcher<'_>) -> Answer;

    /// The line that comes before all others, or nothing.
    fn header(&self) -> String;

    /// The line for a record that could not be read.
    fn refusal(&self, index: u64, message: &str) -> String;

    /// Something that this record's text contains, and that of most others does not.
    fn fingerprint(&self, record: &Record) -> String;

    /// Whether a line of results is of this task's kind.
    fn could_have_written(&self, line: &str) -> bool;

    /// Whether the text that was written for a sound record says that it failed.
    fn shows_failure(&self, _record: &Record, _text: &str) -> bool {
        false
    }

    /// Whether each record gets exactly one line.
    fn is_one_line(&self) -> bool;
}

/// What came of a part of a record.
#[derive(Default)]
pub struct Answer {
    /// Whole lines for the output.
    pub text: String,
    /// A piece of the review page, if one is wanted.
    pub page: String,
    /// Why the record counts as failed.
    pub error: Option<String>,
    /// What else the user should hear of.
    pub notes: Vec<String>,
    /// Whether a score that the file gives was found to be right, if one was checked.
    pub agrees: Option<bool>,
    /// Positions searched.
    pub nodes: u64,
    /// Whether this is the record's last part.
    pub ends_record: bool,
}

/// An engine on loan for one part of a record. It starts with no memory of any other.
pub struct Searcher<'a> {
    engine: &'a mut Engine,
    stop: &'a StopSignal,
    nodes: u64,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(engine: &'a mut Engine, stop: &'a StopSignal) -> Self {
        engine.clear();
        Self { engine, stop, nodes: 0 }
    }

    pub(super) fn search(&mut self, position: Position, limits: &Limits) -> Report {
        let report = self.engine.search_with(position, limits, self.stop, |_| {});
        self.nodes += report.nodes;
        report
    }

    /// Over all its searches.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }
}
