//! Pipes with time-outs where there is no `poll`: a thread waits on each. Only the engine itself can be killed.

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::Duration;

const CHUNK_BYTES: usize = 8192;
/// Chunks that may wait in each direction.
const BACKLOG: usize = 16;

pub fn isolate(_command: &mut Command) {}

pub fn kill(child: &mut Child) {
    let _ = child.kill();
}

/// A child's stdin and stdout. A call that gets nowhere within its time-out fails with `WouldBlock`.
pub struct Pipes {
    outgoing: SyncSender<Vec<u8>>,
    incoming: Receiver<Vec<u8>>,
    unread: Cursor<Vec<u8>>,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> io::Result<Self> {
        let (outgoing, to_write) = mpsc::sync_channel::<Vec<u8>>(BACKLOG);
        let (was_read, incoming) = mpsc::sync_channel(BACKLOG);
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|chunk| stdin.write_all(&chunk)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; CHUNK_BYTES];
            while let Ok(length @ 1..) = stdout.read(&mut chunk)
                && was_read.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { outgoing, incoming, unread: Cursor::default() })
    }

    /// Closes stdin. Stdout stays open for as long as the result is kept.
    pub fn close_input(self) -> impl Sized {
        self.incoming
    }

    pub fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            match self.incoming.recv_timeout(timeout) {
                Ok(chunk) => self.unread = Cursor::new(chunk),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        self.unread.read(buffer)
    }

    pub fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        match self.outgoing.try_send(bytes.to_vec()) {
            Ok(()) => Ok(bytes.len()),
            Err(TrySendError::Disconnected(_)) => Err(ErrorKind::BrokenPipe.into()),
            Err(TrySendError::Full(_)) => {
                thread::sleep(timeout);
                Err(ErrorKind::WouldBlock.into())
            }
        }
    }
}
