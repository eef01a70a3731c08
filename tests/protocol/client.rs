//! The program as a child process.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a hang takes this long, however loaded the machine is.
const HANG: Duration = Duration::from_secs(60);

/// The program with all three streams piped.
pub fn program(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.args(arguments).env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The lines of a stream as they come.
pub fn lines_of(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || BufReader::new(stream).lines().try_for_each(|line| sender.send(line.unwrap())));
    lines
}

/// The next line, unless the stream has ended.
pub fn next_line(lines: &Receiver<String>) -> Option<String> {
    let line = lines.recv_timeout(HANG);
    assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
    line.ok()
}

/// All that the program prints for this input, after which it has to exit well.
pub fn script(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = Client::start(arguments);
    client.write(input.as_ref());
    client.close()
}

/// The lines that start with `prefix`, without it.
pub fn with_prefix<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

pub struct Client {
    pub child: Child,
    lines: Receiver<String>,
}

impl Client {
    pub fn start(arguments: &[&str]) -> Self {
        Self::of(&mut program(arguments))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        Self { lines: lines_of(child.stdout.take().unwrap()), child }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, text: impl AsRef<str>) {
        self.write(format!("{}\n", text.as_ref()).as_bytes());
    }

    pub fn line(&mut self) -> String {
        next_line(&self.lines).expect("the engine has exited")
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    /// What follows `prefix` in the next line that starts with it.
    pub fn after(&mut self, prefix: &str) -> String {
        self.until(prefix).pop().unwrap().split_off(prefix.len())
    }

    /// Ends the input and returns the remaining lines. The program has to exit with status 0 and a silent stderr.
    pub fn close(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let rest = std::iter::from_fn(|| next_line(&self.lines)).collect();
        let noise = self.child.stderr.take().map(|stderr| std::io::read_to_string(stderr).unwrap());
        assert_eq!(noise.unwrap_or_default(), "");
        assert!(self.child.wait().unwrap().success());
        rest
    }

    /// The most memory that the program has held, in megabytes, where the system tells.
    pub fn peak_megabytes(&self) -> Option<usize> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
        Some(kilobytes.parse::<usize>().ok()? / 1024)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
