//! `str::parse` for the board's types.

use std::str::FromStr;

use super::moves::not_a_square;
use super::typed::fold;
use super::{NotationError, parse_color, parse_game, parse_move, parse_position};
use crate::board::{Color, Game, Move, Position, Square};
use crate::support::text::quoted;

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
        parse_color(fold(text).trim()).ok_or_else(refusal)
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
