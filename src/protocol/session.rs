//! The one engine and the one game that every dialect works on.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use super::book::{NamedBook, about, is_file_name};
use super::inbox::Inbox;
use super::output::Output;
use super::request::is_out_of_reach;
use super::settings::Settings;
use crate::board::{Game, Position};
use crate::book::{Book, BookError};
use crate::engine::{Choice, Depth, Engine, Level, Limits, Options, Report, StopSignal};
use crate::support::MAX_TIME;
use crate::support::time::Instant;

/// Pondering gives up after this long, since nothing tells the engine that a game has been abandoned.
const MAX_PONDER_TIME: Duration = Duration::from_secs(600);
/// A larger table is not warmed up: that could take longer than a referee waits for an answer.
const MAX_WARM_UP_MB: usize = 1024;

/// The engine's last move, to which the opponent is thinking of a reply.
#[derive(Clone, Copy)]
struct OwnMove {
    before: Position,
    after: Position,
    time: Instant,
}

pub struct Session {
    pub engine: Engine,
    pub game: Game,
    pub settings: Settings,
    own_move: Option<OwnMove>,
    /// The most memory and threads that the client may ask for.
    most_hash_mb: usize,
    most_threads: usize,
    /// The answer to a search that has ended before the client has stopped it.
    withheld: Option<String>,
    /// Why the book was given up, until the client has been told.
    book_fault: Option<String>,
    inbox: Arc<Inbox>,
    output: Arc<Output>,
}

impl Session {
    pub fn new(engine: Engine, settings: Settings, inbox: Arc<Inbox>, output: Arc<Output>) -> Self {
        let (most_hash_mb, most_threads) = match engine.options() {
            options if settings.confined => (options.hash_mb, options.threads),
            _ => (Options::MAX_HASH_MB, Options::MAX_THREADS),
        };
        let game = Game::default();
        Self {
            engine,
            game,
            settings,
            own_move: None,
            most_hash_mb,
            most_threads,
            withheld: None,
            book_fault: None,
            inbox,
            output,
        }
    }

    pub fn most_hash_mb(&self) -> usize {
        self.most_hash_mb
    }

    pub fn most_threads(&self) -> usize {
        self.most_threads
    }

    /// Changes the engine's options at the client's wish, or changes nothing.
    pub fn configure(&mut self, options: Options) -> Result<(), String> {
        let Self { most_hash_mb, most_threads, .. } = *self;
        if self.settings.confined && (options.hash_mb > most_hash_mb || options.threads > most_threads) {
            return Err(format!("the most allowed here is hash {most_hash_mb} and threads {most_threads}"));
        }
        self.engine.configure(options).map_err(|error| error.to_string())
    }

    /// Checks a path that the client has named. Reading a pipe or a terminal could wait for ever, or eat its lines.
    pub fn check_file(&self, path: &Path) -> io::Result<()> {
        if self.settings.confined {
            return Err(io::Error::other("no file may be named here"));
        }
        if fs::metadata(path)?.is_file() { Ok(()) } else { Err(io::Error::other("not a regular file")) }
    }

    /// The book, unless it is turned off.
    pub fn book(&self) -> Option<&Book> {
        self.settings.book.get().filter(|_| self.settings.own_book)
    }

    /// Changes to a file, `built-in` or `none`, or changes nothing.
    pub fn set_book(&mut self, name: &Path) -> Result<(), String> {
        if is_file_name(name) {
            self.check_file(name).map_err(|cause| about(name, cause))?;
        }
        self.settings.book = NamedBook::open(name).map_err(|cause| about(name, cause))?;
        Ok(())
    }

    /// Goes on without a book that has turned out to be damaged.
    pub fn give_up_book(&mut self, cause: BookError) {
        let fault = about(self.settings.book.name(), format_args!("{cause}; going on without it"));
        log::error!("{fault}");
        (self.settings.book, self.book_fault) = (NamedBook::none(), Some(fault));
    }

    /// Tells the client once, in its dialect's words, if the book has been given up.
    pub fn send_book_fault(&mut self, error_line: impl Fn(&str) -> String) {
        self.book_fault.take().into_iter().for_each(|fault| self.send(error_line(&fault)));
    }

    /// Adds the game to the book, if that is a file which the user has named.
    pub fn learn(&mut self, most_depth: Depth) -> Result<(), String> {
        let file = self.settings.book.file().filter(|_| !self.settings.confined).map(Path::to_owned);
        let Some((learn, file)) = self.settings.learner.zip(file) else { return Ok(()) };
        learn(&file, &self.game, most_depth, self.engine.options()).map_err(|error| error.to_string())?;
        self.set_book(&file)
    }

    pub fn use_gui_threads(&mut self) {
        let Some(threads) = self.settings.gui_threads else { return };
        if let Err(error) = self.engine.configure(Options { threads, ..self.engine.options().clone() }) {
            log::warn!("{error}");
        }
    }

    /// Goes back to the usual start, and forgets every search.
    pub fn new_game(&mut self) {
        self.engine.clear();
        self.settings.skill.new_game();
        self.game = Game::default();
        self.own_move = None;
    }

    /// Unpacks the book and takes the table's memory from the system, so that the first moves on a clock do not pay
    /// for that. It cannot be interrupted, so it is left out if the client has already asked for a search.
    pub fn warm_up(&mut self) {
        if self.inbox.has_waiting_search() {
            return;
        }
        // Counting its positions unpacks the built-in book.
        let _ = self.book().map(Book::positions);
        if self.engine.options().hash_mb <= MAX_WARM_UP_MB {
            self.engine.warm_up();
        }
    }

