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
  name=NAME          The engine's name in the results [default: the program's name]
  proto=PROTOCOL     The protocol that the engine speaks: ugi, gtp or nboard [default: ugi]
  dir=DIR            The engine's working directory
  depth=N, nodes=N   Depth and node limits for each move
  movetime=MS        The time for each move, in milliseconds
  tc=BASE+INC        The engine's time control, in seconds, or none for no clock
  combine=true       Send a UGI engine all its limits in one `go` command, instead of only its depth or nodes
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
    /// Default settings for all engines; an engine's own settings override them
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// Read the match settings from this TOML file; the command line overrides it
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// The number of games for each pairing of engines [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N")]
    games: Option<String>,
    /// round-robin, or gauntlet to play the first engine against each of the others [default: round-robin]
    #[arg(long, value_name = "MODE")]
    mode: Option<String>,
    /// Short for --mode gauntlet
    #[arg(long, conflicts_with = "mode")]
    gauntlet: bool,
    #[command(flatten)]
    limits: LimitArgs,
    /// A file of openings, one transcript or board string a line [default: built-in balanced openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Stop early, once a sequential probability ratio test decides [default: elo0=0 elo1=10 alpha=0.05 beta=0.05]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0..)]
    sprt: Option<Vec<String>>,
    /// Engine processes kept running for each concurrent game; others are restarted when needed [default: 6]
    #[arg(long, value_name = "N")]
    alive: Option<String>,
    /// Play only part K of N of the games; auto takes K and N from a Slurm job array
    #[arg(long, value_name = "K/N|auto", default_value = "1/1", value_parser = shard)]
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
        command.arg(
            engine
                .required_unless_present("config")
                .help("An engine, as the settings listed below; repeat this option for each engine"),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
