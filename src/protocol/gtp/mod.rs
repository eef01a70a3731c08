//! The Go Text Protocol, version 2, as Othello programs use it.

mod arguments;
mod clock;
mod gogui;
mod words;

use std::fs::File;
use std::io;
use std::time::Duration;

use super::dialect::{Dialect, NAME, VERSION};
use super::request::{GRACE, LineError, Request, Urgency, switch};
use super::session::Session;
use crate::board::{Color, Game, Move, Position};
use crate::engine::{ALL_LINES, DEFAULT_MOVE_TIME, Depth, Limits, Report};
use crate::notation::{color_word, diagram, parse_game, sgf};
use crate::support::files::read_text;
use crate::support::text::excerpt;
use crate::support::time::Instant;
use arguments::{Command, Refusal, color, decimal, limit, number, seconds, time_left, vertex};
use clock::{Clocks, TimeLeft};
use words::{final_score, written};

/// Passes that change nothing can be undone like any move, but no client sends this many in earnest.
const MAX_UNDOS: usize = 1000;

type Reply = Result<String, Refusal>;
type Handler = fn(&mut Gtp, &Command, &mut Session) -> Reply;

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _, _| Ok("2".to_owned())),
    ("name", |_, _, _| Ok(NAME.to_owned())),
    ("version", |_, _, _| Ok(VERSION.to_owned())),
    ("known_command", |_, command, _| Ok(handler(command.arguments::<1>()?[0]).is_some().to_string())),
    ("list_commands", |_, _, _| Ok(COMMANDS.iter().map(|&(name, _)| name).collect::<Vec<_>>().join("\n"))),
    ("quit", |_, _, _| done()),
    ("list_games", |_, _, _| Ok("Othello".to_owned())),
    ("set_game", |_, command, _| set_game(command)),
    ("boardsize", Gtp::board_size),
    ("clear_board", Gtp::clear_board),
    ("komi", |_, command, _| decimal(command.arguments::<1>()?[0]).and(done())),
    ("play", Gtp::play),
    ("genmove", Gtp::genmove),
    ("reg_genmove", |gtp, command, session| gtp.suggest(color(command.arguments::<1>()?[0])?, session).map(written)),
    ("undo", Gtp::undo),
    ("showboard", |_, _, session| Ok(format!("\n{}", diagram(session.game.position())))),
    ("final_score", |_, _, session| final_score(session.game.position()).ok_or(Refusal::CannotScore)),
    ("loadsgf", Gtp::load_sgf),
    ("time_settings", Gtp::time_settings),
    ("kgs-time_settings", Gtp::kgs_time_settings),
    ("time_left", Gtp::time_left),
    ("outflank-position", Gtp::set_position),
    ("outflank-depth", |gtp, command, _| limit(command).map(|depth| gtp.depth = depth).and(done())),
    ("outflank-nodes", |gtp, command, _| limit(command).map(|nodes| gtp.nodes = nodes).and(done())),
    ("outflank-ownbook", |_, command, session| set_own_book(command, session)),
    ("outflank-book", |_, command, session| set_book(command, session)),
    ("outflank-values", |gtp, _, session| Ok(gogui::values(&gtp.analyse(ALL_LINES, session)))),
    ("outflank-line", |gtp, _, session| Ok(gogui::best_line(session.game.position(), &gtp.analyse(1, session)))),
    ("gogui-analyze_commands", |_, _, _| Ok(gogui::ANALYZE_COMMANDS.to_owned())),
    ("gogui-rules_game_id", |_, _, _| Ok("Othello".to_owned())),
    ("gogui-rules_board_size", |_, _, _| Ok("8".to_owned())),
    ("gogui-rules_board", |_, _, session| Ok(gogui::board(session.game.position()))),
    ("gogui-rules_legal_moves", |_, _, session| Ok(gogui::legal_moves(session.game.position()))),
    ("gogui-rules_side_to_move", |_, _, session| Ok(color_word(session.game.position().side_to_move()).to_owned())),
    ("gogui-rules_final_result", |_, _, session| Ok(gogui::final_result(session.game.position()))),
];

fn handler(name: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, handler)| handler)
}

pub fn recognises(request: &Request) -> bool {
    Command::parse(&request.text).is_some_and(|command| match command.name.as_str() {
        name if !command.id.is_empty() => name.starts_with(|first: char| first.is_ascii_alphabetic()),
        "play" => command.arguments().is_ok_and(|[side, _]| color(side).is_ok()),
        "quit" => false,
        name => handler(name).is_some() || name.starts_with("gogui-"),
    })
}

