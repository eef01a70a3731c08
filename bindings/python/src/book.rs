//! Opening books and the names of openings.

use std::path::PathBuf;

use outflank::book::{self, BookError, BookMove};
use pyo3::prelude::*;

use crate::arguments::{file_error, invalid};
use crate::games::AnyGame;
use crate::position::{AnyPosition, PyMove, mistyped, py_moves};
use crate::records::{each, record};

/// An opening book of Outflank, Edax or Egaroucid, or with no path the built-in one. Its length is its positions.
#[pyclass(module = "outflank", frozen)]
pub struct Book {
    book: book::Book,
    path: PathBuf,
}

/// An argument that is a `Book`, True for the built-in one, or False for none.
pub struct BookChoice(pub Option<book::Book>);

impl Default for BookChoice {
    fn default() -> Self {
        Self(Some(book::Book::built_in()))
    }
}

impl FromPyObject<'_, '_> for BookChoice {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match (object.cast::<Book>(), object.extract::<bool>()) {
            (Ok(given), _) => Ok(Self(Some(given.get().book.clone()))),
            (_, Ok(is_wanted)) => Ok(Self(is_wanted.then(book::Book::built_in))),
            _ => Err(mistyped("a Book or a bool", &object)),
        }
    }
}

fn book_error(path: &std::path::Path, error: BookError) -> PyErr {
    match error {
        BookError::Io(error) => file_error(path, error),
        error => invalid(format_args!("{}: {error}", path.display())),
    }
}

#[pymethods]
impl Book {
    #[new]
    #[pyo3(signature = (path = None))]
    fn new(py: Python<'_>, path: Option<PathBuf>) -> PyResult<Self> {
        let Some(path) = path else {
            return Ok(Self { book: book::Book::built_in(), path: book::Book::BUILT_IN_NAME.into() });
        };
        Ok(Self { book: py.detach(|| book::Book::open(&path)).map_err(|error| book_error(&path, error))?, path })
    }

    /// A position's book moves, best first, in any orientation. A position that is not in the book has none.
    fn moves<'py>(&self, py: Python<'py>, position: AnyPosition) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let failed = |error| book_error(&self.path, error);
        each(self.book.moves(position.0).map_err(failed)?, |found: BookMove| {
            record!(py, "Line", {
                "move": PyMove(found.turn),
                "score": found.score.discs(),
                "outcome": py.None(),
                "certainty": found.certainty.to_string(),
                "depth": found.depth.plies(),
                "pv": py_moves(&self.book.line(position.0, found.turn).map_err(failed)?),
            })
        })
    }

    /// The index in the game's moves of the first that is no book move, or None if all are.
    fn departure(&self, game: AnyGame) -> PyResult<Option<usize>> {
        self.book.departure(&game.0.game).map_err(|error| book_error(&self.path, error))
    }

    fn __len__(&self) -> usize {
        self.book.positions() as usize
    }
}

/// The name of the last named opening that a game reached, in any orientation.
#[pyfunction]
pub fn opening_name(game: AnyGame) -> Option<&'static str> {
    book::opening_name(&game.0.game)
}
