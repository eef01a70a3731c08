//! Everything that decides which games a match has and how they are played.

mod changes;
mod draft;
mod engine;
mod file;
mod values;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::SettingsError;
use super::schedule::{Mode, Schedule, Size};
use super::stats::Sprt;
pub use draft::Draft;
pub(super) use engine::MAX_NAME_CHARS;
pub use engine::{EngineDraft, EngineSettings, Protocol};
pub use values::TimeControl;

/// The most engines in a match.
pub const MAX_ENGINES: usize = 64;
/// The most games in a match.
pub const MAX_GAMES: u64 = 10_000_000;
/// The most games played at once.
pub const MAX_CONCURRENCY: u64 = 1024;

/// What a record's header holds, and what has to agree when a match is resumed, apart from its [`Size`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The players. The first is the one that a gauntlet or an SPRT tests.
    pub engines: Vec<EngineSettings>,
    /// Who meets whom.
    pub mode: Mode,
    /// Games between each two engines that meet.
    pub games: u64,
    /// The seed that shuffles the openings.
    pub seed: u64,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    /// The longest wait for any answer, if the user set one.
    pub timeout_ms: Option<u64>,
    /// How far a clock or a move time may be overdrawn.
    pub margin_ms: u64,
    /// For a rating, the name of the [ladder](super::ladder) whose rungs are the opponents. Only some of the scheduled
    /// games are then played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ladder: Option<String>,
}

impl Settings {
    /// Checks what the rest of the module relies on, for settings typed in and read from a record alike.
    pub fn check(&self) -> Result<(), SettingsError> {
        if !(2..=MAX_ENGINES).contains(&self.engines.len()) {
            return Err(SettingsError::EngineCount(self.engines.len()));
        }
        if !(1..=MAX_GAMES).contains(&self.games) || Schedule::new(self.mode, [self.size()]).games() > MAX_GAMES {
            return Err(SettingsError::GameCount);
        }
        for (index, engine) in self.engines.iter().enumerate() {
            engine.check()?;
            if self.engines[..index].iter().any(|earlier| earlier.name == engine.name) {
                return Err(SettingsError::SameName(engine.name.clone()));
            }
        }
        match self.sprt {
            Some(_) if self.engines.len() > 2 => Err(SettingsError::SprtEngines),
            Some(sprt) => sprt.check(),
            None => Ok(()),
        }
    }

    /// How large the match is.
    pub fn size(&self) -> Size {
        Size { engines: self.engines.len(), games: self.games }
    }

    pub(super) fn timeout(&self) -> Option<Duration> {
        self.timeout_ms.map(Duration::from_millis)
    }

    pub(super) fn margin(&self) -> Duration {
        Duration::from_millis(self.margin_ms)
    }
}
