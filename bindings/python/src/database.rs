//! The explorer.

use std::path::{Path, PathBuf};

use outflank::database::{self, Continuation};
use outflank::engine::Limits;
use outflank::notation::{ErrorKind, InputFormat, parse_game};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{DEFAULT_DEPTH, Whole, invalid};
use crate::engine::Engine;
use crate::games::{AnyGame, game_object};
use crate::interrupt;
use crate::position::{Course, PyMove, py_moves};
use crate::reader::{Found, GameReader, Reading, warn};
use crate::records::{each, record};

/// Games in memory, to be found by position. It takes the path of a file or a folder, or any games, transcripts and paths.
///
/// `format`, `encoding` and `side` are for the paths, as in `read_games`.
#[pyclass(module = "outflank", frozen)]
pub struct Database(database::Database);

impl Database {
    /// Adds the games of a path or a reader, which need not pass through Python. False for any other object.
    fn add_file(&mut self, py: Python<'_>, source: &Bound<'_, PyAny>, reading: Reading) -> PyResult<bool> {
        let reader = match (source.cast::<GameReader>(), source.extract::<PathBuf>()) {
            (Ok(reader), _) => reader.get(),
            (_, Ok(path)) => &GameReader::open(py, &path, reading)?,
            _ => return Ok(false),
        };
        while let Some(found) = reader.next_found(py)? {
            match found {
                Found::Record(record) => _ = self.0.add(*record),
                Found::End(path) => self.0.end_file().map_or(Ok(()), |doubt| warn(py, &path, &doubt))?,
            }
        }
        Ok(true)
    }
}

/// Whether a string among several is meant as a game, and not as a path. Moves that are illegal still are.
fn is_game(text: &str) -> bool {
    let path = Path::new(text);
    let is_file_name = path.extension().is_some_and(|end| InputFormat::EXTENSIONS.iter().any(|known| end == *known));
    let is_moves = || parse_game(text).err().is_none_or(|error| matches!(error.kind(), ErrorKind::IllegalMove(_)));
    !is_file_name && !path.exists() && is_moves()
}

#[pymethods]
impl Database {
    #[new]
    #[pyo3(signature = (games, *, format = None, encoding = None, side = None))]
    fn new(
        py: Python<'_>,
        games: Bound<'_, PyAny>,
        format: Option<&str>,
        encoding: Option<&str>,
        side: Option<&str>,
    ) -> PyResult<Self> {
        let reading = Reading::new("raise", [format, encoding, side])?;
        let mut database = Self(database::Database::default());
        if !database.add_file(py, &games, reading)? {
            for item in games.try_iter()? {
                let item = py.check_signals().and(item)?;
                let is_transcript = item.cast::<PyString>().is_ok_and(|text| is_game(&text.to_string_lossy()));
                if is_transcript || !database.add_file(py, &item, reading)? {
                    database.0.add(item.extract::<AnyGame>()?.0);
                }
            }
        }
        Ok(database)
    }

    /// The moves that were played from a position, the most played first, by any order of moves and in any symmetry.
    ///
    /// With an `engine`, each also gets its value from a search to `depth`, which is 12 unless given.
    #[pyo3(signature = (position, *, engine = None, depth = None))]
    fn explore<'py>(
        &self,
        py: Python<'py>,
        position: Course,
        engine: Option<&Engine>,
        depth: Option<Whole>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        if engine.is_none() && depth.is_some() {
            return Err(invalid("a depth needs an engine"));
        }
        let limits = Limits::to_depth(depth.map_or(Ok(DEFAULT_DEPTH), Whole::depth)?);
        let mut found = py.detach(|| self.0.explore(position.0.position()));
        found.follow(&position.0);
        if let Some(engine) = engine {
            engine.with_state(py, |state| {
                interrupt::run(py, engine.threads(), |stop| found.evaluate(&mut state.engine, &limits, stop))
            })?;
        }
        each(&found.moves, |Continuation { turn: mv, equals, tally, recent, value, opening, .. }| {
            record!(py, "Continuation", {
                "move": PyMove(*mv),
                "equals": py_moves(equals),
                "games": tally.games,
                "wins": tally.wins,
                "draws": tally.draws,
                "losses": tally.losses,
                "mean": tally.mean(),
                "score": value.as_ref().map(|line| line.score.discs()),
                "certainty": value.as_ref().map(|line| line.certainty.to_string()),
                "opening": opening,
                "recent": each(recent, |sighting| game_object(py, &sighting.record))?,
            })
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }
}
