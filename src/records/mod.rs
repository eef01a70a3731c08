//! A command's way in and way out.
//!
//! An [`Input`] yields numbered entries. What a tool makes of them has [`Rows`], which a [`Layout`] writes as a table,
//! JSON or CSV to an [`Output`]. A file of results can be resumed.

mod input;
mod layout;
mod output;
mod resume;
pub mod table;

pub use input::{Choice, Input, InputEntry, InputError, Source};
pub use layout::{Layout, Rows, Style, Unread, cell, plain, row, spaced};
pub use output::{Output, game_format};
pub use resume::{Part, Resumed};
