//! Small pieces that know nothing of Othello and that several tools share.

pub mod html;
pub mod lines;
pub mod pages;
pub mod shard;
pub mod text;