pub fn urgency(request: &Request) -> Urgency {
    match Command::parse(&request.text).as_ref().map(|command| command.name.as_str()) {
        Some("genmove" | "reg_genmove" | "outflank-values" | "outflank-line") => Urgency::Search { grace: GRACE },
        Some("quit") => Urgency::Quit,
        _ => Urgency::InTurn,
    }
}

#[derive(Default)]
pub struct Gtp {
    clocks: Clocks,
    depth: Option<Depth>,
    nodes: Option<u64>,
    /// The game's length before each move that the client knows of. A pass that it left out goes with the next move.
    undo_lengths: Vec<usize>,
    /// The periods that `time_left` counts are Japanese ones, of one move each.
    counts_periods: bool,
}

impl Dialect for Gtp {
    fn execute(&mut self, request: &Request, session: &mut Session) {
        let Some(command) = Command::parse(&request.text) else { return };
        let reply = match handler(&command.name) {
            _ if request.line_error == Some(LineError::TooLong) => Err(Refusal::Other(LineError::TooLong.to_string())),
            Some(handler) => handler(self, &command, session),
            None => Err(Refusal::UnknownCommand),
        };
        match reply {
            Ok(text) => session.conclude(format_args!("={} {text}\n", command.id)),
            Err(refusal) => session.conclude(format_args!("?{} {}\n", command.id, excerpt(refusal))),
        }
    }
}

impl Gtp {
    fn board_size(&mut self, command: &Command, session: &mut Session) -> Reply {
        if number::<i64>(command.arguments::<1>()?[0])? != 8 {
            return Err(Refusal::Size);
        }
        self.clear_board(command, session)
    }

    fn clear_board(&mut self, _: &Command, session: &mut Session) -> Reply {
        session.new_game();
        self.undo_lengths.clear();
        self.clocks.restart();
        done()
    }

    fn play(&mut self, command: &Command, session: &mut Session) -> Reply {
        let [side, mv] = command.arguments()?;
        self.record(color(side)?, vertex(mv)?, &mut session.game).and(done())
    }

    fn genmove(&mut self, command: &Command, session: &mut Session) -> Reply {
        let (side, started) = (color(command.arguments::<1>()?[0])?, Instant::now());
        let mv = self.suggest(side, session)?;
        self.record(side, mv, &mut session.game)?;
        self.clocks.charge(side, started.elapsed());
        Ok(written(mv))
    }

    fn suggest(&self, side: Color, session: &mut Session) -> Result<Move, Refusal> {
        if !has_move(session.game.position(), side) {
            return Ok(Move::Pass);
        }
        let position = on_turn(session.game.position(), side)?;
        let limits = self.limits(self.clocks.limits(side, session.settings.overhead));
        let by_book = self.depth.is_none() && self.nodes.is_none();
        Ok(session.choose_move(position, &limits, by_book, |_| Vec::new()).report.best_move().unwrap_or(Move::Pass))
    }

    /// Values the best moves at full strength and off the clock.
    fn analyse(&self, lines: usize, session: &mut Session) -> Report {
        session.analyse(session.game.position(), &Limits { lines, ..self.limits(None) }, |_| Vec::new())
    }

    fn limits(&self, on_clock: Option<Limits>) -> Limits {
        let has_limit = self.depth.is_some() || self.nodes.is_some();
        let untimed = || if has_limit { Limits::default() } else { Limits::for_time(DEFAULT_MOVE_TIME) };
        Limits { depth: self.depth.unwrap_or(Depth::MAX), nodes: self.nodes, ..on_clock.unwrap_or_else(untimed) }
    }

    fn record(&mut self, side: Color, mv: Move, game: &mut Game) -> Result<(), Refusal> {
        let (position, length) = (game.position(), game.moves().len());
        if mv == Move::Pass && !has_move(position, side) && (position.is_over() || position.side_to_move() != side) {
            // The rules have no such pass, but clients send it.
            self.undo_lengths.extend((self.undo_lengths.len() < MAX_UNDOS).then_some(length));
            return Ok(());
        }
        // Checked for this side first, since a game gives the square to the other one when this one has to pass.
        on_turn(position, side)?.play(mv).and_then(|_| game.play(mv)).map_err(|_| Refusal::IllegalMove)?;
        self.undo_lengths.push(length);
        Ok(())
    }

