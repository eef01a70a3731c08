//! Games written in numbers: a list of numbered squares, and the score sheet, a grid of move numbers.

use super::diagram::{columns_in, is_bar, is_frame};
use crate::board::{Game, Move, Position, Square};
use crate::notation::error::{ErrorKind, NotationError};
use crate::notation::lines::Lines;
use crate::notation::moves::{play, play_list};
use crate::notation::options::InputFormat::{self, NumbersFrom0, NumbersFrom1, NumbersFrom11};
use crate::notation::side::cell;
use crate::notation::text::fold;

pub const NUMBERINGS: [InputFormat; 3] = [NumbersFrom0, NumbersFrom1, NumbersFrom11];
/// Stands for a cell of a score sheet that is no number. A grid with more of those than the limit is no score sheet.
const MISTYPED: u8 = u8::MAX;
const MAX_MISTYPED: usize = 2;

/// The numbers of a folded line that holds nothing else. With no numbering chosen, two are only a remark.
pub fn list(text: &str, numbering: Option<InputFormat>) -> Option<Vec<i8>> {
    let words = text.split(|mark: char| mark.is_whitespace() || ",;[]".contains(mark)).filter(|word| !word.is_empty());
    let numbers: Vec<i8> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let counts_columns = matches!(numbers[..], [0, 1, 2, ..] | [1, 2, 3, ..]);
    (numbers.len() >= if numbering.is_some() { 2 } else { 3 } && !counts_columns).then_some(numbers)
}

/// Programs number the squares in three ways, so the user has to say which. They write a pass, and fill up a short
/// game, with a number just off the board.
pub fn game(numbers: &[i8], numbering: Option<InputFormat>) -> Result<Game, NotationError> {
    let Some(numbering) = numbering else {
        let legal = NUMBERINGS.iter().filter(|&&numbering| game(numbers, Some(numbering)).is_ok());
        let legal: String = legal.map(|numbering| format!("; this line is legal as {numbering}")).collect();
        let advice = "bare numbers could be any of three numberings; give --input-format numbers-0 (a1 is 0, h8 is \
            63), numbers-1 (1 to 64) or numbers-11 (row and column, 11 to 88)";
        return Err(NotationError::of(ErrorKind::Ambiguous, format_args!("{advice}{legal}")));
    };
    let decode = |&number: &i8| {
        let index = usize::try_from(number).unwrap_or(usize::MAX);
        let square = match numbering {
            NumbersFrom0 => Square::new(index),
            NumbersFrom1 => Square::new(index.wrapping_sub(1)),
            _ => Square::at((index % 10).wrapping_sub(1), (index / 10).wrapping_sub(1)),
        };
        let mv = square.map(Move::Play).or([-1, 0, 64, 65].contains(&number).then_some(Move::Pass));
        mv.ok_or_else(|| NotationError::new(format_args!("{number} is not a square in {numbering}")))
    };
    let mut game = Game::default();
    play_list(&mut game, numbers.iter().map(decode)).map(|()| game)
}

/// The move number on each square of the score sheet that starts so many lines ahead, and how many lines it has.
pub fn sheet(lines: &mut Lines<'_>, at: usize) -> Option<(Vec<u8>, usize)> {
    let (mut numbers, mut end, mut is_numbered, mut mistyped) = (Vec::new(), at, false, 0);
    for row in 1..=8 {
        end += usize::from(row > 1 && lines.peek(end).is_some_and(is_frame));
        let text = fold(lines.peek(end)?);
        let inside = text.trim_matches(' ');
        let inside = inside.strip_prefix(is_bar).unwrap_or(inside);
        let is_divider = |mark: char| is_bar(mark) || ",;\t".contains(mark);
        let mut cells: Vec<&str> = match text.matches(is_divider).count() {
            7.. => inside.strip_suffix(is_bar).unwrap_or(inside).split(is_divider).map(str::trim).collect(),
            _ => {
                text.split(|mark: char| mark.is_whitespace() || is_bar(mark)).filter(|cell| !cell.is_empty()).collect()
            }
        };
        is_numbered |= row == 1 && cells.len() > 8;
        if is_numbered && (cells.is_empty() || cells.remove(0).parse() != Ok(row)) || columns_in(&text).is_some() {
            return None;
        }
        let has_centre = (4..=5).contains(&row);
        if has_centre && (6..=7).contains(&cells.len()) {
            cells.splice(3..3, ["", ""]);
        }
        for (column, written) in cells.get(..8).filter(|_| cells.len() <= 9)?.iter().enumerate() {
            let number = match written.trim_matches(|mark| cell(mark).is_some()) {
                "" => 0,
                digits => digits.parse().unwrap_or(MISTYPED),
            };
            mistyped += usize::from(number == MISTYPED);
            (mistyped <= MAX_MISTYPED).then_some(())?;
            (number == 0 || !(has_centre && (3..=4).contains(&column))).then_some(())?;
            numbers.push(number);
        }
        end += 1;
    }
    (numbers.iter().filter(|&&number| number > 0).count() > 2 * mistyped).then_some((numbers, end - at))
}

/// A pass may have a number of its own, which is then on no square.
pub fn sheet_game(numbers: &[u8]) -> Result<Game, NotationError> {
    if let Some(square) = Square::all().find(|square| numbers[square.index()] == MISTYPED) {
        return Err(NotationError::new(format_args!("the score sheet has no move number on {square}")));
    }
    let mut game = Game::new(Position::START);
    for number in 1..=numbers.iter().copied().max().unwrap_or(0) {
        let mut squares = Square::all().filter(|square| numbers[square.index()] == number);
        let played = match (squares.next(), squares.next()) {
            (Some(square), None) => play(&mut game, Move::Play(square)),
            (Some(one), Some(other)) => Err(NotationError::new(format_args!("it is on both {one} and {other}"))),
            (None, _) => game.play(Move::Pass).map_err(|_| NotationError::new("it is not on the score sheet")),
        };
        played.map_err(|cause| NotationError::in_move(number.into(), cause))?;
    }
    Ok(game)
}
