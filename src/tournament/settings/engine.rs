//! One engine's settings.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::values::{Bounded, Clock, Milliseconds, TimeControl};
use crate::engine::Depth;
use crate::support::text::excerpt;
use crate::tournament::SettingsError;

pub(in crate::tournament) const MAX_NAME_CHARS: usize = 64;

pub(super) type Plies = Bounded<1, { Depth::MAX.plies() as u64 }>;
pub(super) type Nodes = Bounded<1, { i64::MAX as u64 }>;
pub(super) type MoveTime = Milliseconds<1>;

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

/// As in a record.
impl fmt::Display for Protocol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

impl FromStr for Protocol {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        match text.to_ascii_lowercase().as_str() {
            "ugi" => Ok(Self::Ugi),
            "gtp" => Ok(Self::Gtp),
            "nboard" => Ok(Self::NBoard),
            _ => Err(SettingsError::expected("ugi, gtp or nboard")),
        }
    }
}

/// A program and its arguments.
#[derive(Clone, Debug)]
pub(super) struct CommandLine(pub Vec<String>);

impl CommandLine {
    /// Splits as a shell would. Where a backslash separates folders, it escapes nothing.
    fn split(text: &str, backslash_escapes: bool) -> Result<Self, SettingsError> {
        // No command can hold a NUL, so one can stand in for a backslash.
        let hidden = if backslash_escapes { text.to_owned() } else { text.replace('\\', "\0") };
        let words = shell_words::split(&hidden).map_err(SettingsError::value)?;
        Ok(Self(if backslash_escapes { words } else { words.iter().map(|word| word.replace('\0', "\\")).collect() }))
    }
}

impl FromStr for CommandLine {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        Self::split(text, !cfg!(windows))
    }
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
    /// Whether a UGI engine is known to take several kinds of limit in one `go`.
    #[serde(default = "as_in_records_without_it")]
    pub combine: bool,
}

fn as_in_records_without_it() -> bool {
    true
}

impl EngineSettings {
    /// The time for each move. GTP counts in whole seconds, so there it is rounded up.
    pub fn move_time(&self) -> Option<Duration> {
        self.movetime_ms.map(|milliseconds| match self.proto {
            Protocol::Gtp => Duration::from_secs(milliseconds.div_ceil(1000)),
            Protocol::Ugi | Protocol::NBoard => Duration::from_millis(milliseconds),
        })
    }

    /// Whether it has a clock or a move time.
    pub fn is_timed(&self) -> bool {
        self.tc.is_some() || self.movetime_ms.is_some()
    }

    /// Its limits, in words.
    pub fn limits(&self) -> String {
        let limits = [
            self.tc.map(|tc| format!("a clock of {tc} s")),
            self.move_time().map(|time| format!("{} ms a move", time.as_millis())),
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
        ];
        let limits: Vec<String> = limits.into_iter().flatten().collect();
        if limits.is_empty() { "no limit set".to_owned() } else { limits.join(" and ") }
    }

    pub(super) fn check(&self) -> Result<(), SettingsError> {
        let name = &self.name;
        if name.trim().is_empty() || name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
            return Err(SettingsError::Name(name.clone()));
        }
        if self.cmd.is_empty() {
            return Err(SettingsError::NoCommand.at(name));
        }
        Ok(())
    }
}

/// The settings given so far for one engine, or for all of them.
#[derive(Clone, Debug, Default)]
pub struct EngineDraft {
    pub(super) name: Option<String>,
    pub(super) cmd: Option<CommandLine>,
    pub(super) proto: Option<Protocol>,
    pub(super) dir: Option<String>,
    pub(super) depth: Option<Plies>,
    pub(super) nodes: Option<Nodes>,
    pub(super) tc: Option<Clock>,
    pub(super) movetime: Option<MoveTime>,
    pub(super) combine: Option<bool>,
    pub(super) options: BTreeMap<String, String>,
}

