//! The tools' input and output.

use std::fs::File;
use std::io;
use std::path::Path;

use super::ToolError;
use crate::book::{Book, BookError, Contents, Format, Graph};
use crate::files::{Old, Outputs, Purpose, Replacement, Target};

const STDIN_NAME: &str = "-";

fn open(path: &Path) -> Result<File, BookError> {
    Ok(File::open(path)?)
}

/// Reads all of a book in any format, from stdin if the name is `-`, or the built-in one if the name is that.
pub fn read(path: &Path) -> Result<Contents, ToolError> {
    if path.as_os_str() == Book::BUILT_IN_NAME {
        return Ok(Contents { graph: Book::built_in_graph().clone(), format: Format::Packed, repairs: Vec::new() });
    }
    let is_stdin = path.as_os_str() == STDIN_NAME;
    let contents = if is_stdin { Format::read(io::stdin().lock()) } else { open(path).and_then(Format::read) };
    contents.map_err(|cause| ToolError::Book(path.to_owned(), cause.for_file(path)))
}

/// A book that is about to be written. No other run can write it meanwhile.
pub struct Output {
    /// The file.
    pub target: Target,
    format: Format,
    replacement: Replacement,
}

impl Output {
    /// For a book in our format that is added to. It comes with the book that is there, if any.
    pub fn extending(outputs: &mut Outputs, path: &Path) -> Result<(Self, Graph), ToolError> {
        let output =
            Self::begin(outputs, path, Format::Outflank, Purpose::Extend(&|start| Format::Outflank.starts(start)))?;
        // Another run may have made the book between the claim and the lock.
        let is_there = output.target.old() != Old::Discarded && path.metadata().is_ok_and(|old| old.len() > 0);
        Ok((output, if is_there { read(path)?.graph } else { Graph::default() }))
    }

    /// For a book that is made from another, which it may replace.
    pub fn reworking(outputs: &mut Outputs, path: &Path, format: Format) -> Result<Self, ToolError> {
        Self::begin(outputs, path, format, Purpose::Rework(&|start| format.starts(start)))
    }

    fn begin(outputs: &mut Outputs, path: &Path, format: Format, purpose: Purpose<'_>) -> Result<Self, ToolError> {
        // Such a file could not be read again by its name.
        if [Book::BUILT_IN_NAME, Book::NONE_NAME, STDIN_NAME].iter().any(|&name| path.as_os_str() == name) {
            return Err(ToolError::NoFileName(path.to_owned()));
        }
        let target = outputs.claim(path, purpose)?;
        Ok(Self { replacement: target.replacement()?, target, format })
    }

    /// Puts the new book in its place.
    pub fn commit(mut self, graph: &Graph) -> Result<(), ToolError> {
        self.format.write(graph, &mut self.replacement)?;
        Ok(self.replacement.commit()?)
    }
}
