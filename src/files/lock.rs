//! Keeping two runs from writing one file.

use std::fs::{File, TryLockError};
use std::io;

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

pub(super) fn busy() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to it")
}
