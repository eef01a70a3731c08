//! Running a match: each thread of the batch runner has a referee of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::MatchError;
use super::dialect::Handshake;
use super::log::DialogueLog;
use super::openings::Openings;
use super::record::GameRecord;
use super::referee::Referee;
use super::schedule::ScheduledGame;
use super::settings::Settings;
use crate::batch::Runner;
use crate::engine::StopSignal;

/// What the caller of [`Match::run`] hears, from one thread at a time.
pub trait Observer: Send {
    /// The engines that were to be checked have started once, and no game has begun. Their greetings are by engine.
    fn started(&mut self, greetings: &BTreeMap<usize, Handshake>) -> Result<(), MatchError>;

    /// A game has ended.
    fn played(&mut self, game: GameRecord) -> Result<(), MatchError>;

    /// Whether the games that are left are no longer needed.
    fn has_seen_enough(&self) -> bool;
}

/// A match that is ready to run.
pub struct Match<'a> {
    /// What to play.
    pub settings: &'a Settings,
    /// The openings, in the order of the rounds.
    pub openings: &'a Openings,
    /// How many games are played at once.
    pub concurrency: usize,
    /// How many engines may be running for each of those games, the two that play it included.
    pub alive: usize,
    /// Where the dialogues are saved.
    pub log: Option<Arc<DialogueLog>>,
    /// Abandons the games in progress. It is also set when the match ends early for any other reason.
    pub stop: StopSignal,
}

impl Match<'_> {
    /// Checks that the `engines` start, and plays these games. No engine is left running, however that ends.
    pub fn run(
        &self,
        engines: &[usize],
        fixtures: impl Iterator<Item = ScheduledGame> + Send,
        observer: &mut impl Observer,
    ) -> Result<(), MatchError> {
        // On Linux an engine dies with the thread that started it, so the runner has to outlive the referees.
        let runner = Runner::new(self.concurrency, self.stop.clone())?;
        let mut referees: Vec<Referee<'_>> = (1..=self.concurrency).map(|number| Referee::new(number, self)).collect();
        match referees[0].try_engines(engines) {
            Err(_) if self.stop.is_stopped() => return Ok(()),
            greetings => observer.started(&greetings?)?,
        }
        let deliver = |game: Result<GameRecord, MatchError>| {
            observer.played(game?)?;
            if observer.has_seen_enough() {
                self.stop.stop();
            }
            self.check_log()
        };
        runner.run(&mut referees, fixtures, |referee, fixture| referee.play(fixture), deliver)?;
        // Side by side, since each engine that ignores `quit` is waited for.
        let dismiss = |(): &mut (), referee| Referee::finish(referee);
        runner.run(vec![(); self.concurrency], referees.into_iter(), dismiss, |()| self.check_log())
    }

    /// The engines that these games need, in the order in which they do.
    pub fn engines_of(&self, fixtures: impl Iterator<Item = ScheduledGame>) -> Vec<usize> {
        let mut is_seen = vec![false; self.settings.engines.len()];
        let engines = fixtures.flat_map(|fixture| fixture.slot.engines());
        engines
            .filter(|&engine| !std::mem::replace(&mut is_seen[engine], true))
            .take(self.settings.engines.len())
            .collect()
    }

    fn check_log(&self) -> Result<(), MatchError> {
        Ok(self.log.as_deref().map_or(Ok(()), DialogueLog::check)?)
    }
}
