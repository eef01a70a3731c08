//! Outflank is an Othello engine: positions and games, their notations, and a search.
//!
//! The supported interface is what this page lists. Items hidden from the documentation serve the
//! `outflank` program, its tests and its benchmarks, and may change in any release.

#[doc(hidden)]
pub mod support;

#[doc(hidden)]
pub mod board;

pub mod notation;

#[doc(hidden)]
pub mod eval;

#[doc(hidden)]
pub mod search;

pub mod engine;

#[doc(hidden)]
pub mod protocol;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod tournament;

#[doc(hidden)]
pub mod explain;

#[doc(hidden)]
pub mod train;

#[doc(hidden)]
pub mod cli;

#[doc(inline)]
pub use board::{Color, Discs, Game, IllegalMove, Move, Position, Score, Square, SquareSet, Symmetry};
