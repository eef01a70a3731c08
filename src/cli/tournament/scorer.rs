//! Taking each game to the record, the totals and the progress bar.

use std::collections::BTreeMap;
use std::io;

use indicatif::ProgressBar;

use crate::cli::Failure;
use crate::cli::failure::note;
use crate::files::{Old, Target};
use crate::support::text::printable;
use crate::tournament::MatchError;
use crate::tournament::dialect::Handshake;
use crate::tournament::record::{GameRecord, Header, Writer};
use crate::tournament::results::{MatchId, Results, SeenGames};
use crate::tournament::runner::Observer;
use crate::tournament::settings::Draft;

pub struct Scorer {
    pub header: Header,
    pub results: Results,
    pub bar: ProgressBar,
    /// The line under the bar.
    status: fn(&Results) -> String,
    out: Option<Target>,
    is_strict: bool,
    is_lenient: bool,
    writer: Option<Writer>,
    id: MatchId,
}

impl Scorer {
    /// Takes up an earlier record. A header waits until the engines have started, so that a typo leaves no trace.
    pub fn new(
        mut header: Header,
        out: Option<Target>,
        draft: &Draft,
        bar: ProgressBar,
        status: fn(&Results) -> String,
    ) -> Result<Self, Failure> {
        let mut results = Results::default();
        let earlier = out.as_ref().filter(|out| out.old() == Old::Extended);
        let writer = earlier.map(|out| Writer::resume(out, &mut header, &mut results)).transpose()?;
        let id = results.open(header.clone()).map_err(Failure::run)?;
        Ok(Self { header, results, bar, status, out, is_strict: draft.strict, is_lenient: draft.lenient, writer, id })
    }

    pub fn seen_games(&self) -> &SeenGames {
        self.results.seen_games(self.id)
    }

    /// Prints the totals, unless the run failed before it had any, and says what cut it short.
    pub fn conclude(
        mut self,
        outcome: Result<(), MatchError>,
        is_complete: bool,
        print: impl FnOnce(&Results) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.bar.finish_and_clear();
        let hint = if self.writer.is_some() { "; the same command with --resume goes on from here" } else { "" };
        let saved = self.writer.take().map_or(Ok(()), Writer::finish).map_err(MatchError::from);
        let interrupted = if is_complete { Ok(()) } else { Err(Failure::run(format_args!("interrupted{hint}"))) };
        let outcome = outcome.and(saved).map_err(Failure::run).and(interrupted);
        let has_totals = outcome.is_ok() || self.seen_games().played().len() > 0;
        let printed = if has_totals { print(&self.results) } else { Ok(()) };
        outcome.and(printed)
    }

    fn write_header(&mut self) -> io::Result<()> {
        let writer = self.writer.take().map(Ok).or_else(|| self.out.as_ref().map(Writer::create));
        self.writer = writer.map(|writer| writer?.with_header(&self.header)).transpose()?;
        Ok(())
    }

    /// Refuses an engine that called itself something else in the games so far.
    fn check_version(&self, name: &str, version: Option<&String>) -> Result<(), MatchError> {
        let standings = self.results.standings();
        let Some(known) = standings.find(name).map(|engine| &standings.entrants()[engine].versions) else {
            return Ok(());
        };
        match known.last().filter(|_| version.is_none_or(|version| !known.contains(version))) {
            Some(was) => {
                Err(MatchError::OtherVersion { name: name.to_owned(), was: was.clone(), is: version.cloned() })
            }
            None => Ok(()),
        }
    }
}

impl Observer for Scorer {
    fn started(&mut self, greetings: &BTreeMap<usize, Handshake>) -> Result<(), MatchError> {
        let (mut rejections, mut warnings) = (Vec::new(), Vec::new());
        for (&engine, handshake) in greetings {
            let name = &self.header.settings.engines[engine].name;
            self.check_version(name, handshake.version.as_ref())?;
            rejections.extend(handshake.rejections.iter().map(|text| format!("{name} {text}")));
            warnings.extend(handshake.warnings.iter().map(|text| format!("{name} {text}")));
        }
        if !self.is_lenient && !rejections.is_empty() {
            return Err(MatchError::Options(rejections));
        }
        let warnings = [rejections, warnings].concat();
        if self.is_strict && !warnings.is_empty() {
            return Err(MatchError::Warnings(warnings));
        }
        self.bar.suspend(|| warnings.iter().for_each(|warning| note(format_args!("warning: {}", printable(warning)))));
        self.header.add_warnings(&warnings);
        self.id = self.results.open(self.header.clone())?;
        self.write_header()?;
        self.bar.reset();
        Ok(())
    }

    fn played(&mut self, game: GameRecord) -> Result<(), MatchError> {
        // An engine may have been rebuilt before one of its restarts.
        self.check_version(&game.black, game.black_version.as_ref())?;
        self.check_version(&game.white, game.white_version.as_ref())?;
        if let Some(writer) = &mut self.writer {
            writer.append(&game)?;
        }
        self.results.add(self.id, &game)?;
        if let Some((loser, detail)) = game.loser().zip(game.detail.as_ref()) {
            let account = format!("game {}: {loser} forfeits ({}): {detail}", game.game, game.reason);
            self.bar.suspend(|| note(printable(&account)));
        }
        if !self.bar.is_hidden() {
            self.bar.set_message(format!("\n{}", (self.status)(&self.results)));
        }
        self.bar.inc(1);
        Ok(())
    }

    fn has_seen_enough(&self) -> bool {
        self.seen_games().is_decided()
    }
}
