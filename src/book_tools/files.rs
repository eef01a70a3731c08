//! The tools' input and output.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::ToolError;
use crate::book::{Book, BookError, Contents, Format, Graph};
use crate::files::Replacement;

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
    contents.map_err(|cause| ToolError::Book(path.to_owned(), cause))
}

/// A book that is about to be written. No other run can write it meanwhile.
pub struct Output {
    path: PathBuf,
    format: Format,
    replacement: Replacement,
    has_old_book: bool,
}

impl Output {
    /// Refuses to replace anything but a book in the same format, so that a slip cannot destroy another program's.
    pub fn begin(path: &Path, format: Format) -> Result<Self, ToolError> {
        // Such a file could not be read again by its name.
        if [Book::BUILT_IN_NAME, Book::NONE_NAME, STDIN_NAME].iter().any(|&name| path.as_os_str() == name) {
            return Err(ToolError::NoFileName(path.to_owned()));
        }
        let replacement = Replacement::begin(path)?;
        let has_old_book = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
        if has_old_book {
            let old = open(path).and_then(Format::detect).map_err(|cause| ToolError::Book(path.to_owned(), cause))?.0;
            if old != format {
                return Err(ToolError::OtherFormat(path.to_owned(), old));
            }
        }
        Ok(Self { path: path.to_owned(), format, replacement, has_old_book })
    }

    /// The book that is there now, if any.
    pub fn old_book(&self) -> Result<Option<Graph>, ToolError> {
        self.has_old_book.then(|| Ok(read(&self.path)?.graph)).transpose()
    }

    /// Puts the new book in its place.
    pub fn commit(mut self, graph: &Graph) -> Result<(), ToolError> {
        self.format.write(graph, &mut self.replacement)?;
        Ok(self.replacement.commit()?)
    }
}
