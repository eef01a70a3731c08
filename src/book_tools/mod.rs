//! Making and keeping opening books: growing, learning, merging, pruning and checking them.

mod bounds;
mod doubt;
mod dropout;
mod export;
pub mod files;
mod grow;
mod inspect;
mod journal;
mod learn;
mod merge;
mod odds;
mod prune;
mod searches;

use std::io;
use std::path::PathBuf;

use crate::book::BookError;
use crate::engine::EngineError;
pub use doubt::ToEnd;
pub use export::{complete_for_edax, complete_for_egaroucid};
pub use grow::{Growth, MainLines};
pub use inspect::{Statistics, inconsistencies};
pub use journal::Journal;
pub use learn::{DEFAULT_DEPTH, Lines, learn, learn_into_file};
pub use merge::Merger;
pub use prune::Pruning;
pub use searches::{Effort, Searches};

/// Why a tool did not finish.
#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    /// A book cannot be read.
    #[error("{path}: {1}", path = .0.display())]
    Book(PathBuf, #[source] BookError),
    /// The output has a name that stands for something else.
    #[error("{path} names no file to write; for a file of that name, give ./{path}", path = .0.display())]
    NoFileName(PathBuf),
    /// The position to prune from is missing.
    #[error("the book does not have the position that its lines are to start from")]
    NoRoot,
    /// A file cannot be written. The error names it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The engines cannot be set up.
    #[error(transparent)]
    Engine(#[from] EngineError),
}
