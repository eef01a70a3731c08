//! Reading UGI's commands.

use std::num::IntErrorKind;
use std::time::Duration;

use super::options::Setting;
use super::study;
use crate::board::{Color, Game, Move, Position, SquareSet};
use crate::engine::{Clock, DEFAULT_MOVE_TIME, Depth, Limits};
use crate::notation::{Reader, parse_game, parse_move, play_words};
use crate::protocol::request::{Request, split_around, split_keyword};
use crate::support::MAX_TIME;
use crate::support::text::quoted;

pub enum Command<'a> {
    /// A blank line or a comment.
    Nothing,
    Ugi,
    IsReady,
    SetOption(Setting<'a>),
    NewGame,
    Position(Game),
    Go(Go),
    Query(Query),
    Stop,
    Quit,
    Board,
    Moves,
    Help,
    Study(study::Command<'a>),
}

pub enum Query {
    BlackToMove,
    GameOver,
    Result,
}

impl<'a> Command<'a> {
    pub fn parse(request: &'a Request) -> Result<Self, String> {
        if let Some(line_error) = request.line_error {
            return Err(line_error.to_string());
        }
        let (keyword, rest) = split_keyword(&request.text);
        let bare = match keyword.as_str() {
            "setoption" => return Setting::parse(rest).map(Self::SetOption),
            "position" => return position(rest).map(Self::Position),
            "go" => return Go::parse(rest).map(Self::Go),
            "query" => return query(rest).map(Self::Query),
            _ if keyword.is_empty() || keyword.starts_with('#') => return Ok(Self::Nothing),
            "ugi" => Self::Ugi,
            "isready" => Self::IsReady,
            "uginewgame" => Self::NewGame,
            "stop" => Self::Stop,
            "quit" => Self::Quit,
            "board" => Self::Board,
            "moves" => Self::Moves,
            "help" => Self::Help,
            _ => {
                let unknown = || format!("unknown command {}; try help", quoted(&keyword));
                return study::Command::parse(&keyword, rest)?.map(Self::Study).ok_or_else(unknown);
            }
        };
        if rest.is_empty() { Ok(bare) } else { Err(format!("unexpected {} after {keyword}", quoted(rest))) }
    }
}

/// Whether the line is meant as a `position`, valid or not.
pub fn is_position(request: &Request) -> bool {
    split_keyword(&request.text).0 == "position"
}

fn position(arguments: &str) -> Result<Game, String> {
    let (start, moves) = split_around(arguments, "moves").unwrap_or((arguments, ""));
    let (kind, text) = split_keyword(start);
    let mut game = match (kind.as_str(), text) {
        ("startpos", "") => Game::default(),
        ("startpos", _) => return Err(format!("expected moves after startpos, not {}", quoted(text))),
        ("fen", _) if !Reader::recognizes(text) => {
            return Err(format!("fen needs a board string and the side to move, not {}", quoted(text)));
        }
        // A line of a problem file has its scores after a semicolon.
        ("fen", _) => {
            parse_game(text.split_once(';').map_or(text, |(board, _)| board)).map_err(|error| error.to_string())?
        }
        _ => return Err("position needs startpos or fen".to_owned()),
    };
    play_words(&mut game, moves).map_err(|error| error.to_string())?;
    Ok(game)
}

fn query(subject: &str) -> Result<Query, String> {
    match subject.to_ascii_lowercase().as_str() {
        "p1turn" => Ok(Query::BlackToMove),
        "gameover" => Ok(Query::GameOver),
        "result" => Ok(Query::Result),
        _ => Err(format!("query needs p1turn, gameover or result, not {}", quoted(subject))),
    }
}

/// The limits named on a `go` line. The pairs are for Black and for White.
#[derive(Default)]
pub struct Go {
    pub infinite: bool,
    depth: Option<Depth>,
    nodes: Option<u64>,
    move_time: Option<Duration>,
    remaining: [Option<Duration>; 2],
    increment: [Duration; 2],
    moves_to_go: Option<u32>,
    only: Vec<Move>,
}

impl Go {
    fn parse(arguments: &str) -> Result<Self, String> {
        let (mut go, mut words) = (Self::default(), arguments.split_whitespace().peekable());
        while let Some(word) = words.next() {
            let name = word.to_ascii_lowercase();
            let mut value = || words.next().ok_or_else(|| format!("{name} needs a value"));
            match name.as_str() {
                "infinite" => go.infinite = true,
                "searchmoves" => {
                    go.only.push(parse_move(value()?).map_err(|cause| format!("searchmoves: {cause}"))?);
                    while let Some(mv) = words.peek().and_then(|word| parse_move(word).ok()) {
                        go.only.push(mv);
                        words.next();
                    }
                }
                "depth" => go.depth = Some(Depth::new(number(&name, value()?)?.clamp(1, 64) as usize)),
                "nodes" => go.nodes = Some(number(&name, value()?)?),
                "movetime" => go.move_time = Some(milliseconds(&name, value()?)?),
                "p1time" => go.remaining[0] = Some(time_left(&name, value()?)?),
                "p2time" => go.remaining[1] = Some(time_left(&name, value()?)?),
                "p1inc" => go.increment[0] = milliseconds(&name, value()?)?,
                "p2inc" => go.increment[1] = milliseconds(&name, value()?)?,
                "movestogo" => go.moves_to_go = number(&name, value()?)?.try_into().ok().filter(|&moves| moves > 0),
                _ => return Err(format!("unknown limit {}; try help", quoted(word))),
            }
        }
        Ok(go)
    }

    /// Fails if a move to be searched is not legal.
    pub fn limits(&self, position: Position) -> Result<Limits, String> {
        let mut moves = if self.only.is_empty() { SquareSet::ALL } else { SquareSet::EMPTY };
        for &mv in &self.only {
            position.play(mv).map_err(|cause| format!("searchmoves: {cause}"))?;
            moves = moves | mv.square().map_or(SquareSet::ALL, SquareSet::from);
        }
        let side = usize::from(position.side_to_move() == Color::White);
        let clock = |remaining| Clock { remaining, increment: self.increment[side], moves_to_go: self.moves_to_go };
        let clock = self.remaining[side].map(clock);
        let has_limit = self.infinite || self.depth.is_some() || self.nodes.is_some() || clock.is_some();
        let move_time = self.move_time.or((!has_limit).then_some(DEFAULT_MOVE_TIME));
        let depth = self.depth.unwrap_or(Depth::MAX);
        Ok(Limits { depth, nodes: self.nodes, move_time, clock, moves, ..Limits::default() })
    }
}

fn number(name: &str, text: &str) -> Result<u64, String> {
    match text.parse::<u64>() {
        Ok(number) => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
            Err(format!("{name} {} is too large", quoted(text)))
        }
        _ => Err(format!("{name} must be a whole number from 0 up, not {}", quoted(text))),
    }
}

fn milliseconds(name: &str, text: &str) -> Result<Duration, String> {
    Ok(Duration::from_millis(number(name, text)?).min(MAX_TIME))
}

/// A referee that allows a margin sends a clock below zero, and still needs a move.
fn time_left(name: &str, text: &str) -> Result<Duration, String> {
    if text.parse::<i64>().is_ok_and(i64::is_negative) { Ok(Duration::ZERO) } else { milliseconds(name, text) }
}
