//! A record's first line, and when two of them speak of one match.

use serde::{Deserialize, Serialize};

use super::{FORMAT, VERSION};
use crate::batch::Shard;
use crate::tournament::RecordError;
use crate::tournament::openings::Fingerprint;
use crate::tournament::schedule::{Dealing, Schedule, ScheduledGame, Size};
use crate::tournament::settings::Settings;

/// How often a match can grow.
pub(in crate::tournament) const MAX_GROWTHS: usize = 1000;
/// Later warnings are dropped, so that the header stays one line of a record.
const MAX_WARNINGS: usize = 200;

/// A record's first line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u64,
    /// The settings of the whole match.
    pub settings: Settings,
    /// Its openings.
    pub openings: Fingerprint,
    /// The part of it that this record holds, as `K/N`.
    pub shard: String,
    /// How the pairs are shared among the parts. Only a shard's record says.
    #[serde(skip_serializing_if = "Option::is_none")]
    dealing: Option<Dealing>,
    /// The sizes that it had before, on which the numbers of its games depend.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    grown_from: Vec<Size>,
    /// What was amiss when the engines were started.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Header {
    /// The header for a part of a new match.
    pub fn new(settings: Settings, openings: Fingerprint, shard: Shard) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            settings,
            openings,
            shard: shard.to_string(),
            dealing: (shard != Shard::WHOLE).then_some(Dealing::ByPairing),
            grown_from: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The games to play, with the numbers that they have in this record.
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.settings.mode, self.sizes())
    }

    /// Whether a game falls to the record's shard, which the caller names.
    pub fn deals(&self, fixture: ScheduledGame, shard: Shard) -> bool {
        self.dealing.unwrap_or_default().gives(fixture, shard, self.settings.mode)
    }

    /// Keeps those that are new.
    pub fn add_warnings(&mut self, warnings: &[String]) {
        for warning in warnings {
            if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(warning) {
                self.warnings.push(warning.clone());
            }
        }
    }

    /// Whether the records belong to one match, which may have grown since one of them was written.
    /// Shards may each have grown in their own way, and may find their engines in other places on other machines.
    pub fn is_same_match(&self, other: &Self) -> bool {
        let (own, others) = (self.sizes(), other.sizes());
        let is_numbered_alike = own.starts_with(&others)
            || others.starts_with(&own)
            || (own.last() == others.last() && turning_points(&own).eq(turning_points(&others)));
        let has_shard = self.is_shard() || other.is_shard();
        let essence = |header: &Self| {
            let mut settings = Settings { games: 0, ..header.settings.clone() };
            settings.engines.truncate(self.settings.engines.len().min(other.settings.engines.len()));
            for engine in &mut settings.engines {
                if has_shard {
                    // Some parts may also be from before there was a `combine` setting.
                    (engine.cmd, engine.dir, engine.combine) = (Vec::new(), None, false);
                }
            }
            (settings, header.openings)
        };
        (has_shard || is_numbered_alike) && essence(self) == essence(other)
    }

    /// The header under which this recorded one goes on, given the one that a new match would get now.
    pub(super) fn resumed_as(&self, wanted: &Self) -> Result<Self, RecordError> {
        let founders = self.sizes()[0].engines;
        let mut changes = self.settings.changes(&wanted.settings, founders);
        // A shard that starts afresh takes its engines in the order given, and all shards have to agree on the order.
        let mut places = self.settings.engines.iter().zip(&wanted.settings.engines);
        if changes.is_empty()
            && self.dealing.is_some()
            && let Some((old, new)) = places.find(|(old, new)| old.name != new.name)
        {
            changes.push(format!("engine {} now stands before {}; a shard takes new engines last", new.name, old.name));
        }
        if self.shard != wanted.shard {
            changes.push(format!("shard was {} and is now {}", self.shard, wanted.shard));
        }
        // Another seed puts the same openings in another order.
        let (old, new) = (self.openings.count, wanted.openings.count);
        if old != new || (self.openings != wanted.openings && self.settings.seed == wanted.settings.seed) {
            changes.push(format!("openings were a list of {old} and are now a different list of {new}"));
        }
        if !changes.is_empty() {
            return Err(RecordError::OtherSettings(changes));
        }
        let grown = self.grown_to(&wanted.settings);
        grown.check().map(|()| grown)
    }

    /// The same header, with any further engines and games that these settings have.
    pub(in crate::tournament) fn grown_to(&self, settings: &Settings) -> Self {
        let mut grown = self.clone();
        let newcomers = settings.engines.iter().filter(|engine| self.settings.engine(&engine.name).is_none());
        grown.settings.engines.extend(newcomers.cloned());
        grown.settings.games = settings.games.max(self.settings.games);
        if grown.settings.size() != self.settings.size() {
            grown.grown_from.push(self.settings.size());
        }
        grown
    }

    /// The header of the whole match of which this record is a part.
    pub(super) fn whole(&self) -> Self {
        Self { shard: Shard::WHOLE.to_string(), dealing: None, ..self.clone() }
    }

    pub(super) fn check(&self) -> Result<(), RecordError> {
        self.settings.check()?;
        if self.grown_from.len() > MAX_GROWTHS {
            return Err(RecordError::TooManyGrowths);
        }
        let has_grown = self.sizes().is_sorted_by(|old, new| old.engines <= new.engines && old.games <= new.games);
        if has_grown { Ok(()) } else { Err(RecordError::Shrunk) }
    }

    /// Every size that the record has had, which decides the numbers of its games.
    pub(in crate::tournament) fn sizes(&self) -> Vec<Size> {
        self.grown_from.iter().copied().chain([self.settings.size()]).collect()
    }

    fn is_shard(&self) -> bool {
        self.shard != Shard::WHOLE.to_string()
    }
}

/// The earlier sizes that show in the numbers of the games. One that only gained whole rounds leaves no trace.
fn turning_points(sizes: &[Size]) -> impl Iterator<Item = Size> + '_ {
    sizes.windows(2).filter(|step| step[0].games % 2 == 1 || step[0].engines != step[1].engines).map(|step| step[0])
}
