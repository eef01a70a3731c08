//! Board strings and FEN: 64 cells and the side to move.

use super::error::NotationError;
use super::moves::first_move;
use super::setup::{CELLS, Setup};
use super::side::{cell, side, side_to_move_in};
use super::text::split_while;
use crate::board::{Color, Position, Square, SquareSet};
use crate::support::text::quoted;

/// Whether the text starts with a board as we write it, which files hold by the million, and nothing of it follows.
pub(super) fn starts_as_usual(text: &str) -> bool {
    text.as_bytes().split_at_checked(CELLS).is_some_and(|(cells, rest)| {
        matches!(rest, [b' ', b'X' | b'O'] | [b' ', b'X' | b'O', b';', ..])
            && cells.iter().all(|cell| matches!(cell, b'X' | b'O' | b'-'))
    })
}

/// How many cells, valid or not, the folded text starts with, if it is more like a board than anything else.
pub(super) fn count_cells(text: &str) -> Option<usize> {
    /// Half a row. Anything shorter could as well be a mistyped move.
    const MIN_CELLS: usize = 4;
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
    (all >= MIN_CELLS && likely * 4 >= all * 3).then_some(likely)
}

/// Whether a folded text is plainly meant as a board: half of one or more, and no mere rule or row of bits.
pub(super) fn is_board(text: &str) -> bool {
    let Some(cells) = count_cells(text).filter(|&cells| cells >= CELLS / 2) else { return false };
    let has = |color| text.chars().take(2 * CELLS).any(|symbol| cell(symbol) == Some(Some(color)) && symbol != '+');
    let has_side = || text.split_whitespace().skip(1).any(|word| side(word.trim_end_matches(';')).is_some());
    let is_whole = cells > CELLS * 3 / 4;
    is_fen(text)
        || has(Color::White) && (is_whole || has(Color::Black))
        || is_whole && (text.contains('X') || has_side())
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
    if has_early_slash(text) {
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
            // `White passed` is about White, and does not give White the move.
            let starts_sentence = after.trim_start().starts_with(char::is_lowercase) && first_move(after).is_none();
            if starts_sentence && side_to_move_in(start) != Some(color) {
                break;
            }
            cells.push(if color == Color::Black { 'X' } else { 'O' });
            (apart, rest) = (true, after);
            break;
        }
        if word.is_empty() || !is_cells && (cells.len() >= CELLS || !cells.is_empty() && first_move(start).is_some()) {
            break;
        }
        for character in word.chars() {
            cell(character).ok_or_else(|| bad_cell(character, cells.len()))?;
            cells.push(character);
        }
        let width = word.chars().count();
        (apart, last_width, rest) = (width == 1 && last_width > 1, width, after);
    }
    let rest = rest.trim_start();
    Ok((setup_of(&cells, apart)?, rest.strip_prefix(']').unwrap_or(rest)))
}

fn setup_of(cells: &[char], last_is_apart: bool) -> Result<Setup, NotationError> {
    match cells.split_last().map(|(&last, squares)| (cell(last).flatten(), squares)) {
        Some((side, squares)) if squares.len() == CELLS => Ok(Setup::from_symbols(squares, side)),
        Some((Some(_), squares)) if last_is_apart => {
            Err(NotationError::new(format_args!("{} squares before the side to move, expected 64", squares.len())))
        }
        _ if cells.len() == CELLS => Ok(Setup::from_symbols(cells, None)),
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

/// Whether a slash comes no later than after one row.
fn has_early_slash(text: &str) -> bool {
    text.chars().take(9).any(|character| character == '/')
}

fn is_fen(text: &str) -> bool {
    let text = text.trim_start();
    let is_part = |character| matches!(character, '1'..='8' | 'p' | 'P' | '/') || cell(character).is_some();
    has_early_slash(text) && split_while(text, is_part).0.matches('/').count() >= 6
}

/// FEN has rows between slashes, with a digit for each run of empty squares. Edax and XBoard write `p` and `P`, and
/// row 8 first as in chess. Those who write `X` and `O` start with row 1.
fn leading_fen(text: &str) -> Result<(Setup, &str), NotationError> {
    let (written, rest) = split_while(text, |character| !character.is_whitespace() && character != ';');
    let mut rows: Vec<&str> = written.splitn(9, '/').collect();
    if written.contains(['p', 'P']) {
        rows.reverse();
    }
    let mut symbols = Vec::with_capacity(CELLS);
    for (row, written) in (1..).zip(&rows) {
        for character in written.chars() {
            match character {
                'p' => symbols.push('X'),
                'P' => symbols.push('O'),
                '1'..='8' => symbols.resize(symbols.len() + (character as usize - '0' as usize), '-'),
                _ if cell(character).is_some() => symbols.push(character),
                _ => return Err(NotationError::new(format_args!("FEN row {row}: unexpected {character:?}"))),
            }
        }
        if symbols.len() != row * 8 || rows.len() != 8 {
            return Err(NotationError::new(format_args!("{} is not a FEN of 8 rows of 8 squares", quoted(text))));
        }
    }
    let (word, after) = split_while(rest.trim_start(), |character| character.is_alphanumeric() || character == '*');
    let setup = Setup::from_symbols(&symbols, side(word));
    // Chess's castling, en passant and move counters mean nothing here.
    let is_field = |field: &&str| field.chars().all(|mark| matches!(mark, ' ' | '\t' | ';' | '-' | '0'..='9'));
    let fields: usize = after.split_inclusive([' ', '\t', ';']).take(5).take_while(is_field).map(str::len).sum();
    let rest = if setup.side.is_some() { &after[fields..] } else { rest };
    Ok((setup, rest))
}

/// The position as Edax's FEN.
pub(super) fn fen(position: Position) -> String {
    let board = position.to_string().replace('X', "p").replace('O', "P");
    let rows: Vec<&str> = (0..8).rev().map(|row| &board[row * 8..][..8]).collect();
    let rows = (1..=8).rev().fold(rows.join("/"), |rows, run| rows.replace(&"-".repeat(run), &run.to_string()));
    format!("{rows} {} - - 0 1", if position.side_to_move() == Color::Black { 'b' } else { 'w' })
}
