//! The rules of Othello: squares, bitboards, positions, moves, games and scores.

mod bitboard;
mod game;
pub mod plain;
mod position;
pub mod random;
pub(crate) mod rays;
mod rules;
mod score;
mod square;
pub mod stability;
mod symmetry;

pub use bitboard::Board;
pub(crate) use bitboard::INNER_COLUMNS;
pub use game::Game;
pub use position::{Color, IllegalMove, Move, Position, PositionError};
pub use score::{Discs, Score};
pub use square::{Square, SquareSet};
pub use symmetry::Symmetry;
