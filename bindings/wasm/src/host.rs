//! What the JavaScript around the module provides; see `js/instance.js`.

use std::io::{self, Write};
use std::time::Duration;

// SAFETY: the host implements these signatures, and touches no memory but the range that it is given.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn is_stopped() -> i32;
    unsafe fn read(start: *mut u8, length: usize);
    unsafe fn write(start: *const u8, length: usize);
}

/// The time since the worker started.
pub fn clock() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Whether the client has sent `stop` since the line at hand.
pub fn wants_stop() -> bool {
    is_stopped() != 0
}

/// The line at hand, which is this many bytes long.
pub fn line(length: usize) -> String {
    let mut bytes = vec![0; length];
    // SAFETY: the range is that of `bytes`.
    unsafe { read(bytes.as_mut_ptr(), bytes.len()) };
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The way to the client.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the range is that of `bytes`.
        unsafe { write(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
