//! The xboard protocol, version 2, as othelloTk and the scripts written for Edax use it.

mod clock;

use super::dialect::{Dialect, NAME, VERSION};
use super::request::{GRACE, Request, Urgency, split_keyword, switch};
use super::session::Session;
use crate::board::{Color, Discs, Game, Move, Position};
use crate::engine::{Choice, Depth, Limits, Options, Report};
use crate::notation::{parse_move, parse_position};
use crate::support::text::excerpt;
use crate::support::time::Instant;
use clock::ClockSettings;

const FEATURES: &str =
    "setboard=1 usermove=1 ping=1 playother=1 analyze=1 colors=0 sigint=0 sigterm=0 memory=1 smp=1 nps=0";
/// What clients tell every engine, and this one has no use for.
const IGNORED: [&str; 13] =
    ["", "accepted", "rejected", "random", "otim", "name", "rating", "computer", "draw", "ics", "nps", ".", "?"];

#[derive(Default)]
pub struct Xboard {
    /// The side that the engine moves for unasked. There is none in force mode, nor from `protover` to the first
    /// `new` or `go`.
    own_side: Option<Color>,
    /// Whether the client has named the colours, with `setboard`. Otherwise it calls the first mover White, as in chess.
    has_named_colors: bool,
    control: ClockSettings,
    posts: bool,
    analyses: bool,
    /// The position whose analysis has run to its end.
    solved: Option<Position>,
    /// The last `setboard` was refused, so the game is not the one that the client has in mind.
    position_refused: bool,
}

pub fn recognises(request: &Request) -> bool {
    matches!(split_keyword(&request.text).0.as_str(), "xboard" | "protover")
}

pub fn urgency(request: &Request) -> Urgency {
    match split_keyword(&request.text).0.as_str() {
        "?" => Urgency::Stop,
        "quit" => Urgency::Quit,
        // The engine answers a move with one of its own.
        word if matches!(word, "go" | "hint" | "usermove") || read_move(word).is_some() => {
            Urgency::Search { grace: GRACE }
        }
        _ => Urgency::InTurn,
    }
}

impl Dialect for Xboard {
    fn execute(&mut self, request: &Request, session: &mut Session) {
        let outcome = request
            .line_error
            .map_or_else(|| self.obey(&request.text, session), |line_error| Err(line_error.to_string()));
        if let Err(cause) = outcome {
            session.send(format_args!("Error ({}): {}", excerpt(cause), excerpt(&request.text)));
        }
    }

    fn idle(&mut self, session: &mut Session) {
        let position = session.game.position();
        if !self.analyses {
            session.ponder();
        } else if self.solved != Some(position) && !self.position_refused {
            self.solved = session.analyse_until_next_line(position, thinking).then_some(position);
        }
    }
}

impl Xboard {
    fn obey(&mut self, line: &str, session: &mut Session) -> Result<(), String> {
        const BAD_VALUE: &str = "bad value";
        let (name, rest) = split_keyword(line);
        let mover = session.game.position().side_to_move();
        let count = || rest.parse::<usize>().map_err(|_| BAD_VALUE);
        match name.as_str() {
            "protover" => {
                // A GUI now says what to play, by `new` or `go`. othelloTk sends `go` after its first move.
                self.own_side = None;
                session.send(format_args!("feature myname=\"{NAME} {VERSION}\" variants=\"reversi\" {FEATURES} done=1"))
            }
            "xboard" => self.own_side = Some(Color::White),
            "variant" if matches!(rest.to_ascii_lowercase().as_str(), "reversi" | "othello") => {}
            "variant" => return Err("unsupported variant".to_owned()),
            "new" => {
                session.new_game();
                self.control.restart();
                (self.own_side, self.position_refused, self.has_named_colors) = (Some(Color::White), false, false);
            }
            "setboard" => {
                self.position_refused = true;
                (session.game, self.position_refused) =
                    (Game::new(parse_position(rest).map_err(|cause| cause.to_string())?), false);
                self.has_named_colors = true;
            }
            "go" | "hint" if self.position_refused => return Err("the last position was refused".to_owned()),
            "go" => {
                (self.own_side, self.analyses) = (Some(mover), false);
                self.answer(session);
            }
            "hint" => self.hint(session),
            "bk" => self.list_book_moves(session),
            "force" | "result" => self.own_side = None,
            "playother" => self.own_side = Some(!mover),
            "usermove" => self.accept_move(rest, session),
            "undo" => take_back(1, &mut session.game)?,
            "remove" => take_back(2, &mut session.game)?,
            "sd" => self.control.depth = Some(Depth::new(count()?.max(1))),
            "st" => self.control.set_move_time(rest).ok_or(BAD_VALUE)?,
            "level" => {
                self.control.set_level(rest).ok_or(BAD_VALUE)?;
                session.warm_up();
            }
            "time" => self.control.set_time_left(rest).ok_or(BAD_VALUE)?,
            "ping" => session.send(format!("pong {}", excerpt(rest)).trim_end()),
            "post" | "nopost" => self.posts = name == "post",
            "book" => session.settings.own_book = switch(rest).ok_or(BAD_VALUE)?,
            "hard" | "easy" => session.settings.ponder = name == "hard",
            "analyze" | "exit" => (self.analyses, self.solved, self.own_side) = (name == "analyze", None, None),
            "cores" => session.configure(Options { threads: count()?, ..session.engine.options().clone() })?,
            "memory" => session.configure(Options { hash_mb: count()?, ..session.engine.options().clone() })?,
            name if name == "quit" || name.starts_with('#') || IGNORED.contains(&name) => {}
            name if rest.is_empty() && read_move(name).is_some() => self.accept_move(line, session),
            _ => return Err("unknown command".to_owned()),
        }
        Ok(())
    }

