//! How a command fails, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::engine::EngineError;

/// What shells report for a program that Ctrl-C has ended.
pub const INTERRUPTED_STATUS: u8 = 130;

/// Why a command did not do all that was asked.
#[derive(Debug)]
pub enum Failure {
    /// The arguments make no sense. Status 2.
    Usage(String),
    /// The run failed. Status 1.
    Run(String),
    /// Some records failed, and each has had its message. Status 1.
    Records,
    /// Whoever read our output has gone. Status 0, and no message.
    ClosedPipe,
    /// Ctrl-C, or a request to terminate, ended the run. Status 130.
    Interrupted,
}

impl Failure {
    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn run(cause: impl Display) -> Self {
        Self::Run(cause.to_string())
    }

    pub(super) fn report(self) -> ExitCode {
        if let Self::Usage(cause) | Self::Run(cause) = &self {
            note(format_args!("error: {cause}"));
        }
        if let Self::Interrupted = self {
            note("interrupted");
        }
        ExitCode::from(match self {
            Self::ClosedPipe => 0,
            Self::Run(_) | Self::Records => 1,
            Self::Usage(_) => 2,
            Self::Interrupted => INTERRUPTED_STATUS,
        })
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::run(error) }
    }
}

impl From<EngineError> for Failure {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::ThreadCount(_) | EngineError::HashSize(_) => Self::usage(error),
            EngineError::Memory(..) | EngineError::Weights(_) | EngineError::Threads(..) => Self::run(error),
        }
    }
}

/// Writes a line to stderr. Unlike `eprintln!` it does not panic if that is closed or full.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
