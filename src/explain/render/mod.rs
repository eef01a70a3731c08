//! The forms in which a lesson is written.

mod dot;
mod html;
mod json;
mod text;

use std::io::{self, Write};

use super::Lesson;

/// A form of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The steps, the tree, and a table that compares the move orderings
    #[value(alias = "table")]
    Text,
    /// One JSON object
    Json,
    /// The finished search, for Graphviz
    Dot,
    /// A self-contained page that animates the search
    Html,
}

impl Lesson {
    /// Writes the whole lesson. The caller flushes.
    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Text => text::write(self, out),
            Format::Json => json::write(self, out),
            Format::Dot => dot::write(self, out),
            Format::Html => html::write(self, out),
        }
    }
}
