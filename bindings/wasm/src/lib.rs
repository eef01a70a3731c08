//! The engine's text protocol as two functions of a WebAssembly module.

mod host;

use std::cell::RefCell;
use std::io::Write;

use outflank::engine::{Engine, Level, Options, Skill, StopSignal, Variety};
use outflank::protocol::{Dialogue, Settings};

thread_local! {
    static DIALOGUE: RefCell<Option<Dialogue>> = const { RefCell::new(None) };
}

/// Sets up the engine, or writes why it cannot and returns false. The seed stands in for the system's randomness.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_start(hash_mb: usize, seed: u32) -> bool {
    outflank::set_clock(host::clock);
    let mut options = Options::default();
    options.hash_mb = hash_mb;
    let skill = Skill::new(Level::FULL, Variety::NONE, Some(seed.into()));
    match Engine::new(options) {
        Ok(engine) => {
            DIALOGUE.set(Some(Dialogue::new(engine, Settings { skill, ..Settings::default() }, host::Output)))
        }
        Err(error) => drop(host::Output.write_all(format!("{error}\n").as_bytes())),
    }
    DIALOGUE.with_borrow(Option::is_some)
}

/// Carries out the host's line, which is this many bytes long. False after `quit`.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_execute(length: usize) -> bool {
    let (line, stop) = (host::line(length), StopSignal::when(host::wants_stop));
    DIALOGUE.with_borrow_mut(|dialogue| {
        dialogue.as_mut().is_some_and(|dialogue| dialogue.execute(&line, &stop).unwrap_or(false))
    })
}
