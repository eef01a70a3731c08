//! Keeping two runs from writing one file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use same_file::Handle;

/// Keeps other runs from writing to a file until it is closed, and fails if one is doing so.
///
/// Pass the descriptor that writes, and do all reading through it too: on an SMB share the lock shuts out every other
/// descriptor, even of this process. Some network file systems have no locks, and there it does nothing.
pub(super) fn lock(file: &File) -> io::Result<()> {
    if file.metadata()?.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(busy());
    }
    Ok(())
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
        let handle = Handle::from_file(File::options().read(true).append(true).create(true).open(&path)?)?;
        lock(handle.as_file())?;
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
