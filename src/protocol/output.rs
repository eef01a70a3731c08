//! Lines to the client.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The way out, shared by both threads. After a failed write it sends nothing more.
pub struct Output(Mutex<Sink>);

struct Sink {
    writer: Option<Box<dyn Write + Send>>,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Mutex::new(Sink { writer: Some(Box::new(writer)), failure: None }))
    }

    /// Writes the text and a line feed in one piece, and flushes.
    pub fn send(&self, text: impl Display) {
        let text = format!("{text}\n");
        if log::log_enabled!(log::Level::Trace) {
            text.lines().for_each(|line| log::trace!("< {line}"));
        }
        let mut sink = self.sink();
        let Some(writer) = &mut sink.writer else { return };
        if let Err(error) = writer.write_all(text.as_bytes()).and_then(|()| writer.flush()) {
            *sink = Sink { writer: None, failure: Some(error) };
        }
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
