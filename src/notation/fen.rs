//! FEN: rows between slashes, with a digit for each run of empty squares.
//!
//! Edax writes `p` and `P`, and row 8 first as in chess. Those who write `X` and `O` start with row 1.

use super::cells::{CELLS, Setup, cell, side};
use super::error::NotationError;
use super::typed::split_while;
use crate::board::{Color, Position};

pub(super) fn is_fen(text: &str) -> bool {
    let text = text.trim_start();
    let is_part = |character| matches!(character, '1'..='8' | 'p' | 'P' | '/') || cell(character).is_some();
    text.chars().take(9).any(|character| character == '/') && split_while(text, is_part).0.matches('/').count() == 7
}

/// Reads the FEN that a folded text starts with, and returns what follows it.
pub(super) fn leading_fen(text: &str) -> Result<(Setup, &str), NotationError> {
    let (written, rest) = split_while(text, |character| !character.is_whitespace() && character != ';');
    let as_chess = written.contains(['p', 'P']);
    let mut rows: Vec<&str> = written.splitn(9, '/').collect();
    if as_chess {
        rows.reverse();
    }
    let mut symbols = Vec::with_capacity(CELLS);
    for (row, written) in (1..).zip(rows) {
        for character in written.chars() {
            match character {
                'p' => symbols.push('X'),
                'P' => symbols.push('O'),
                '1'..='8' => symbols.resize(symbols.len() + (character as usize - '0' as usize), '-'),
                _ if !as_chess && cell(character).is_some() => symbols.push(character),
                _ => return Err(NotationError::new(format_args!("FEN row {row}: unexpected {character:?}"))),
            }
        }
        if symbols.len() != row * 8 || row > 8 {
            return Err(NotationError::new(format_args!("FEN row {row} does not have 8 squares")));
        }
    }
    let setup = Setup::from_symbols(&symbols, false);
    let (word, after) = split_while(rest.trim_start(), |character| character.is_alphanumeric() || character == '*');
    let Some(color) = side(word) else { return Ok((setup, rest)) };
    // Chess's castling, en passant and move counters mean nothing here.
    let mut rest = after.trim_start_matches([' ', '-']);
    for _counter in 0..2 {
        let (_, after) = split_while(rest, |character| character.is_ascii_digit());
        rest = if after.starts_with('.') { rest } else { after.trim_start() };
    }
    Ok((setup.or_side(Some(color)), rest))
}

/// The position as Edax's FEN.
pub(super) fn fen(position: Position) -> String {
    let board = position.to_string().replace('X', "p").replace('O', "P");
    let rows: Vec<&str> = (0..8).rev().map(|row| &board[row * 8..][..8]).collect();
    let rows = (1..=8).rev().fold(rows.join("/"), |rows, run| rows.replace(&"-".repeat(run), &run.to_string()));
    format!("{rows} {} - - 0 1", if position.side_to_move() == Color::Black { 'b' } else { 'w' })
}
