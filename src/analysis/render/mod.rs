//! Answers as rows, and as a web page.

pub mod explorer;
pub mod page;
pub(super) mod positions;
mod reviews;
pub(crate) mod scouting;
pub mod summary;

use super::Task;
use crate::notation::Record;
use crate::records::{Layout, Rows, Style};

/// A task whose answers are written one by one.
pub trait Printer: Task {
    /// Its columns. The first is `index`, and CSV also has `error`.
    fn layout(&self, style: Style) -> Layout;

    /// The answer for a record, or for a part of it.
    fn rows<'a>(&'a self, index: u64, record: &'a Record, answer: &'a Self::Answer) -> impl Rows;
}
