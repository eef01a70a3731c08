//! The rule for writing, and the two ways in which a file is written: replaced as a whole, or appended to.
//!
//! A command first has [`Outputs::claim`] decide whether a path may be written. A kill at any moment then leaves a
//! [`Replacement`]'s old file as it was, and tears at most the last record of a [`Log`]. Every error names its file.

mod lock;
mod log;
mod paths;
mod replacement;
mod rule;

pub use self::log::{Log, split_at_last_line_end};
pub use paths::{about, beside, is_same_file, is_special};
pub use replacement::{Replacement, replace};
pub use rule::{Old, Outputs, Purpose, Refusal, Target};
