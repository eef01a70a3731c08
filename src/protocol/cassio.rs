//! Cassio's engine protocol. Each request carries its own position, and the client keeps the game and the clock.

use std::time::Duration;

use super::dialect::{Dialect, NAME, VERSION};
use super::request::{Activity, GRACE, Request, Urgency, is_out_of_reach, split_keyword};
use super::session::Session;
use crate::board::{Color, Game, Move, Position, Score, Square};
use crate::engine::{Bound, Confidence, Depth, Limits, Options, Report};
use crate::notation::{UpperCaseMove, parse_move, parse_position};
use crate::support::text::{excerpt, quoted};

const PREFIX: &str = "engine-protocol";
const READY: &str = "ready.";

#[derive(Default)]
pub struct Cassio {
    /// The user's own setting, from before the first search changed it.
    selectivity: Option<bool>,
}

enum Command {
    AreYouThere,
    Init,
    NewPosition,
    Version,
    Search(Position, Limits),
    SearchInfos,
    Stop,
    EmptyHash,
    FeedHash(Position, Option<Square>),
    Quit,
}

pub fn recognises(request: &Request) -> bool {
    split_keyword(&request.text).0 == PREFIX
}

pub fn urgency(request: &Request) -> Urgency {
    match parse(request) {
        Ok(Command::AreYouThere) => Urgency::Probe(|_| "ok.".to_owned()),
        Ok(Command::SearchInfos) => Urgency::Probe(effort),
        Ok(Command::Search(position, limits)) => {
            Urgency::Search { grace: if is_out_of_reach(position, &limits) { GRACE } else { Duration::MAX } }
        }
        Ok(Command::Stop) => Urgency::Abort,
        Ok(Command::Quit) => Urgency::Quit,
        _ => Urgency::InTurn,
    }
}

impl Dialect for Cassio {
    fn execute(&mut self, request: &Request, session: &mut Session) {
        if let Err(cause) = parse(request).and_then(|command| self.obey(command, session)) {
            session.conclude(format_args!("ERROR: {}\n{READY}", excerpt(cause)));
        }
    }
}

impl Cassio {
    fn obey(&mut self, command: Command, session: &mut Session) -> Result<(), String> {
        match command {
            Command::AreYouThere | Command::NewPosition | Command::SearchInfos | Command::Stop => session.send(READY),
            Command::Init => {
                session.new_game();
                session.send(READY);
            }
            Command::Version => session.send(format_args!("version: {NAME} {VERSION}\n{READY}")),
            Command::Search(position, limits) => self.search(position, &limits, session)?,
            Command::EmptyHash => session.engine.clear(),
            Command::FeedHash(position, Some(square)) => session.engine.suggest(position, square),
            Command::FeedHash(_, None) => {}
            Command::Quit => session.send("bye bye."),
        }
        Ok(())
    }

    fn search(&mut self, position: Position, limits: &Limits, session: &mut Session) -> Result<(), String> {
        // Short of the end of the game, only turning selectivity off stops the engine from pruning.
        let options = session.engine.options().clone();
        let is_full_width = limits.confidence == Confidence::FULL && limits.depth.plies() < position.empties();
        let selectivity = *self.selectivity.get_or_insert(options.selectivity) && !is_full_width;
        session.configure(Options { selectivity, ..options })?;
        session.game = Game::new(position);
        let report = session.analyse(position, limits, |_| Vec::new());
        session.conclude(format_args!("{}\n{READY}", result_line(position, &report)));
        Ok(())
    }
}

fn parse(request: &Request) -> Result<Command, String> {
    if let Some(line_error) = request.line_error {
        return Err(line_error.to_string());
    }
    let (prefix, rest) = split_keyword(&request.text);
    let (name, rest) = split_keyword(rest);
    let mut arguments = Arguments(rest);
    let command = match name.as_str() {
        _ if prefix.is_empty() => Command::AreYouThere,
        _ if prefix != PREFIX => return Err("a command starts with ENGINE-PROTOCOL".to_owned()),
        "init" => Command::Init,
        "new-position" => Command::NewPosition,
        "get-version" => Command::Version,
        "midgame-search" => arguments.search(Arguments::depth)?,
        "endgame-search" => arguments.search(|_| Ok(Depth::MAX))?,
        "get-search-infos" => Command::SearchInfos,
        "stop" => Command::Stop,
        "empty-hash" => Command::EmptyHash,
        "feed-hash" => return arguments.feed_hash(),
        "quit" => Command::Quit,
        _ => return Err(format!("unknown command {}", quoted(&name))),
    };
    if arguments.0.is_empty() { Ok(command) } else { Err(format!("unexpected {}", quoted(arguments.0))) }
}

/// The part of a line that is still to be read.
struct Arguments<'a>(&'a str);

