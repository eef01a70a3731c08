//! The protocol loop on stdin and stdout.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufReader, IsTerminal};
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::PlayerArgs;
use crate::book_tools::learn_into_file;
use crate::cli::book_args::BookArgs;
use crate::cli::failure::{Failure, note};
use crate::cli::shared_args::{EngineArgs, within};
use crate::engine::{Engine, Level, Limits, Options};
use crate::protocol::{self, NamedBook, Protocol, Settings};

#[derive(Args)]
pub struct ServeArgs {
    /// The protocol to speak [default: detected from the first line]
    #[arg(long, value_enum, ignore_case = true)]
    protocol: Option<DialectName>,
    #[command(flatten)]
    flags: DialectFlags,
    #[command(flatten)]
    player: PlayerArgs,
    #[command(flatten)]
    book: BookArgs,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Move overhead: milliseconds reserved on the clock for communication delays
    #[arg(long, value_name = "MS", default_value_t = Limits::DEFAULT_OVERHEAD.as_millis() as u64)]
    #[arg(value_parser = within(0..=Settings::MAX_OVERHEAD_MS as u64))]
    overhead: u64,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum DialectName {
    /// The Universal Game Interface, for referees and scripts
    Ugi,
    /// NBoard's protocol, version 2
    Nboard,
    /// The Go Text Protocol, for Quarry and GoGui
    Gtp,
    /// Cassio's engine protocol
    Cassio,
    /// The xboard protocol, for othelloTk
    Xboard,
}

impl From<DialectName> for Protocol {
    fn from(name: DialectName) -> Self {
        match name {
            DialectName::Ugi => Self::Ugi,
            DialectName::Nboard => Self::Nboard,
            DialectName::Gtp => Self::Gtp,
            DialectName::Cassio => Self::Cassio,
            DialectName::Xboard => Self::Xboard,
        }
    }
}

/// The flags that GUIs made for other engines pass.
#[derive(Args)]
#[group(multiple = false, conflicts_with = "protocol")]
struct DialectFlags {
    #[arg(long, hide = true)]
    ugi: bool,
    #[arg(long, hide = true)]
    nboard: bool,
    #[arg(long, hide = true)]
    gtp: bool,
    #[arg(long, hide = true)]
    cassio: bool,
    #[arg(long, hide = true)]
    xboard: bool,
}

impl DialectFlags {
    fn protocol(&self) -> Option<Protocol> {
        let flags = [
            (self.ugi, Protocol::Ugi),
            (self.nboard, Protocol::Nboard),
            (self.gtp, Protocol::Gtp),
            (self.cassio, Protocol::Cassio),
            (self.xboard, Protocol::Xboard),
        ];
        flags.into_iter().find_map(|(flag, protocol)| flag.then_some(protocol))
    }
}

/// The program's arguments with `-gtp`, `-protocol` and the like given their second dash, since other engines take
/// one. The arguments of a command are left alone, because there a position or a file name may start with a dash.
/// `-n`, which othelloTk passes to every engine, becomes `--threads`. The `option-file PATH` that it may add holds
/// Edax's settings, and is dropped.
pub fn with_two_dashes(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    if arguments.get(1).is_some_and(|first| first.as_encoded_bytes().starts_with(b"-")) {
        if let Some(at) = arguments.iter().position(|word| word == "option-file" || word == "-option-file") {
            arguments.drain(at..arguments.len().min(at + 2));
        }
        for argument in &mut arguments[1..] {
            if let [b'-', b'a'..=b'z', b'a'..=b'z', ..] = argument.as_encoded_bytes() {
                *argument = [OsStr::new("-"), argument].into_iter().collect();
            } else if argument == "-n" {
                *argument = "--threads".into();
            }
        }
    }
    arguments
}

pub fn serve(arguments: ServeArgs) -> Result<(), Failure> {
    let options = arguments.engine.options()?;
    let settings = Settings {
        protocol: arguments.protocol.map(Protocol::from).or(arguments.flags.protocol()),
        gui_threads: Some(options.threads),
        skill: arguments.player.player(Level::FULL),
        book: NamedBook::open(&arguments.book.book).map_err(|cause| arguments.book.failure(cause))?,
        learner: Some(|path, game, depth, options| Ok(learn_into_file(path, game, depth, options)?)),
        ponder: arguments.ponder,
        overhead: Duration::from_millis(arguments.overhead),
        ..Settings::default()
    };
    let engine = Engine::new(Options { threads: arguments.engine.cores.threads.unwrap_or(1), ..options })?;
    if settings.protocol.is_none() && io::stdin().is_terminal() && io::stdout().is_terminal() {
        note("Outflank is waiting for commands; `help` lists them. For a game, run `outflank play`.");
    }
    #[cfg(unix)]
    exit_with_the_client();
    Ok(protocol::serve(engine, settings, BufReader::new(io::stdin()), io::stdout())?)
}

/// Ends the process as soon as nobody reads its output. A long search would find out only at its next write.
#[cfg(unix)]
fn exit_with_the_client() {
    use rustix::event::{PollFd, PollFlags, poll};

    let watch = || {
        let stdout = io::stdout();
        // POSIX reports a hang-up unasked, but macOS watches a descriptor only for the events that are named.
        let mut watched = [PollFd::new(&stdout, PollFlags::HUP)];
        while rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok() {
            match watched[0].revents() {
                events if events.intersects(PollFlags::ERR | PollFlags::HUP) => std::process::exit(0),
                // macOS also wakes, with no event, while a terminal or a socket has input waiting.
                events if events.is_empty() => std::thread::sleep(Duration::from_millis(100)),
                _ => return,
            }
        }
    };
    if let Err(error) = std::thread::Builder::new().name("client".to_owned()).spawn(watch) {
        log::warn!("cannot watch the client: {error}");
    }
}
