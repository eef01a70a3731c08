//! The Universal Game Interface: the default dialect, for referees, scripts and people who type.

mod adapter;
mod command;
mod options;
mod replies;
mod study;

use std::time::Duration;

use super::dialect::{Dialect, NAME, VERSION};
use super::request::{Request, Urgency};
use super::session::Session;
use crate::engine::{Limits, Report};
use crate::notation::diagram;
use crate::study::Study;
pub use adapter::UgiAdapter;
use command::{Command, Go, is_position};
use replies::{POSITION_REFUSED, error_line, response};

const HELP: &str = "\
position startpos [moves f5 d6 ...]   set the position; passes may be left out
position fen BOARD SIDE [moves ...]   BOARD is 64 of X, O and - from a1 to h8; SIDE is X or O
go                                    search for a second
go depth D | nodes N | movetime MS    search within these limits
go p1time MS p2time MS                use the book or search on a clock; also p1inc MS, p2inc MS, movestogo N
go infinite                           search until stop
go searchmoves f5 d3 ...              search only these moves; any limit may follow
stop                                  end the search and print its best move
board                                 show the position
moves                                 list the legal moves
query p1turn | gameover | result      ask about the position; player 1 is Black
read TEXT                             load a game from text in any format
game | book | explore | review        report on the current game as JSON; protocol.md has more such commands
ugi                                   list the options
setoption name NAME value VALUE       change an option
uginewgame                            forget the game and all searches
isready                               answer readyok, even during a search
quit                                  exit";

pub struct Ugi {
    lines: usize,
    /// The last `position` was refused, so the game is not the one that the client has in mind.
    position_refused: bool,
    /// The client has sent `uginewgame`, so it is one that may keep a clock.
    plays_games: bool,
    study: Study,
}

impl Default for Ugi {
    fn default() -> Self {
        Self { lines: 1, position_refused: false, plays_games: false, study: Study::default() }
    }
}

pub fn recognises(request: &Request) -> bool {
    Command::parse(request).is_ok_and(|command| !matches!(command, Command::Nothing))
}

pub fn urgency(request: &Request) -> Urgency {
    // No need to play through a game twice.
    if is_position(request) {
        return Urgency::InTurn;
    }
    match Command::parse(request) {
        Ok(Command::Go(go)) => Urgency::Search { grace: if go.infinite { Duration::ZERO } else { Duration::MAX } },
        Ok(Command::Study(command)) if command.is_search() => Urgency::Search { grace: Duration::MAX },
        Ok(Command::IsReady) => Urgency::Probe(|_| "readyok".to_owned()),
        Ok(Command::Stop) => Urgency::Stop,
        Ok(Command::Quit) => Urgency::Quit,
        _ => Urgency::InTurn,
    }
}

impl Dialect for Ugi {
    fn execute(&mut self, request: &Request, session: &mut Session) {
        if let Err(cause) = Command::parse(request).and_then(|command| self.obey(command, session)) {
            self.position_refused |= is_position(request);
            session.conclude(error_line(&cause));
        }
    }
}

impl Ugi {
    fn obey(&mut self, command: Command<'_>, session: &mut Session) -> Result<(), String> {
        let position = session.game.position();
        // A referee waits for these answers before it starts a clock. Nothing answers `uginewgame` itself.
        if self.plays_games && matches!(command, Command::IsReady | Command::Query(_)) {
            session.warm_up();
        }
        match command {
            Command::Nothing | Command::Stop | Command::Quit => {}
            Command::Ugi => {
                let options = options::declarations(self.lines, session).join("\n");
                session.send(format_args!("id name {NAME} {VERSION}\nid author the {NAME} project\n{options}\nugiok"));
            }
            Command::IsReady => session.send("readyok"),
            Command::SetOption(setting) => setting.apply(&mut self.lines, session)?,
            Command::NewGame => {
                self.plays_games = true;
                self.study.forget_game();
                session.new_game();
            }
            Command::Position(game) => {
                self.study.forget_game();
                (session.game, self.position_refused) = (game, false);
            }
            Command::Study(command) if self.position_refused && command.needs_game() => {
                return Err(POSITION_REFUSED.to_owned());
            }
            Command::Study(command) => {
                let (sets_game, outcome) = (command.sets_game(), study::execute(command, &mut self.study, session));
                self.position_refused = if sets_game { outcome.is_err() } else { self.position_refused };
                outcome?;
            }
            Command::Go(go) => self.go(&go, session),
            Command::Query(query) => session.send(format_args!("response {}", response(&query, position))),
            Command::Board => session.send(format_args!("{}\n{position}", diagram(position))),
            Command::Moves if position.is_over() => session.send("moves none"),
            Command::Moves if position.must_pass() => session.send("moves pass"),
            Command::Moves => session.send(format_args!("moves {}", position.legal_moves())),
            Command::Help => session.send(HELP),
        }
        Ok(())
    }

    fn go(&self, go: &Go, session: &mut Session) {
        let position = session.game.position();
        let limits = if self.position_refused { Err(POSITION_REFUSED.to_owned()) } else { go.limits(position) };
        let limits = match limits {
            Ok(limits) => Limits { lines: self.lines, overhead: session.settings.overhead, ..limits },
            Err(cause) => return session.conclude(error_line(&cause) + "\nbestmove none"),
        };
        let choice = session.choose_move(position, &limits, limits.clock.is_some() && !go.infinite, info_lines);
        session.send_book_fault(error_line);
        if choice.from_book {
            session.send("info string book move");
        }
        let Some(mv) = choice.report.best_move() else {
            return session.conclude("bestmove none");
        };
        let answer = format!("bestmove {mv}");
        if go.infinite { session.conclude_when_stopped(answer) } else { session.conclude(answer) }
    }
}

fn info_lines(report: &Report) -> Vec<String> {
    let effort = format!("nodes {} nps {} time {}", report.nodes, report.speed(), report.time.as_millis());
    let lines = (1..).zip(&report.lines).map(|(rank, line)| {
        let (depth, score, certainty) = (line.depth, line.score.centidiscs(), line.certainty);
        let info = format!("info depth {depth} multipv {rank} score cp {score} certainty {certainty} {effort} pv");
        line.pv.iter().fold(info, |info, mv| info + " " + &mv.to_string())
    });
    lines.collect()
}
