//! What the loop needs from a dialect, and how one is chosen.

use std::time::Duration;

use super::request::{Request, Urgency};
use super::session::Session;
use super::{cassio, gtp, nboard, ugi};

/// How long a GUI's search may go on when the line that ends it was written together with it.
/// That is enough for a script's shallow search, or for a move at the default time, and no GUI takes it for a hang.
pub(super) const GUI_PATIENCE: Duration = Duration::from_millis(1500);

/// The dialects by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "tools", derive(clap::ValueEnum))]
pub enum Protocol {
    /// The Universal Game Interface, for referees and scripts
    Ugi,
    /// NBoard's protocol, version 2
    Nboard,
    /// The Go Text Protocol, for Quarry and GoGui
    Gtp,
    /// Cassio's engine protocol
    Cassio,
}

/// A translator between a client's lines and the session.
pub(super) trait Dialect {
    /// Carries out one line and sends its replies.
    fn execute(&mut self, request: &Request, session: &mut Session);
}

impl Protocol {
    /// The dialect that a line shows the client to speak, if it shows any. No line fits two.
    pub(super) fn detect(request: &Request) -> Option<Self> {
        [Self::Ugi, Self::Nboard, Self::Gtp, Self::Cassio].into_iter().find(|protocol| match protocol {
            Self::Ugi => ugi::recognises(request),
            Self::Nboard => nboard::recognises(request),
            Self::Gtp => gtp::recognises(request),
            Self::Cassio => cassio::recognises(request),
        })
    }

    pub(super) fn dialect(self) -> Box<dyn Dialect> {
        match self {
            Self::Ugi => Box::new(ugi::Ugi::default()),
            Self::Nboard => Box::new(nboard::Nboard::default()),
            Self::Gtp => Box::new(gtp::Gtp::default()),
            Self::Cassio => Box::new(cassio::Cassio::default()),
        }
    }

    pub(super) fn urgency(self, request: &Request) -> Urgency {
        match self {
            Self::Ugi => ugi::urgency(request),
            Self::Nboard => nboard::urgency(request),
            Self::Gtp => gtp::urgency(request),
            Self::Cassio => cassio::urgency(request),
        }
    }
}
