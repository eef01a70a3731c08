//! The names of files.

use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

use crate::support::text::printable;

/// The path with a further extension.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}

/// Whether the path leads to something other than an ordinary file: a device, a pipe or a folder.
pub fn is_special(path: &Path) -> bool {
    // Windows has no metadata for a device such as `NUL`, but makes its name absolute as `\\.\NUL`.
    let is_windows_device = std::path::absolute(path).is_ok_and(|path| {
        let is_device =
            |part| matches!(part, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
        path.components().next().is_some_and(is_device) && path.file_name().is_none()
    });
    is_windows_device || path.metadata().is_ok_and(|metadata| !metadata.is_file())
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
