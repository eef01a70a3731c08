//! What can be wrong with a match's settings, its record, its openings and its run.

use std::io;

use super::openings::MAX_OPENINGS;
use super::record::MAX_GROWTHS;
use super::results::MAX_MATCHES;
use super::settings::{MAX_ENGINES, MAX_GAMES, MAX_NAME_CHARS};
use super::stats::MAX_ELO;
use crate::engine::EngineError;
use crate::notation::MATCH_VERSION;
use crate::support::lines::MAX_LINE_BYTES;
use crate::support::text::{excerpt, printable};

/// Why settings make no match.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SettingsError {
    #[error("{0}: {1}")]
    At(String, #[source] Box<Self>),
    #[error("expected {0}")]
    Expected(String),
    #[error("{0}")]
    Value(Box<dyn std::error::Error + Send + Sync>),
    #[error("the time must be at least {0} ms")]
    TooShort(u64),
    #[error("unknown setting")]
    UnknownKey,
    #[error(
        "unknown setting; an engine has cmd, name, proto, dir, depth, nodes, movetime, tc, combine and option.NAME"
    )]
    UnknownEngineKey,
    #[error("an option cannot hold control characters")]
    ControlInOption,
    #[error("a name has 1 to {MAX_NAME_CHARS} printable characters, unlike \"{}\"", excerpt(.0))]
    Name(String),
    #[error("two engines are named {0:?}")]
    SameName(String),
    #[error("cmd is missing")]
    NoCommand,
    #[error("give tc or movetime, not both")]
    ClockAndMoveTime,
    #[error("a match needs from 2 to {MAX_ENGINES} engines, not {0}")]
    EngineCount(usize),
    #[error("games must be from 1 to {MAX_GAMES}, counting all pairings")]
    GameCount,
    #[error("an SPRT needs exactly two engines")]
    SprtEngines,
    #[error("elo0 must be below elo1, and both within {MAX_ELO} of 0")]
    Hypotheses,
    #[error("alpha and beta must be above 0 and below 0.5")]
    ErrorRates,
    #[error("the text is not valid UTF-8")]
    Encoding,
    #[error("this release reads only version {0} of the settings file")]
    Version(i64),
    #[error(transparent)]
    Read(#[from] io::Error),
}

impl SettingsError {
    pub(super) fn expected(what: impl ToString) -> Self {
        Self::Expected(what.to_string())
    }

    pub(super) fn value(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Value(cause.into())
    }

    /// The same error, with the setting, the engine or the line that it is about.
    pub(super) fn at(self, place: impl ToString) -> Self {
        Self::At(place.to_string(), self.into())
    }
}

/// Why a record, or a line of it, cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RecordError {
    #[error("not a match record: it does not begin with a header")]
    Foreign,
    #[error("the record has version {0}, and this release reads only version {MATCH_VERSION}")]
    Version(u64),
    #[error("the line is over {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("the line is cut short")]
    CutShort,
    #[error("{}", excerpt(.0))]
    Syntax(String),
    #[error("a match can grow at most {MAX_GROWTHS} times")]
    TooManyGrowths,
    #[error("grown_from holds a size that is larger than the next")]
    Shrunk,
    #[error("the match has no game {0}")]
    NoSuchGame(u64),
    #[error("game {0} should be {1} against {2}")]
    Players(u64, String, String),
    #[error("the score, winner and reason of game {0} do not fit together")]
    Inconsistent(u64),
    #[error("game {0} is there twice")]
    Doubled(u64),
    #[error("line {0} begins the record of another match")]
    OtherMatch(u64),
    #[error("a report combines at most {MAX_MATCHES} matches and {MAX_ENGINES} engines")]
    TooManyMatches,
    #[error("cannot resume under other settings; only games and engines can be added:{}", listed(.0.iter().map(excerpt)))]
    OtherSettings(Vec<String>),
    #[error("line {0}: {1}; remove that line to resume")]
    Unresumable(u64, #[source] Box<Self>),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Read(#[from] io::Error),
}

/// Why a match does not begin, or ends early.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MatchError {
    #[error("a list has from 1 to {MAX_OPENINGS} openings")]
    OpeningCount,
    #[error("the game is already over")]
    FinishedOpening,
    #[error("cannot start {name} ({command:?}): {cause}")]
    Start { name: String, command: String, cause: String },
    #[error(
        "the match would not measure what was asked for:{}\ncorrect the options, or add --lenient to play on",
        listed(.0.iter().map(|rejection| printable(rejection)))
    )]
    Options(Vec<String>),
    #[error(
        "{name} was {} in the games so far and is now {}; the games of two versions cannot be pooled, so begin a new record",
        version(Some(.was)), version(.is.as_deref())
    )]
    OtherVersion { name: String, was: String, is: Option<String> },
    #[error("--strict allows no warnings:{}", listed(.0.iter().map(|warning| printable(warning))))]
    Warnings(Vec<String>),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Threads(#[from] EngineError),
    #[error(transparent)]
    Write(#[from] io::Error),
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("\n  {item}")).collect()
}

fn version(name: Option<&str>) -> String {
    name.map_or("nameless".to_owned(), |name| format!("\"{}\"", excerpt(name)))
}
