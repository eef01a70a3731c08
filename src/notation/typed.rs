//! Positions and games as a person types them, and `str::parse` for the board's types.

use std::str::FromStr;

use super::board::{count_cells, leading_board};
use super::error::NotationError;
use super::moves::{not_a_square, parse_move, play_transcript};
use super::options::ReadOptions;
use super::side::side;
use super::text::fold;
use crate::board::{Color, Game, Move, Position, Square};
use crate::support::text::quoted;

/// Reads a board string: 64 cells from a1 along the rows to h8, then the side to move.
///
/// # Errors
/// If the text is anything else. The side to move is never guessed.
pub fn parse_position(text: &str) -> Result<Position, NotationError> {
    let text = fold(text);
    let (position, rest) = leading_position(&text)?;
    match rest.trim_matches(|character: char| character.is_whitespace() || character == ';') {
        "" => Ok(position),
        extra => Err(NotationError::new(format_args!("unexpected {} after the side to move", quoted(extra)))),
    }
}

/// Reads a transcript, or a board string and any moves after it. Passes may be left out.
///
/// # Errors
/// If the text is anything else, or a move is illegal. The side to move is never guessed.
pub fn parse_game(text: &str) -> Result<Game, NotationError> {
    let text = fold(text);
    let (start, moves) =
        if count_cells(&text).is_some() { leading_position(&text)? } else { (Position::START, &*text) };
    let mut game = Game::new(start);
    play_transcript(&mut game, moves, &mut 0)?;
    Ok(game)
}

fn leading_position(text: &str) -> Result<(Position, &str), NotationError> {
    let (setup, rest) = leading_board(text)?;
    setup.side.ok_or_else(|| NotationError::new("no side to move after the 64 squares; add X or O"))?;
    Ok((setup.position(ReadOptions::default())?, rest))
}

/// Reads a square such as `f5`, in either case.
impl FromStr for Square {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse_move(text)?.square().ok_or_else(|| not_a_square(text))
    }
}

/// Reads a move as [`parse_move`] does.
impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse_move(text)
    }
}

/// Reads `black` or `white` in either case, or a disc such as `X` or `O`.
impl FromStr for Color {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let refusal = || NotationError::new(format_args!("{} is not a side; use black or white, X or O", quoted(text)));
        side(fold(text).trim()).ok_or_else(refusal)
    }
}

/// Reads a board string as [`parse_position`] does.
impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse_position(text)
    }
}

/// Reads a game as [`parse_game`] does.
impl FromStr for Game {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse_game(text)
    }
}
