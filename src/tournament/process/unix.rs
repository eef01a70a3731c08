//! Pipes with time-outs, process groups and signals on Unix.
#![allow(unsafe_code)]

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::time::Duration;

/// Gives the child a process group of its own. Ctrl-C then reaches only the referee, which therefore never
/// mistakes it for a crash, and [`kill`] reaches whatever the child starts.
pub fn isolate(command: &mut Command) {
    command.process_group(0);
    // Linux also ends the child when the thread that started it ends, even if the referee was killed outright.
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call, which neither allocates nor locks, as is required after `fork`.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}

/// Kills a child that was [`isolate`]d, and the rest of its group.
pub fn kill(child: &mut Child) {
    // SAFETY: `killpg` touches no memory.
    unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    let _ = child.kill();
}

/// Runs `install`, which sets a handler for hang-ups among others, but leaves them ignored under `nohup`.
pub fn respecting_nohup<T>(install: impl FnOnce() -> T) -> T {
    // SAFETY: ignoring a signal installs no code.
    let ignore_hangups = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let were_ignored = ignore_hangups() == libc::SIG_IGN;
    let outcome = install();
    if were_ignored {
        ignore_hangups();
    }
    outcome
}

/// A child's stdin and stdout. A call that gets nowhere within its patience fails with `WouldBlock`.
pub struct Pipes {
    stdin: ChildStdin,
    stdout: ChildStdout,
}

impl Pipes {
    pub fn new(stdin: ChildStdin, stdout: ChildStdout) -> io::Result<Self> {
        // SAFETY: the descriptor is open for as long as `stdin` lives, and this call touches no memory.
        match unsafe { libc::fcntl(stdin.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(Self { stdin, stdout }),
        }
    }

    /// Closes stdin. Stdout stays open for as long as the result is kept.
    pub fn close_input(self) -> impl Sized {
        self.stdout
    }

    pub fn read(&mut self, buffer: &mut [u8], patience: Duration) -> io::Result<usize> {
        wait_for(self.stdout.as_raw_fd(), libc::POLLIN, patience)?;
        self.stdout.read(buffer)
    }

    pub fn write(&mut self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        match self.stdin.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                wait_for(self.stdin.as_raw_fd(), libc::POLLOUT, patience)?;
                self.stdin.write(bytes)
            }
            outcome => outcome,
        }
    }
}

fn wait_for(fd: RawFd, events: libc::c_short, patience: Duration) -> io::Result<()> {
    let milliseconds = patience.as_micros().div_ceil(1000).try_into().unwrap_or(libc::c_int::MAX);
    let mut request = libc::pollfd { fd, events, revents: 0 };
    // SAFETY: the pointer is to one live `pollfd`, and the count says one.
    match unsafe { libc::poll(&mut request, 1, milliseconds) } {
        -1 => Err(io::Error::last_os_error()),
        0 => Err(ErrorKind::WouldBlock.into()),
        _ => Ok(()),
    }
}
