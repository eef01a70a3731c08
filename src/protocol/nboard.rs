//! NBoard's protocol, version 2, with version 1's bare moves and the short forms that scripts for Edax send.

use std::time::Duration;

use super::dialect::{Dialect, NAME};
use super::request::{GRACE, LineError, Request, Urgency, split_keyword, switch};
use super::session::Session;
use crate::board::{Color, Move, Position, Score};
use crate::book::{BookError, BookMove, Contempt};
use crate::engine::{Certainty, Choice, Clock, Confidence, DEFAULT_MOVE_TIME, Depth, Limits, Line, Report};
use crate::notation::{TimeControl, UpperCaseMove, ggf};
use crate::support::MAX_TIME;
use crate::support::text::{excerpt, quoted};

/// A search solves the position when no more squares are empty than twice its depth, or than this.
const MAX_EMPTIES_SOLVED: usize = 20;
/// The depth of `analyze` until the client sets one: a whole game then takes seconds.
const ANALYSIS_DEPTH: Depth = Depth::new(8);
/// The depth from which `go` plays the book's moves. A lesser one asks for a weaker opponent than the book is.
const BOOK_DEPTH: Depth = Depth::new(18);

#[derive(Default)]
pub struct Nboard {
    depth: Option<Depth>,
    /// For Black and for White.
    controls: [Option<TimeControl>; 2],
    used: [Duration; 2],
}

/// The command's name and its arguments. The word `set` is optional.
fn command(request: &Request) -> (String, &str) {
    let (keyword, rest) = split_keyword(&request.text);
    match split_keyword(rest) {
        (variable, value) if keyword == "set" && matches!(variable.as_str(), "game" | "depth") => (variable, value),
        _ => (keyword, rest),
    }
}

pub fn recognises(request: &Request) -> bool {
    let (keyword, rest) = split_keyword(&request.text);
    match keyword.as_str() {
        "nboard" => true,
        "set" => matches!(split_keyword(rest).0.as_str(), "game" | "depth" | "contempt" | "ownbook" | "book"),
        "game" => rest.starts_with("(;"),
        "ping" => rest.parse::<i64>().is_ok(),
        _ => false,
    }
}

pub fn urgency(request: &Request) -> Urgency {
    match command(request).0.as_str() {
        "go" | "hint" | "analyze" => Urgency::Search { grace: GRACE },
        "ping" => Urgency::Interrupt,
        "quit" => Urgency::Quit,
        _ => Urgency::InTurn,
    }
}

impl Dialect for Nboard {
    fn execute(&mut self, request: &Request, session: &mut Session) {
        if let Err(cause) = self.obey(request, session) {
            session.send(error_line(&cause));
        }
        // Last, since the answer to a search clears the status.
        session.send_book_fault(error_line);
    }
}

impl Nboard {
    fn obey(&mut self, request: &Request, session: &mut Session) -> Result<(), String> {
        // Invalid UTF-8 is let through: the GUI writes players' names in the system's encoding.
        if request.line_error == Some(LineError::TooLong) {
            return Err(LineError::TooLong.to_string());
        }
        let (name, rest) = command(request);
        match name.as_str() {
            "nboard" => session.send(format_args!("set myname {NAME}")),
            "game" => self.set_game(rest, session)?,
            "depth" => self.depth = Some(rest.parse()?),
            "move" => self.play(rest, session)?,
            "ping" => session.send(format!("pong {}", excerpt(rest)).trim_end()),
            "go" => self.go(session),
            "hint" => self.hint(rest, session)?,
            "analyze" => self.analyze(session),
            "set" => set_book_variable(rest, session)?,
            "learn" => {
                let outcome = session.learn(self.depth.unwrap_or(Depth::MAX));
                session.send("learned");
                outcome?;
            }
            _ if ggf::read_move(&request.text).is_ok() => self.play(&request.text, session)?,
            // The protocol wants unknown lines ignored.
            _ => {}
        }
        Ok(())
    }

    fn set_game(&mut self, text: &str, session: &mut Session) -> Result<(), String> {
        let record = ggf::read(text).map_err(|cause| cause.to_string())?;
        let sides = [Color::Black, Color::White];
        self.controls = sides.map(|side| record.clock(side));
        self.used = sides.map(|side| record.time_used(side));
        session.game = record.game;
        if self.controls.iter().any(Option::is_some) {
            session.warm_up();
        }
        Ok(())
    }

