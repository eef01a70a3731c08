//! Learning the weights from self-play. `docs/training.md` explains the steps.

pub mod accuracy;
pub mod calibrate;
pub mod fit;
pub mod games;
pub mod jobs;
pub mod journal;
pub mod ordering;
mod regression;
pub mod samples;
pub mod selfplay;
pub mod tune;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::engine::EngineError;
use crate::files::Replacement;

/// Why a training step failed.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// A file could not be read or written, or is not what it should be.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A file could not be written. The error names it.
    #[error(transparent)]
    Output(#[from] io::Error),
    /// There is nothing to work on.
    #[error("the files hold too few games")]
    TooFewGames,
    /// The inputs do not allow the step, as the text says.
    #[error("{0}")]
    Unusable(String),
    /// An engine could not be set up.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl TrainError {
    pub(crate) fn in_file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Told how much of how much work is done.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// Puts the contents of a weights file in the place of any earlier file.
pub fn save_weights(mut out: Replacement, file: &[u8]) -> Result<(), TrainError> {
    out.write_all(file)?;
    Ok(out.commit()?)
}
