//! The arguments of `outflank match`.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::read_path;
use super::report::TotalsArgs;
use super::run_args::{LimitArgs, RunArgs, set_given};
use crate::batch::Shard;
use crate::cli::Failure;
use crate::cli::shared_args::shard;
use crate::tournament::settings::{Draft, EngineDraft};

pub const ENGINE_HELP: &str = "\
Settings of an engine:
  cmd=COMMAND        The program and its arguments, split into words but never given to a shell
  name=NAME          Its name in the results [default: the program's]
  proto=PROTOCOL     ugi, gtp or nboard [default: ugi]
  dir=DIR            Its working directory
  depth=N, nodes=N   Limits on each search
  movetime=MS        The time for each move
  tc=BASE+INC        Its clock, in seconds, or none
  combine=true       Send a UGI engine all its limits in one go, not only its depth or nodes
  option.NAME=VALUE  One of the engine's own options; ownbook is turned off unless it is set here";

pub const EXAMPLES: &str = "\
Examples:
  outflank match --engine cmd=outflank name=deep depth=6 --engine cmd=outflank name=shallow depth=4
  outflank match --engine cmd=outflank name=ours depth=8 --engine \"cmd=gtp-rhino -l 3\" proto=gtp name=rhino \\
      --games 200 --tc 10+0.1 --concurrency 2 --out games.jsonl
  outflank match --config match.toml --sprt elo0=0 elo1=10 --out test.jsonl --resume";

/// Most values stay text here, so that they get the same checks and messages as the words after `--engine`.
#[derive(Args)]
pub struct MatchArgs {
    #[command(flatten)]
    engines: EngineGroups,
    /// Settings for every engine that does not have its own
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// A TOML file of settings; the command line overrides it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Games between each two engines that meet [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// round-robin, or gauntlet for the first engine against each other [default: round-robin]
    #[arg(long, value_name = "MODE")]
    mode: Option<String>,
    /// Short for --mode gauntlet
    #[arg(long, conflicts_with = "mode")]
    gauntlet: bool,
    #[command(flatten)]
    limits: LimitArgs,
    /// Transcripts or boards, one a line [default: built-in balanced openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Stop once the first engine's lead is decided [default: elo0=0 elo1=10 alpha=0.05 beta=0.05]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<String>>,
    /// Engines kept running for each game played at once; any others are started when needed [default: 6]
    #[arg(long, value_name = "N")]
    alive: Option<String>,
    /// Play only part K of N, or with `auto` this task's part of a Slurm job array
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = shard)]
    pub shard: Shard,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub totals: TotalsArgs,
}

impl MatchArgs {
    /// The settings on the command line, over those in the file.
    pub fn draft(&self) -> Result<Draft, Failure> {
        let mut draft = self.run.draft()?;
        for words in &self.engines.0 {
            let mut engine = EngineDraft::default();
            engine.set_all(words)?;
            draft.engines.push(engine);
        }
        draft.each.set_all(&self.each)?;
        self.limits.apply(&mut draft)?;
        draft.openings = self.openings.clone();
        let mode = self.gauntlet.then(|| "gauntlet".to_owned()).or(self.mode.clone());
        let sprt = self.sprt.as_ref().map(|words| words.join(" "));
        set_given(&mut draft, [("games", &self.games), ("mode", &mode), ("sprt", &sprt), ("alive", &self.alive)])?;
        match &self.config {
            Some(path) => Ok(draft.over(read_path(path, |input| Draft::from_toml(input)).map_err(Failure::Usage)?)),
            None => Ok(draft),
        }
    }
}

/// The words after each `--engine`. The derived parser would run them all together.
struct EngineGroups(Vec<Vec<String>>);

impl EngineGroups {
    const ID: &str = "engine";
}

impl FromArgMatches for EngineGroups {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let groups = matches.get_occurrences::<String>(Self::ID).into_iter().flatten();
        Ok(Self(groups.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|groups| *self = groups)
    }
}

impl Args for EngineGroups {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new(Self::ID).long(Self::ID).value_name("KEY=VALUE").num_args(1..).action(ArgAction::Append);
        command.arg(engine.required_unless_present("config").help("One engine's settings; give it for each engine"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
