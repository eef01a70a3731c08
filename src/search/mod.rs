//! The search. It does no I/O.
//!
//! Scores are always for the side to move. `root` runs the iterations that `schedule` lists; `pvs` searches the
//! nodes, with `ordering`, `probcut`, `late_moves`, `table` and `split`; and `endgame` takes over for the last empty squares.

mod aspiration;
mod clock;
pub mod cost_model;
mod endgame;
mod forced_end;
mod history;
pub mod killers;
mod late_moves;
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
pub mod split;
mod state;
mod stop;
mod table;
mod threshold;
pub mod tuning;
mod variation;
mod worker;

pub use limits::{Clock, Confidence, Depth, Limits};
pub(crate) use probcut::probe_depth;
pub use report::{Bound, Certainty, Line, Report};
pub(crate) use schedule::solve_passes;
pub(crate) use state::{SearchState, Threads};
pub use stop::StopSignal;
pub(crate) use table::Table;
pub(crate) use threshold::Test;
