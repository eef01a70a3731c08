//! Why a book cannot be read.

use std::fmt::Display;
use std::io;
use std::path::Path;

/// Why a book was refused, or a look-up in it failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file could not be read.
    #[error(transparent)]
    Io(io::Error),
    /// It is some other kind of file.
    #[error("not an opening book of Outflank, Edax or Egaroucid")]
    Foreign,
    /// It is in a format that Egaroucid had before `.egbk3`.
    #[error("this is one of Egaroucid's older book formats; load it in Egaroucid, and save it as .egbk3")]
    OldEgaroucid,
    /// It has a version of its format that this release does not know.
    #[error("version {found} of {program}'s book format is not supported; this release reads version {known}")]
    Version {
        /// Whose format it is.
        program: &'static str,
        /// The file's version.
        found: u32,
        /// The version that can be read.
        known: u32,
    },
    /// It was cut short or altered, as the text says.
    #[error("the book is damaged: {0}")]
    Damaged(String),
}

impl BookError {
    /// Egaroucid's first format has no mark, so only a file's name tells it. Unstable.
    #[doc(hidden)]
    pub fn for_file(self, path: &Path) -> Self {
        let is_old = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("egbk"));
        if is_old && matches!(self, Self::Foreign) { Self::OldEgaroucid } else { self }
    }

    pub(super) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// Says in which record, counted from 0, the damage is.
    pub(super) fn in_record(self, index: u64, count: u64) -> Self {
        match self {
            Self::Damaged(cause) => Self::Damaged(format!("{cause}, at position {} of {count}", index + 1)),
            other => other,
        }
    }
}

impl From<io::Error> for BookError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::damaged("it is cut short") } else { Self::Io(error) }
    }
}
