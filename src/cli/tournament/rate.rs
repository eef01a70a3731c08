//! `outflank rate`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::run_args::{LimitArgs, RunArgs};
use super::scorer::Scorer;
use crate::batch::Shard;
use crate::cli::failure::note;
use crate::cli::progress::progress_bar;
use crate::cli::shared_args::within;
use crate::cli::{Failure, interrupt};
use crate::records::Style;
use crate::support::text::printable;
use crate::tournament::MatchError;
use crate::tournament::dialect::Handshake;
use crate::tournament::ladder::{Goal, Ladder, MAX_GAMES, RatingRun, Verdict};
use crate::tournament::log::DialogueLog;
use crate::tournament::openings::Openings;
use crate::tournament::record::{GameRecord, Header};
use crate::tournament::results::Results;
use crate::tournament::runner::{Match, Observer};
use crate::tournament::settings::EngineDraft;
use crate::tournament::stats::ratings::Rating;

pub const EXAMPLES: &str = "\
Examples:
  outflank rate --engine 'cmd=python mine.py'
  outflank rate --engine cmd=./mine tc=10+0.1 --concurrency 2 --out rating.jsonl --resume";

#[derive(clap::Args)]
#[command(mut_arg("resume", |resume| resume.help("Continue the --out record, or start it if it is missing; you may add games")))]
pub struct RateArgs {
    /// The engine to rate, as the settings listed below
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., required = true, action = clap::ArgAction::Set)]
    engine: Vec<String>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Play until the rating's 95% interval is within this many Elo on each side
    #[arg(long, value_name = "ELO", default_value_t = 50, value_parser = within(1..=1000u16))]
    within: u16,
    /// The maximum number of games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = within(2..=MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    run: RunArgs,
    /// The output format
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Style,
}

pub fn run(arguments: &RateArgs) -> Result<(), Failure> {
    let (mut draft, mut engine, ladder) = (arguments.run.draft()?, EngineDraft::default(), Ladder::built_in());
    engine.set_all(&arguments.engine)?;
    draft.engines.push(engine);
    arguments.limits.apply(&mut draft)?;
    let settings = ladder.gauntlet(&draft)?;
    let (out, log) = arguments.run.claim(&draft, [])?;
    let openings = Openings::built_in().shuffled(settings.seed);
    let header = Header::new(settings, openings.fingerprint(), Shard::WHOLE);
    let mut scorer = Scorer::new(header, out, &draft, progress_bar(None), status)?;
    let (settings, schedule) = (scorer.header.settings.clone(), scorer.header.schedule());

    let goal = Goal { within: arguments.within.into(), games: arguments.games };
    let mut climb = RatingRun::new(&ladder, goal, scorer.seen_games());
    let latest = Mutex::new(rating(&ladder, &scorer.results));
    let (mut outcome, mut is_complete) = (Ok(()), true);
    if !climb.is_over(*lock(&latest)) {
        let (log, stop) = (log.as_ref().map(DialogueLog::open).transpose()?, interrupt::on_signals()?);
        let (concurrency, alive) = (draft.concurrency(), draft.alive());
        let contest = Match { settings: &settings, openings: &openings, concurrency, alive, log, stop };
        let fixtures = std::iter::from_fn(|| schedule.find(climb.next(*lock(&latest))?));
        outcome = contest.run(&[0], fixtures, &mut Rater { scorer: &mut scorer, ladder: &ladder, latest: &latest });
        is_complete = !contest.stop.is_stopped();
    }
    scorer.conclude(outcome, is_complete, |results| {
        Verdict::new(&ladder, results, goal).map_or(Ok(()), |verdict| print(&verdict, arguments.format))
    })
}

fn rating(ladder: &Ladder, results: &Results) -> Option<Rating> {
    ladder.rating(results.standings().entrants().first()?)
}

fn status(results: &Results) -> String {
    let describe = |Rating { elo, low, high, .. }| format!("rating {elo:.0} [{low:.0}, {high:.0}]");
    rating(&Ladder::built_in(), results).map_or_else(String::new, describe)
}

fn print(verdict: &Verdict, style: Style) -> Result<(), Failure> {
    io::stdout().write_all(verdict.text(style).as_bytes())?;
    // A table ends with them. The other forms go to programs and files, where nobody may look.
    if style != Style::Table {
        verdict.warnings.iter().for_each(|warning| note(format_args!("warning: {}", printable(warning))));
    }
    Ok(())
}

fn lock(latest: &Mutex<Option<Rating>>) -> MutexGuard<'_, Option<Rating>> {
    latest.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Scores each game, and leaves the rating for the thread that deals the next.
struct Rater<'a> {
    scorer: &'a mut Scorer,
    ladder: &'a Ladder,
    latest: &'a Mutex<Option<Rating>>,
}

impl Observer for Rater<'_> {
    fn started(&mut self, greetings: &BTreeMap<usize, Handshake>) -> Result<(), MatchError> {
        self.scorer.started(greetings)
    }

    fn played(&mut self, game: GameRecord) -> Result<(), MatchError> {
        self.scorer.played(game)?;
        *lock(self.latest) = rating(self.ladder, &self.scorer.results);
        Ok(())
    }

    /// The games in progress are played out, so that every pair is whole.
    fn has_seen_enough(&self) -> bool {
        false
    }
}
