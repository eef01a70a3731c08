//! What is done with each record.

use std::ops::Range;

use crate::batch::plan::Cost;
use crate::engine::{Engine, Report, StopSignal};
use crate::notation::Record;

/// How the work on a part of a record is going.
pub enum Progress<'a> {
    /// A search has found this so far.
    Search(&'a Report),
    /// This share is done, from 0 to 1.
    Share(f64),
}

/// What a task works with.
pub struct Tools<'a> {
    /// It has just been cleared.
    pub engine: &'a mut Engine,
    /// Ends the work early.
    pub stop: &'a StopSignal,
    /// Hears how it is going.
    pub progress: &'a dyn Fn(Progress<'_>),
}

/// What an answer adds to the messages and the summary.
#[derive(Default)]
pub struct Remarks {
    /// Why the record counts as failed.
    pub error: Option<String>,
    /// What else the user should hear of.
    pub notes: Vec<String>,
    /// Whether a score that the file gives was found to be right, if one was checked.
    pub agrees: Option<bool>,
    /// Positions searched.
    pub nodes: u64,
}

/// Work to do on every record.
pub trait Task: Sync {
    /// What comes of a part of a record.
    type Answer: Send;

    /// The parts of a record that can be answered apart from each other. There is at least one.
    fn parts(&self, _record: &Record) -> Range<usize> {
        0..1
    }

    /// A guess at the work in a part.
    fn cost(&self, record: &Record, part: usize) -> Cost;

    /// The megabytes of table that its searches have a use for, if they are selective.
    fn useful_table_mb(&self) -> usize;

    /// Does the work. If it is stopped, it gives the best answer so far, or none if that would mean nothing.
    fn answer(&self, record: &Record, part: usize, tools: Tools<'_>) -> Option<Self::Answer>;

    /// What the user should hear beside an answer.
    fn remarks(&self, _record: &Record, _answer: &Self::Answer) -> Remarks {
        Remarks::default()
    }
}
