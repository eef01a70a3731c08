//! The referee's side of each protocol. A dialect only translates: it keeps no clock and judges no move.
//!
//! No engine is ever asked for a forced pass. The referee plays it, and the dialect announces it in its own way.

mod gtp;
mod nboard;
mod ugi;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::settings::{EngineSettings, Protocol};
use crate::board::{Color, Game, Score};
use crate::engine::Clock;
use crate::support::text::excerpt;

/// The option that lets an engine play from its opening book. A match is meant to measure the search, from its own
/// openings, so this is turned off unless the user sets it.
const OWN_BOOK: &str = "ownbook";
/// What this program calls itself. It is known to do more than the protocols let an engine announce.
const OUTFLANK_NAME: &str = env!("CARGO_PKG_NAME");
/// More of an engine's options or commands than this are not remembered.
const MAX_LISTED: usize = 1000;
/// More complaints about the options than this are not passed on.
const MAX_COMPLAINTS: usize = 10;

/// Why an engine gave no usable answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Its input or output was closed.
    Closed,
    /// The wait ran out, or the match was stopped.
    Silent,
    /// It gave up the game.
    Resigned,
    /// It refused a command, or cannot do what the match needs.
    Refused(String),
}

/// Lines to and from an engine.
pub trait Link {
    /// Queues a line, which goes out with the next [`receive`](Self::receive).
    fn send(&mut self, line: &str);

    /// Waits for the engine's next line.
    fn receive(&mut self) -> Result<String, Fault>;

    /// Waits for the engine to say something, which is left to be received. Tells whether `moment` came first.
    fn is_silent_until(&mut self, moment: Instant) -> Result<bool, Fault>;
}

/// An engine whose every line is known beforehand, for tests and fuzzing.
#[derive(Debug, Default)]
pub struct Script {
    /// What it has yet to say.
    pub replies: VecDeque<String>,
    /// What it was told.
    pub heard: Vec<String>,
}

impl Script {
    /// An engine that says these lines, and then closes its output.
    pub fn new(replies: &str) -> Self {
        Self { replies: replies.lines().map(str::to_owned).collect(), heard: Vec::new() }
    }
}

impl Link for Script {
    fn send(&mut self, line: &str) {
        self.heard.push(line.to_owned());
    }

    fn receive(&mut self) -> Result<String, Fault> {
        self.replies.pop_front().ok_or(Fault::Closed)
    }

    fn is_silent_until(&mut self, _moment: Instant) -> Result<bool, Fault> {
        Ok(false)
    }
}

/// What an engine is told of a game.
#[derive(Clone, Debug, Default)]
pub struct GameState {
    /// The game so far. The side to move has a move.
    pub game: Game,
    /// The time that each of its moves took. Moves of the opening and passes have none.
    pub times: Vec<Option<Duration>>,
    /// Black's clock and White's.
    pub clocks: [Option<Clock>; 2],
}

impl GameState {
    fn mover(&self) -> Color {
        self.game.position().side_to_move()
    }

    fn own_clock(&self) -> Option<Clock> {
        self.clocks[self.mover() as usize]
    }
}

/// An engine's choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The move as it was written, which may be nonsense.
    pub word: String,
    /// The engine's value of the position, for itself.
    pub eval: Option<Score>,
}

/// What the first exchange with an engine brought to light.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Handshake {
    /// What it calls itself.
    pub version: Option<String>,
    /// Reasons why it may not play as its settings mean it to. Each reads on from its name.
    pub warnings: Vec<String>,
    /// The options that it rejected or does not list, worded likewise.
    pub rejections: Vec<String>,
}

impl Handshake {
    fn set_version(&mut self, text: &str) {
        self.version = Some(excerpt(text.trim())).filter(|version| !version.is_empty());
    }

    /// Keeps an error that the engine printed while its options were set.
    fn add_complaint(&mut self, line: &str) {
        if self.rejections.len() < MAX_COMPLAINTS {
            self.rejections.push(format!("said \"{}\"", excerpt(line)));
        }
    }

    /// Whether the engine says that it is this program.
    fn is_from(&self, program: &str) -> bool {
        let beginning = self.version.as_ref().and_then(|version| version.get(..program.len()));
        beginning.is_some_and(|beginning| beginning.eq_ignore_ascii_case(program))
    }
}

/// The names of an engine's options or commands.
#[derive(Default)]
struct SupportedNames(Vec<String>);

impl SupportedNames {
    fn add(&mut self, name: &str) {
        if self.0.len() < MAX_LISTED && !name.is_empty() {
            self.0.push(excerpt(name));
        }
    }

    /// The name as the engine spells it.
    fn find(&self, name: &str) -> Option<&str> {
        self.0.iter().map(String::as_str).find(|listed| listed.eq_ignore_ascii_case(name))
    }

    fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The end of a sentence about a name that is not among them.
    fn suggestion(&self, name: &str) -> String {
        let name = excerpt(name).to_lowercase();
        let likeness = |listed: &&String| strsim::normalized_damerau_levenshtein(&name, &listed.to_lowercase());
        let nearest = self.0.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
        nearest.map_or_else(String::new, |nearest| format!("; the nearest is \"{nearest}\""))
    }
}

/// A conversation with one process.
pub trait Dialect: Send {
    /// Greets the engine and sets its options.
    /// `set_up_boards` says whether some games will not begin from the usual start.
    fn greet(&mut self, link: &mut dyn Link, set_up_boards: bool) -> Result<Handshake, Fault>;

    /// Begins a game, and waits until the engine is ready.
    fn new_game(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<(), Fault>;

    /// Tells the engine what has happened since it last heard. This is off the clock.
    fn catch_up(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<(), Fault>;

    /// Asks for a move. This is on the clock.
    fn think(&mut self, link: &mut dyn Link, situation: &GameState) -> Result<Answer, Fault>;
}

/// A new conversation in the engine's dialect.
pub fn for_engine(engine: &EngineSettings) -> Box<dyn Dialect + '_> {
    match engine.proto {
        Protocol::Ugi => Box::new(ugi::Ugi::new(engine)),
        Protocol::Gtp => Box::new(gtp::Gtp::new(engine)),
        Protocol::NBoard => Box::new(nboard::NBoard::new(engine)),
    }
}

/// The warning for a limit that cannot be passed on. It is no error, since `--depth` and `--nodes` reach every engine.
fn unsent_limit(name: &str, limit: u64, protocol: &str) -> String {
    format!("plays without {name}={limit}: {protocol} has no command for that; set its strength in cmd or an option")
}

fn sets_own_book(engine: &EngineSettings) -> bool {
    engine.options.keys().any(|name| name.eq_ignore_ascii_case(OWN_BOOK))
}

/// Reads an engine's value, if it is a number that can be one.
fn eval(text: &str, centidiscs_per_unit: f64) -> Option<Score> {
    let centidiscs = text.parse::<f64>().ok()? * centidiscs_per_unit;
    (centidiscs.abs() <= f64::from(i32::MAX)).then(|| Score::from_centidiscs(centidiscs.round() as i32))
}

#[cfg(test)]
mod tests;
