//! `outflank match`.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use indicatif::ProgressBar;

use super::match_args::MatchArgs;
use crate::batch::Shard;
use crate::cli::failure::note;
use crate::cli::progress::progress_bar;
use crate::cli::tally::Tally;
use crate::cli::{Failure, input, interrupt};
use crate::files::{Old, Purpose, Target};
use crate::records::Input;
use crate::support::text::printable;
use crate::tournament::MatchError;
use crate::tournament::log::DialogueLog;
use crate::tournament::openings::Openings;
use crate::tournament::record::{GameRecord, Header, Writer};
use crate::tournament::report;
use crate::tournament::results::{MatchId, Results};
use crate::tournament::runner::{Match, Observer};
use crate::tournament::schedule::Fixture;
use crate::tournament::settings::{Draft, Settings};

pub fn run(arguments: &MatchArgs) -> Result<(), Failure> {
    let draft = arguments.draft()?;
    let settings = draft.settings()?;
    let list = draft.openings.as_ref().map(|path| input::open(path.as_os_str(), &[])).transpose()?;
    let (out, log) = claim(&draft, list.as_ref(), arguments)?;
    let openings = list.map_or_else(|| Ok(Openings::built_in()), read_openings)?.shuffled(settings.seed);
    let header = Header::new(settings, openings.fingerprint(), arguments.shard);
    let mut scorer = Scorer::new(header, out, draft.strict)?;
    arguments.totals.anchor(&scorer.results)?;
    let (settings, schedule) = (scorer.header.settings.clone(), scorer.header.schedule());
    advise(&settings, &openings, arguments.shard);

    let played: HashSet<u64> = scorer.results.ledger(scorer.id).played().collect();
    let is_due = |fixture: &Fixture| arguments.shard.owns(fixture.pair) && !played.contains(&fixture.game);
    let due = schedule.fixtures().filter(is_due).count();
    scorer.bar.set_length(due as u64);
    let outcome = if due > 0 && !scorer.has_seen_enough() {
        let (log, stop) = (log.as_ref().map(DialogueLog::open).transpose()?, interrupt::on_signals()?);
        let concurrency = draft.concurrency().min(due);
        let contest = Match { settings: &settings, openings: &openings, concurrency, log, stop };
        contest.run(schedule.fixtures().filter(is_due), &mut scorer)
    } else {
        // A shard with no games still leaves its record, so that a report on all the parts finds every file.
        scorer.started(&[])
    };
    scorer.conclude(outcome, due as u64, arguments)
}

/// One bad entry spoils the list, since the match would not be the one meant.
fn read_openings(input: Input) -> Result<Openings, Failure> {
    let mut tally = Tally::quiet(&input);
    let records =
        input.entries().filter_map(|entry| tally.accept(entry.checked(|record| Openings::check(&record.game))));
    let openings = Openings::new(records.map(|record| record.game));
    tally.verdict().and(openings.map_err(Failure::run))
}

/// The record and the log of dialogues.
fn claim(
    draft: &Draft,
    openings: Option<&Input>,
    arguments: &MatchArgs,
) -> Result<(Option<Target>, Option<Target>), Failure> {
    match &draft.out {
        None if arguments.resume => return Err(Failure::usage("--resume needs --out")),
        Some(out) if out == Path::new("-") => {
            return Err(Failure::usage("--out needs a file; stdout is for the totals"));
        }
        _ => {}
    }
    let mut outputs =
        arguments.force.outputs().reading(openings.into_iter().flat_map(Input::paths)).reading(&arguments.config);
    // Resuming reads all of the record, and says what is wrong with it.
    let purpose = if arguments.resume { Purpose::Extend(&|_| true) } else { Purpose::CreateOrResume };
    let out = draft.out.as_deref().map(|path| outputs.claim(path, purpose)).transpose()?;
    let log = draft.log.as_deref().map(|path| outputs.claim(path, Purpose::Extend(&DialogueLog::starts)));
    Ok((out, log.transpose()?))
}

