//! Outflank is an Othello engine: positions and games, their notations, and a search.
//!
//! # Parse a position
//!
//! A board string has the squares from a1 along the rows to h8, then the side to move. A transcript gives a
//! whole game, and [`notation::Reader`] reads files of either in many formats.
//!
//! ```
//! use outflank::Color;
//! use outflank::notation::{parse_game, parse_position};
//!
//! let position = parse_position("------------------X--------XX------OXX-----O-------------------- O")?;
//! assert_eq!(position, parse_game("f5d6c3")?.position());
//! assert_eq!(position.side_to_move(), Color::White);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Search it, with progress reports
//!
//! ```
//! use outflank::engine::{Depth, Engine, Limits, Options, StopSignal};
//!
//! let position = outflank::notation::parse_game("f5d6c3")?.position();
//! let mut engine = Engine::new(Options::default())?;
//! let stop = StopSignal::new(); // Another thread can end the search through a clone of this.
//! let report = engine.search_with(position, &Limits::to_depth(Depth::new(4)), &stop, |report| {
//!     println!("depth {}: {} discs", report.best().depth, report.best().score);
//! });
//! let best = report.best_move().ok_or("the game is over")?;
//! assert!(position.play(best).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Solve it
//!
//! A score is the final difference in discs for the side to move, with empty squares going to the winner.
//!
//! ```
//! use outflank::Score;
//! use outflank::engine::{Certainty, Engine, Limits, Options};
//!
//! let board = "X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O";
//! let mut options = Options::default();
//! options.threads = Options::every_core();
//! let report = Engine::new(options)?.search(outflank::notation::parse_position(board)?, &Limits::solve());
//! assert_eq!(report.best().score, Score::from_discs(2));
//! assert_eq!(report.best().certainty, Certainty::Exact);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | the core, which also runs on `wasm32-unknown-unknown`, with one thread |
//! | `serde` | `Serialize` and `Deserialize` for games, levels and reports; positions, moves and scores always have them |
//! | `batch` | the module `batch`: many searches side by side |
//! | `tools` (default) | both of those, and the `outflank` program |
//! | `web` (default) | the tools, and the server of `outflank board` |
//!
//! # Stability
//!
//! The supported interface is what this page lists. Items hidden from the documentation serve the
//! `outflank` program, its tests and its benchmarks, and may change in any release.

// The core has a few hooks that only the tools call. The default build still finds code that nothing uses.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]
#![warn(clippy::disallowed_methods)]

#[doc(hidden)]
pub mod support;

#[doc(hidden)]
pub mod board;

#[doc(hidden)]
pub mod simd;

pub mod notation;

#[doc(hidden)]
pub mod eval;

#[doc(hidden)]
pub mod search;

mod serialize;

pub mod book;

pub mod engine;

pub mod database;

pub mod review;

pub mod puzzle;

pub mod study;

pub mod protocol;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod files;

#[cfg(feature = "batch")]
pub mod batch;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod records;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod analysis;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod proof;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod tournament;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod book_tools;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod explain;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod train;

#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod cli;

#[doc(inline)]
pub use board::{Color, Discs, Game, IllegalMove, Move, Position, PositionError, Score, Square, SquareSet, Symmetry};

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[doc(inline)]
pub use support::time::set_clock;
