//! The thread that reads the client's lines.

use std::io::{self, BufRead, BufReader};

use super::detection::Detector;
use super::inbox::Inbox;
use super::request::{PAUSE, Urgency};
use super::settings::Protocol;
use crate::support::lines::{LineRead, read_line};
use crate::support::time::Instant;

/// Fills the inbox until the input ends or the client quits, and then closes it.
pub fn read_requests(input: impl BufRead, detector: Detector, inbox: &Inbox) -> io::Result<()> {
    /// Closes the inbox even on a panic, which would otherwise leave the other thread waiting for ever.
    struct Closer<'a>(&'a Inbox);
    impl Drop for Closer<'_> {
        fn drop(&mut self) {
            self.0.close();
        }
    }
    let _closer = Closer(inbox);
    read_to_end(BufReader::new(input), detector, inbox)
}

fn read_to_end(mut input: BufReader<impl BufRead>, mut detector: Detector, inbox: &Inbox) -> io::Result<()> {
    let mut bytes = Vec::new();
    // A script writes its next line without waiting for a search, and wants the result all the same.
    // A client that has paused since it asked for one is reacting to something, and has lost interest.
    let mut paused_since_search = false;
    // On a busy machine this thread can miss a pause by not running, so an answer to the search's output counts too.
    let mut answers_search = false;
    loop {
        let (waiting_since, is_new_input) = (Instant::now(), input.buffer().is_empty());
        let found = read_line(&mut input, &mut bytes)?;
        paused_since_search |= is_new_input && waiting_since.elapsed() >= PAUSE;
        answers_search |= is_new_input && inbox.has_broken_silence();
        // A script that has piled up searches wants them all, however late its last line comes.
        let is_leaving_early = || paused_since_search && !inbox.searches_overlap();
        if found == LineRead::End {
            if is_leaving_early() && detector.chosen.is_some_and(|protocol| protocol != Protocol::Ugi) {
                inbox.stop_searches();
            }
            return Ok(());
        }
        let (request, urgency) = detector.classify(&bytes, found == LineRead::TooLong);
        match urgency {
            Urgency::Search { .. } => (paused_since_search, answers_search) = (false, false),
            Urgency::Stop => inbox.stop_searches(),
            Urgency::Interrupt if paused_since_search || answers_search => inbox.stop_searches(),
            Urgency::Quit if is_leaving_early() => inbox.stop_searches(),
            Urgency::Interrupt | Urgency::Quit => inbox.start_grace(),
            Urgency::Abort if inbox.abort_search() => continue,
            Urgency::Abort | Urgency::InTurn | Urgency::Probe(_) => {}
        }
        if !inbox.put(request, urgency) || matches!(urgency, Urgency::Quit) {
            return Ok(());
        }
    }
}
