//! The one engine and the one game that every dialect works on.

use std::fmt::Display;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Protocol;
use super::inbox::Inbox;
use super::output::Output;
use crate::board::{Game, Position};
use crate::engine::player::{Level, Player};
use crate::engine::{Engine, Limits, Options, Report, StopSignal};

/// Pondering gives up after this long, since nothing tells the engine that a game has been abandoned.
const LONGEST_PONDER: Duration = Duration::from_secs(600);
/// A larger table is not warmed up: that could take longer than a referee waits for an answer.
const LARGEST_WARM_UP_MB: usize = 1024;
/// A search this many plies deep takes days.
const HOPELESS_DEPTH: usize = 40;

/// How a dialogue starts out.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The dialect, if it is not to be detected.
    pub protocol: Option<Protocol>,
    /// The threads to change to if the dialect turns out not to be UGI.
    pub gui_threads: Option<usize>,
    /// Who chooses the moves.
    pub player: Player,
    /// Whether to search on the opponent's time.
    pub ponder: bool,
    /// Time kept in hand on the clock.
    pub overhead: Duration,
    /// A cap on every search, whatever the client asks for. It keeps a fuzzer's runs short.
    pub most_nodes: Option<u64>,
}

impl Settings {
    /// The largest overhead, in milliseconds.
    pub const MAX_OVERHEAD_MS: usize = 60_000;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            protocol: None,
            gui_threads: None,
            player: Player::default(),
            ponder: false,
            overhead: Limits::DEFAULT_OVERHEAD,
            most_nodes: None,
        }
    }
}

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
    inbox: Arc<Inbox>,
    output: Arc<Output>,
}

impl Session {
    pub fn new(engine: Engine, settings: Settings, inbox: Arc<Inbox>, output: Arc<Output>) -> Self {
        Self { engine, game: Game::default(), settings, own_move: None, inbox, output }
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
        self.game = Game::default();
        self.own_move = None;
    }

    /// Takes the table's memory from the system, so that the first moves on a clock do not pay for it.
    /// It cannot be interrupted, so it is left out if the client has already asked for a search.
    pub fn warm_up(&mut self) {
        if self.engine.options().hash_mb <= LARGEST_WARM_UP_MB && !self.inbox.has_waiting_search() {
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

    /// Chooses a move as the level and the variety have it, without playing it.
    pub fn choose_move(
        &mut self,
        before: Position,
        limits: &Limits,
        describe: impl Fn(&Report) -> Vec<String>,
    ) -> Report {
        if is_hopeless(before, limits) {
            self.inbox.mark_hopeless();
        }
        let (limits, stop) = (self.capped(limits), self.inbox.begin_search());
        let progress = relay(&self.inbox, &self.output, &stop, describe);
        let report = self.settings.player.choose(&mut self.engine, before, &limits, &stop, progress);
        let after = report.best_move().and_then(|turn| before.play(turn).ok());
        self.own_move = after.map(|after| OwnMove { before, after, time: Instant::now() });
        report
    }

    /// Whether the client has lost interest in the request at hand.
    pub fn is_stopped(&self) -> bool {
        self.inbox.begin_search().is_stopped() || self.output.has_failed()
    }

    /// Holds back the answer to a search that only the client may end.
    pub fn await_stop(&mut self) {
        self.inbox.await_stop();
        self.own_move = None;
    }

    /// Fills the table with the replies to the engine's last move, until the next line comes.
    pub fn ponder(&mut self) {
        let wanted = self.settings.ponder && self.settings.player.level == Level::FULL;
        // Some clients have the move played at once, and others only tell of it along with the reply.
        let is_current = |own: &OwnMove| wanted && [own.before, own.after].contains(&self.game.position());
        self.own_move = self.own_move.filter(is_current);
        let Some(own) = self.own_move else { return };
        let Some(stop) = self.inbox.until_next_line() else { return };
        let limits = self.capped(&Limits::for_time(LONGEST_PONDER.saturating_sub(own.time.elapsed())));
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

fn is_hopeless(position: Position, limits: &Limits) -> bool {
    let only_depth_ends_it = limits.nodes.is_none() && limits.move_time.is_none() && limits.clock.is_none();
    only_depth_ends_it && limits.depth.plies().min(position.empties()) >= HOPELESS_DEPTH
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
