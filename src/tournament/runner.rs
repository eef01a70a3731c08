//! Running a match: referees on threads of their own take games from one queue, and one thread keeps the results.

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use super::log::Log;
use super::openings::Openings;
use super::record::GameRecord;
use super::referee::Referee;
use super::schedule::Fixture;
use super::settings::Settings;
use crate::engine::StopSignal;

/// What the caller of [`Runner::run`] hears, on its own thread.
pub trait Observer {
    /// Every engine has started once, and no game has begun.
    fn started(&mut self, warnings: &[String]) -> Result<(), String>;

    /// A game has ended.
    fn played(&mut self, game: GameRecord) -> Result<(), String>;

    /// Whether the games that are left are no longer needed.
    fn has_seen_enough(&self) -> bool;
}

/// A match that is ready to run.
pub struct Runner<'a> {
    /// What to play.
    pub settings: &'a Settings,
    /// The openings, in the order of the rounds.
    pub openings: &'a Openings,
    /// How many games are played at once.
    pub concurrency: usize,
    /// Where the dialogues are saved.
    pub log: Option<Arc<Log>>,
    /// Abandons the games in progress. It is also set when the match ends early for any other reason.
    pub stop: StopSignal,
}

/// A game, or why a referee cannot go on.
type Event = Result<GameRecord, String>;

impl<'a> Runner<'a> {
    /// Plays these games. No engine is left running, however that ends.
    pub fn run(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        observer: &mut impl Observer,
    ) -> Result<(), String> {
        // On Linux an engine dies with the thread that started it, and this thread outlives the others.
        let mut first = self.referee(1);
        match first.start_all() {
            Err(_) if self.stop.is_stopped() => return Ok(()),
            warnings => observer.started(&warnings?)?,
        }
        let queue = &Mutex::new(fixtures);
        let referees = std::iter::once(first).chain((2..=self.concurrency).map(|number| self.referee(number)));
        thread::scope(|scope| {
            // With no room to wait in, a finished game is in the record before its referee is far into the next.
            let (sender, events) = mpsc::sync_channel(0);
            let mut outcome = referees.into_iter().try_for_each(|referee| {
                let sender = sender.clone();
                let spawned = thread::Builder::new().spawn_scoped(scope, move || self.work(referee, queue, &sender));
                spawned.map(drop).map_err(|error| format!("cannot start a thread: {error}"))
            });
            drop(sender);
            while outcome.is_ok() && !observer.has_seen_enough() {
                outcome = match events.recv() {
                    Ok(event) => event.and_then(|game| observer.played(game)).and_then(|()| self.check_log()),
                    Err(_) => return self.check_log(),
                };
            }
            self.stop.stop();
            outcome
        })
    }

    fn referee(&self, number: usize) -> Referee<'a> {
        Referee::new(number, self.settings, self.openings, self.log.clone(), self.stop.clone())
    }

    fn work(&self, mut referee: Referee<'_>, queue: &Mutex<impl Iterator<Item = Fixture>>, events: &SyncSender<Event>) {
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some(fixture) = next() {
            let event = referee.play(fixture);
            // Once the match is stopped, whatever goes wrong is no fault of an engine.
            if self.stop.is_stopped() || events.send(event).is_err() {
                return;
            }
        }
        referee.finish();
    }

    fn check_log(&self) -> Result<(), String> {
        self.log.as_deref().map_or(Ok(()), Log::check)
    }
}
