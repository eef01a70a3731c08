//! The arguments that `outflank match` and `outflank rate` share.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::Failure;
use crate::cli::shared_args::ForceArgs;
use crate::files::{Purpose, Target};
use crate::tournament::log::DialogueLog;
use crate::tournament::settings::Draft;

/// Short forms of an engine's settings.
#[derive(Args)]
pub struct LimitArgs {
    /// Time control for each --engine: seconds for the game, plus seconds added after each move
    #[arg(long, value_name = "BASE+INC")]
    tc: Option<String>,
    /// Time for each move of each --engine, in milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<String>,
    /// Depth limit for each --engine
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Node limit for each move of each --engine
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
}

impl LimitArgs {
    /// Makes them the defaults of the draft's engines.
    pub fn apply(&self, draft: &mut Draft) -> Result<(), Failure> {
        let Self { tc, movetime, depth, nodes } = self;
        set_given(draft, [("tc", tc), ("movetime", movetime), ("depth", depth), ("nodes", nodes)])
    }
}

/// How games are run and recorded.
#[derive(Args)]
pub struct RunArgs {
    /// The seed that shuffles the openings [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// The number of games to play at the same time [default: 1]
    #[arg(long, value_name = "N")]
    concurrency: Option<String>,
    /// Seconds to wait before an engine counts as hung [default: 60 for a move with no time limit, 10 for other commands]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<String>,
    /// Milliseconds by which an engine may exceed its clock or move time [default: 100]
    #[arg(long, value_name = "MS")]
    margin: Option<String>,
    /// Record the games in this new file, as JSON lines
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Continue the --out record, or start it if it is missing; you may add games and engines
    #[arg(long, conflicts_with = "force")]
    resume: bool,
    #[command(flatten)]
    force: ForceArgs,
    /// Append all communication with the engines to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Treat warnings about an engine's limits as errors, before the first game
    #[arg(long)]
    strict: bool,
    /// Only warn, instead of stopping, if an engine rejects an option or does not list it
    #[arg(long, conflicts_with = "strict")]
    lenient: bool,
}

impl RunArgs {
    /// A draft with these settings and no engines.
    pub fn draft(&self) -> Result<Draft, Failure> {
        let Self { seed, concurrency, timeout, margin, .. } = self;
        let mut draft = Draft::default();
        (draft.out, draft.log) = (self.out.clone(), self.log.clone());
        (draft.strict, draft.lenient) = (self.strict, self.lenient);
        set_given(
            &mut draft,
            [("seed", seed), ("concurrency", concurrency), ("timeout", timeout), ("margin", margin)],
        )?;
        Ok(draft)
    }

    /// The record and the log of dialogues, for a run that reads these files.
    pub fn claim<'a>(
        &self,
        draft: &Draft,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<(Option<Target>, Option<Target>), Failure> {
        match &draft.out {
            None if self.resume => return Err(Failure::usage("--resume needs --out")),
            Some(out) if out == Path::new("-") => {
                return Err(Failure::usage("--out needs a file; stdout is for the totals"));
            }
            _ => {}
        }
        let mut outputs = self.force.outputs().reading(inputs);
        // Resuming reads all of the record, and says what is wrong with it.
        let purpose = if self.resume { Purpose::Extend(&|_| true) } else { Purpose::CreateOrResume };
        let out = draft.out.as_deref().map(|path| outputs.claim(path, purpose)).transpose()?;
        let log = draft.log.as_deref().map(|path| outputs.claim(path, Purpose::Extend(&DialogueLog::starts)));
        Ok((out, log.transpose()?))
    }
}

/// Takes those of the settings that have a value.
pub fn set_given<'a>(
    draft: &mut Draft,
    settings: impl IntoIterator<Item = (&'a str, &'a Option<String>)>,
) -> Result<(), Failure> {
    let mut given = settings.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
    Ok(given.try_for_each(|(key, value)| draft.set(key, value))?)
}
