//! Alpha-beta, step by step.
//!
//! A [`Tree`] is built whole, from a position or from nested lists. A textbook search of it leaves a [`Trace`], and a
//! [`Lesson`] holds one trace for each move order, ready to be written in any [`Format`]. The evaluation and the
//! ordering rules are the engine's, but the search is separate, so that the engine pays nothing for being explained.

mod lesson;
mod nested;
mod order;
mod othello;
mod render;
mod search;
mod sentence;
mod trace;
mod tree;
mod value;

pub use lesson::{Lesson, NeedsPosition};
pub use nested::{MAX_NESTING, TreeError};
pub use order::Order;
pub use othello::SquareSum;
pub use render::Format;
pub use trace::{Event, Finding, Step, Trace, Window};
pub use tree::{MAX_NODES, Node, NodeId, Place, Player, TooLarge, Tree};
pub use value::Value;
