//! The opening book of a dialogue.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::board::Game;
use crate::book::{Book, BookError};
use crate::engine::{Depth, Options};

/// Adds a game to the book in a file, with searches no deeper than a depth. That is a tool's work.
pub type Learner = fn(&Path, &Game, Depth, &Options) -> Result<(), Box<dyn std::error::Error>>;

/// A book, and the name under which the user chose it. The default is the built-in one.
#[derive(Clone, Debug)]
pub struct NamedBook {
    book: Option<Book>,
    name: PathBuf,
}

impl NamedBook {
    /// As [`Book::named`].
    ///
    /// # Errors
    /// If the name is that of a file that cannot be opened as a book.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, BookError> {
        Ok(Self { book: Book::named(&name)?, name: name.as_ref().to_owned() })
    }

    /// No book.
    pub fn none() -> Self {
        Self { book: None, name: Book::NONE_NAME.into() }
    }

    /// The book, unless the name is `none`.
    pub fn get(&self) -> Option<&Book> {
        self.book.as_ref()
    }

    pub(super) fn name(&self) -> &Path {
        &self.name
    }

    /// The file that the user has named, if any.
    pub(super) fn file(&self) -> Option<&Path> {
        Some(self.name()).filter(|name| is_file_name(name))
    }
}

impl Default for NamedBook {
    fn default() -> Self {
        Self { book: Some(Book::built_in()), name: Book::BUILT_IN_NAME.into() }
    }
}

pub(super) fn is_file_name(name: &Path) -> bool {
    [Book::BUILT_IN_NAME, Book::NONE_NAME].iter().all(|&special| name.as_os_str() != special)
}

/// A message about a book's file.
pub(super) fn about(name: &Path, cause: impl Display) -> String {
    format!("{}: {cause}", name.display())
}
