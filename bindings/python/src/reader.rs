//! Reading the games of files and folders.

use std::ffi::CString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use outflank::notation::{ReadOptions, Reader, Record, game_files};
use pyo3::exceptions::{PyRuntimeError, PyUserWarning};
use pyo3::prelude::*;

use crate::arguments::{file_error, invalid};
use crate::games::game_object;

/// What to make of files.
#[derive(Clone, Copy)]
pub struct Reading {
    options: ReadOptions,
    skips_errors: bool,
}

impl Reading {
    pub fn new(errors: &str, [format, encoding, side]: [Option<&str>; 3]) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        for (name, value) in [("format", format), ("encoding", encoding), ("side", side)] {
            value.map_or(Ok(()), |value| options.set(name, value)).map_err(invalid)?;
        }
        if !["raise", "skip"].contains(&errors) {
            return Err(invalid(format_args!("errors is \"raise\" or \"skip\", not {errors:?}")));
        }
        Ok(Self { options, skips_errors: errors == "skip" })
    }
}

/// The games of a file or a folder, read as they are asked for. After an error it goes on with the next one.
#[pyclass(module = "outflank", frozen)]
pub struct GameReader {
    files: Vec<PathBuf>,
    reading: Reading,
    place: Mutex<Place>,
}

/// How far the reading has come.
struct Place {
    /// The index of the file.
    file: usize,
    reader: Option<Reader<'static>>,
    /// The process that opened the file. A forked one shares the file's offset with it.
    process: u32,
    has_begun: bool,
}

/// A record, or why it could not be read.
type Item = Result<Record, String>;

/// What a reader comes upon.
pub enum Found {
    Record(Box<Record>),
    /// The end of the file with this path.
    End(PathBuf),
}

pub fn warn(py: Python<'_>, path: &Path, message: &str) -> PyResult<()> {
    let message = CString::new(format!("{}: {message}", path.display()))?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)
}

impl GameReader {
    /// Opens the first file, so that a path that is missing fails here.
    pub fn open(py: Python<'_>, path: &Path, reading: Reading) -> PyResult<Self> {
        let files = py.detach(|| if path.is_dir() { game_files(path) } else { Ok(vec![path.to_owned()]) });
        let files = files.map_err(|error| file_error(path, error))?;
        let reader = py.detach(|| Reader::open(&files[0])).map_err(|error| file_error(&files[0], error))?;
        let reader = Some(reader.with(reading.options));
        let place = Mutex::new(Place { file: 0, reader, process: std::process::id(), has_begun: false });
        Ok(Self { files, reading, place })
    }

    pub fn next_found(&self, py: Python<'_>) -> PyResult<Option<Found>> {
        loop {
            py.check_signals()?;
            let Some((path, item)) = py.detach(|| self.advance())? else { return Ok(None) };
            match item {
                None => return Ok(Some(Found::End(path.to_owned()))),
                Some(Ok(record)) => {
                    record.notes.iter().try_for_each(|note| warn(py, path, &format!("{}: {note}", record.place)))?;
                    return Ok(Some(Found::Record(record.into())));
                }
                Some(Err(error)) if self.reading.skips_errors => warn(py, path, &error)?,
                Some(Err(error)) => return Err(invalid(format_args!("{}: {error}", path.display()))),
            }
        }
    }

    pub fn next_record(&self, py: Python<'_>) -> PyResult<Option<Box<Record>>> {
        loop {
            match self.next_found(py)? {
                Some(Found::End(_)) => {}
                Some(Found::Record(record)) => return Ok(Some(record)),
                None => return Ok(None),
            }
        }
    }

    /// The next item of the file at hand, which is none at its end.
    fn advance(&self) -> PyResult<Option<(&Path, Option<Item>)>> {
        let place = &mut *self.place.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(path) = self.files.get(place.file) else { return Ok(None) };
        if place.process != std::process::id() {
            if place.has_begun {
                return Err(PyRuntimeError::new_err("a reader that has begun cannot go on in a forked process"));
            }
            (place.reader, place.process) = (None, std::process::id());
        }
        place.has_begun = true;
        let reopened = || io::Result::Ok(Reader::open(path)?.with(self.reading.options));
        let mut reader = place.reader.take().map_or_else(reopened, Ok);
        let item = reader.as_mut().ok().and_then(Iterator::next);
        place.file += usize::from(item.is_none());
        place.reader = Some(reader.map_err(|error| file_error(path, error))?).filter(|_| item.is_some());
        Ok(Some((path, item.map(|item| item.map_err(|error| error.to_string())))))
    }
}

#[pymethods]
impl GameReader {
    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.next_record(py)?.map(|record| game_object(py, &record)).transpose()
    }
}

/// The games and positions of a file in any format, or of all such files under a folder, as a stream. A position is a
/// game with no moves.
///
/// A bad record raises `ValueError`, or with errors="skip" only gets a warning. `format`, `encoding` and `side` say what
/// the file does not. `side` is the side to move on boards that name none, or "parity".
#[pyfunction]
#[pyo3(signature = (path, *, errors = "raise", format = None, encoding = None, side = None))]
pub fn read_games(
    py: Python<'_>,
    path: PathBuf,
    errors: &str,
    format: Option<&str>,
    encoding: Option<&str>,
    side: Option<&str>,
) -> PyResult<GameReader> {
    GameReader::open(py, &path, Reading::new(errors, [format, encoding, side])?)
}