    fn play(&mut self, text: &str, session: &mut Session) -> Result<(), String> {
        let (mv, annotation) = ggf::read_move(text).map_err(|cause| cause.to_string())?;
        if mv == Move::Pass && session.game.position().is_over() {
            return Ok(());
        }
        session.game.play(mv).map_err(|cause| cause.to_string())?;
        let used = &mut self.used[!session.game.position().side_to_move() as usize];
        *used = used.saturating_add(annotation.time.unwrap_or_default());
        Ok(())
    }

    fn go(&self, session: &mut Session) {
        let position = session.game.position();
        let mover = position.side_to_move();
        let moves_made = session.game.turns().filter(|(earlier, _)| earlier.side_to_move() == mover).count();
        let clock =
            self.controls[mover as usize].and_then(|control| clock(control, moves_made, self.used[mover as usize]));
        let limits = Limits { overhead: session.settings.overhead, ..limits(self.depth, clock, position) };
        announce("thinking", session);
        let by_book = self.depth.is_some_and(|depth| depth >= BOOK_DEPTH);
        let Choice { report, .. } = session.choose_move(position, &limits, by_book, |_| Vec::new());
        let mv = UpperCaseMove(report.best_move().unwrap_or(Move::Pass));
        let (score, seconds) = (report.best().score.discs(), report.time.as_secs_f64());
        session.conclude(format_args!("{}\n=== {mv}/{score:.2}/{seconds:.3}", node_stats(report.nodes, report.time)));
    }

    fn hint(&self, count: &str, session: &mut Session) -> Result<(), String> {
        let lines = count.parse().ok().filter(|&lines| lines > 0);
        let lines = lines.ok_or_else(|| format!("hint needs a number of moves from 1 up, not {}", quoted(count)))?;
        let position = session.game.position();
        let lines = position.legal_moves().len().clamp(1, lines);
        announce("thinking", session);
        match book_lines(lines, session) {
            Ok(lines) => lines.into_iter().for_each(|line| session.send(line)),
            Err(cause) => session.give_up_book(cause),
        }
        session.analyse(position, &Limits { lines, ..limits(self.depth, None, position) }, search_lines);
        session.conclude("status");
        Ok(())
    }

    /// Goes from the last position to the first, so that each search finds its successors in the table.
    fn analyze(&self, session: &mut Session) {
        let positions: Vec<Position> =
            session.game.turns().map(|(position, _)| position).chain([session.game.position()]).collect();
        let (mut nodes, mut time) = (0, Duration::ZERO);
        announce("analysing", session);
        for (moves_made, &position) in positions.iter().enumerate().rev() {
            let limits = limits(self.depth.or(Some(ANALYSIS_DEPTH)), None, position);
            let report = session.analyse(position, &limits, |_| Vec::new());
            (nodes, time) = (nodes + report.nodes, time + report.time);
            if session.is_stopped() {
                break;
            }
            let for_black =
                if position.side_to_move() == Color::Black { report.best().score } else { -report.best().score };
            session.send(format_args!("analysis {moves_made} {:.2}", for_black.discs()));
        }
        session.conclude(format_args!("{}\nstatus", node_stats(nodes, time)));
    }
}

fn error_line(cause: &str) -> String {
    format!("status error: {}", excerpt(cause))
}

/// Any other variable is ignored.
fn set_book_variable(arguments: &str, session: &mut Session) -> Result<(), String> {
    let (variable, value) = split_keyword(arguments);
    let refusal = |expected: &str| format!("{variable} must be {expected}, not {}", quoted(value));
    match variable.as_str() {
        "contempt" => {
            let discs: i32 = value.parse().map_err(|_| refusal("a whole number of discs"))?;
            session.settings.skill.contempt = Contempt::for_black(Score::from_discs(discs.clamp(-64, 64)));
        }
        "ownbook" => session.settings.own_book = switch(value).ok_or_else(|| refusal("true, false, on or off"))?,
        "book" => session.set_book(value.as_ref())?,
        _ => {}
    }
    Ok(())
}

