//! The line loop and its dialects. `protocol.md` is the reference.
//!
//! One thread reads lines into the inbox, and acts at once on those that cannot wait for a search. The caller's
//! thread takes them out in order and hands each to the dialect, which translates it into calls on the session.

mod cassio;
mod dialect;
mod gtp;
mod inbox;
mod nboard;
mod output;
mod reader;
mod request;
mod session;
mod ugi;

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

pub use dialect::Protocol;
pub use session::Settings;

use crate::engine::Engine;
use inbox::Inbox;
use output::Output;
use session::Session;

const NAME: &str = "Outflank";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Holds a dialogue until the input ends or the client quits.
///
/// # Errors
/// If reading or writing fails. After a failed write, the reading thread lasts until its read returns.
pub fn serve(
    engine: Engine,
    settings: Settings,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let output = Arc::new(Output::new(output));
    let inbox = Arc::new(Inbox::new(Arc::clone(&output)));
    let (forced, shared_inbox) = (settings.protocol, Arc::clone(&inbox));
    let reader = thread::Builder::new().name("input".to_owned());
    let reader = reader.spawn(move || reader::read_requests(input, forced, &shared_inbox));
    let reader =
        reader.map_err(|error| io::Error::other(format!("cannot start a thread to read the input: {error}")))?;

    let mut session = Session::new(engine, settings, Arc::clone(&inbox), Arc::clone(&output));
    let mut protocol = Protocol::Ugi;
    let mut dialect = protocol.dialect();
    while let Some(request) = inbox.take() {
        if request.protocol != protocol {
            protocol = request.protocol;
            dialect = protocol.dialect();
            session.use_gui_threads();
        }
        dialect.execute(&request, &mut session);
        inbox.finish();
        if let Some(error) = output.take_failure() {
            inbox.abandon();
            return Err(error);
        }
        session.ponder();
    }
    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
