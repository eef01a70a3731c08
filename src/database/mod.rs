//! Games found by position, player or year.
//!
//! A [`Filter`] chooses among records as they stream by. A [`Database`] holds games in memory, and tells what was
//! played from a position.
//!
//! ```
//! use outflank::database::{Database, Filter};
//! use outflank::notation::{Reader, parse_game};
//!
//! let file = "f5d6c3d3c4\ne6f4c3c4\nf5f6e6\n";
//! let mut filter = Filter::default();
//! filter.through = Some(parse_game("f5d6")?.position());
//! let games: Database = Reader::new(file.as_bytes()).flatten().filter(|game| filter.matches(game)).collect();
//!
//! let found = games.explore(parse_game("f5d6c3")?.position());
//! assert_eq!((found.moves[0].turn.to_string().as_str(), found.moves[0].tally.games), ("d3", 2));
//! # Ok::<(), outflank::notation::NotationError>(())
//! ```

mod date;
mod explore;
mod filter;
#[doc(hidden)]
pub mod json;
mod names;
mod store;

pub use explore::{Continuation, Exploration, Sighting, Tally};
pub use filter::Filter;
pub use names::NamePattern;
pub(crate) use names::name_key;
pub use store::Database;
