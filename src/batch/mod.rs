//! Many independent jobs on several threads or machines. It needs the `batch` feature, which is on by default.
//!
//! [`Engines`] searches many positions as the command line does. Beneath it, a [`Runner`] gives each thread a worker and
//! hands back each result as soon as it may, which is the place to store it and to count progress. A [`Shard`] is one
//! machine's part of the jobs.
//!
//! ```
//! use outflank::Position;
//! use outflank::batch::Runner;
//! use outflank::engine::{Depth, Engine, EngineError, Limits, Options, StopSignal};
//!
//! let engines = [Engine::new(Options::default())?, Engine::new(Options::default())?];
//! let (limits, stop, mut moves) = (Limits::to_depth(Depth::new(4)), StopSignal::new(), Vec::new());
//! Runner::new(engines.len(), stop.clone())?.run_in_order(
//!     engines,
//!     Position::START.successors(),
//!     |engine, (turn, next)| (turn, engine.search_with(next, &limits, &stop, |_| {})),
//!     |(turn, report)| {
//!         println!("{turn}: {}", -report.best().score);
//!         moves.push(turn.to_string());
//!         Ok::<(), EngineError>(())
//!     },
//! )?;
//! assert_eq!(moves, ["d3", "c4", "f5", "e6"]);
//! # Ok::<(), EngineError>(())
//! ```

mod engines;
mod order;
#[doc(hidden)]
pub mod plan;
mod runner;
mod shard;

pub use engines::Engines;
pub use runner::Runner;
pub use shard::{Shard, ShardError};
