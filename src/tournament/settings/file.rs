//! A match's settings as a TOML file.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;

use serde::Deserialize;

use super::draft::{Alive, Concurrency, Games, Margin, Seed, Timeout};
use super::engine::{CommandLine, MoveTime, Nodes, Plies};
use super::values::{Clock, Scalar, Typed};
use super::{Draft, EngineDraft, Protocol};
use crate::support::files::read_text;
use crate::support::text::excerpt;
use crate::tournament::SettingsError;
use crate::tournament::schedule::Mode;
use crate::tournament::stats::Sprt;

const VERSION: i64 = 1;

/// What every version of the file will have.
#[derive(Deserialize)]
struct Signature {
    version: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MatchTable {
    #[serde(rename = "version")]
    _version: Option<i64>,
    games: Option<Typed<Games>>,
    mode: Option<Typed<Mode>>,
    seed: Option<Typed<Seed>>,
    sprt: Option<SprtEntry>,
    concurrency: Option<Typed<Concurrency>>,
    timeout: Option<Typed<Timeout>>,
    margin: Option<Typed<Margin>>,
    strict: Option<bool>,
    lenient: Option<bool>,
    alive: Option<Typed<Alive>>,
    openings: Option<Typed<PathBuf>>,
    out: Option<Typed<PathBuf>>,
    log: Option<Typed<PathBuf>>,
    tc: Option<Typed<Clock>>,
    movetime: Option<Typed<MoveTime>>,
    depth: Option<Typed<Plies>>,
    nodes: Option<Typed<Nodes>>,
    #[serde(default)]
    each: EngineTable,
    #[serde(default)]
    engine: Vec<EngineTable>,
}

#[derive(Default, Deserialize)]
#[serde(expecting = "a table of an engine's settings")]
struct EngineTable {
    name: Option<Typed<String>>,
    cmd: Option<CommandEntry>,
    proto: Option<Typed<Protocol>>,
    dir: Option<Typed<String>>,
    tc: Option<Typed<Clock>>,
    movetime: Option<Typed<MoveTime>>,
    depth: Option<Typed<Plies>>,
    nodes: Option<Typed<Nodes>>,
    combine: Option<bool>,
    #[serde(default)]
    option: BTreeMap<String, Scalar>,
    /// A key in quotes, such as `"option.Move Overhead"`, is not part of the table `option`.
    #[serde(flatten)]
    quoted: BTreeMap<String, Scalar>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a command, or a list of its words")]
enum CommandEntry {
    Words(Vec<Scalar>),
    Line(Scalar),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false, or a table of numbers for elo0, elo1, alpha and beta")]
enum SprtEntry {
    Switch(bool),
    Words(Scalar),
    Table(SprtTable),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SprtTable {
    elo0: Option<Typed<f64>>,
    elo1: Option<Typed<f64>>,
    alpha: Option<Typed<f64>>,
    beta: Option<Typed<f64>>,
}

impl Draft {
    /// Reads a settings file.
    pub fn from_toml(input: impl Read) -> Result<Self, SettingsError> {
        let text = read_text(input)?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(SettingsError::Encoding);
        }
        let Signature { version } = toml::from_str(&text).map_err(|error| locate(&text, &error))?;
        if version.is_some_and(|version| version != VERSION) {
            return Err(SettingsError::Version(VERSION));
        }
        toml::from_str::<MatchTable>(&text).map_err(|error| locate(&text, &error))?.into_draft()
    }
}

/// The parser's message, after the line that it is about.
fn locate(text: &str, error: &toml::de::Error) -> SettingsError {
    let before = error.span().map_or(0, |span| span.start);
    let index = text.bytes().take(before).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(index).unwrap_or_default().trim();
    SettingsError::value(excerpt(error.message())).at(format_args!("line {}: {}", index + 1, excerpt(line)))
}

fn given<T>(setting: Option<Typed<T>>) -> Option<T> {
    setting.map(|Typed(value)| value)
}

impl MatchTable {
    fn into_draft(self) -> Result<Draft, SettingsError> {
        let each = EngineTable {
            tc: self.tc.or(self.each.tc.filter(|Typed(Clock(tc))| tc.is_some() || self.movetime.is_none())),
            movetime: self.movetime.or(self.each.movetime),
            depth: self.each.depth.or(self.depth),
            nodes: self.nodes.or(self.each.nodes),
            ..self.each
        };
        Ok(Draft {
            engines: self.engine.into_iter().map(EngineTable::into_draft).collect::<Result<_, _>>()?,
            each: each.into_draft()?,
            openings: given(self.openings),
            out: given(self.out),
            log: given(self.log),
            strict: self.strict.unwrap_or_default(),
            lenient: self.lenient.unwrap_or_default(),
            alive: given(self.alive),
            concurrency: given(self.concurrency),
            mode: given(self.mode),
            games: given(self.games),
            seed: given(self.seed),
            sprt: self.sprt.map(SprtEntry::into_test).transpose()?.flatten(),
            timeout: given(self.timeout),
            margin: given(self.margin),
        })
    }
}

impl EngineTable {
    fn into_draft(self) -> Result<EngineDraft, SettingsError> {
        let cmd = self.cmd.map(|cmd| match cmd {
            CommandEntry::Words(words) => Ok(CommandLine(words.iter().map(Scalar::to_string).collect())),
            CommandEntry::Line(line) => line.to_string().parse().map_err(|cause: SettingsError| cause.at("cmd")),
        });
        let mut draft = EngineDraft {
            name: given(self.name),
            cmd: cmd.transpose()?,
            proto: given(self.proto),
            dir: given(self.dir),
            depth: given(self.depth),
            nodes: given(self.nodes),
            tc: given(self.tc),
            movetime: given(self.movetime).filter(|_| !matches!(self.tc, Some(Typed(Clock(None))))),
            combine: self.combine,
            options: BTreeMap::new(),
        };
        let options = self.option.into_iter().map(|(name, value)| (format!("option.{name}"), value));
        options.chain(self.quoted).try_for_each(|(key, value)| draft.set(&key, &value.to_string()))?;
        Ok(draft)
    }
}

impl SprtEntry {
    fn into_test(self) -> Result<Option<Sprt>, SettingsError> {
        let usual = Sprt::default();
        match self {
            Self::Switch(is_on) => Ok(is_on.then_some(usual)),
            Self::Words(words) => words.to_string().parse().map(Some).map_err(|cause: SettingsError| cause.at("sprt")),
            Self::Table(table) => Ok(Some(Sprt {
                elo0: given(table.elo0).unwrap_or(usual.elo0),
                elo1: given(table.elo1).unwrap_or(usual.elo1),
                alpha: given(table.alpha).unwrap_or(usual.alpha),
                beta: given(table.beta).unwrap_or(usual.beta),
            })),
        }
    }
}
