//! What the loop needs from a dialect, and how one is chosen.

use super::request::{Request, Urgency};
use super::session::Session;
use super::ugi;

/// The dialects by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// The Universal Game Interface, for referees and scripts
    Ugi,
}

/// A translator between a client's lines and the session.
pub(super) trait Dialect {
    /// Carries out one line and sends its replies.
    fn execute(&mut self, request: &Request, session: &mut Session);
}

impl Protocol {
    /// The dialect that a line shows the client to speak, if it shows any.
    pub(super) fn detect(request: &Request) -> Option<Self> {
        ugi::recognises(request).then_some(Self::Ugi)
    }

    pub(super) fn dialect(self) -> Box<dyn Dialect> {
        match self {
            Self::Ugi => Box::new(ugi::Ugi::default()),
        }
    }

    pub(super) fn urgency(self, request: &Request) -> Urgency {
        match self {
            Self::Ugi => ugi::urgency(request),
        }
    }
}
