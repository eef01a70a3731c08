//! Carrying out a client's lines: one at a time as the caller hands them in, or from a reader.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

use super::detection::{Detector, dialect};
use super::dialect::Dialect;
use super::inbox::Inbox;
use super::output::Output;
use super::reader;
use super::request::{Request, Urgency};
use super::session::Session;
use super::settings::{Protocol, Settings};
use crate::engine::{Engine, StopSignal};
use crate::support::lines::{LineRead, MAX_LINE_BYTES, read_line};

/// A dialogue with one client, in which each line is carried out before the next is looked at.
pub struct Dialogue {
    session: Session,
    detector: Detector,
    protocol: Protocol,
    dialect: Box<dyn Dialect>,
    inbox: Arc<Inbox>,
    output: Arc<Output>,
}

impl Dialogue {
    /// Starts a dialogue. Replies go to `output` as whole lines, each followed by a flush.
    pub fn new(engine: Engine, settings: Settings, output: impl Write + Send + 'static) -> Self {
        let dialogue = Self::with_open_inbox(engine, settings, output);
        // Nothing may wait for a line to come in.
        dialogue.inbox.abandon();
        dialogue
    }

    fn with_open_inbox(engine: Engine, settings: Settings, output: impl Write + Send + 'static) -> Self {
        let output = Arc::new(Output::new(output));
        let inbox = Arc::new(Inbox::new(Arc::clone(&output)));
        let detector = Detector { chosen: settings.protocol };
        let session = Session::new(engine, settings, Arc::clone(&inbox), Arc::clone(&output));
        Self { session, detector, protocol: Protocol::Ugi, dialect: dialect(Protocol::Ugi), inbox, output }
    }

    /// Carries out one line, and tells whether the client goes on; it does not after `quit`.
    ///
    /// A search that the line asks for runs within the call, and `stop` ends it. So a caller that sees the line `stop`
    /// coming sets the signal of the lines before it. Nothing is done between calls, so there is no pondering.
    ///
    /// # Errors
    /// If writing fails.
    pub fn execute(&mut self, line: &str, stop: &StopSignal) -> io::Result<bool> {
        let (request, urgency) = self.detector.classify(line.as_bytes(), line.len() > MAX_LINE_BYTES);
        self.carry_out_now(&request, urgency, stop.clone())
    }

    /// Carries out a script to its end or its `quit`. Every search runs to its limit, and `go infinite` stops at once.
    ///
    /// # Errors
    /// If reading or writing fails.
    pub fn run(&mut self, mut input: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        loop {
            let found = read_line(&mut input, &mut line)?;
            if found == LineRead::End {
                return Ok(());
            }
            let (request, urgency) = self.detector.classify(&line, found == LineRead::TooLong);
            let stop = StopSignal::new();
            if matches!(urgency, Urgency::Search { grace } if grace.is_zero()) {
                stop.stop();
            }
            if !self.carry_out_now(&request, urgency, stop)? {
                return Ok(());
            }
        }
    }

    fn carry_out_now(&mut self, request: &Request, urgency: Urgency, stop: StopSignal) -> io::Result<bool> {
        if !matches!(urgency, Urgency::Probe(_)) {
            self.session.send_withheld();
        }
        self.inbox.skip_queue(stop);
        self.carry_out(request)?;
        Ok(!matches!(urgency, Urgency::Quit))
    }

    fn carry_out(&mut self, request: &Request) -> io::Result<()> {
        if request.protocol != self.protocol {
            self.protocol = request.protocol;
            self.dialect = dialect(request.protocol);
            self.session.use_gui_threads();
        }
        self.dialect.execute(request, &mut self.session);
        self.inbox.finish();
        self.output.take_failure().map_or(Ok(()), Err)
    }
}

/// Holds a dialogue until the input ends or the client quits.
///
/// One thread reads lines, and acts at once on those that cannot wait for a search. The caller's thread carries them
/// out in order. On WebAssembly, which has no threads, this is [`Dialogue::run`].
///
/// # Errors
/// If reading or writing fails. After a failed write, the reading thread lasts until its read returns.
pub fn serve(
    engine: Engine,
    settings: Settings,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    if cfg!(target_family = "wasm") {
        return Dialogue::new(engine, settings, output).run(input);
    }
    let detector = Detector { chosen: settings.protocol };
    let mut dialogue = Dialogue::with_open_inbox(engine, settings, output);
    let inbox = Arc::clone(&dialogue.inbox);
    let reader = thread::Builder::new().name("input".to_owned());
    let reader = reader.spawn(move || reader::read_requests(input, detector, &inbox));
    let reader =
        reader.map_err(|error| io::Error::other(format!("cannot start a thread to read the input: {error}")))?;

    while let Some(request) = dialogue.inbox.take() {
        dialogue.carry_out(&request).inspect_err(|_| dialogue.inbox.abandon())?;
        dialogue.dialect.idle(&mut dialogue.session);
    }
    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
