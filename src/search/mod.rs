//! The search. It does no I/O.

pub mod killers;
mod limits;
pub mod plain;
mod report;

pub use limits::{Clock, Confidence, Depth, Limits, StopSignal};
pub use report::{Bound, Certainty, Line, Report};