fn announce(activity: &str, session: &Session) {
    session.begin_in_silence();
    session.send(format_args!("status {activity}"));
}

fn limits(depth: Option<Depth>, clock: Option<Clock>, position: Position) -> Limits {
    let move_time = (depth.is_none() && clock.is_none()).then_some(DEFAULT_MOVE_TIME);
    let depth = depth.filter(|depth| position.empties() > (2 * depth.plies()).min(MAX_EMPTIES_SOLVED));
    Limits { depth: depth.unwrap_or(Depth::MAX), clock, move_time, ..Limits::default() }
}

/// What is left to a side that has used this time for this many moves. A control of all zeros is no clock.
fn clock(control: TimeControl, moves_made: usize, used: Duration) -> Option<Clock> {
    let [main, increment, extra] = [control.main, control.increment, control.extra].map(|time| time.min(MAX_TIME));
    let granted = if main.is_zero() { increment } else { main } + increment * moves_made as u32;
    // Running into the extra time costs the win, so it is not planned for.
    let remaining = if used < granted { granted - used } else { (granted + extra).saturating_sub(used) };
    (control != TimeControl::default()).then_some(Clock { remaining, increment, moves_to_go: None })
}

fn search_lines(report: &Report) -> Vec<String> {
    // The GUI drops old hints when the depth changes, so the lines of one iteration all show the lowest.
    let weakest = report.lines.iter().min_by_key(|line| (line.certainty, line.depth, line.confidence));
    let &Line { certainty, depth, confidence, .. } = weakest.unwrap_or(report.best());
    let depth = depth_text(certainty, depth, confidence);
    let lines = report.lines.iter().map(|line| hint_line("search", &line.pv, line.score, &depth));
    lines.chain([node_stats(report.nodes, report.time)]).collect()
}

/// The best `count` book moves, as the contempt has them.
fn book_lines(count: usize, session: &Session) -> Result<Vec<String>, BookError> {
    let (Some(book), position) = (session.book(), session.game.position()) else { return Ok(Vec::new()) };
    let line = |BookMove { turn: mv, score, depth, certainty, .. }| {
        Ok(hint_line("book", &book.line(position, mv)?, score, &depth_text(certainty, depth, Confidence::LOWEST)))
    };
    let moves = session.settings.skill.contempt.apply(position.side_to_move(), book.moves(position)?);
    moves.into_iter().take(count).map(line).collect()
}

fn depth_text(certainty: Certainty, depth: Depth, confidence: Confidence) -> String {
    match certainty {
        Certainty::Exact => "100%".to_owned(),
        Certainty::Probable => format!("{depth}@{}%", confidence.percent()),
        Certainty::Estimate => depth.to_string(),
    }
}

fn hint_line(kind: &str, pv: &[Move], score: Score, depth: &str) -> String {
    let pv = pv.iter().map(|&mv| UpperCaseMove(mv).to_string()).reduce(|pv, mv| pv + "-" + &mv);
    format!("{kind} {} {:.2} 0 {depth}", pv.unwrap_or_else(|| UpperCaseMove(Move::Pass).to_string()), score.discs())
}

fn node_stats(nodes: u64, time: Duration) -> String {
    format!("nodestats {nodes} {:.3}", time.as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_is_the_control_less_the_moves_times() {
        let seconds = Duration::from_secs;
        let left = |(main, increment, extra), moves_made, used| {
            let control = TimeControl { main: seconds(main), increment: seconds(increment), extra: seconds(extra) };
            clock(control, moves_made, seconds(used)).map(|clock| clock.remaining.as_secs())
        };
        assert_eq!(left((60, 0, 0), 5, 20), Some(40));
        assert_eq!(left((60, 2, 30), 5, 20), Some(50));
        assert_eq!(left((60, 0, 30), 5, 70), Some(20));
        assert_eq!(left((60, 0, 0), 5, 70), Some(0));
        assert_eq!(left((0, 3, 0), 0, 0), Some(3));
        assert_eq!(left((0, 0, 0), 5, 70), None);
        assert!(left((u64::MAX, u64::MAX, u64::MAX), 60, 1).is_some());
    }
}
