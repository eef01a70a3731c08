//! Setting puzzles, answering with the best defence, and keeping the score.

use std::io;
use std::ops::ControlFlow;

use super::console::{Console, Request, say};
use crate::board::{Move, Position};
use crate::cli::Failure;
use crate::cli::protocol::screen::Style;
use crate::cli::tally::Tally;
use crate::engine::{Engine, StopSignal};
use crate::notation::Record;
use crate::puzzle::{Answer, Drill, DrillError};
use crate::records::Input;
use crate::review;
use crate::study::{PuzzleScore, wording};

const HELP: &str = "\
Find the move, and then play the position out. Legal moves are marked *.
  next    go on to the next puzzle; before a move, that shows the answer and counts as a miss
  board   show the board again
  quit    stop, and print the score";

struct Session {
    engine: Engine,
    console: Console,
    style: Style,
    score: PuzzleScore,
}

pub fn run(input: Input, engine: Engine, console: Console) -> Result<(), Failure> {
    let is_puzzle = |record: &Record| {
        let advice = if record.game.moves().is_empty() { "" } else { "; to practise a repertoire, add --color" };
        Drill::check(record.game.position()).map_err(|cause| format!("this is no puzzle: {cause}{advice}"))
    };
    let mut tally = Tally::quiet(&input);
    let puzzles = input.entries().filter_map(|entry| tally.accept(entry.checked(is_puzzle)));
    let positions: Vec<Position> = puzzles.map(|record| record.game.position()).collect();
    tally.require_some()?;
    let mut session = Session { engine, console, style: Style::of_stdout(), score: PuzzleScore::default() };
    say(HELP)?;
    for (number, &position) in (1..).zip(&positions) {
        session.console.keep(wording::puzzle_score(&session.score));
        let drill = Drill::new(&mut session.engine, position, &StopSignal::new()).map_err(Failure::run)?;
        let goal = wording::goal(drill.goal());
        say(format_args!("\nPuzzle {number} of {}: {} to {goal}.", positions.len(), drill.solver()))?;
        let flow = session.set(drill)?;
        say(wording::puzzle_score(&session.score))?;
        if flow.is_break() {
            break;
        }
    }
    tally.verdict()
}

impl Session {
    /// Takes moves until the puzzle is played out, missed or passed over. Breaks if the person leaves.
    fn set(&mut self, mut drill: Drill) -> io::Result<ControlFlow<()>> {
        self.print_board(&drill)?;
        loop {
            match self.console.ask_move(drill.game().position(), HELP)? {
                Request::Quit => return Ok(ControlFlow::Break(())),
                Request::Next => {
                    self.score.pass_over(&drill);
                    return say(wording::best_play(&drill)).map(ControlFlow::Continue);
                }
                Request::Board => self.print_board(&drill)?,
                Request::Move(mv) if self.judge(&mut drill, mv)? => return Ok(ControlFlow::Continue(())),
                Request::Move(_) => {}
            }
        }
    }

    /// Answers a move, and says whether that ends the puzzle.
    fn judge(&mut self, drill: &mut Drill, mv: Move) -> io::Result<bool> {
        let answer = match self.score.play(drill, &mut self.engine, mv) {
            Err(DrillError::Illegal(cause)) => return say(format_args!("{cause}.")).map(|()| false),
            outcome => outcome.map_err(io::Error::other)?,
        };
        self.console.keep(wording::puzzle_score(&self.score));
        let verdict = wording::answer(mv, &answer);
        match answer {
            Answer::Right { replies } => say(format_args!("{verdict}.{}", wording::replies(&replies)))?,
            Answer::Wrong { refutation, .. } => {
                say(format_args!("{verdict}: {}.", review::wording::line(&refutation)))?;
                return say(wording::best_play(drill)).map(|()| true);
            }
        }
        self.print_board(drill)?;
        let (end, solver) = (drill.game().position(), drill.solver());
        if end.is_over() {
            say(format_args!("Solved: {solver} {}.", review::wording::result(end.result_for(solver).into())))?;
        }
        Ok(end.is_over())
    }

    fn print_board(&self, drill: &Drill) -> io::Result<()> {
        say(format_args!("\n{}\n", self.style.board(drill.game())))
    }
}
