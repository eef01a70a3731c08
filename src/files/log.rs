//! A file that only grows, and that a later run can take up.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::lock::open_locked;
use super::paths::{about, is_special};
use crate::support::lines::MAX_LINE_BYTES;
use crate::support::text::printable;

/// A file that is open for appending, and locked against other runs. What a record looks like is up to its owner.
#[derive(Debug)]
pub struct Log {
    path: PathBuf,
    file: File,
}

impl Log {
    /// Begins a log in a file that is new or empty, or on a device or a named pipe.
    /// The error for a file with content has the kind [`ErrorKind::AlreadyExists`].
    pub fn create(path: &Path) -> io::Result<Self> {
        let log = Self::open(path, File::options().append(true))?;
        if !is_special(path) && log.file.metadata().map_err(about(path))?.len() > 0 {
            return Err(io::Error::new(
                ErrorKind::AlreadyExists,
                format!("{} exists", printable(&path.to_string_lossy())),
            ));
        }
        Ok(log)
    }

    /// Takes up a log, or begins one if there is no file. `replay` reads the file, which may be empty, and tells how
    /// many of its bytes are whole records. The rest is cut off. If `replay` fails, the file is left as it was.
    pub fn resume(path: &Path, replay: impl FnOnce(&File) -> io::Result<u64>) -> io::Result<Self> {
        // Not in append mode, in which Windows cannot shorten a file.
        let log = Self::open(path, File::options().read(true).write(true))?;
        let cut = |mut file: &File| {
            if is_special(path) {
                return Err(io::Error::other("only an ordinary file can be resumed"));
            }
            let whole_bytes = replay(file)?;
            if whole_bytes != file.metadata()?.len() {
                file.set_len(whole_bytes)?;
            }
            file.seek(SeekFrom::Start(whole_bytes))
        };
        cut(&log.file).map_err(about(path))?;
        Ok(log)
    }

    fn open(path: &Path, options: &mut OpenOptions) -> io::Result<Self> {
        let file = open_locked(path, options.create(true)).map_err(about(path))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Where the log is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Hands whole records to the system at once, so that a kill cannot lose them.
    pub fn append(&mut self, records: &[u8]) -> io::Result<()> {
        self.write_all(records)
    }

    /// Waits for the disk, since some file systems report a failed write only then.
    pub fn sync(&self) -> io::Result<()> {
        if is_special(&self.path) { Ok(()) } else { self.file.sync_data().map_err(about(&self.path)) }
    }
}

impl Drop for Log {
    /// Closing alone would leave the lock with a child process that another thread is just starting.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(about(&self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// For replaying a log of lines, in which a line counts only once its line feed is there: the length of the whole
/// lines, and the torn one after them. The file is then at its start.
pub fn split_at_last_line_end(mut file: &File) -> io::Result<(u64, Vec<u8>)> {
    let from = file.metadata()?.len().saturating_sub(MAX_LINE_BYTES as u64 + 1);
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(from))?;
    file.read_to_end(&mut tail)?;
    file.rewind()?;
    match tail.iter().rposition(|&byte| byte == b'\n') {
        Some(end) => Ok((from + end as u64 + 1, tail.split_off(end + 1))),
        None if from == 0 => Ok((0, tail)),
        None => Err(io::Error::other(format!("the last line is over {MAX_LINE_BYTES} bytes"))),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn whole_lines(file: &File) -> io::Result<u64> {
        Ok(split_at_last_line_end(file)?.0)
    }

    #[test]
    fn a_torn_record_is_cut_off_unless_the_replay_fails() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        fs::write(&path, "one\ntw").unwrap();
        assert_eq!(Log::create(&path).unwrap_err().kind(), ErrorKind::AlreadyExists);
        let refusal = Log::resume(&path, |_| Err(io::Error::other("foreign"))).unwrap_err();
        assert!(refusal.to_string().ends_with("log: foreign"));
        assert_eq!(fs::read(&path).unwrap(), b"one\ntw");
        Log::resume(&path, whole_lines).unwrap().append(b"2\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"one\n2\n");
    }

    #[test]
    #[cfg(unix)]
    fn a_closed_log_is_free_while_a_copy_of_its_descriptor_lives_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let _inherited = Log::create(&path).unwrap().file.try_clone().unwrap();
        Log::resume(&path, whole_lines).unwrap();
    }

    #[test]
    fn a_log_has_one_writer_and_can_be_read_meanwhile() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let mut first = Log::resume(&path, whole_lines).unwrap();
        first.append(b"one\n").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"one\n");
        assert_eq!(Log::create(&path).unwrap_err().kind(), ErrorKind::ResourceBusy);
        assert_eq!(Log::resume(&path, whole_lines).unwrap_err().kind(), ErrorKind::ResourceBusy);
    }
}
