//! Practising a repertoire in the terminal.

use super::console::{Console, Request, say};
use crate::board::Color;
use crate::cli::Failure;
use crate::cli::protocol::screen::Style;
use crate::cli::tally::Tally;
use crate::notation::transcript;
use crate::records::Input;
use crate::study::{Practice, Repertoire, wording};
use crate::support::text::printable;

const HELP: &str = "\
Play your repertoire's move, in any symmetry. A line that you get wrong is repeated. Legal moves are marked *.
  next    leave this line for later
  board   show the board again
  quit    stop, and print how many lines are learned";

pub fn run(input: Input, color: Color, mut console: Console) -> Result<(), Failure> {
    let mut tally = Tally::quiet(&input);
    let repertoire = Repertoire::new(input.entries().filter_map(|entry| tally.accept(entry)), color);
    tally.require_some()?;
    let (mut practice, style) = (Practice::new(repertoire.map_err(Failure::run)?), Style::of_stdout());
    let print_board = |practice: &Practice| say(format_args!("\n{}\n", style.board(practice.game())));
    say(HELP)?;
    'lines: loop {
        let so_far = Some(transcript(practice.game())).filter(|moves| !moves.is_empty());
        say(format_args!("\nYou play {color}{}.", so_far.map(|moves| format!(" after {moves}")).unwrap_or_default()))?;
        print_board(&practice)?;
        while !practice.is_line_over() {
            console.keep(wording::progress(&practice));
            match console.ask_move(practice.game().position(), HELP)? {
                Request::Quit => break 'lines say(wording::progress(&practice))?,
                Request::Next => break,
                Request::Board => print_board(&practice)?,
                Request::Move(mv) => match practice.play(mv) {
                    Ok(attempt) => {
                        let verdict = printable(&wording::attempt(&attempt));
                        say(format_args!("{verdict}{}", wording::replies(&attempt.replies)))?;
                        if attempt.is_right && !practice.is_line_over() {
                            print_board(&practice)?;
                        }
                    }
                    Err(cause) => say(format_args!("{cause}."))?,
                },
            }
        }
        say(wording::progress(&practice))?;
        if !practice.next_line() {
            break;
        }
    }
    tally.verdict()
}
