//! Replacing a file so that it always has either its old contents or all of the new.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempPath;

use super::lock::LockFile;
use super::paths::about;

/// The new contents of a file. They go to a hidden draft beside it, under a name that no file has, until
/// [`commit`](Self::commit) renames that. Dropping it removes the draft.
///
/// Begin it before the work that fills it: a bad path or a second run for the same file then fails at once.
#[derive(Debug)]
pub struct Replacement {
    /// As the user wrote it.
    path: PathBuf,
    /// The draft is made by the first write, so that a run that is killed before then leaves none.
    writer: Option<BufWriter<File>>,
    /// None for a device or a pipe, which has nothing to lose and is written directly.
    draft: Option<Draft>,
}

#[derive(Debug)]
struct Draft {
    path: Option<TempPath>,
    /// Where any symbolic links lead, so that they stay links.
    target: PathBuf,
    /// That of the target when the work began.
    stamp: Option<(u64, SystemTime)>,
    _lock: LockFile,
}

/// The length of a file and the time of its last change.
fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

/// The start of the names of the hidden files beside this one.
fn hidden_name(path: &Path) -> OsString {
    OsString::from_iter([".".as_ref(), path.file_name().unwrap_or_default(), ".".as_ref()])
}

impl Draft {
    fn create(&mut self) -> io::Result<File> {
        let (name, folder) = (hidden_name(&self.target), self.target.parent().unwrap_or(Path::new(".")));
        let draft = tempfile::Builder::new().prefix(&name).make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        self.path = Some(path);
        if let Ok(old) = fs::metadata(&self.target) {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(old.permissions());
        }
        Ok(file)
    }

    fn commit(mut self, file: &File) -> io::Result<()> {
        let Some(path) = self.path.take() else { return Ok(()) };
        file.sync_all()?;
        if stamp(&self.target) != self.stamp {
            let kept = path.keep()?;
            return Err(io::Error::other(format!("it changed during the run, so the result is in {}", kept.display())));
        }
        Ok(path.persist(&self.target)?)
    }
}

impl Replacement {
    /// Starts on the new contents of a file, which need not exist.
    pub fn begin(path: &Path) -> io::Result<Self> {
        Self::open(path).map_err(about(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let new = |writer, draft| Ok(Self { path: path.to_owned(), writer, draft });
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => new(Some(BufWriter::new(File::options().write(true).open(path)?)), None),
            Ok(old) if old.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
            _ => {
                let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
                let lock =
                    LockFile::take(target.with_file_name(OsString::from_iter([hidden_name(&target), "lock".into()])))?;
                new(None, Some(Draft { path: None, stamp: stamp(&target), target, _lock: lock }))
            }
        }
    }

    fn writer(&mut self) -> io::Result<&mut BufWriter<File>> {
        if let (None, Some(draft)) = (&self.writer, &mut self.draft) {
            self.writer = Some(BufWriter::new(draft.create()?));
        }
        Ok(self.writer.as_mut().expect("a path with no draft is opened at the start"))
    }

    /// Waits for the disk, and puts the new contents in the file's place. If another program has written to that place
    /// meanwhile, both files stay, and the error names the draft.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let draft = self.draft.zip(self.writer);
        draft.map_or(Ok(()), |(draft, writer)| draft.commit(writer.get_ref())).map_err(about(&self.path))
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().and_then(|writer| writer.write(bytes)).map_err(about(&self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().and_then(Write::flush).map_err(about(&self.path))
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
        fs::write(folder.path().join(".page.lock"), "").unwrap();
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
    fn a_file_that_appears_meanwhile_stays_and_so_does_the_result() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let mut replacement = Replacement::begin(&path).unwrap();
        replacement.write_all(b"ours").and_then(|()| fs::write(&path, "theirs")).unwrap();
        let message = replacement.commit().unwrap_err().to_string();
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        assert_eq!(fs::read(message.split_once("the result is in ").unwrap().1).unwrap(), b"ours");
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
