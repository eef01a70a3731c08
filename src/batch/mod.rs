//! Many independent jobs on several threads or machines. It needs the `batch` feature, which is on by default.
//!
//! A [`Runner`] gives each thread a worker, such as an engine, and hands back each result as soon as it may. That is
//! the place to store it and to count progress. A [`Shard`] is one machine's part of the jobs.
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

mod order;
mod runner;
mod shard;

#[doc(hidden)]
pub use order::InOrder;
pub use runner::Runner;
pub use shard::{Shard, ShardError};
