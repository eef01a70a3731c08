//! A game as bare numbers. Programs number the squares in three ways, so the user has to say which.

use super::Found;
use crate::board::{Game, Move, Square};
use crate::notation::InputFormat::{self, NumbersFrom0, NumbersFrom1, NumbersFrom11};
use crate::notation::reader::lines::{Lines, content};
use crate::notation::reader::text::Text;
use crate::notation::{ErrorKind, NotationError, ReadError};

const NUMBERINGS: [InputFormat; 3] = [NumbersFrom0, NumbersFrom1, NumbersFrom11];
const ADVICE: &str = "bare numbers could be any of three numberings; give --input-format numbers-0 (a1 is 0, h8 is 63), \
    numbers-1 (1 to 64) or numbers-11 (row and column, 11 to 88)";

/// None if the folded text holds anything else.
fn numbers(text: &str) -> Option<Vec<i8>> {
    let words = text.split(|mark: char| mark.is_whitespace() || ",;[]".contains(mark)).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect()
}

pub fn is_list(text: &str) -> bool {
    numbers(text).is_some_and(|numbers| numbers.len() > 1)
}

pub fn is_mine(lines: &mut Lines<'_>, at: usize) -> bool {
    lines.peek_at(at).is_some_and(|line| is_list(&content(line)))
}

/// The error for a cell of numbers.
pub fn in_table() -> NotationError {
    NotationError::of(ErrorKind::Ambiguous, format_args!("{ADVICE}, on a file with that column alone"))
}

pub fn read(text: &mut Text<'_>) -> Found {
    let place = text.lines.place();
    let numbers = numbers(&content(&text.lines.take())).unwrap_or_default();
    let game = text.options.format.map_or_else(|| Err(ambiguity(&numbers)), |numbering| game(&numbers, numbering));
    game.map(|game| Some(game.into())).map_err(|cause| ReadError { place, cause })
}

fn ambiguity(numbers: &[i8]) -> NotationError {
    let legal = NUMBERINGS.iter().filter(|&&numbering| game(numbers, numbering).is_ok()).map(InputFormat::to_string);
    let legal = legal.reduce(|all, one| all + " and " + &one).map(|names| format!("; this line is legal as {names}"));
    NotationError::of(ErrorKind::Ambiguous, format_args!("{ADVICE}{}", legal.unwrap_or_default()))
}

fn square(number: i8, numbering: InputFormat) -> Option<Square> {
    let number = usize::try_from(number).ok()?;
    match numbering {
        NumbersFrom0 => Square::new(number),
        NumbersFrom1 => Square::new(number.checked_sub(1)?),
        _ => Square::at((number % 10).checked_sub(1)?, (number / 10).checked_sub(1)?),
    }
}

/// Programs write a pass, and fill up a short game, with a number just off the board.
fn game(numbers: &[i8], numbering: InputFormat) -> Result<Game, NotationError> {
    let mut game = Game::default();
    for (written, &number) in (1..).zip(numbers) {
        let is_filler = [-1, 0, 64, 65].contains(&number);
        let played = match square(number, numbering) {
            Some(square) => game.play(Move::Play(square)).map_err(NotationError::from),
            None if is_filler && game.position().is_over() => Ok(()),
            None if is_filler && game.position().must_pass() => game.play(Move::Pass).map_err(NotationError::from),
            None => Err(NotationError::new(format_args!("{number} is not a square in {numbering}"))),
        };
        played.map_err(|cause| NotationError::in_move(written, cause))?;
    }
    Ok(game)
}
