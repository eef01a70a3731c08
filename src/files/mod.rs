//! The two ways in which a file is written, both under a lock: replaced as a whole, or appended to.
//!
//! A kill at any moment leaves a [`Replacement`]'s old file as it was, and tears at most the last record of a [`Log`].
//! Every error names its file.

mod lock;
mod log;
mod paths;
mod replacement;

pub use self::log::{Log, split_at_last_line_end};
pub use paths::{about, beside, is_same_file};
pub use replacement::{Replacement, replace};
