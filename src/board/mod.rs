//! The rules of Othello: squares, bitboards, positions, moves, games and scores.

pub mod backend;
mod bitboard;
mod game;
pub mod perft;
pub mod plain;
mod position;
pub mod random;
mod score;
mod square;
pub mod stability;
mod symmetry;

pub use bitboard::Board;
pub use game::Game;
pub use position::{Color, IllegalMove, Move, Position};
pub use score::{Discs, Score};
pub use square::{Square, SquareSet};
pub use symmetry::Symmetry;
