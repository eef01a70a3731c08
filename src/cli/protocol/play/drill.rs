//! Setting puzzles, answering with the best defence, and keeping the score.

use std::ffi::OsStr;
use std::io;
use std::ops::ControlFlow;

use super::console::{Console, say};
use crate::board::{Discs, Move, Position};
use crate::cli::protocol::screen::Style;
use crate::cli::tally::Tally;
use crate::cli::{Failure, input};
use crate::engine::{Engine, StopSignal};
use crate::notation::{Record, parse_move};
use crate::puzzle::{Answer, Drill, DrillError};
use crate::review::wording;

const HELP: &str = "\
Find the move, and then play the position out. Legal moves are marked *.
  next    go on to the next puzzle; before a move, that shows the answer and counts as a miss
  board   show the board again
  quit    stop, and print the score";

#[derive(Default)]
struct Score {
    tried: usize,
    /// The first move was right.
    found: usize,
    /// So was every later one.
    played_out: usize,
}

impl Score {
    fn text(&self) -> String {
        format!("Score: {} of {} found, {} played out to the end.", self.found, self.tried, self.played_out)
    }
}

struct Session {
    engine: Engine,
    console: Console,
    style: Style,
    score: Score,
}

pub fn run(file: &OsStr, engine: Engine, console: Console) -> Result<(), Failure> {
    if file == "-" {
        return Err(Failure::usage("the moves of a drill come from stdin, so its puzzles need a file"));
    }
    let input = input::open(file, &[])?;
    let is_puzzle =
        |record: &Record| Drill::check(record.game.position()).map_err(|cause| format!("this is no puzzle: {cause}"));
    let mut tally = Tally::quiet(&input);
    let puzzles = input.entries().filter_map(|entry| tally.accept(entry.checked(is_puzzle)));
    let positions: Vec<Position> = puzzles.map(|record| record.game.position()).collect();
    tally.require_some()?;
    let mut session = Session { engine, console, style: Style::of_stdout(), score: Score::default() };
    say(HELP)?;
    for (number, &position) in (1..).zip(&positions) {
        session.console.keep(session.score.text());
        let drill = Drill::new(&mut session.engine, position, &StopSignal::new()).map_err(Failure::run)?;
        say(format_args!("\nPuzzle {number} of {}: {} to {}.", positions.len(), drill.solver(), goal(&drill)))?;
        let flow = session.set(drill)?;
        say(session.score.text())?;
        if flow.is_break() {
            break;
        }
    }
    tally.verdict()
}

fn goal(drill: &Drill) -> String {
    match drill.goal().get() {
        1.. => "win".to_owned(),
        0 => "draw".to_owned(),
        loss => format!("lose by no more than {}", -loss),
    }
}

impl Session {
    /// Takes moves until the puzzle is played out, missed or passed over. Breaks if the person leaves.
    fn set(&mut self, mut drill: Drill) -> io::Result<ControlFlow<()>> {
        self.print_board(&drill)?;
        while let Some(line) =
            self.console.ask(format_args!("Your move ({}):", drill.game().position().legal_moves()))?
        {
            let is_first = drill.game().moves().is_empty();
            let turn = match line.to_lowercase().as_str() {
                "quit" | "q" | "exit" => break,
                "next" | "skip" => {
                    self.score.tried += usize::from(is_first);
                    return say(best_play(&drill)).map(ControlFlow::Continue);
                }
                "" => continue,
                "help" | "?" => say(HELP).map(|()| None)?,
                "board" => self.print_board(&drill).map(|()| None)?,
                text => match parse_move(text) {
                    Ok(turn) => Some(turn),
                    Err(cause) => say(format_args!("{cause}; help lists the commands.")).map(|()| None)?,
                },
            };
            if let Some(turn) = turn
                && self.judge(&mut drill, turn)?
            {
                return Ok(ControlFlow::Continue(()));
            }
        }
        Ok(ControlFlow::Break(()))
    }

    /// Answers a move, and says whether that ends the puzzle.
    fn judge(&mut self, drill: &mut Drill, turn: Move) -> io::Result<bool> {
        let first = usize::from(drill.game().moves().is_empty());
        let replies = match drill.play(&mut self.engine, turn, &StopSignal::new()) {
            Ok(Answer::Right { replies }) => replies,
            Ok(Answer::Wrong { result, refutation }) => {
                self.score.tried += first;
                say(format_args!("No, {turn} {}: {}.", outcome(result), wording::line(&refutation)))?;
                return say(best_play(drill)).map(|()| true);
            }
            Err(DrillError::Illegal(cause)) => return say(format_args!("{cause}.")).map(|()| false),
            Err(other) => return Err(io::Error::other(other)),
        };
        let end = Some(drill.game().position()).filter(|position| position.is_over());
        self.score.tried += first;
        self.score.found += first;
        self.score.played_out += usize::from(end.is_some());
        self.console.keep(self.score.text());
        say("Right.")?;
        for (at, reply) in replies.iter().enumerate() {
            match reply {
                Move::Play(square) => say(format_args!("Outflank plays {square}.")),
                Move::Pass if at % 2 == 0 => say("Outflank has no move and passes."),
                Move::Pass => say("You have no move and pass."),
            }?;
        }
        self.print_board(drill)?;
        if let Some(end) = end {
            say(format_args!("Solved: {} {}.", drill.solver(), outcome(end.result_for(drill.solver()))))?;
        }
        Ok(end.is_some())
    }

    fn print_board(&self, drill: &Drill) -> io::Result<()> {
        say(format_args!("\n{}\n", self.style.board(drill.game())))
    }
}

fn outcome(result: Discs) -> String {
    wording::result(result.into())
}

fn best_play(drill: &Drill) -> String {
    format!("Best play {}: {}.", wording::result(drill.best().score), wording::line(&drill.best().pv))
}
