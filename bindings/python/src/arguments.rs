//! Checking arguments, and turning the library's errors into Python's.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use outflank::engine::{Depth, EngineError, Evaluator, Options, WeightsError};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyOverflowError, PyValueError};
use pyo3::prelude::*;

/// As on the command line.
pub const DEFAULT_DEPTH: Depth = Depth::new(12);

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The error that `open` would raise, with the subclass for its code and the file's name.
pub fn file_error(path: &Path, error: io::Error) -> PyErr {
    let message = error.to_string();
    match error.raw_os_error().filter(|_| cfg!(unix)) {
        Some(code) => {
            let cause = message.trim_end_matches(&format!(" (os error {code})")).to_owned();
            PyOSError::new_err((code, cause, path.as_os_str().to_owned()))
        }
        None => io::Error::new(error.kind(), format!("{}: {message}", path.display())).into(),
    }
}

pub fn engine_error(error: EngineError) -> PyErr {
    match error {
        EngineError::ThreadCount(_) | EngineError::HashSize(_) => invalid(error),
        EngineError::Threads(..) => PyOSError::new_err(error.to_string()),
        _ => PyMemoryError::new_err(error.to_string()),
    }
}

/// Any integer. One that is out of range is then a `ValueError` with a name, and not an `OverflowError`.
#[derive(Clone, Copy)]
pub struct Whole(Option<u64>);

impl Whole {
    pub const fn new(number: usize) -> Self {
        Self(Some(number as u64))
    }

    pub fn within<T>(self, name: &str, range: RangeInclusive<T>) -> PyResult<T>
    where
        T: TryFrom<u64> + PartialOrd + Display,
    {
        let number = self.0.and_then(|number| number.try_into().ok()).filter(|number| range.contains(number));
        number.ok_or_else(|| invalid(format_args!("{name} must be from {} to {}", range.start(), range.end())))
    }

    /// A number with no limit that anybody would meet.
    pub fn positive(self, name: &str) -> PyResult<u64> {
        self.0.filter(|&number| number > 0).ok_or_else(|| invalid(format_args!("{name} is a whole number from 1 up")))
    }

    pub fn depth(self) -> PyResult<Depth> {
        Ok(Depth::new(self.positive("a depth")?.min(64) as usize))
    }
}

impl FromPyObject<'_, '_> for Whole {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract::<u64>() {
            Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => Ok(Self(None)),
            number => Ok(Self(Some(number?))),
        }
    }
}

/// The model in a weights file, or the built-in one.
pub fn evaluator(py: Python<'_>, weights: Option<&Path>) -> PyResult<Evaluator> {
    py.detach(|| match weights {
        Some(path) => Evaluator::from_file(path).map_err(|error| match error {
            WeightsError::Io(error) => file_error(path, error),
            error => invalid(format_args!("{}: {error}", path.display())),
        }),
        None => {
            let evaluator = Evaluator::learned();
            evaluator.load().map(|()| evaluator).map_err(|error| PyMemoryError::new_err(error.to_string()))
        }
    })
}

/// No number of threads stands for every core.
pub fn options(py: Python<'_>, threads: Option<Whole>, hash: Whole, weights: Option<&Path>) -> PyResult<Options> {
    let mut options = Options::default();
    let threads = threads.unwrap_or_else(|| Whole::new(Options::every_core()));
    options.threads = threads.within("threads", 1..=Options::MAX_THREADS)?;
    options.hash_mb = hash.within("hash", 1..=Options::MAX_HASH_MB)?;
    options.evaluator = evaluator(py, weights)?;
    Ok(options)
}
