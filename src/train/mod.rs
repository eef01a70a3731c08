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

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::engine::EngineError;
use crate::eval::weights::{Weights, WeightsError};
use crate::support::files::beside;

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

/// Refuses a path for new weights if anything but weights is there. It could be hours of games.
fn check_replaceable(path: &Path) -> Result<(), TrainError> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() || old.len() > 0 && matches!(Weights::read(path), Err(WeightsError::Foreign)) => {
            Err(TrainError::in_file(path, "it exists and is not a weights file; choose another name"))
        }
        _ => Ok(()),
    }
}

/// Writes a weights file, in place of any earlier one.
pub fn save_weights(path: &Path, weights: &Weights) -> Result<(), TrainError> {
    check_replaceable(path)?;
    replace_file(path, &weights.to_bytes())
}

/// Replaces a file so that a kill leaves either the old contents or the new.
fn replace_file(path: &Path, contents: &[u8]) -> Result<(), TrainError> {
    let write = || {
        let draft = beside(path, "part");
        let mut file = fs::File::create(&draft)?;
        io::Write::write_all(&mut file, contents)?;
        file.sync_all()?;
        fs::rename(draft, path)
    };
    write().map_err(|cause| TrainError::in_file(path, cause))
}
