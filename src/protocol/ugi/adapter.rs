//! UGI for a player that is not our engine.

use super::command::{Command, is_position};
use super::replies::{POSITION_REFUSED, error_line, response};
use crate::board::{Move, Position};
use crate::engine::Limits;
use crate::protocol::request::Request;
use crate::protocol::settings::Protocol;
use crate::support::lines::MAX_LINE_BYTES;
use crate::support::text::printable;

/// Speaks as much UGI as a referee needs, for any function that chooses moves. The caller reads and writes the lines.
///
/// ```
/// use outflank::Move;
/// use outflank::protocol::UgiAdapter;
///
/// let mut adapter = UgiAdapter::new("first move");
/// let mut answer = |line| adapter.answer(line, |position, _| position.legal_moves().next().map(Move::Play).ok_or(()));
/// assert_eq!(answer("position startpos moves f5"), Ok(Some(String::new())));
/// assert_eq!(answer("go movetime 100"), Ok(Some("bestmove f4\n".to_owned())));
/// assert_eq!(answer("quit"), Ok(None));
/// ```
#[derive(Clone, Debug)]
pub struct UgiAdapter {
    name: String,
    /// None if the last one was refused.
    position: Option<Position>,
}

impl UgiAdapter {
    /// An engine of this name, at the usual start.
    pub fn new(name: &str) -> Self {
        Self { name: printable(name), position: Some(Position::START) }
    }

    /// The whole lines to send in reply, which may be none, or `None` after `quit`.
    ///
    /// `choose` is asked only if the side to move has a square to play: forced passes are made for it.
    ///
    /// # Errors
    /// Those of `choose`. A line that makes no sense is no error, but gets a reply that says so.
    pub fn answer<E>(
        &mut self,
        line: &str,
        choose: impl FnOnce(Position, &Limits) -> Result<Move, E>,
    ) -> Result<Option<String>, E> {
        let request = Request::new(Protocol::Ugi, line.trim_end().as_bytes(), line.len() > MAX_LINE_BYTES);
        if is_position(&request) {
            self.position = None;
        }
        let position = self.position.ok_or_else(|| POSITION_REFUSED.to_owned());
        let reply = match Command::parse(&request) {
            Ok(Command::Quit) => return Ok(None),
            Ok(Command::Nothing | Command::Stop) => String::new(),
            Ok(Command::Ugi) => format!("id name {}\nugiok", self.name),
            Ok(Command::IsReady) => "readyok".to_owned(),
            Ok(Command::NewGame) => self.set_up(Position::START),
            Ok(Command::Position(game)) => self.set_up(game.position()),
            Ok(Command::Query(query)) => match position {
                Ok(position) => format!("response {}", response(&query, position)),
                Err(cause) => error_line(&cause),
            },
            Ok(Command::Go(go)) => match position.and_then(|position| Ok((position, go.limits(position)?))) {
                Ok((position, _)) if position.is_over() => "bestmove none".to_owned(),
                Ok((position, _)) if position.must_pass() => "bestmove pass".to_owned(),
                Ok((position, limits)) => format!("bestmove {}", choose(position, &limits)?),
                Err(cause) => error_line(&cause) + "\nbestmove none",
            },
            Ok(_) => error_line("this engine only plays moves, and has no options"),
            Err(cause) => error_line(&cause),
        };
        Ok(Some(if reply.is_empty() { reply } else { reply + "\n" }))
    }

    fn set_up(&mut self, position: Position) -> String {
        self.position = Some(position);
        String::new()
    }
}
