//! Working through files of positions and games: solving, analysing and reviewing them in bulk.
//!
//! An [`Input`] yields numbered entries, and a [`Task`] makes a typed answer of each. The [`Scheduler`] shares that
//! work among engines and hands back the answers in input order. A [`Printer`] turns them into text for an [`Output`].

mod folder;
mod input;
mod output;
mod positions;
mod puzzles;
mod render;
mod resume;
mod review;
mod scheduler;
mod task;

pub use input::{Choice, Entry, Input, Source};
pub use output::{Output, game_format};
pub use positions::PositionTask;
pub use puzzles::{Found, PuzzleTask};
pub use render::positions::{PositionPrinter, best_so_far};
pub use render::reviews::ReviewPrinter;
pub use render::{Printer, Remarks, Style, explorer, page, summary};
pub use resume::Resumed;
pub use review::ReviewTask;
pub use scheduler::{Done, Scheduler};
pub use task::{Progress, Task, Tools};
