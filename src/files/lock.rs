//! Keeping two runs from writing one file.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Opens a file and keeps other runs from writing to it until it is closed. Fails if one is doing so.
///
/// Do all reading through the returned descriptor too: on an SMB share the lock shuts out every other descriptor, even
/// of this process. Some network file systems have no locks, and there the file is only opened.
#[cfg(not(windows))]
pub(super) fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    if file.metadata()?.is_file() && matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(busy());
    }
    Ok(file)
}

/// Opens a file and keeps other runs from writing to it until it is closed. Fails if one is doing so.
///
/// A lock on Windows would shut out readers too, and people look at a log while it grows. So the file is opened in a
/// mode that shares everything but writing.
#[cfg(windows)]
pub(super) fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};

    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Err(busy()),
        outcome => outcome,
    }
}

fn busy() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to it")
}

/// An empty file that is locked on behalf of one that will be replaced. The next run reuses one that a kill has left.
#[derive(Debug)]
pub(super) struct LockFile {
    path: PathBuf,
    handle: Handle,
}

impl LockFile {
    pub fn take(path: PathBuf) -> io::Result<Self> {
        let handle = Handle::from_file(open_locked(&path, File::options().read(true).append(true).create(true))?)?;
        // Between the opening and the lock, the run that held it may have removed it.
        if Handle::from_path(&path).is_ok_and(|named| named == handle) {
            Ok(Self { path, handle })
        } else {
            Err(busy())
        }
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        if self.handle.as_file().metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
