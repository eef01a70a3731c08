//! An engine as a child process: lines in and out, in bounded memory and never past a deadline.
//!
//! The pipes for Windows would work on Unix too, but their threads double the referee's CPU time for a game, and put two
//! more wake-ups on the engine's clock for each move. Unix therefore has pipes of its own, which wait with `poll`.

mod stderr;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::dialect::{Fault, Link};
use super::log::{Channel, Mark};
use super::settings::EngineSettings;
use crate::engine::StopSignal;
use crate::files::beside;
use crate::support::lines::{LineRead, read_line};
use stderr::StderrTail;
use system::{Group, Pipes};

/// How often a wait looks up to see whether the match was stopped or the engine has died.
const HEARTBEAT: Duration = Duration::from_millis(50);
/// How long an engine that is on its way out may take, before it is killed.
const EXIT_GRACE: Duration = Duration::from_millis(500);
const EXIT_POLL: Duration = Duration::from_millis(1);

/// A child that is killed, with all that it started, when this is dropped.
struct Guard {
    child: Child,
    /// None once it has been killed.
    group: Option<Group>,
}

impl Guard {
    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn kill(&mut self) {
        if let Some(group) = self.group.take() {
            group.kill();
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A child's stdin and stdout, which fail with `TimedOut` once the deadline has passed or the match is stopped.
struct Stream {
    guard: Guard,
    pipes: Pipes,
    deadline: Instant,
    stop: StopSignal,
}

impl Stream {
    fn persist(&mut self, mut attempt: impl FnMut(&mut Pipes, Duration) -> io::Result<usize>) -> io::Result<usize> {
        // A dead engine's pipes stay open if it left a process behind. They get one more try, for its last lines.
        let mut has_exited = false;
        loop {
            let left = self.deadline.saturating_duration_since(Instant::now());
            if left.is_zero() || self.stop.is_stopped() {
                return Err(ErrorKind::TimedOut.into());
            }
            match attempt(&mut self.pipes, left.min(HEARTBEAT)) {
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                outcome => return outcome,
            }
            if has_exited {
                return Err(ErrorKind::BrokenPipe.into());
            }
            has_exited = self.guard.status().is_some();
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.persist(|pipes, timeout| pipes.read(buffer, timeout))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.persist(|pipes, timeout| pipes.write(bytes, timeout))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A running engine. Dropping it kills it.
pub struct Process {
    stream: BufReader<Stream>,
    unsent: String,
    line: Vec<u8>,
    stderr: StderrTail,
    log: Channel,
}

impl Process {
    /// Starts an engine. The calling thread has to outlive it.
    pub fn spawn(engine: &EngineSettings, log: Channel, stop: StopSignal) -> io::Result<Self> {
        let mut guard = start(engine)?;
        let child = &mut guard.child;
        let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        let stderr = StderrTail::follow(stderr, log.clone())?;
        let stream = Stream { guard, pipes: Pipes::new(stdin, stdout)?, deadline: Instant::now(), stop };
        Ok(Self { stream: BufReader::new(stream), unsent: String::new(), line: Vec::new(), stderr, log })
    }

    /// Sets how long from now the engine may take over everything that is asked of it.
    pub fn allow(&mut self, time: Duration) {
        self.stream.get_mut().deadline = Instant::now() + time;
    }

    /// Adds a line of the referee's own to the log.
    pub fn remark(&mut self, text: &str) {
        self.log.write(Mark::Remark, text);
    }

    /// Asks the engine to quit, and gives it a moment to do so.
    pub fn quit(mut self) {
        self.allow(EXIT_GRACE);
        self.send("quit");
        if self.flush().is_ok() {
            // The end of input stops the engines that know no `quit`.
            let Stream { mut guard, pipes, stop, .. } = self.stream.into_inner();
            let output = pipes.close_input();
            await_exit(&mut guard, &stop);
            drop(output);
        }
    }

    /// How an engine whose output has ended exited, unless it lives on.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        let Stream { guard, stop, .. } = self.stream.get_mut();
        await_exit(guard, stop)
    }

    /// Kills the engine and returns the last lines of its stderr.
    pub fn last_words(&mut self) -> Vec<String> {
        self.stream.get_mut().guard.kill();
        self.stderr.lines()
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.stream.get_mut().write_all(self.unsent.as_bytes());
        self.unsent.clear();
        outcome
    }
}

impl Link for Process {
    fn send(&mut self, line: &str) {
        self.log.write(Mark::Sent, line);
        self.unsent.extend([line, "\n"]);
    }

    fn receive(&mut self) -> Result<String, Fault> {
        loop {
            match self.flush().and_then(|()| read_line(&mut self.stream, &mut self.line)) {
                Ok(LineRead::Line) => break,
                Ok(LineRead::TooLong) => {}
                Ok(LineRead::End) => return Err(Fault::Closed),
                Err(error) => return Err(fault(&error)),
            }
        }
        let line = String::from_utf8_lossy(&self.line).into_owned();
        self.log.write(Mark::Received, &line);
        Ok(line)
    }

    fn is_silent_until(&mut self, moment: Instant) -> Result<bool, Fault> {
        self.flush().map_err(|error| fault(&error))?;
        let deadline = self.stream.get_ref().deadline;
        self.stream.get_mut().deadline = deadline.min(moment);
        let is_silent = self.stream.fill_buf().is_err_and(|error| fault(&error) == Fault::Silent);
        self.stream.get_mut().deadline = deadline;
        Ok(is_silent)
    }
}

fn fault(error: &io::Error) -> Fault {
    if error.kind() == ErrorKind::TimedOut { Fault::Silent } else { Fault::Closed }
}

fn await_exit(guard: &mut Guard, stop: &StopSignal) -> Option<ExitStatus> {
    let deadline = Instant::now() + EXIT_GRACE;
    while guard.status().is_none() && Instant::now() < deadline && !stop.is_stopped() {
        thread::sleep(EXIT_POLL);
    }
    guard.status()
}

fn start(engine: &EngineSettings) -> io::Result<Guard> {
    let (program, arguments) = engine.cmd.split_first().ok_or(ErrorKind::InvalidInput)?;
    let dir = engine.dir.as_deref().map(Path::new);
    if let Some(dir) = dir.filter(|dir| !dir.is_dir()) {
        return Err(io::Error::other(format!("{dir:?} is not a directory")));
    }
    let spawn = |program: PathBuf| {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(dir) = dir {
            command.current_dir(dir);
        }
        Group::spawn(&mut command).map(|(child, group)| Guard { child, group: Some(group) })
    };
    match spawn(locate(Path::new(program), dir)?) {
        // This lets `cmd=outflank` work before the program is installed.
        Err(error) if error.kind() == ErrorKind::NotFound && program == env!("CARGO_PKG_NAME") => {
            spawn(env::current_exe()?)
        }
        outcome => outcome,
    }
}

/// Systems differ on what a relative path means once the child has a directory of its own, so it is made absolute:
/// from that directory if the program is there, or else from ours. A bare name is left to the search path.
fn locate(program: &Path, dir: Option<&Path>) -> io::Result<PathBuf> {
    // Windows starts `edax.exe` for `edax`.
    let is_program = |path: &Path| path.is_file() || cfg!(windows) && beside(path, "exe").is_file();
    match dir.map(|dir| dir.join(program)) {
        Some(inside) if is_program(&inside) => path::absolute(inside),
        Some(_) if program.components().count() > 1 => path::absolute(program),
        _ => Ok(program.to_owned()),
    }
}
