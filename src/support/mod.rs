//! Small pieces that know nothing of Othello and that several tools share.

pub mod files;
pub mod html;
pub mod journal;
pub mod json;
pub mod lines;
pub mod numbers;
pub mod pages;
pub mod text;
pub mod time;

/// A year: the longest time that is taken from anyone, so that no sum of times overflows.
pub const MAX_TIME: std::time::Duration = std::time::Duration::from_secs(365 * 24 * 60 * 60);
