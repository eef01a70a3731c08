//! The search. It does no I/O.
//!
//! Scores are always for the side to move. `root` runs the iterations that `schedule` lists; `pvs` searches the
//! nodes, with `ordering`, `probcut`, `table` and `split`; and `endgame` takes over for the last empty squares.

mod clock;
pub mod cost_model;
mod endgame;
pub mod killers;
mod limits;
mod moves;
mod node;
mod ordering;
pub mod plain;
mod probcut;
mod pvs;
mod report;
mod root;
mod schedule;
mod split;
mod state;
mod table;
mod variation;
mod worker;

pub use limits::{Clock, Confidence, Depth, Limits, StopSignal};
pub(crate) use probcut::probe_depth;
pub use report::{Bound, Certainty, Line, Report};
pub(crate) use state::{SearchState, Threads};
pub(crate) use table::Table;
