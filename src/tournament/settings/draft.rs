//! Collecting a match's settings, which have the same names on the command line and in a file.

use std::path::PathBuf;

use super::values::{self, Unit};
use super::{EngineDraft, EngineSettings, MAX_CONCURRENCY, MAX_GAMES, Settings};
use crate::support::numbers::whole;
use crate::support::text::excerpt;
use crate::tournament::schedule::Mode;
use crate::tournament::stats::Sprt;

const DEFAULT_GAMES: u64 = 100;
/// An SPRT is meant to end by itself, so its default is only a backstop.
const DEFAULT_SPRT_GAMES: u64 = 100_000;
const DEFAULT_SEED: u64 = 1;
/// Covers a late wake-up on a busy machine, which is no fault of the engine.
const DEFAULT_MARGIN_MS: u64 = 100;

/// The settings given so far.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// Each engine's own settings.
    pub engines: Vec<EngineDraft>,
    /// The defaults of every engine.
    pub each: EngineDraft,
    /// The file of openings.
    pub openings: Option<PathBuf>,
    /// The record.
    pub out: Option<PathBuf>,
    /// The file for the dialogues.
    pub log: Option<PathBuf>,
    concurrency: Option<u64>,
    mode: Option<Mode>,
    games: Option<u64>,
    seed: Option<u64>,
    sprt: Option<Sprt>,
    timeout_ms: Option<u64>,
    margin_ms: Option<u64>,
}

impl Draft {
    /// Takes one setting of the match.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        if ["tc", "movetime", "depth", "nodes"].contains(&key) {
            return self.each.set(key, value);
        }
        self.assign(key, value).map_err(|cause| format!("{}={}: {cause}", excerpt(key), excerpt(value)))
    }

    fn assign(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "openings" => self.openings = Some(value.into()),
            "out" => self.out = Some(value.into()),
            "log" => self.log = Some(value.into()),
            "concurrency" => self.concurrency = Some(whole(value, 1..=MAX_CONCURRENCY)?),
            "mode" => self.mode = Some(value.parse()?),
            "games" => self.games = Some(whole(value, 1..=MAX_GAMES)?),
            "seed" => self.seed = Some(whole(value, 0..=u64::MAX)?),
            "sprt" => self.sprt = Some(value.parse()?),
            "timeout" => self.timeout_ms = Some(values::positive_time(value, Unit::Seconds)?),
            "margin" => self.margin_ms = Some(values::time(value, Unit::Milliseconds)?),
            _ => return Err("unknown setting".to_owned()),
        }
        Ok(())
    }

    /// These settings, with those of `defaults` where they are silent. The engines of `defaults` come first.
    pub fn over(self, defaults: Self) -> Self {
        Self {
            engines: defaults.engines.into_iter().chain(self.engines).collect(),
            each: self.each.over(defaults.each),
            openings: self.openings.or(defaults.openings),
            out: self.out.or(defaults.out),
            log: self.log.or(defaults.log),
            concurrency: self.concurrency.or(defaults.concurrency),
            mode: self.mode.or(defaults.mode),
            games: self.games.or(defaults.games),
            seed: self.seed.or(defaults.seed),
            sprt: self.sprt.or(defaults.sprt),
            timeout_ms: self.timeout_ms.or(defaults.timeout_ms),
            margin_ms: self.margin_ms.or(defaults.margin_ms),
        }
    }

    /// How many games to play at once.
    pub fn concurrency(&self) -> usize {
        self.concurrency.unwrap_or(1) as usize
    }

    /// Fills in the defaults and checks the whole.
    pub fn settings(&self) -> Result<Settings, String> {
        let mut engines: Vec<EngineSettings> = Vec::new();
        for (index, draft) in self.engines.iter().enumerate() {
            let is_taken = |name: &str| {
                engines.iter().any(|engine| engine.name == name)
                    || self.engines.iter().any(|other| other.name() == Some(name))
            };
            let engine = draft.clone().over(self.each.clone()).finish(is_taken);
            engines.push(engine.map_err(|cause| format!("engine {}: {cause}", index + 1))?);
            if engines.len() > super::MAX_ENGINES {
                return Err(format!("a match has at most {} engines", super::MAX_ENGINES));
            }
        }
        let settings = Settings {
            engines,
            mode: self.mode.unwrap_or_default(),
            games: self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES }),
            seed: self.seed.unwrap_or(DEFAULT_SEED),
            sprt: self.sprt,
            timeout_ms: self.timeout_ms,
            margin_ms: self.margin_ms.unwrap_or(DEFAULT_MARGIN_MS),
        };
        settings.check().map(|()| settings)
    }
}
