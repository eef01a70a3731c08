//! Lines to the client.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// The way out, shared by the threads. After a failed write it sends nothing more.
pub struct Output(Mutex<Sink>);

struct Sink {
    writer: Option<Box<dyn Write + Send>>,
    failure: Option<io::Error>,
    /// What has been sent during a silence, if one is being kept.
    held: Option<String>,
    /// Counts the silences, so that the timer of one cannot end the next.
    silences: u64,
}

impl Sink {
    fn write(&mut self, text: &str) {
        if let Some(held) = &mut self.held {
            return held.push_str(text);
        }
        if log::log_enabled!(log::Level::Trace) {
            text.lines().for_each(|line| log::trace!("< {line}"));
        }
        let Some(writer) = &mut self.writer else { return };
        if let Err(error) = writer.write_all(text.as_bytes()).and_then(|()| writer.flush()) {
            (self.writer, self.failure) = (None, Some(error));
        }
    }

    fn end_silence(&mut self) {
        if let Some(held) = self.held.take().filter(|held| !held.is_empty()) {
            self.write(&held);
        }
    }
}

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Mutex::new(Sink { writer: Some(Box::new(writer)), failure: None, held: None, silences: 0 }))
    }

    /// Writes the text and a line feed in one piece, and flushes.
    pub fn send(&self, text: impl Display) {
        let text = format!("{text}\n");
        self.sink().write(&text);
    }

    /// Holds back what is sent, for this long at most. Without a thread to keep the time, nothing is held.
    pub fn keep_silence(self: &Arc<Self>, time: Duration) {
        let mut sink = self.sink();
        sink.silences += 1;
        let (output, silence) = (Arc::clone(self), sink.silences);
        let wait = move || {
            thread::sleep(time);
            let mut sink = output.sink();
            if sink.silences == silence {
                sink.end_silence();
            }
        };
        if thread::Builder::new().spawn(wait).is_ok() {
            sink.held.get_or_insert_default();
        }
    }

    pub fn end_silence(&self) {
        self.sink().end_silence();
    }

    pub fn is_silent(&self) -> bool {
        self.sink().held.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.sink().writer.is_none()
    }

    pub fn take_failure(&self) -> Option<io::Error> {
        self.sink().failure.take()
    }

    fn sink(&self) -> MutexGuard<'_, Sink> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
