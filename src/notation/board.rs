//! Board strings: 64 cells and the side to move.

use super::cells::{CELLS, Setup, cell, side};
use super::error::NotationError;
use super::fen::{is_fen, leading_fen};
use super::moves::first_move;
use super::typed::split_while;
use crate::board::{Color, Square, SquareSet};
use crate::support::text::quoted;

/// Whether the text starts with a board as we write it, which files hold by the million, and nothing of it follows.
pub(super) fn starts_as_usual(text: &str) -> bool {
    text.as_bytes().split_at_checked(CELLS).is_some_and(|(cells, rest)| {
        matches!(rest, [b' ', b'X' | b'O'] | [b' ', b'X' | b'O', b';', ..])
            && cells.iter().all(|cell| matches!(cell, b'X' | b'O' | b'-'))
    })
}

/// How many cells, sound or not, the folded text starts with, if it is more like a board than anything else.
pub(super) fn count_cells(text: &str) -> Option<usize> {
    /// Half a row. Anything shorter could as well be a mistyped move.
    const FEWEST: usize = 4;
    if starts_as_usual(text) || is_fen(text) {
        return Some(CELLS);
    }
    if first_move(text).is_some() {
        return None;
    }
    let shown = text.chars().take_while(|&character| character != ';').filter(|character| !character.is_whitespace());
    let (mut likely, mut all) = (0, 0);
    for character in shown.take(CELLS) {
        all += 1;
        likely += usize::from(cell(character).is_some() || matches!(character, '0' | '1' | '—' | '–' | '…'));
    }
    (all >= FEWEST && likely * 4 >= all * 3).then_some(likely)
}

/// Reads the board that a folded text starts with, and returns what follows it.
pub(super) fn leading_board(text: &str) -> Result<(Setup, &str), NotationError> {
    if starts_as_usual(text) {
        let cells = &text.as_bytes()[..CELLS];
        let discs =
            |disc| SquareSet::from_bits(cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell == disc)));
        return Ok((Setup::new(discs(b'X'), discs(b'O'), side(&text[CELLS + 1..CELLS + 2])), &text[CELLS + 2..]));
    }
    let text = text.trim_start();
    if is_fen(text) {
        return leading_fen(text);
    }
    let mut rest = without_size(text.strip_prefix('[').unwrap_or(text))?;
    let mut cells = Vec::with_capacity(CELLS + 1);
    // Whether the last cell stands apart from the others, as a side to move does.
    let (mut apart, mut last_width) = (false, 0);
    loop {
        let start = rest.trim_start();
        let (word, after) = split_while(start, |character| !character.is_whitespace() && !";,]".contains(character));
        let is_cells = word.chars().all(|character| cell(character).is_some());
        if let Some(color) = side(word).filter(|_| !is_cells) {
            cells.push(if color == Color::Black { 'X' } else { 'O' });
            (apart, rest) = (true, after);
            break;
        }
        if word.is_empty() || !is_cells && (cells.len() > CELLS || !cells.is_empty() && first_move(start).is_some()) {
            break;
        }
        for character in word.chars() {
            cell(character).ok_or_else(|| bad_cell(character, cells.len()))?;
            cells.push(character);
        }
        // Rows of spaced cells show by their line breaks where the board ends.
        let gap = &rest[..rest.len() - start.len()];
        let in_spaced_row = last_width == 1 && !gap.contains('\n') && has_whole_last_row(text, after);
        last_width = word.chars().count();
        (apart, rest) = (last_width == 1 && !in_spaced_row, after);
    }
    let rest = rest.trim_start();
    Ok((setup_of(&cells, apart)?, rest.strip_prefix(']').unwrap_or(rest)))
}

/// Whether the line of `text` that ends where `after` begins holds eight cells.
fn has_whole_last_row(text: &str, after: &str) -> bool {
    let line = text[..text.len() - after.len()].chars().rev().take_while(|&character| character != '\n');
    line.filter(|character| !character.is_whitespace()).take(9).count() == 8
}

fn setup_of(cells: &[char], last_is_apart: bool) -> Result<Setup, NotationError> {
    match cells.split_last().map(|(&last, squares)| (cell(last).flatten(), squares)) {
        Some((side, squares)) if squares.len() == CELLS => Ok(Setup::from_symbols(squares, false).or_side(side)),
        Some((Some(_), squares)) if last_is_apart => {
            Err(NotationError::new(format_args!("{} squares before the side to move, expected 64", squares.len())))
        }
        _ if cells.len() == CELLS => Ok(Setup::from_symbols(cells, false)),
        _ => Err(NotationError::new(format_args!("{} squares, expected 64 and the side to move", cells.len()))),
    }
}

fn bad_cell(character: char, index: usize) -> NotationError {
    let place = Square::new(index).map_or("side to move".to_owned(), |square| format!("square {square}"));
    let shown = quoted(&character.to_string());
    match character {
        '0' | '1' => NotationError::new(format_args!("{place}: {shown} is ambiguous, use X or O")),
        _ => NotationError::new(format_args!("{place}: unexpected {shown}")),
    }
}

/// Takes off the size with which GGS starts a board.
fn without_size(text: &str) -> Result<&str, NotationError> {
    let (size, rest) = split_while(text.trim_start(), |character| character.is_ascii_digit());
    match size.parse::<u8>() {
        Ok(8) => Ok(rest),
        Ok(4..) if size.len() <= 2 && rest.starts_with(' ') => Err(NotationError::wrong_size()),
        _ => Ok(text),
    }
}
