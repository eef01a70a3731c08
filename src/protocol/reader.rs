//! The thread that reads the client's lines.

use std::io::{self, BufRead};
use std::time::{Duration, Instant};

use super::Protocol;
use super::inbox::Inbox;
use super::request::{Request, Urgency};
use crate::support::lines::{LineRead, read_line};

/// A line that has to be awaited for this long was not written together with the one before it.
const PAUSE: Duration = Duration::from_millis(20);

/// Fills the inbox until the input ends or the client quits, and then closes it.
pub fn read_requests(input: impl BufRead, forced: Option<Protocol>, inbox: &Inbox) -> io::Result<()> {
    /// Closes the inbox even on a panic, which would otherwise leave the other thread waiting for ever.
    struct Closer<'a>(&'a Inbox);
    impl Drop for Closer<'_> {
        fn drop(&mut self) {
            self.0.close();
        }
    }
    let _closer = Closer(inbox);
    read_to_end(input, forced, inbox)
}

fn read_to_end(mut input: impl BufRead, mut chosen: Option<Protocol>, inbox: &Inbox) -> io::Result<()> {
    let mut bytes = Vec::new();
    // A script writes its next line without waiting for a search, and wants the result all the same.
    // A client that has paused since it asked for one is reacting to something, and has lost interest.
    let mut paused_since_search = false;
    loop {
        let waiting_since = Instant::now();
        let found = read_line(&mut input, &mut bytes)?;
        paused_since_search |= waiting_since.elapsed() >= PAUSE;
        // A script that has piled up searches wants them all, however late its last line comes.
        let is_leaving_early = || paused_since_search && !inbox.searches_overlap();
        if found == LineRead::End {
            if is_leaving_early() && chosen.is_some_and(|protocol| protocol != Protocol::Ugi) {
                inbox.stop_searches();
            }
            return Ok(());
        }
        let mut request = Request::new(Protocol::Ugi, &bytes, found == LineRead::TooLong);
        log::trace!("> {}", request.text.escape_debug());
        chosen = chosen.or_else(|| Protocol::detect(&request));
        request.protocol = chosen.unwrap_or(Protocol::Ugi);

        let urgency = request.protocol.urgency(&request);
        match urgency {
            Urgency::Search { .. } => paused_since_search = false,
            Urgency::Stop => inbox.stop_searches(),
            Urgency::Interrupt if paused_since_search => inbox.stop_searches(),
            Urgency::Quit if is_leaving_early() => inbox.stop_searches(),
            Urgency::Interrupt | Urgency::Quit => inbox.hurry_searches(),
            Urgency::Abort if inbox.abort_search() => continue,
            Urgency::Abort | Urgency::InTurn | Urgency::Probe(_) => {}
        }
        if !inbox.put(request, urgency) || matches!(urgency, Urgency::Quit) {
            return Ok(());
        }
    }
}
