//! SGF in three dialects: the standard one, which Quarry writes, Edax's and GoGui's.

pub(in crate::notation) mod dialect;
mod read;
mod write;

pub(in crate::notation) use read::interpret;
pub use read::read;
pub use write::write;
pub(in crate::notation) use write::write_in;