    fn undo(&mut self, command: &Command, session: &mut Session) -> Reply {
        let [] = command.arguments()?;
        let length = self.undo_lengths.pop().ok_or(Refusal::CannotUndo)?;
        while session.game.moves().len() > length {
            session.game.undo();
        }
        done()
    }

    fn load_sgf(&mut self, command: &Command, session: &mut Session) -> Reply {
        let numbered = command.text().rsplit_once(char::is_whitespace).filter(|(_, last)| decimal(last).is_ok());
        let (path, next_move) = match numbered {
            Some((path, last)) => (path.trim_end(), number(last)?),
            None => (command.text(), usize::MAX),
        };
        if path.is_empty() || next_move == 0 {
            return Err(Refusal::Syntax);
        }
        let mut game = read_sgf(path, session).map_err(|cause| Refusal::Other(format!("cannot load file: {cause}")))?;
        while game.moves().len() >= next_move {
            game.undo();
        }
        self.adopt(game, session)
    }

    fn set_position(&mut self, command: &Command, session: &mut Session) -> Reply {
        let game = parse_game(command.text()).map_err(|cause| Refusal::Other(format!("syntax error: {cause}")))?;
        self.adopt(game, session)
    }

    fn adopt(&mut self, game: Game, session: &mut Session) -> Reply {
        self.undo_lengths = (0..game.moves().len()).collect();
        session.game = game;
        done()
    }

    fn time_settings(&mut self, command: &Command, session: &mut Session) -> Reply {
        let [main, period, stones] = command.arguments()?;
        (self.clocks, self.counts_periods) = (Clocks::new(seconds(main)?, seconds(period)?, number(stones)?), false);
        session.warm_up();
        done()
    }

    fn kgs_time_settings(&mut self, command: &Command, session: &mut Session) -> Reply {
        let text = command.text().to_ascii_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        self.clocks = match words[..] {
            ["none"] => Clocks::default(),
            ["absolute", main] => Clocks::new(seconds(main)?, Duration::ZERO, 0),
            ["canadian", main, period, stones] => Clocks::new(seconds(main)?, seconds(period)?, number(stones)?),
            ["byoyomi", main, period, periods] if number::<u32>(periods)? > 0 => {
                Clocks::new(seconds(main)?, seconds(period)?, 1)
            }
            ["byoyomi", main, period, _] => Clocks::new(seconds(main)?, seconds(period).and(Ok(Duration::ZERO))?, 0),
            _ => return Err(Refusal::Syntax),
        };
        self.counts_periods = words[0] == "byoyomi";
        session.warm_up();
        done()
    }

    fn time_left(&mut self, command: &Command, _: &mut Session) -> Reply {
        let [side, time, stones] = command.arguments()?;
        let stones = number::<u32>(stones)?.min(if self.counts_periods { 1 } else { u32::MAX });
        self.clocks.set(color(side)?, TimeLeft { time: time_left(time)?, stones });
        done()
    }
}

fn done() -> Reply {
    Ok(String::new())
}

fn set_game(command: &Command) -> Reply {
    match command.text().to_ascii_lowercase().as_str() {
        "othello" | "reversi" => done(),
        "" => Err(Refusal::Syntax),
        _ => Err(Refusal::Game),
    }
}

fn set_own_book(command: &Command, session: &mut Session) -> Reply {
    session.settings.own_book = switch(command.arguments::<1>()?[0]).ok_or(Refusal::Syntax)?;
    done()
}

fn set_book(command: &Command, session: &mut Session) -> Reply {
    match command.text() {
        "" => Err(Refusal::Syntax),
        name => session.set_book(name.as_ref()).map_err(Refusal::Other).and(done()),
    }
}

fn has_move(position: Position, side: Color) -> bool {
    Position::new(position.discs(Color::Black), position.discs(Color::White), side)
        .is_some_and(|position| !position.legal_moves().is_empty())
}

/// The position with this side to move, which may take a forced pass that the client has left out.
fn on_turn(position: Position, side: Color) -> Result<Position, Refusal> {
    if position.side_to_move() == side {
        Ok(position)
    } else {
        position.play(Move::Pass).map_err(|_| Refusal::IllegalMove)
    }
}

fn read_sgf(path: &str, session: &Session) -> io::Result<Game> {
    session.check_file(path.as_ref())?;
    sgf::read(&read_text(File::open(path)?)?).map(|record| record.game).map_err(io::Error::other)
}
