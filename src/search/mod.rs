//! The search. It does no I/O.
//!
//! Scores are always for the side to move. `root` runs the iterations that `schedule` lists; `pvs` searches the
//! nodes, with `ordering`, `probcut`, `table` and `split`; and `endgame` takes over for the last empty squares.

mod clock;
mod endgame;
pub mod killers;
mod limits;
mod moves;
mod node;
mod ordering;
pub mod plain;
mod probcut;
pub mod proof;
mod pvs;
mod report;
mod root;
mod schedule;
mod searcher;
mod split;
mod table;
mod variation;
mod worker;

pub use limits::{Clock, Confidence, Depth, Limits, StopSignal};
pub(crate) use probcut::probe_depth;
pub use report::{Bound, Certainty, Line, Report};
pub(crate) use searcher::{Searcher, Team};
pub(crate) use table::Table;
