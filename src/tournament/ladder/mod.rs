//! The built-in opponents of `outflank rate`, whose ratings define its scale.

mod climb;
mod verdict;

use std::io;

use serde::{Deserialize, Serialize};

use super::SettingsError;
use super::schedule::Mode;
use super::settings::{Draft, EngineDraft, Settings};
use crate::engine::{Depth, Level};
pub use climb::{Goal, MAX_GAMES, RatingRun};
pub use verdict::Verdict;

/// `cargo run --release --example ladder` measures the ratings, and writes them here and into the manual.
const TABLE: &str = include_str!("rungs.csv");
/// What a rung's program is started with.
pub const RUNG_ARGUMENTS: [&str; 4] = ["--protocol", "ugi", "--hash", "16"];

/// One opponent. Its strength depends on no clock and no book, and so not on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rung {
    /// The level that it plays at.
    pub level: Level,
    /// The nodes for each move, at full strength.
    pub nodes: Option<u64>,
    /// Its lead in Elo over random play.
    pub rating: i32,
}

impl Rung {
    /// Its name in a record.
    pub fn name(&self) -> String {
        let nodes = self.nodes.map_or(String::new(), |nodes| format!(" at {nodes} nodes"));
        format!("level {}{nodes}", self.level)
    }

    /// Its settings. It is played by the running program, since an
    /// `outflank` on the search path may be another release.
    pub fn engine(&self, seed: u64) -> Result<EngineDraft, SettingsError> {
        let program = std::env::current_exe()?.into_os_string().into_string();
        let program = program.map_err(|_| io::Error::other("the path of this program is not valid UTF-8"))?;
        let mut engine = EngineDraft::running([&program[..]].into_iter().chain(RUNG_ARGUMENTS));
        // A level has a depth of its own. With no limit at all, the referee would send a move time.
        let limit = self.nodes.map_or(format!("depth={}", Depth::MAX), |nodes| format!("nodes={nodes}"));
        let level = format!("option.level={}", self.level);
        engine.set_all(&[format!("name={}", self.name()), limit, level, format!("option.seed={seed}")])?;
        Ok(engine)
    }
}

/// The rungs, the weakest first.
#[derive(Clone, Debug)]
pub struct Ladder {
    /// The name of the weights that the rungs were measured with.
    pub weights: String,
    /// At least one.
    pub rungs: Vec<Rung>,
}

impl Ladder {
    /// The ladder of this release.
    pub fn built_in() -> Self {
        let (comment, rows) = TABLE.split_once('\n').expect("the table has a comment and rows");
        let rungs = csv::Reader::from_reader(rows.as_bytes()).deserialize().collect::<Result<_, _>>();
        Self { weights: comment.trim_start_matches("# ").trim().to_owned(), rungs: rungs.expect("the rows are valid") }
    }

    /// The text that [`built_in`](Self::built_in) reads.
    pub fn table(&self) -> String {
        let row = |rung: &Rung| format!("{},{},{}\n", rung.level, crate::records::cell(rung.nodes), rung.rating);
        format!("# {}\nlevel,nodes,rating\n{}", self.weights, String::from_iter(self.rungs.iter().map(row)))
    }

    /// Tells it from the ladders of other releases, whose ratings are on a slightly different scale.
    pub fn name(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.table().as_bytes()))
    }

    /// A gauntlet of the draft's one engine against every rung. Engine `n` is rung `n - 1`.
    pub fn gauntlet(&self, draft: &Draft) -> Result<Settings, SettingsError> {
        let mut draft = draft.clone();
        draft.settle_defaults();
        for (rung, number) in self.rungs.iter().zip(0..) {
            draft.engines.push(rung.engine(draft.seed().wrapping_add(number))?);
        }
        Ok(Settings { mode: Mode::Gauntlet, games: MAX_GAMES, ladder: Some(self.name()), ..draft.settings()? })
    }
}
