//! Reading a GTP line.

use std::str::FromStr;
use std::time::Duration;

use crate::board::{Color, Move};
use crate::notation::parse_move;
use crate::protocol::request::split_keyword;
use crate::support::MAX_TIME;

/// Why a command failed. Clients compare the standard texts, so those carry nothing more.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("unknown command")]
    UnknownCommand,
    #[error("syntax error")]
    Syntax,
    #[error("illegal move")]
    IllegalMove,
    #[error("unacceptable size")]
    Size,
    #[error("cannot undo")]
    CannotUndo,
    #[error("cannot score")]
    CannotScore,
    #[error("unsupported game")]
    Game,
    #[error("{0}")]
    Other(String),
}

/// A command: `[id] name arguments`.
pub struct Command {
    pub id: String,
    pub name: String,
    arguments: String,
}

impl Command {
    /// There is none in a line of only blanks and a comment.
    pub fn parse(line: &str) -> Option<Self> {
        let kept = |character: &char| *character == '\t' || !character.is_control();
        let text: String = line.chars().take_while(|&character| character != '#').filter(kept).collect();
        let (first, rest) = split_keyword(&text);
        if first.is_empty() {
            return None;
        }
        let has_id = first.bytes().all(|byte| byte.is_ascii_digit());
        let (id, (name, rest)) = if has_id { (first, split_keyword(rest)) } else { (String::new(), (first, rest)) };
        Some(Self { id, name, arguments: rest.trim_end().to_owned() })
    }

    /// All the arguments as one text.
    pub fn text(&self) -> &str {
        &self.arguments
    }

    /// The arguments, if there are just this many.
    pub fn arguments<const COUNT: usize>(&self) -> Result<[&str; COUNT], Refusal> {
        let words: Vec<&str> = self.arguments.split_whitespace().take(COUNT + 1).collect();
        words.try_into().map_err(|_| Refusal::Syntax)
    }
}

pub fn color(word: &str) -> Result<Color, Refusal> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(Refusal::Syntax),
    }
}

pub fn vertex(word: &str) -> Result<Move, Refusal> {
    parse_move(word).map_err(|_| Refusal::Syntax)
}

pub fn number<T: FromStr>(word: &str) -> Result<T, Refusal> {
    word.parse().map_err(|_| Refusal::Syntax)
}

/// The one argument of a command that limits searches, or lifts the limit with `none`.
pub fn limit<T: FromStr>(command: &Command) -> Result<Option<T>, Refusal> {
    let [word] = command.arguments()?;
    if word.eq_ignore_ascii_case("none") { Ok(None) } else { number(word).map(Some) }
}

pub fn decimal(word: &str) -> Result<f64, Refusal> {
    Some(number(word)?).filter(|decimal: &f64| decimal.is_finite()).ok_or(Refusal::Syntax)
}

/// A time, which is zero if the client's clock has run below that.
pub fn time_left(word: &str) -> Result<Duration, Refusal> {
    Ok(Duration::from_secs_f64(decimal(word)?.clamp(0.0, MAX_TIME.as_secs_f64())))
}

pub fn seconds(word: &str) -> Result<Duration, Refusal> {
    if word.starts_with('-') { Err(Refusal::Syntax) } else { time_left(word) }
}
