//! Telling which dialect a client speaks.

use super::dialect::Dialect;
use super::request::{Request, Urgency};
use super::settings::Protocol;
use super::{cassio, gtp, nboard, ugi, xboard};

/// Turns lines into requests. The first line that fits a dialect chooses it for good; no line fits two.
pub struct Detector {
    pub chosen: Option<Protocol>,
}

impl Detector {
    /// The line as a request, and what it does before its turn comes.
    pub fn classify(&mut self, line: &[u8], too_long: bool) -> (Request, Urgency) {
        let mut request = Request::new(Protocol::Ugi, line, too_long);
        log::trace!("> {}", request.text.escape_debug());
        self.chosen = self.chosen.or_else(|| detect(&request));
        request.protocol = self.chosen.unwrap_or(Protocol::Ugi);
        let urgency = match request.protocol {
            Protocol::Ugi => ugi::urgency(&request),
            Protocol::Nboard => nboard::urgency(&request),
            Protocol::Gtp => gtp::urgency(&request),
            Protocol::Cassio => cassio::urgency(&request),
            Protocol::Xboard => xboard::urgency(&request),
        };
        (request, urgency)
    }
}

fn detect(request: &Request) -> Option<Protocol> {
    let all = [Protocol::Ugi, Protocol::Nboard, Protocol::Gtp, Protocol::Cassio, Protocol::Xboard];
    all.into_iter().find(|protocol| match protocol {
        Protocol::Ugi => ugi::recognises(request),
        Protocol::Nboard => nboard::recognises(request),
        Protocol::Gtp => gtp::recognises(request),
        Protocol::Cassio => cassio::recognises(request),
        Protocol::Xboard => xboard::recognises(request),
    })
}

pub fn dialect(protocol: Protocol) -> Box<dyn Dialect> {
    match protocol {
        Protocol::Ugi => Box::new(ugi::Ugi::default()),
        Protocol::Nboard => Box::new(nboard::Nboard::default()),
        Protocol::Gtp => Box::new(gtp::Gtp::default()),
        Protocol::Cassio => Box::new(cassio::Cassio::default()),
        Protocol::Xboard => Box::new(xboard::Xboard::default()),
    }
}