    fn accept_move(&mut self, text: &str, session: &mut Session) {
        let mv = read_move(text).filter(|_| !self.position_refused);
        // A client that does not know that the game is over goes on with a pass.
        if mv == Some(Move::Pass) && session.game.position().is_over() {
            return;
        }
        if mv.is_none_or(|mv| session.game.play(mv).is_err()) {
            session.send(format_args!("Illegal move: {}", excerpt(text)));
        } else if !self.analyses {
            self.answer(session);
        }
    }

    /// Moves if it is the engine's turn, and announces the result once there is one.
    fn answer(&mut self, session: &mut Session) {
        let (position, started) = (session.game.position(), Instant::now());
        if self.own_side == Some(position.side_to_move()) && !position.is_over() {
            let describe = |report: &Report| if self.posts { thinking(report) } else { Vec::new() };
            let Choice { report, .. } =
                session.choose_move(position, &self.limits(session), self.control.depth.is_none(), describe);
            session.send_book_fault(book_fault);
            self.control.charge(started.elapsed());
            if let Some(mv) = report.best_move().filter(|&mv| session.game.play(mv).is_ok()) {
                session.conclude(format_args!("move {}", written(mv)));
            }
        }
        if self.own_side.is_some() && session.game.position().is_over() {
            let white = if self.has_named_colors { Color::White } else { Color::Black };
            session.conclude(result(session.game.position().result_for(white)));
        }
    }

    fn hint(&self, session: &mut Session) {
        let limits = Limits { clock: None, ..self.limits(session) };
        let move_time = limits.move_time.or(ClockSettings::default().limits(limits.overhead).move_time);
        let report = session.analyse(session.game.position(), &Limits { move_time, ..limits }, |_| Vec::new());
        if let Some(mv) = report.best_move() {
            session.conclude(format_args!("Hint: {}", written(mv)));
        }
    }

    /// The client shows the indented lines once another line follows. An empty one would stop othelloTk's reader.
    fn list_book_moves(&self, session: &mut Session) {
        let book = session.book().filter(|_| !self.position_refused);
        let moves = book.map_or(Ok(Vec::new()), |book| book.moves(session.game.position()));
        let moves = moves.map_err(|cause| session.give_up_book(cause)).unwrap_or_default();
        for found in &moves {
            session.send(format_args!(" {} {:+.2}", written(found.turn), found.score.discs()));
        }
        if moves.is_empty() {
            session.send(" no book moves");
        }
        session.send("# end of the book moves");
        session.send_book_fault(book_fault);
    }

    fn limits(&self, session: &Session) -> Limits {
        self.control.limits(session.settings.overhead)
    }
}

/// `P@f5`, `@f5` or `f5`, or a pass.
fn read_move(text: &str) -> Option<Move> {
    let dropped = ["P@", "p@", "@"].iter().find_map(|prefix| text.strip_prefix(prefix));
    parse_move(text).ok().or_else(|| parse_move(dropped?).ok())
}

/// othelloTk takes the square from a fixed column.
fn written(mv: Move) -> String {
    mv.square().map_or("@@@@".to_owned(), |square| format!("P@{square}"))
}

fn take_back(count: usize, game: &mut Game) -> Result<(), String> {
    if game.moves().len() < count {
        return Err("no move to take back".to_owned());
    }
    for _ in 0..count {
        game.undo();
    }
    Ok(())
}

/// Depth, hundredths of a disc, hundredths of a second, nodes and the best line.
fn thinking(report: &Report) -> Vec<String> {
    let (line, time) = (report.best(), report.time.as_millis() / 10);
    let figures = format!("{} {} {time} {}", line.depth, line.score.centidiscs(), report.nodes);
    vec![line.pv.iter().fold(figures, |text, &mv| text + " " + &written(mv))]
}

fn book_fault(fault: &str) -> String {
    format!("tellusererror {}", excerpt(fault))
}

/// The points of the side that the client calls White come first. `lead` is that side's.
fn result(lead: Discs) -> String {
    match lead.get() {
        0 => "1/2-1/2 {Draw}".to_owned(),
        lead @ 1.. => format!("1-0 {{White wins by {lead}}}"),
        lead => format!("0-1 {{Black wins by {}}}", -lead),
    }
}
