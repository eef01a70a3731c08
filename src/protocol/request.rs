//! A line from the client, and the pieces that every dialect takes it apart with.

use std::borrow::Cow;
use std::time::Duration;

use super::settings::Protocol;
use crate::board::Position;
use crate::engine::Limits;
use crate::support::lines::MAX_LINE_BYTES;

/// A line that has to be awaited for this long was not written together with the one before it.
pub const PAUSE: Duration = Duration::from_millis(20);
/// How long a search may go on when the line that ends it was written together with it.
/// That is enough for a script's shallow search, or for a move at the default time, and no GUI takes it for a hang.
pub const GRACE: Duration = Duration::from_millis(1500);
/// A search this many plies deep takes days.
const UNREACHABLE_DEPTH: usize = 40;

/// Whether the search has no limit but a depth that it will never reach.
pub fn is_out_of_reach(position: Position, limits: &Limits) -> bool {
    let only_depth_ends_it = limits.nodes.is_none() && limits.move_time.is_none() && limits.clock.is_none();
    only_depth_ends_it && limits.depth.plies().min(position.empties()) >= UNREACHABLE_DEPTH
}

/// What is wrong with a line as such, whatever it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error("the line is longer than {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("the line is not valid UTF-8")]
    NotUtf8,
}

/// One line of input.
#[derive(Debug)]
pub struct Request {
    pub protocol: Protocol,
    /// Without blanks at either end. Invalid bytes are replaced, and an over-long line has only its beginning.
    pub text: String,
    pub line_error: Option<LineError>,
}

impl Request {
    pub fn new(protocol: Protocol, bytes: &[u8], too_long: bool) -> Self {
        /// Enough to tell which command an over-long line was.
        const KEPT_BYTES: usize = 256;
        let bytes = bytes.trim_ascii_start();
        let kept = if too_long { &bytes[..bytes.len().min(KEPT_BYTES)] } else { bytes };
        let text = String::from_utf8_lossy(kept);
        let line_error = if too_long {
            Some(LineError::TooLong)
        } else {
            matches!(text, Cow::Owned(_)).then_some(LineError::NotUtf8)
        };
        // Some Windows shells start what they pipe with a byte-order mark.
        Self { protocol, text: text.trim_start_matches('\u{feff}').trim().to_owned(), line_error }
    }
}

/// How far the search in progress has come.
#[derive(Clone, Copy, Debug)]
pub struct Activity {
    /// As of its last iteration.
    pub nodes: u64,
    pub time: Duration,
}

/// What a line does the moment it is read, before its turn comes.
#[derive(Clone, Copy, Debug)]
pub enum Urgency {
    /// Nothing.
    InTurn,
    /// Nothing, but its turn will be a search. After a script's `quit` or `ping`, that goes on for `grace` at most.
    Search { grace: Duration },
    /// During a search it gets this answer, in place of a turn.
    Probe(fn(Activity) -> String),
    /// It stops every search that came before it.
    Stop,
    /// It stops every search that came before it, or only starts their grace if it was written together with the last.
    Interrupt,
    /// It stops the first search and drops what came after that. It has a turn only if there is no search.
    Abort,
    /// It interrupts, and is the last line read.
    Quit,
}

/// The first word in lower case, and the rest without its leading blanks.
pub fn split_keyword(text: &str) -> (String, &str) {
    let text = text.trim_start();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

/// `true` or `on`, `false` or `off`, in either case.
pub fn switch(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "on" => Some(true),
        "false" | "off" => Some(false),
        _ => None,
    }
}

/// What stands before and after the first word that is `keyword`, in either case.
pub fn split_around<'a>(text: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    let mut start = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        if piece.trim_end().eq_ignore_ascii_case(keyword) {
            return Some((text[..start].trim(), text[start + piece.len()..].trim()));
        }
        start += piece.len();
    }
    None
}
