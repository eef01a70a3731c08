//! `outflank match`.

use std::collections::{BTreeMap, HashSet};

use super::match_args::MatchArgs;
use super::scorer::Scorer;
use crate::batch::Shard;
use crate::cli::failure::note;
use crate::cli::progress::progress_bar;
use crate::cli::tally::Tally;
use crate::cli::{Failure, input, interrupt};
use crate::records::Input;
use crate::tournament::log::DialogueLog;
use crate::tournament::openings::Openings;
use crate::tournament::record::Header;
use crate::tournament::report;
use crate::tournament::runner::{Match, Observer};
use crate::tournament::schedule::{ScheduledGame, Slot};
use crate::tournament::settings::Settings;

pub fn run(arguments: &MatchArgs) -> Result<(), Failure> {
    let draft = arguments.draft()?;
    let settings = draft.settings()?;
    let list = draft.openings.as_ref().map(|path| input::open(path.as_os_str(), &[])).transpose()?;
    let inputs = list.iter().flat_map(Input::paths).chain(arguments.config.as_deref());
    let (out, log) = arguments.run.claim(&draft, inputs)?;
    let openings = list.map_or_else(|| Ok(Openings::built_in()), read_openings)?.shuffled(settings.seed);
    let header = Header::new(settings, openings.fingerprint(), arguments.shard);
    let mut scorer = Scorer::new(header, out, &draft, progress_bar(Some(0)), report::status)?;
    arguments.totals.anchor(&scorer.results)?;
    let (header, schedule) = (scorer.header.clone(), scorer.header.schedule());
    advise(&header.settings, &openings, arguments.shard);

    let played: HashSet<Slot> = scorer.seen_games().played().collect();
    let is_due = |fixture: &ScheduledGame| header.deals(*fixture, arguments.shard) && !played.contains(&fixture.slot);
    let due = schedule.fixtures().filter(is_due);
    let count = due.clone().count();
    scorer.bar.set_length(count as u64);
    let outcome = if count > 0 && !scorer.has_seen_enough() {
        let (log, stop) = (log.as_ref().map(DialogueLog::open).transpose()?, interrupt::on_signals()?);
        let (concurrency, alive) = (draft.concurrency().min(count), draft.alive());
        let contest = Match { settings: &header.settings, openings: &openings, concurrency, alive, log, stop };
        contest.run(&contest.engines_of(due.clone()), due, &mut scorer)
    } else {
        // A shard with no games still leaves its record, so that a report on all the parts finds every file.
        scorer.started(&BTreeMap::new())
    };
    let is_complete = scorer.seen_games().played().len() == played.len() + count || scorer.has_seen_enough();
    scorer.conclude(outcome, is_complete, |results| arguments.totals.print(results))
}

/// One bad entry spoils the list, since the match would not be the one meant.
fn read_openings(input: Input) -> Result<Openings, Failure> {
    let mut tally = Tally::quiet(&input);
    let records =
        input.entries().filter_map(|entry| tally.accept(entry.checked(|record| Openings::check(&record.game))));
    let openings = Openings::new(records.map(|record| record.game));
    tally.verdict().and(openings.map_err(Failure::run))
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
