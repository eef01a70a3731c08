//! `--book`, for every command that looks moves up.

use std::path::PathBuf;

use super::Failure;
use crate::book::{Book, BookError};

#[derive(clap::Args, Clone)]
pub struct BookArgs {
    /// The opening book: a file in Outflank's, Edax's or Egaroucid's format, built-in, or none
    #[arg(long, value_name = "FILE|built-in|none", default_value = Book::BUILT_IN_NAME)]
    pub book: PathBuf,
}

impl BookArgs {
    pub fn open(&self) -> Result<Option<Book>, Failure> {
        Book::named(&self.book).map_err(|cause| self.failure(cause))
    }

    /// The failure for an error of this book.
    pub fn failure(&self, cause: BookError) -> Failure {
        Failure::run(format_args!("{}: {cause}", self.book.display()))
    }
}
