//! What is done with each record.

use std::ops::Range;

use super::plan::Cost;
use crate::engine::{Engine, StopSignal};
use crate::notation::Record;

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

    /// Does the work, on an engine that has just been cleared. Once `stop` is set the answer is thrown away.
    fn answer(&self, record: &Record, part: usize, engine: &mut Engine, stop: &StopSignal) -> Self::Answer;
}