impl<'a> Arguments<'a> {
    fn word(&mut self, name: &str) -> Result<&'a str, String> {
        let (word, rest) = self.0.split_once(char::is_whitespace).unwrap_or((self.0, ""));
        self.0 = rest.trim_start();
        if word.is_empty() { Err(format!("the {name} is missing")) } else { Ok(word) }
    }

    fn position(&mut self) -> Result<Position, String> {
        let board = self.word("position")?;
        let side = if self.0.starts_with(['X', 'x', 'O', 'o', '*']) { self.word("side to move")? } else { "" };
        parse_position(&format!("{board} {side}")).map_err(|cause| cause.to_string())
    }

    fn number(&mut self, name: &str) -> Result<f64, String> {
        let word = self.word(name)?;
        let number = word.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| format!("the {name} must be a number, not {}", quoted(word)))
    }

    /// Depth 0 gets the shallowest search that has a move.
    fn depth(&mut self) -> Result<Depth, String> {
        let word = self.word("depth")?;
        let plies = word.parse().map_err(|_| format!("the depth must be a whole number, not {}", quoted(word)))?;
        Ok(Depth::new(plies).max(Depth::new(1)))
    }

    fn window(&mut self) -> Result<(Score, Score), String> {
        let (alpha, beta) = (self.number("alpha")?, self.number("beta")?);
        if alpha > beta {
            return Err("alpha must not be above beta".to_owned());
        }
        // An empty window asks whether the value is that number, or else on which side of it.
        let margin = if alpha == beta { Score::STEP.discs() } else { 0.0 };
        let (alpha, beta) = (alpha - margin, beta + margin);
        // Rounded outwards and kept open, so that a bound always answers the question asked.
        let (most, in_steps) = (Score::MAX.centidiscs(), |discs: f64| (discs * 1e6).round() / 1e4);
        let low = (in_steps(alpha).floor() as i32).clamp(-most, most - 1);
        let high = (in_steps(beta).ceil() as i32).clamp(low + 1, most);
        Ok((Score::from_centidiscs(low), Score::from_centidiscs(high)))
    }

    fn precision(&mut self) -> Result<Confidence, String> {
        let percent = Some(self.number("precision")?).filter(|percent| (0.0..=100.0).contains(percent));
        let confidence = percent.map(|percent| Confidence::at_least(percent.ceil() as u8));
        confidence.ok_or_else(|| "the precision must be from 0 to 100".to_owned())
    }

    fn search(&mut self, depth: fn(&mut Self) -> Result<Depth, String>) -> Result<Command, String> {
        let (position, window, depth, confidence) = (self.position()?, self.window()?, depth(self)?, self.precision()?);
        Ok(Command::Search(position, Limits { window: Some(window), depth, confidence, ..Limits::default() }))
    }

    /// Only the first move is kept. Bounds from outside are never trusted, so that exact scores stay exact.
    fn feed_hash(&mut self) -> Result<Command, String> {
        let position = self.position()?;
        for name in ["lower bound", "upper bound", "depth", "precision"] {
            self.number(name)?;
        }
        if self.0.is_empty() {
            return Ok(Command::FeedHash(position, None));
        }
        let mv = parse_move(self.0.get(..2).unwrap_or(self.0)).map_err(|cause| cause.to_string())?;
        position.play(mv).map_err(|cause| cause.to_string())?;
        Ok(Command::FeedHash(position, mv.square()))
    }
}

fn effort(activity: Activity) -> String {
    format!("node {}, time {:.3}", activity.nodes, activity.time.as_secs_f64())
}

/// Scripts pick its fields by position, so the spacing is fixed.
fn result_line(position: Position, report: &Report) -> String {
    let (line, mover) = (report.best(), position.side_to_move());
    let (lower, upper) = match line.bound {
        None => (line.score, line.score),
        Some(Bound::Lower) => (line.score, Score::MAX),
        Some(Bound::Upper) => (-Score::MAX, line.score),
    };
    let letter = if mover == Color::Black { 'B' } else { 'W' };
    let moves = line.pv.iter().zip([mover, !mover].into_iter().cycle());
    let pv: String =
        if line.pv.is_empty() { "--".to_owned() } else { moves.map(|(&mv, side)| written(mv, side)).collect() };
    format!(
        "{}, move {}, depth {}, @{}%, {letter}{:+.2} <= v <= {letter}{:+.2}, {pv}, {}",
        position.to_string().replace(' ', ""),
        &pv[..2],
        line.depth,
        line.confidence.percent(),
        lower.discs(),
        upper.discs(),
        effort(Activity { nodes: report.nodes, time: report.time }),
    )
}

fn written(mv: Move, side: Color) -> String {
    let name = UpperCaseMove(mv).to_string();
    if side == Color::Black { name } else { name.to_ascii_lowercase() }
}
