//! One engine's settings.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::values::{self, TimeControl, Unit};
use crate::engine::Depth;
use crate::support::numbers::whole;
use crate::support::text::excerpt;

const MAX_NAME_CHARS: usize = 64;

/// The dialect that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// The Universal Game Interface.
    #[default]
    Ugi,
    /// The Go Text Protocol, as Othello programs use it.
    Gtp,
    /// Version 2 of the NBoard protocol.
    NBoard,
}

/// How to start an engine and what to ask of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineSettings {
    /// Unique in the match.
    pub name: String,
    /// The program and its arguments.
    pub cmd: Vec<String>,
    /// Its dialect.
    pub proto: Protocol,
    /// Its working directory.
    pub dir: Option<String>,
    /// The depth of each search.
    pub depth: Option<u64>,
    /// The nodes of each search.
    pub nodes: Option<u64>,
    /// The time for each move. Never set together with `tc`.
    pub movetime_ms: Option<u64>,
    /// Its clock.
    pub tc: Option<TimeControl>,
    /// Sent after each start.
    pub options: BTreeMap<String, String>,
}

impl EngineSettings {
    /// The time for each move. GTP counts in whole seconds, so there it is rounded up.
    pub fn move_time(&self) -> Option<Duration> {
        self.movetime_ms.map(|milliseconds| match self.proto {
            Protocol::Gtp => Duration::from_secs(milliseconds.div_ceil(1000)),
            Protocol::Ugi | Protocol::NBoard => Duration::from_millis(milliseconds),
        })
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let name = &self.name;
        if name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            return Err(format!("a name has 1 to {MAX_NAME_CHARS} printable characters, unlike \"{}\"", excerpt(name)));
        }
        if self.cmd.is_empty() {
            return Err(format!("{name} has no cmd"));
        }
        Ok(())
    }
}

/// How a draft limits an engine's time.
#[derive(Clone, Copy, Debug, Default)]
struct Timing {
    tc: Option<TimeControl>,
    movetime_ms: Option<u64>,
}

/// The settings given so far for one engine, or for all of them.
#[derive(Clone, Debug, Default)]
pub struct EngineDraft {
    name: Option<String>,
    cmd: Option<Vec<String>>,
    proto: Option<Protocol>,
    dir: Option<String>,
    depth: Option<u64>,
    nodes: Option<u64>,
    timing: Option<Timing>,
    options: BTreeMap<String, String>,
}

impl EngineDraft {
    /// Takes words of the form `KEY=VALUE`.
    pub fn set_all(&mut self, words: &[String]) -> Result<(), String> {
        words.iter().try_for_each(|word| match word.split_once('=') {
            Some((key, value)) => self.set(key, value),
            None => Err(format!("expected KEY=VALUE, not \"{}\"; put a cmd with arguments in quotes", excerpt(word))),
        })
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        self.assign(key, value).map_err(|cause| format!("{}={}: {cause}", excerpt(key), excerpt(value)))
    }

    fn assign(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "name" => self.name = Some(value.to_owned()),
            "cmd" => self.cmd = Some(shell_words::split(value).map_err(|error| error.to_string())?),
            "proto" => self.proto = Some(protocol(value)?),
            "dir" => self.dir = Some(value.to_owned()),
            "depth" => self.depth = Some(whole(value, 1..=Depth::MAX.plies() as u64)?),
            "nodes" => self.nodes = Some(whole(value, 1..=i64::MAX as u64)?),
            "tc" if value == "none" => self.timing = Some(Timing::default()),
            "tc" => self.timing.get_or_insert_default().tc = Some(value.parse()?),
            "movetime" => {
                self.timing.get_or_insert_default().movetime_ms =
                    Some(values::positive_time(value, Unit::Milliseconds)?)
            }
            _ => {
                let option = key.strip_prefix("option.").filter(|name| !name.trim().is_empty()).ok_or(
                    "unknown setting; an engine has cmd, name, proto, dir, depth, nodes, movetime, tc and option.NAME",
                )?;
                // A line break would turn the rest of the text into a command of its own.
                if option.contains(char::is_control) || value.contains(char::is_control) {
                    return Err("an option cannot hold control characters".to_owned());
                }
                self.options.insert(option.to_owned(), value.to_owned());
            }
        }
        Ok(())
    }

    /// These settings, with those of `defaults` where they are silent. A clock and a move time replace each other.
    pub(super) fn over(self, defaults: Self) -> Self {
        Self {
            name: self.name.or(defaults.name),
            cmd: self.cmd.or(defaults.cmd),
            proto: self.proto.or(defaults.proto),
            dir: self.dir.or(defaults.dir),
            depth: self.depth.or(defaults.depth),
            nodes: self.nodes.or(defaults.nodes),
            timing: self.timing.or(defaults.timing),
            options: defaults.options.into_iter().chain(self.options).collect(),
        }
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// An engine with no name is called after its program, with a number if that name `is_taken`.
    pub(super) fn finish(self, is_taken: impl Fn(&str) -> bool) -> Result<EngineSettings, String> {
        let cmd = self.cmd.unwrap_or_default();
        let program = Path::new(cmd.first().ok_or("cmd is missing")?);
        let name = self.name.unwrap_or_else(|| {
            let file = program.file_name().map_or("engine".into(), |file| file.to_string_lossy());
            let numbered = (2..).map(|number| format!("{file}-{number}"));
            std::iter::once(file.to_string()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
        });
        let Timing { tc, movetime_ms } = self.timing.unwrap_or_default();
        if tc.is_some() && movetime_ms.is_some() {
            return Err("give tc or movetime, not both".to_owned());
        }
        let proto = self.proto.unwrap_or_default();
        let Self { dir, depth, nodes, options, .. } = self;
        Ok(EngineSettings { name, cmd, proto, dir, depth, nodes, movetime_ms, tc, options })
    }
}

fn protocol(text: &str) -> Result<Protocol, String> {
    match text.to_ascii_lowercase().as_str() {
        "ugi" => Ok(Protocol::Ugi),
        "gtp" => Ok(Protocol::Gtp),
        "nboard" => Ok(Protocol::NBoard),
        _ => Err("expected ugi, gtp or nboard".to_owned()),
    }
}
