//! Replacing a file so that it always has either its old contents or all of the new.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempPath;

use super::lock::LockFile;
use super::paths::{about, is_special};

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

/// A new hidden file beside this one, under a name that no file has.
fn create_hidden(beside: &Path) -> io::Result<(File, TempPath)> {
    let (name, folder) = (hidden_name(beside), beside.parent().unwrap_or(Path::new(".")));
    Ok(tempfile::Builder::new().prefix(&name).make_in(folder, |path| File::create_new(path))?.into_parts())
}

/// Renames a draft over its target, which may be open: an engine reads its book while it learns into it.
///
/// Windows can do that in one step only on NTFS. Elsewhere it can still move the open file out of the way first.
fn rename_over(draft: &Path, target: &Path) -> io::Result<()> {
    match fs::rename(draft, target) {
        Err(error) if cfg!(windows) && error.kind() == ErrorKind::PermissionDenied && target.is_file() => {
            let aside = create_hidden(target)?.1;
            fs::rename(target, &aside)?;
            fs::rename(draft, target).or_else(|error| fs::rename(aside.keep()?, target).and(Err(error)))
        }
        outcome => outcome,
    }
}

impl Draft {
    fn create(&mut self) -> io::Result<File> {
        let (file, path) = create_hidden(&self.target)?;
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
        let draft = path.keep()?;
        let kept = |cause: &str| io::Error::other(format!("{cause}, so the result is in {}", draft.display()));
        if stamp(&self.target) != self.stamp {
            return Err(kept("it changed during the run"));
        }
        rename_over(&draft, &self.target).map_err(|error| kept(&format!("it cannot be replaced ({error})")))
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
            _ if is_special(path) => new(Some(BufWriter::new(File::options().write(true).open(path)?)), None),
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
    /// meanwhile, or keeps the file from being replaced, both files stay, and the error names the draft.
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
    fn a_file_is_replaced_while_it_is_being_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book");
        fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        replace(&path, "new").unwrap();
        assert_eq!([io::read_to_string(reader).unwrap(), fs::read_to_string(&path).unwrap()], ["old", "new"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(windows)]
    fn the_result_is_kept_if_a_program_such_as_a_spreadsheet_holds_the_file() {
        use std::os::windows::fs::OpenOptionsExt;

        use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        fs::write(&path, "old").unwrap();
        let _spreadsheet = File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
        let message = replace(&path, "new").unwrap_err().to_string();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read(message.split_once("the result is in ").unwrap().1).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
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
