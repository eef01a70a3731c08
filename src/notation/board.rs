//! Board strings: 64 cells and the side to move, or Edax's FEN.

use super::error::NotationError;
use super::moves::first_move;
use super::typed::split_while;
use crate::board::{Color, Position, Square, SquareSet};
use crate::support::text::quoted;

pub(super) const CELLS: usize = 64;

/// A board as it was written.
pub(super) struct Setup {
    pub position: Position,
    /// The side to move was not given, and comes from the parity of the discs.
    pub side_guessed: bool,
}

impl Setup {
    pub fn new(cells: &[Option<Color>], side: Option<Color>) -> Result<Self, NotationError> {
        let discs = |color| -> SquareSet {
            Square::all().zip(cells).filter(|&(_, &cell)| cell == Some(color)).map(|(square, _)| square).collect()
        };
        let (black, white) = (discs(Color::Black), discs(Color::White));
        let by_parity = if (black | white).len() % 2 == 0 { Color::Black } else { Color::White };
        let position = Position::new(black, white, side.unwrap_or(by_parity));
        let position = position.ok_or_else(|| NotationError::new("a square holds both colours"))?;
        Ok(Self { position, side_guessed: side.is_none() })
    }
}

/// What a character says about a square, if it is a cell at all.
fn cell(character: char) -> Option<Option<Color>> {
    match character {
        'X' | 'x' | '*' | 'B' | 'b' | '+' | '●' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' | '○' => Some(Some(Color::White)),
        '-' | '.' | '_' => Some(None),
        _ => None,
    }
}

/// A side written as a disc or as a word.
pub(crate) fn side(word: &str) -> Option<Color> {
    let mut characters = word.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => cell(only)?,
        _ if word.eq_ignore_ascii_case("black") => Some(Color::Black),
        _ if word.eq_ignore_ascii_case("white") => Some(Color::White),
        _ => None,
    }
}

/// How many cells, sound or not, the folded text starts with, if it is more like a board than anything else.
pub(super) fn count_cells(text: &str) -> Option<usize> {
    /// Half a row. Anything shorter could as well be a mistyped move.
    const FEWEST: usize = 4;
    if is_fen(text) {
        return Some(CELLS);
    }
    let shown = text.chars().take_while(|&character| character != ';').filter(|character| !character.is_whitespace());
    let (mut likely, mut all) = (0, 0);
    for character in shown.take(CELLS) {
        all += 1;
        likely += usize::from(cell(character).is_some() || matches!(character, '0' | '1' | '—' | '–' | '…'));
    }
    (all >= FEWEST && likely * 4 >= all * 3 && first_move(text).is_none()).then_some(likely)
}

/// Reads the board that a folded text starts with, and returns what follows it.
pub(super) fn leading_board(text: &str) -> Result<(Setup, &str), NotationError> {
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
            cells.push(Some(color));
            (apart, rest) = (true, after);
            break;
        }
        if word.is_empty() || !is_cells && (cells.len() > CELLS || !cells.is_empty() && first_move(start).is_some()) {
            break;
        }
        for character in word.chars() {
            cells.push(cell(character).ok_or_else(|| bad_cell(character, cells.len()))?);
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

fn setup_of(cells: &[Option<Color>], last_is_apart: bool) -> Result<Setup, NotationError> {
    match cells.split_last() {
        Some((&side, squares)) if squares.len() == CELLS => Setup::new(squares, side),
        Some((Some(_), squares)) if last_is_apart => {
            Err(NotationError::new(format_args!("{} squares before the side to move, expected 64", squares.len())))
        }
        _ if cells.len() == CELLS => Setup::new(cells, None),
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

fn is_fen(text: &str) -> bool {
    let (rows, _) = split_while(text.trim_start(), |character| matches!(character, '1'..='8' | 'p' | 'P' | '/'));
    rows.matches('/').count() == 7
}

fn leading_fen(text: &str) -> Result<(Setup, &str), NotationError> {
    let (rows, rest) = split_while(text, |character| !character.is_whitespace() && character != ';');
    let mut cells = Vec::with_capacity(CELLS);
    for (row, written) in (1..).zip(rows.rsplit('/')) {
        for character in written.chars() {
            match character {
                'p' => cells.push(Some(Color::Black)),
                'P' => cells.push(Some(Color::White)),
                '1'..='8' => cells.resize(cells.len() + (character as usize - '0' as usize), None),
                _ => return Err(NotationError::new(format_args!("FEN row {row}: unexpected {character:?}"))),
            }
        }
        if cells.len() != row * 8 || row > 8 {
            return Err(NotationError::new(format_args!("FEN row {row} does not have 8 squares")));
        }
    }
    let (word, after) = split_while(rest.trim_start(), char::is_alphanumeric);
    let Some(color) = side(word) else { return Ok((Setup::new(&cells, None)?, rest)) };
    // Chess's castling, en passant and move counters mean nothing here.
    let mut rest = after.trim_start_matches([' ', '-']);
    for _counter in 0..2 {
        let (_, after) = split_while(rest, |character| character.is_ascii_digit());
        rest = if after.starts_with('.') { rest } else { after.trim_start() };
    }
    Ok((Setup::new(&cells, Some(color))?, rest))
}

/// The position as Edax's FEN.
pub(super) fn fen(position: Position) -> String {
    let board = position.to_string().replace('X', "p").replace('O', "P");
    let rows: Vec<&str> = (0..8).rev().map(|row| &board[row * 8..][..8]).collect();
    let rows = (1..=8).rev().fold(rows.join("/"), |rows, run| rows.replace(&"-".repeat(run), &run.to_string()));
    format!("{rows} {} - - 0 1", if position.side_to_move() == Color::Black { 'b' } else { 'w' })
}

/// A picture of the board with coordinates, in nine lines with no line break after the last.
/// `X` is Black, `O` is White, `.` is a legal move and `-` is any other empty square.
pub fn diagram(position: Position) -> String {
    let legal = position.legal_moves();
    let mut picture = "  a b c d e f g h".to_owned();
    for square in Square::all() {
        if square.column() == 0 {
            picture.extend(['\n', char::from(b'1' + square.row() as u8)]);
        }
        let mark = match position.disc_at(square) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None if legal.contains(square) => '.',
            None => '-',
        };
        picture.extend([' ', mark]);
    }
    picture
}

/// The diagram, whose turn it is, and a last line break, so that a blank line comes between diagrams.
pub(super) fn captioned(position: Position) -> String {
    let side = position.side_to_move();
    let remark = match position {
        _ if position.is_over() => ", but the game is over",
        _ if position.must_pass() => ", and must pass",
        _ => "",
    };
    format!("{}\n{side} ({}) to move{remark}\n", diagram(position), if side == Color::Black { 'X' } else { 'O' })
}
