//! Working through files of positions and games: solving, analysing and reviewing them in bulk.
//!
//! A [`Task`] makes a typed answer of each record. The [`Scheduler`] shares that work among engines and hands back the
//! answers in input order. A task that is a [`Printer`] gives them as rows, for `records` to write.

mod positions;
mod puzzles;
mod render;
mod review;
mod scheduler;
pub(crate) mod scout;
mod task;

pub use positions::{Finding, PositionTask};
pub use puzzles::{Found, PuzzleTask};
pub use render::positions::best_so_far;
pub(crate) use render::scouting;
pub use render::{Printer, explorer, page, summary};
pub use review::{ReviewTask, review_options};
pub use scheduler::{Done, Scheduler};
pub use task::{Progress, Remarks, Task, Tools};
