//! Draining an engine's stderr, and keeping the end of it for messages.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::ChildStderr;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::support::text::printable;
use crate::tournament::log::{Channel, Mark};

const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 20;
/// The wait for the last words of a dead engine. It runs out only if a process that it left behind holds the pipe.
const FINAL_OUTPUT_WAIT: Duration = Duration::from_millis(250);

pub struct StderrTail {
    bytes: Arc<Mutex<VecDeque<u8>>>,
    ended: Receiver<()>,
}

impl StderrTail {
    pub fn follow(mut stderr: ChildStderr, mut log: Channel) -> io::Result<Self> {
        let bytes = Arc::new(Mutex::new(VecDeque::new()));
        let (end, ended) = mpsc::channel();
        let tail = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; TAIL_BYTES];
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                String::from_utf8_lossy(&chunk[..length]).lines().for_each(|line| log.write(Mark::Stderr, line));
                let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
                tail.extend(&chunk[..length]);
                let excess = tail.len().saturating_sub(TAIL_BYTES);
                tail.drain(..excess);
            }
            drop(end);
        })?;
        Ok(Self { bytes, ended })
    }

    /// The last lines of an engine that has ended.
    pub fn lines(&self) -> Vec<String> {
        let _ = self.ended.recv_timeout(FINAL_OUTPUT_WAIT);
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(bytes.make_contiguous());
        let mut lines: Vec<String> = text.lines().filter(|line| !line.trim().is_empty()).map(printable).collect();
        lines.split_off(lines.len().saturating_sub(TAIL_LINES))
    }
}
