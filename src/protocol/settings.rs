//! How a dialogue starts out.

use std::sync::Arc;
use std::time::Duration;

use super::book::{Learner, NamedBook};
use crate::database::Database;
use crate::engine::{Limits, Skill};

/// The dialects by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protocol {
    /// The Universal Game Interface, for referees and scripts.
    Ugi,
    /// NBoard's protocol, version 2.
    Nboard,
    /// The Go Text Protocol, for Quarry and GoGui.
    Gtp,
    /// Cassio's engine protocol.
    Cassio,
    /// The xboard protocol, for othelloTk.
    Xboard,
}

/// How a dialogue starts out. Releases add fields, so fill in the rest with `..Settings::default()`.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The dialect, if it is not to be detected.
    pub protocol: Option<Protocol>,
    /// The threads to change to if the dialect turns out not to be UGI.
    pub gui_threads: Option<usize>,
    /// The level and the variety of the moves.
    pub skill: Skill,
    /// The opening book.
    pub book: NamedBook,
    /// Whether the engine uses it.
    pub own_book: bool,
    /// The games that `list` and `open` offer.
    pub games: Arc<Database>,
    /// The games that `explore` and `puzzle` draw on.
    pub archive: Arc<Database>,
    /// Whether to search on the opponent's time.
    pub ponder: bool,
    /// Time reserved on the clock.
    pub overhead: Duration,
    /// The client may name no file, and may not ask for more memory or threads than the engine starts with.
    pub confined: bool,
    /// A cap on every search, whatever the client asks for. It keeps a fuzzer's runs short. Unstable.
    #[doc(hidden)]
    pub most_nodes: Option<u64>,
    /// What carries out NBoard's `learn`. Unstable.
    #[doc(hidden)]
    pub learner: Option<Learner>,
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
            skill: Skill::default(),
            book: NamedBook::default(),
            own_book: true,
            games: Arc::default(),
            archive: Arc::default(),
            ponder: false,
            overhead: Limits::DEFAULT_OVERHEAD,
            confined: false,
            most_nodes: None,
            learner: None,
        }
    }
}
