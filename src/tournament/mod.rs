//! A referee for any Othello engines, the record it keeps, and the statistics drawn from that.
//!
//! [`settings`] and [`openings`] fix a [`schedule`]. The [`runner`] hands its games to referees, which talk to
//! engine processes in their [`dialect`]. Each game goes to the [`record`] and to the [`results`], of which
//! a [`report`] is made.

mod clock;
mod contestant;
pub mod dialect;
mod error;
pub mod ladder;
pub mod log;
pub mod openings;
mod process;
pub mod record;
mod referee;
pub mod report;
pub mod results;
pub mod runner;
pub mod schedule;
pub mod settings;
pub mod standings;
pub mod stats;

pub use error::{MatchError, RecordError, SettingsError};
