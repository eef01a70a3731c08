//! Pipes with time-outs, and job objects, on Windows. Its pipes cannot be polled, so a thread waits on each.
#![allow(unsafe_code)]

use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

const CHUNK_BYTES: usize = 8192;
/// Chunks that may wait in each direction.
const BACKLOG: usize = 16;

// `ResumeThread` needs the handle of the child's main thread, which the standard library does not give.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A job object that holds a child and whatever it starts. Windows kills them all when this handle is closed, and
/// therefore also when the referee is killed outright.
pub struct Group(OwnedHandle);

impl Group {
    /// Starts a child in a job and a hidden console of its own. Ctrl-C, Ctrl-Break and the closing of the window then
    /// reach only the referee, which therefore never mistakes them for a crash.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let group = Self::new()?;
        // A child that is suspended cannot start another process before it is in the job.
        let mut child = command.creation_flags(CREATE_NO_WINDOW | CREATE_SUSPENDED).spawn()?;
        if let Err(error) = group.add_and_resume(&child) {
            let _ = child.kill();
            return Err(error);
        }
        Ok((child, group))
    }

    pub fn kill(self) {
        drop(self.0);
    }

    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null. The result is null, or a new handle that nothing else closes.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, bytes) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and the pointer and the length are those of the structure that the class names.
        if unsafe { SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), bytes) } == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(Self(job))
    }

    fn add_and_resume(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open for as long as their owners are borrowed.
        if unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) } == 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open for as long as the child is borrowed.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("the process cannot be resumed (status {status:#x})"))),
        }
    }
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
