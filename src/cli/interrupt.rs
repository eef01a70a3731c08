//! Ending a command in good order on Ctrl-C.

use std::thread;
use std::time::Duration;

use super::failure::{Failure, INTERRUPTED_STATUS};
use crate::engine::StopSignal;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A command that has not ended this long after an interrupt is stuck on a pipe.
const GRACE: Duration = Duration::from_secs(5);

/// A signal that Ctrl-C or a request to terminate sets. The command should then end, or it is ended.
/// A program calls one of this module's functions, once.
pub fn stop_signal() -> Result<StopSignal, Failure> {
    let asked = exit_after(|| thread::sleep(GRACE))?;
    // The command may set its own signal for other reasons, which must not start the countdown.
    Ok(StopSignal::when(move || asked.is_stopped()))
}

/// On Ctrl-C or a request to terminate, sets the signal, calls `last_act` and ends the program.
pub fn exit_after(last_act: impl FnOnce() + Send + 'static) -> Result<StopSignal, Failure> {
    let asked = on_signals()?;
    let watched = asked.clone();
    thread::Builder::new().name("interrupt".to_owned()).spawn(move || {
        while !watched.is_stopped() {
            thread::sleep(POLL_INTERVAL);
        }
        last_act();
        std::process::exit(INTERRUPTED_STATUS.into())
    })?;
    Ok(asked)
}

/// A signal that Ctrl-C or a request to terminate sets, for a command that may take as long as it needs to end.
pub fn on_signals() -> Result<StopSignal, Failure> {
    let asked = StopSignal::new();
    let stop = asked.clone();
    // The handler takes hang-ups too, which have to stay ignored under `nohup`.
    let is_nohup = ignore_hangups();
    ctrlc::set_handler(move || stop.stop()).map_err(Failure::run)?;
    if is_nohup {
        ignore_hangups();
    }
    Ok(asked)
}

/// Tells whether they were ignored already.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
