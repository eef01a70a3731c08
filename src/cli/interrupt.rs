//! Ending a command in good order on Ctrl-C.

use std::thread;
use std::time::Duration;

use super::failure::{Failure, INTERRUPTED_STATUS};
use crate::engine::StopSignal;
use crate::tournament::stop_on_signals;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A command that has not ended by then is stuck on a pipe.
const GRACE: Duration = Duration::from_secs(5);

/// A signal that Ctrl-C or a request to terminate sets. The command should then end, or it is ended.
/// A program calls this or [`exit_after`], once.
pub fn stop_signal() -> Result<StopSignal, Failure> {
    let asked = exit_after(|| thread::sleep(GRACE))?;
    // The command may set its own signal for other reasons, which must not start the countdown.
    Ok(StopSignal::when(move || asked.is_stopped()))
}

/// On Ctrl-C or a request to terminate, sets the signal, calls `last_act` and ends the program.
pub fn exit_after(last_act: impl FnOnce() + Send + 'static) -> Result<StopSignal, Failure> {
    let asked = StopSignal::new();
    stop_on_signals(asked.clone()).map_err(Failure::run)?;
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