/// Points out settings that are allowed, but may not do what was meant.
fn advise(settings: &Settings, openings: &Openings, shard: Shard) {
    if settings.games % 2 == 1 {
        note("note: the number of games is odd, so the last opening is played once and does not count for Elo");
    }
    if settings.games.div_ceil(2) > openings.count() {
        let games = 2 * openings.count();
        note(format_args!("note: the openings repeat after {games} games, and games that repeat prove nothing more"));
    }
    if settings.sprt.is_some() && shard != Shard::WHOLE {
        note("note: a shard does not stop early; a report on all the parts gives the SPRT's verdict");
    }
}

/// Takes each game to the record, the totals and the progress bar.
struct Scorer {
    header: Header,
    out: Option<Target>,
    is_strict: bool,
    writer: Option<Writer>,
    results: Results,
    id: MatchId,
    bar: ProgressBar,
}

impl Scorer {
    /// Takes up an earlier record. A header waits until the engines have started, so that a typo leaves no trace.
    fn new(mut header: Header, out: Option<Target>, is_strict: bool) -> Result<Self, Failure> {
        let mut results = Results::default();
        let earlier = out.as_ref().filter(|out| out.old() == Old::Extended);
        let writer = earlier.map(|out| Writer::resume(out, &mut header, &mut results)).transpose()?;
        let id = results.open(header.clone()).map_err(Failure::run)?;
        Ok(Self { header, out, is_strict, writer, results, id, bar: progress_bar(Some(0)) })
    }

    fn write_header(&mut self) -> io::Result<()> {
        let writer = self.writer.take().map(Ok).or_else(|| self.out.as_ref().map(Writer::create));
        self.writer = writer.map(|writer| writer?.with_header(&self.header)).transpose()?;
        Ok(())
    }

    /// Prints the totals, unless the match failed before it had any, and says what cut it short.
    fn conclude(mut self, outcome: Result<(), MatchError>, due: u64, arguments: &MatchArgs) -> Result<(), Failure> {
        let is_complete = self.bar.position() == due || self.has_seen_enough();
        self.bar.finish_and_clear();
        let hint = if self.writer.is_some() { "; the same command with --resume goes on from here" } else { "" };
        let saved = self.writer.take().map_or(Ok(()), Writer::finish).map_err(MatchError::from);
        let interrupted = if is_complete { Ok(()) } else { Err(Failure::run(format_args!("interrupted{hint}"))) };
        let outcome = outcome.and(saved).map_err(Failure::run).and(interrupted);
        let has_totals = outcome.is_ok() || self.results.ledger(self.id).played().len() > 0;
        let printed = if has_totals { arguments.totals.print(&self.results) } else { Ok(()) };
        outcome.and(printed)
    }
}

impl Observer for Scorer {
    fn started(&mut self, warnings: &[String]) -> Result<(), MatchError> {
        if self.is_strict && !warnings.is_empty() {
            return Err(MatchError::Warnings(warnings.to_vec()));
        }
        self.bar.suspend(|| warnings.iter().for_each(|warning| note(format_args!("warning: {}", printable(warning)))));
        self.header.add_warnings(warnings);
        self.results.open(self.header.clone())?;
        self.write_header()?;
        self.bar.reset();
        Ok(())
    }

    fn played(&mut self, game: GameRecord) -> Result<(), MatchError> {
        if let Some(writer) = &mut self.writer {
            writer.append(&game)?;
        }
        self.results.add(self.id, &game)?;
        if let Some((loser, detail)) = game.loser().zip(game.detail.as_ref()) {
            let account = format!("game {}: {loser} forfeits ({}): {detail}", game.game, game.reason);
            self.bar.suspend(|| note(printable(&account)));
        }
        if !self.bar.is_hidden() {
            self.bar.set_message(format!("\n{}", report::status(&self.results)));
        }
        self.bar.inc(1);
        Ok(())
    }

    fn has_seen_enough(&self) -> bool {
        self.results.ledger(self.id).is_decided()
    }
}