    pub fn send(&self, text: impl Display) {
        self.output.send(text);
    }

    /// Sends the last reply to a request for a search. Whatever the client writes on seeing it finds the engine idle.
    pub fn conclude(&self, text: impl Display) {
        self.inbox.finish();
        self.output.send(text);
    }

    /// Holds back what the request at hand sends, for a moment. A `ping` that answers it then comes after a pause.
    pub fn begin_in_silence(&self) {
        self.inbox.begin_in_silence();
    }

    /// Searches at full strength, and sends the lines that `describe` makes of each iteration.
    pub fn analyse(
        &mut self,
        position: Position,
        limits: &Limits,
        describe: impl Fn(&Report) -> Vec<String>,
    ) -> Report {
        let (limits, stop) = (self.capped(limits), self.inbox.begin_search());
        self.engine.search_with(position, &limits, &stop, relay(&self.inbox, &self.output, &stop, describe))
    }

    /// Chooses a move as the level and the variety have it, without playing it. `by_book` lets the book choose.
    pub fn choose_move(
        &mut self,
        before: Position,
        limits: &Limits,
        by_book: bool,
        describe: impl Fn(&Report) -> Vec<String>,
    ) -> Choice {
        if is_out_of_reach(before, limits) {
            self.inbox.mark_out_of_reach();
        }
        let (limits, stop) = (self.capped(limits), self.inbox.begin_search());
        let (inbox, output) = (Arc::clone(&self.inbox), Arc::clone(&self.output));
        let mut progress = relay(&inbox, &output, &stop, describe);
        let with_book = self.book().filter(|_| by_book).cloned().and_then(|book| {
            let skill = &mut self.settings.skill;
            let choice = skill.choose_with_book(&mut self.engine, &book, before, &limits, &stop, &mut progress);
            choice.map_err(|cause| self.give_up_book(cause)).ok()
        });
        let choice = with_book.unwrap_or_else(|| {
            let report = self.settings.skill.choose(&mut self.engine, before, &limits, &stop, progress);
            Choice { report, from_book: false }
        });
        let after = choice.report.best_move().and_then(|mv| before.play(mv).ok());
        self.own_move = after.map(|after| OwnMove { before, after, time: Instant::now() });
        choice
    }

    /// The signal that ends the request at hand, for work that drives the engine itself.
    pub fn stop_signal(&self) -> StopSignal {
        self.inbox.begin_search()
    }

    /// A way to send while the engine is lent out. It stops the request at hand if nobody is listening.
    pub fn sender(&self) -> impl Fn(String) + use<> {
        let (output, stop) = (Arc::clone(&self.output), self.stop_signal());
        move |text| {
            output.send(text);
            if output.has_failed() {
                stop.stop();
            }
        }
    }

    /// Whether the client has lost interest in the request at hand.
    pub fn is_stopped(&self) -> bool {
        self.inbox.begin_search().is_stopped() || self.output.has_failed()
    }

    /// Like [`conclude`](Self::conclude), for a search that only the client may end.
    pub fn conclude_when_stopped(&mut self, text: String) {
        self.own_move = None;
        if self.inbox.await_stop() { self.conclude(text) } else { self.withheld = Some(text) }
    }

    /// Sends what [`conclude_when_stopped`](Self::conclude_when_stopped) could not wait to send.
    pub fn send_withheld(&mut self) {
        self.withheld.take().into_iter().for_each(|text| self.send(text));
    }

    /// Searches with no limit while no line waits, and tells whether the search ended by itself.
    pub fn analyse_until_next_line(&mut self, position: Position, describe: impl Fn(&Report) -> Vec<String>) -> bool {
        let Some(stop) = self.inbox.until_next_line() else { return false };
        let limits = self.capped(&Limits::for_time(MAX_TIME));
        self.engine.search_with(position, &limits, &stop, relay(&self.inbox, &self.output, &stop, describe));
        !stop.is_stopped()
    }

    /// Fills the table with the replies to the engine's last move, until the next line comes.
    pub fn ponder(&mut self) {
        let wanted = self.settings.ponder && self.settings.skill.level == Level::FULL;
        // Some clients have the move played at once, and others only tell of it along with the reply.
        let is_current = |own: &OwnMove| wanted && [own.before, own.after].contains(&self.game.position());
        self.own_move = self.own_move.filter(is_current);
        let Some(own) = self.own_move else { return };
        let Some(stop) = self.inbox.until_next_line() else { return };
        let limits = self.capped(&Limits::for_time(MAX_PONDER_TIME.saturating_sub(own.time.elapsed())));
        log::debug!("pondering on {}", own.after);
        let report = self.engine.search_with(own.after, &limits, &stop, |_| {});
        log::debug!("pondered to depth {} in {} nodes", report.best().depth, report.nodes);
        if !stop.is_stopped() {
            self.own_move = None;
        }
    }

    fn capped(&self, limits: &Limits) -> Limits {
        let nodes = limits.nodes.into_iter().chain(self.settings.most_nodes).min();
        Limits { nodes, ..limits.clone() }
    }
}

/// Passes a search's progress on to the client, and ends the search if nobody is listening.
fn relay(
    inbox: &Inbox,
    output: &Output,
    stop: &StopSignal,
    describe: impl Fn(&Report) -> Vec<String>,
) -> impl FnMut(&Report) {
    move |report| {
        inbox.count_nodes(report.nodes);
        let lines = describe(report);
        if !lines.is_empty() {
            output.send(lines.join("\n"));
        }
        if output.has_failed() {
            stop.stop();
        }
    }
}