impl EngineDraft {
    /// An engine with this program and these arguments.
    pub fn running<'a>(cmd: impl IntoIterator<Item = &'a str>) -> Self {
        Self { cmd: Some(CommandLine(cmd.into_iter().map(str::to_owned).collect())), ..Self::default() }
    }

    /// Takes words of the form `KEY=VALUE`.
    pub fn set_all(&mut self, words: &[String]) -> Result<(), SettingsError> {
        words.iter().try_for_each(|word| match word.split_once('=') {
            Some((key, value)) => self.set(key, value),
            None => Err(SettingsError::Expected(format!(
                "KEY=VALUE, not \"{}\"; put a cmd with arguments in quotes",
                excerpt(word)
            ))),
        })
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        self.assign(key, value).map_err(|cause| cause.at(format_args!("{}={}", excerpt(key), excerpt(value))))
    }

    fn assign(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        match key {
            "name" => self.name = Some(value.to_owned()),
            "cmd" => self.cmd = Some(value.parse()?),
            "proto" => self.proto = Some(value.parse()?),
            "dir" => self.dir = Some(value.to_owned()),
            "depth" => self.depth = Some(value.parse()?),
            "nodes" => self.nodes = Some(value.parse()?),
            "tc" if value == "none" => (self.tc, self.movetime) = (Some(Clock(None)), None),
            "tc" => self.tc = Some(value.parse()?),
            "movetime" => self.movetime = Some(value.parse()?),
            "combine" => self.combine = Some(value.parse().map_err(|_| SettingsError::expected("true or false"))?),
            _ => {
                let option = key
                    .strip_prefix("option.")
                    .filter(|name| !name.trim().is_empty())
                    .ok_or(SettingsError::UnknownEngineKey)?;
                // A line break would turn the rest of the text into a command of its own.
                if option.contains(char::is_control) || value.contains(char::is_control) {
                    return Err(SettingsError::ControlInOption);
                }
                self.options.insert(option.to_owned(), value.to_owned());
            }
        }
        Ok(())
    }

    /// These settings, with those of `defaults` where they are silent. A clock and a move time replace each other.
    pub(super) fn over(self, defaults: Self) -> Self {
        let (tc, movetime) = match (self.tc, self.movetime) {
            (None, None) => (defaults.tc, defaults.movetime),
            own => own,
        };
        Self {
            name: self.name.or(defaults.name),
            cmd: self.cmd.or(defaults.cmd),
            proto: self.proto.or(defaults.proto),
            dir: self.dir.or(defaults.dir),
            depth: self.depth.or(defaults.depth),
            nodes: self.nodes.or(defaults.nodes),
            tc,
            movetime,
            combine: self.combine.or(defaults.combine),
            options: defaults.options.into_iter().chain(self.options).collect(),
        }
    }

    /// An engine with no name is called after its program, with a number if that name `is_taken`.
    pub(super) fn finish(self, is_taken: impl Fn(&str) -> bool) -> Result<EngineSettings, SettingsError> {
        let cmd = self.cmd.map_or_else(Vec::new, |CommandLine(words)| words);
        let program = Path::new(cmd.first().ok_or(SettingsError::NoCommand)?);
        let name = self.name.unwrap_or_else(|| {
            let file = program.file_name().map_or("engine".into(), |file| file.to_string_lossy());
            let numbered = (2..).map(|number| format!("{file}-{number}"));
            std::iter::once(file.to_string()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
        });
        let (tc, movetime_ms) = (self.tc.and_then(|Clock(tc)| tc), self.movetime.map(|Milliseconds(time)| time));
        if tc.is_some() && movetime_ms.is_some() {
            return Err(SettingsError::ClockAndMoveTime);
        }
        Ok(EngineSettings {
            name,
            cmd,
            proto: self.proto.unwrap_or_default(),
            dir: self.dir,
            depth: self.depth.map(|Bounded(depth)| depth),
            nodes: self.nodes.map(|Bounded(nodes)| nodes),
            movetime_ms,
            tc,
            options: self.options,
            combine: self.combine.unwrap_or_default(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_escapes_only_where_it_is_no_part_of_a_path() {
        let words = |text, escapes| CommandLine::split(text, escapes).unwrap().0;
        let windows = r#"C:\edax\wEdax.exe -eval "\\host\My Files\" 'a\b'"#;
        assert_eq!(words(windows, false), [r"C:\edax\wEdax.exe", "-eval", r"\\host\My Files\", r"a\b"]);
        assert_eq!(words(r"my\ engine \'x", true), ["my engine", "'x"]);
    }
}
