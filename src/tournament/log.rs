//! The file that saves the dialogues with the engines.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::files::{Target, about};
use crate::support::text::printable;

/// How much is saved of one answer, and of one process's stderr, so that a flood cannot fill the disk.
const ALLOWANCE_BYTES: usize = 1 << 20;

/// A log that all referees share. It is only ever appended to.
#[derive(Debug)]
pub struct DialogueLog {
    path: PathBuf,
    opened: Instant,
    /// The first failed write takes the file's place.
    file: Mutex<io::Result<File>>,
}

impl DialogueLog {
    /// Opens the file, or creates it.
    pub fn open(target: &Target) -> io::Result<Arc<Self>> {
        let file = Mutex::new(Ok(target.shared_log()?));
        Ok(Arc::new(Self { path: target.path().to_owned(), opened: Instant::now(), file }))
    }

    /// Whether a file that starts with these bytes is such a log: it opens with seconds, and then `referee/engine`.
    pub fn starts(start: &[u8]) -> bool {
        let start = String::from_utf8_lossy(start);
        let numbers = start.split_once('/').and_then(|(numbers, _)| numbers.split_once(' '));
        numbers.is_some_and(|(seconds, referee)| seconds.parse::<f64>().is_ok() && referee.parse::<usize>().is_ok())
    }

    /// Whether everything so far has been written.
    pub fn check(&self) -> io::Result<()> {
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.as_ref().map(drop).map_err(|error| about(&self.path)(io::Error::other(error.to_string())))
    }

    /// Returns how many bytes the line took.
    fn write(&self, source: &str, mark: Mark, text: &str) -> usize {
        let seconds = self.opened.elapsed().as_secs_f64();
        let line = format!("{seconds:.6} {source} {} {}\n", char::from(mark as u8), printable(text));
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            *file = Err(error);
        }
        line.len()
    }
}

/// What a line of the log is.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Mark {
    Sent = b'>',
    Received = b'<',
    Stderr = b'!',
    Remark = b'#',
}

/// One engine's way into the log, if there is a log. Lines also go to the `trace` level of `RUST_LOG`.
#[derive(Clone)]
pub(super) struct Channel {
    log: Option<Arc<DialogueLog>>,
    source: String,
    used_bytes: usize,
}

impl Channel {
    pub fn new(log: Option<Arc<DialogueLog>>, source: String) -> Self {
        Self { log, source, used_bytes: 0 }
    }

    pub fn write(&mut self, mark: Mark, text: &str) {
        log::trace!("{} {} {}", self.source, char::from(mark as u8), printable(text));
        let Some(log) = &self.log else { return };
        if matches!(mark, Mark::Sent | Mark::Remark) {
            self.used_bytes = 0;
        }
        if self.used_bytes < ALLOWANCE_BYTES {
            self.used_bytes += log.write(&self.source, mark, text);
            if self.used_bytes >= ALLOWANCE_BYTES {
                log.write(&self.source, Mark::Remark, "too much output: the rest is left out");
            }
        }
    }
}
