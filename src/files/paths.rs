//! The names of files.

use std::io;
use std::path::{Path, PathBuf};

use crate::support::text::printable;

/// The path with a further extension.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Comparing opens both, which would use up a named pipe.
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    let resolved = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

/// For `map_err`: puts the file's name before an error's message, and keeps its kind.
pub fn about(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", printable(&path.to_string_lossy())))
}
