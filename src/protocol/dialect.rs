//! What the loop needs from a dialect.

use super::request::Request;
use super::session::Session;

pub const NAME: &str = "Outflank";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A translator between a client's lines and the session.
pub trait Dialect: Send {
    /// Carries out one line and sends its replies.
    fn execute(&mut self, request: &Request, session: &mut Session);

    /// Makes use of the time until the next line.
    fn idle(&mut self, session: &mut Session) {
        session.ponder();
    }
}
