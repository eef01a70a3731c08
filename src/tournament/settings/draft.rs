//! Collecting a match's settings, which have the same names on the command line and in a file.

use std::path::PathBuf;

use super::values::{Bounded, Milliseconds, Seconds};
use super::{EngineDraft, EngineSettings, MAX_CONCURRENCY, MAX_ENGINES, MAX_GAMES, Settings};
use crate::support::text::excerpt;
use crate::tournament::SettingsError;
use crate::tournament::schedule::Mode;
use crate::tournament::stats::Sprt;

const DEFAULT_GAMES: u64 = 100;
/// An SPRT is meant to end by itself, so its default is only a backstop.
const DEFAULT_SPRT_GAMES: u64 = 100_000;
const DEFAULT_SEED: u64 = 1;
/// Covers a late wake-up on a busy machine, which is no fault of the engine.
const DEFAULT_MARGIN_MS: u64 = 100;
/// Enough for a small field never to restart an engine, and few enough for large models to fit in memory.
const DEFAULT_ALIVE: usize = 6;

pub(super) type Alive = Bounded<2, { MAX_ENGINES as u64 }>;
pub(super) type Concurrency = Bounded<1, MAX_CONCURRENCY>;
pub(super) type Games = Bounded<1, MAX_GAMES>;
pub(super) type Seed = Bounded<0, { u64::MAX }>;
pub(super) type Timeout = Seconds;
pub(super) type Margin = Milliseconds<0>;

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
    /// Whether a warning about an engine ends the match before its first game.
    pub strict: bool,
    /// Whether an option that an engine rejects or does not list is only a warning.
    pub lenient: bool,
    pub(super) alive: Option<Alive>,
    pub(super) concurrency: Option<Concurrency>,
    pub(super) mode: Option<Mode>,
    pub(super) games: Option<Games>,
    pub(super) seed: Option<Seed>,
    pub(super) sprt: Option<Sprt>,
    pub(super) timeout: Option<Timeout>,
    pub(super) margin: Option<Margin>,
}

impl Draft {
    /// Takes one setting of the match from the command line.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        if ["tc", "movetime", "depth", "nodes"].contains(&key) {
            return self.each.set(key, value);
        }
        self.assign(key, value).map_err(|cause| cause.at(format_args!("{}={}", excerpt(key), excerpt(value))))
    }

    fn assign(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        match key {
            "alive" => self.alive = Some(value.parse()?),
            "concurrency" => self.concurrency = Some(value.parse()?),
            "mode" => self.mode = Some(value.parse()?),
            "games" => self.games = Some(value.parse()?),
            "seed" => self.seed = Some(value.parse()?),
            "sprt" => self.sprt = Some(value.parse()?),
            "timeout" => self.timeout = Some(value.parse()?),
            "margin" => self.margin = Some(value.parse()?),
            _ => return Err(SettingsError::UnknownKey),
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
            strict: self.strict || defaults.strict,
            lenient: self.lenient || defaults.lenient,
            alive: self.alive.or(defaults.alive),
            concurrency: self.concurrency.or(defaults.concurrency),
            mode: self.mode.or(defaults.mode),
            games: self.games.or(defaults.games),
            seed: self.seed.or(defaults.seed),
            sprt: self.sprt.or(defaults.sprt),
            timeout: self.timeout.or(defaults.timeout),
            margin: self.margin.or(defaults.margin),
        }
    }

    /// Gives the engines so far their defaults, so that those added later do not get them.
    pub fn settle_defaults(&mut self) {
        let each = std::mem::take(&mut self.each);
        self.engines.iter_mut().for_each(|engine| *engine = std::mem::take(engine).over(each.clone()));
    }

    /// The seed that shuffles the openings.
    pub fn seed(&self) -> u64 {
        self.seed.map_or(DEFAULT_SEED, |Bounded(seed)| seed)
    }

    /// How many games to play at once.
    pub fn concurrency(&self) -> usize {
        self.concurrency.map_or(1, |Bounded(games)| games as usize)
    }

    /// How many engines may be running for each of the games that are played at once.
    pub fn alive(&self) -> usize {
        self.alive.map_or(DEFAULT_ALIVE, |Bounded(engines)| engines as usize)
    }

    /// Fills in the defaults and checks the whole.
    pub fn settings(&self) -> Result<Settings, SettingsError> {
        let mut engines: Vec<EngineSettings> = Vec::new();
        for (index, draft) in self.engines.iter().enumerate() {
            let is_taken = |name: &str| {
                engines.iter().any(|engine| engine.name == name)
                    || self.engines.iter().any(|other| other.name.as_deref() == Some(name))
            };
            let engine = draft.clone().over(self.each.clone()).finish(is_taken);
            engines.push(engine.map_err(|cause| cause.at(format_args!("engine {}", index + 1)))?);
            if engines.len() > MAX_ENGINES {
                return Err(SettingsError::EngineCount(self.engines.len()));
            }
        }
        let usual_games = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        let settings = Settings {
            engines,
            mode: self.mode.unwrap_or_default(),
            games: self.games.map_or(usual_games, |Bounded(games)| games),
            seed: self.seed(),
            sprt: self.sprt,
            timeout_ms: self.timeout.map(|Seconds(time)| time),
            margin_ms: self.margin.map_or(DEFAULT_MARGIN_MS, |Milliseconds(time)| time),
            ladder: None,
        };
        settings.check().map(|()| settings)
    }
}
