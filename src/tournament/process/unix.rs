//! Pipes with time-outs, and process groups, on Unix.
#![allow(unsafe_code)]

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal};

/// A child's process group: the child, and whatever it starts.
pub struct Group(Pid);

impl Group {
    /// Starts a child in a group of its own. Ctrl-C then reaches only the referee, which therefore never mistakes it
    /// for a crash.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        command.process_group(0);
        // Linux also ends the child when the thread that started it ends, even if the referee was killed outright.
        #[cfg(target_os = "linux")]
        // SAFETY: the closure makes one system call, which neither allocates nor locks, as is required after `fork`.
        unsafe {
            command.pre_exec(|| {
                let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
                Ok(())
            });
        }
        let child = command.spawn()?;
        let group = Self(Pid::from_child(&child));
        Ok((child, group))
    }

    pub fn kill(self) {
        let _ = process::kill_process_group(self.0, Signal::KILL);
    }
}

/// A child's stdin and stdout. A call that gets nowhere within its time-out fails with `WouldBlock`.
pub struct Pipes {
    stdin: ChildStdin,
    stdout: ChildStdout,
}

impl Pipes {
    pub fn new(stdin: ChildStdin, stdout: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&stdin, true)?;
        Ok(Self { stdin, stdout })
    }

    /// Closes stdin. Stdout stays open for as long as the result is kept.
    pub fn close_input(self) -> impl Sized {
        self.stdout
    }

    pub fn read(&mut self, buffer: &mut [u8], timeout: Duration) -> io::Result<usize> {
        wait_for(&self.stdout, PollFlags::IN, timeout)?;
        self.stdout.read(buffer)
    }

    pub fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        match self.stdin.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                wait_for(&self.stdin, PollFlags::OUT, timeout)?;
                self.stdin.write(bytes)
            }
            outcome => outcome,
        }
    }
}

fn wait_for(pipe: &impl AsFd, event: PollFlags, timeout: Duration) -> io::Result<()> {
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(pipe, event)], Some(&timeout))? {
        0 => Err(ErrorKind::WouldBlock.into()),
        _ => Ok(()),
    }
}
