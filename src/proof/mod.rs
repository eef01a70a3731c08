//! Proving the value of one large position in many small jobs, whose results outlast a kill and can come from many
//! machines. `docs/proving.md` describes the method and the files.
//!
//! The [`Folder`] holds the findings of all finished jobs. A [`Proof`] merges them into a graph of positions, from
//! which it plans the next [`Job`]s; a [`Prover`] does those.

mod check;
mod folder;
mod graph;
mod job;
mod plan;
mod prover;

use std::io;
use std::path::PathBuf;

use crate::board::{Discs, Position};
pub use check::{Checked, check};
pub use folder::{Folder, Round};
pub use graph::Proof;
pub use job::{Bounds, Job};
pub use plan::{Goal, Plan};
pub use prover::Prover;

/// Why a proof cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    /// A file could not be read or written. The error names it.
    #[error(transparent)]
    File(#[from] io::Error),
    /// This file belongs to the proof of the position that the text gives.
    #[error("{}: it was made for another position, {}; choose another folder", .0.display(), .1)]
    OtherPosition(PathBuf, String),
    /// Two searches have proved bounds that cannot both hold.
    #[error(
        "contradiction: {board} is proved to be worth at least {lower} and at most {upper}; \
         a machine or a file is faulty, so start again in a new folder"
    )]
    Contradiction {
        /// The position.
        board: Position,
        /// The lower bound.
        lower: Discs,
        /// The upper bound, which is below it.
        upper: Discs,
    },
}
