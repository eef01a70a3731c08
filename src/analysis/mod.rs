//! Working through files of positions and games: solving, analysing and reviewing them in bulk.
//!
//! An [`Input`] yields numbered entries, and a [`Task`] makes a typed answer of each. The [`Scheduler`] shares that work
//! among engines and hands back the answers in input order. A [`Printer`] turns them into text for an [`Output`].

mod input;
mod output;
mod positions;
mod render;
mod resume;
mod review;
mod scheduler;
mod task;

use crate::batch::plan;
pub use input::{Entry, Input, Source};
pub use output::Output;
pub use positions::PositionTask;
pub use render::positions::PositionPrinter;
pub use render::reviews::ReviewPrinter;
pub use render::{Printer, Remarks, Style, page};
pub use resume::Resumed;
pub use review::ReviewTask;
pub use scheduler::{Done, Scheduler};
pub use task::Task;
