//! Working through files of positions and games: solving, analysing and reviewing them in bulk.
//!
//! An [`Input`] yields numbered entries, a [`Task`] says what to do with each, and a [`Batch`] shares
//! that work among the threads and hands back the answers in input order.

mod batch;
mod input;
mod output;
mod plan;
mod positions;
mod render;
mod review;
mod task;

pub use batch::Batch;
pub use input::{Entry, Input, Source};
pub use output::{Output, Resumed};
pub use positions::PositionTask;
pub use render::{Style, page};
pub use review::ReviewTask;
pub use task::{Answer, Task};
