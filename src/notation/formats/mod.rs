//! The formats. Each is a parser or a writer on its own, and uses no other.

pub(super) mod csv;
pub mod ggf;
pub(crate) mod journal;
pub(super) mod json;
pub(super) mod pgn;
pub(super) mod plain;
pub mod sgf;
pub(super) mod svg;
pub mod wthor;
