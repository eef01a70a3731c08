//! Replacing a file so that it always has either its old contents or all of the new.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::lock::{busy, lock};
use super::paths::{about, beside};

/// The new contents of a file. They go to a locked draft beside it, `NAME.part`, until [`commit`](Self::commit) renames
/// that. Dropping it removes the draft, and the next run reuses one that a kill has left.
///
/// Begin it before the work that fills it: a bad path or a second run for the same file then fails at once.
#[derive(Debug)]
pub struct Replacement {
    /// As the user wrote it.
    path: PathBuf,
    writer: BufWriter<File>,
    /// None for a device or a pipe, which has nothing to lose and is written directly.
    draft: Option<Draft>,
}

#[derive(Debug)]
struct Draft {
    path: PathBuf,
    /// Where any symbolic links lead, so that they stay links.
    target: PathBuf,
}

impl Replacement {
    /// Starts on the new contents of a file, which need not exist.
    pub fn begin(path: &Path) -> io::Result<Self> {
        Self::open(path).map_err(about(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let new = |file, draft| Self { path: path.to_owned(), writer: BufWriter::new(file), draft };
        let old = fs::metadata(path).ok();
        match &old {
            Some(old) if !old.is_file() => return Ok(new(File::options().write(true).open(path)?, None)),
            Some(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
            _ => {}
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let draft = Draft { path: beside(&target, "part"), target };
        let replacement = new(open_draft(&draft.path)?, Some(draft));
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            let _ = replacement.writer.get_ref().set_permissions(old.permissions());
        }
        Ok(replacement)
    }

    /// Waits for the disk, and puts the new contents in the file's place.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let Some(Draft { path, target }) = &self.draft {
            self.writer.get_ref().sync_all().and_then(|()| fs::rename(path, target)).map_err(about(&self.path))?;
        }
        self.draft = None;
        Ok(())
    }
}

/// Opens a draft, and empties it only once it is known to be ours.
fn open_draft(path: &Path) -> io::Result<File> {
    if fs::symlink_metadata(path).is_ok_and(|old| !old.is_file()) {
        return Err(io::Error::other("its draft, with .part after the name, is not an ordinary file"));
    }
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    lock(&file)?;
    // Between the opening and the lock, another run may have renamed this very file into place.
    if !has_name(&file, path) {
        return Err(busy());
    }
    file.set_len(0)?;
    Ok(file)
}

#[cfg(unix)]
fn has_name(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    fs::symlink_metadata(path).is_ok_and(|named| file.metadata().is_ok_and(|open| identity(open) == identity(named)))
}

#[cfg(not(unix))]
fn has_name(_: &File, path: &Path) -> bool {
    path.exists()
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(about(&self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(about(&self.path))
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        // The file is still open, so the lock still makes the draft ours to remove.
        if let Some(draft) = &self.draft {
            let _ = fs::remove_file(&draft.path);
        }
    }
}

/// Replaces a file with contents that are at hand.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut replacement = Replacement::begin(path)?;
    replacement.write_all(contents.as_ref())?;
    replacement.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_commit_and_has_one_writer() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("page");
        fs::write(beside(&path, "part"), "what a killed run left").unwrap();
        replace(&path, "old").unwrap();

        let mut abandoned = Replacement::begin(&path).unwrap();
        abandoned.write_all(b"half").and_then(|()| abandoned.flush()).unwrap();
        assert_eq!(replace(&path, "rival").unwrap_err().kind(), ErrorKind::ResourceBusy);
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(Replacement::begin(folder.path()).is_err());
    }

    #[test]
    #[cfg(unix)]
    fn links_permissions_and_devices_stay_what_they_are() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (path, link) = (folder.path().join("page"), folder.path().join("link"));
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&path, &link).unwrap();
        replace(&link, "new").unwrap();
        assert!(link.is_symlink() && fs::read(&path).unwrap() == b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
        assert!(Replacement::begin(Path::new("/dev/null")).unwrap().draft.is_none());
    }
}
