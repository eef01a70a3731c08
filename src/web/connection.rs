//! The one engine, which serves one page at a time. So any number of tabs take no more than the flags allow.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot};

use crate::engine::{Engine, Options, StopSignal};
use crate::protocol::{Dialogue, Protocol, Settings};

/// What the lines that wait their turn may take. The upload of the largest file takes less.
const WAITING_BYTES: usize = 32 << 20;
/// The engine waits while this many replies are unsent.
const UNSENT_REPLIES: usize = 64;
/// As much as a main thread has, since the thread searches.
const STACK_BYTES: usize = 8 << 20;

pub struct SharedEngine {
    options: Options,
    settings: Settings,
    /// Dropping it tells the page that has the engine to leave.
    current_page: Mutex<Option<oneshot::Sender<()>>>,
    /// Held for as long as an engine exists.
    lock: Arc<tokio::sync::Mutex<()>>,
}

/// A page's end of its dialogue. Dropping it ends the engine, whatever that is doing.
pub struct Connection {
    lines: mpsc::UnboundedSender<Line>,
    room: Arc<Semaphore>,
    /// Ends the searches of the lines sent since the last `stop`.
    stop: StopSignal,
    pub replies: mpsc::Receiver<String>,
    /// Resolves when another page takes the engine.
    pub ousted: oneshot::Receiver<()>,
}

struct Line {
    text: String,
    stop: StopSignal,
    _room: OwnedSemaphorePermit,
}

impl SharedEngine {
    pub fn new(options: Options, settings: Settings) -> Self {
        let settings = Settings { protocol: Some(Protocol::Ugi), confined: true, ..settings };
        Self { options, settings, current_page: Mutex::default(), lock: Arc::default() }
    }

    /// Ousts the page that has the engine, waits for its engine to go, and starts another.
    pub async fn connect(&self) -> io::Result<Connection> {
        let (current_page, ousted) = oneshot::channel();
        *self.current_page.lock().unwrap_or_else(PoisonError::into_inner) = Some(current_page);
        let lock = Arc::clone(&self.lock).lock_owned().await;
        let engine = Engine::new(self.options.clone()).map_err(io::Error::other)?;
        let ((lines, mut waiting), (output, replies)) =
            (mpsc::unbounded_channel::<Line>(), mpsc::channel(UNSENT_REPLIES));
        let mut dialogue = Dialogue::new(engine, self.settings.clone(), Output(output));
        thread::Builder::new().name("engine".to_owned()).stack_size(STACK_BYTES).spawn(move || {
            let mut next = || waiting.blocking_recv().filter(|_| !waiting.is_closed());
            while next().is_some_and(|line| dialogue.execute(&line.text, &line.stop).unwrap_or(false)) {}
            drop((dialogue, lock));
        })?;
        Ok(Connection {
            lines,
            room: Arc::new(Semaphore::new(WAITING_BYTES)),
            stop: StopSignal::new(),
            replies,
            ousted,
        })
    }
}

impl Connection {
    /// Hands a line to the engine. False if too many are waiting.
    pub fn send(&mut self, line: &str) -> bool {
        if ["stop", "quit"].iter().any(|word| word.eq_ignore_ascii_case(line.trim())) {
            std::mem::take(&mut self.stop).stop();
        }
        let bytes = u32::try_from(size_of::<Line>() + line.len()).unwrap_or(u32::MAX);
        let Ok(room) = Arc::clone(&self.room).try_acquire_many_owned(bytes) else { return false };
        // If the engine has quit, the end of its replies tells.
        drop(self.lines.send(Line { text: line.to_owned(), stop: self.stop.clone(), _room: room }));
        true
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

/// A dialogue writes whole lines, so no message splits one.
struct Output(mpsc::Sender<String>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.blocking_send(String::from_utf8_lossy(bytes).into_owned()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
