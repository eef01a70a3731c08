//! The explorer.

use outflank::database::{self, Continuation};
use outflank::engine::Limits;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{DEFAULT_DEPTH, Whole, invalid};
use crate::engine::Engine;
use crate::games::{AnyGame, GameReader, game_object, read_games};
use crate::interrupt;
use crate::position::{Course, Turn, turns};
use crate::records::{each, record};

/// Games in memory, to be found by position. It takes a file's path, or any games, transcripts and `Path`s.
///
/// `format`, `encoding` and `side` are for the paths, as in `read_games`.
#[pyclass(module = "outflank", frozen)]
pub struct Database(database::Database);

impl Database {
    /// Adds the games of a path or a reader, which need not pass through Python. False for any other object.
    fn add_file(
        &mut self,
        py: Python<'_>,
        source: &Bound<'_, PyAny>,
        [format, encoding, side]: [Option<&str>; 3],
    ) -> PyResult<bool> {
        let reader = match (source.cast::<GameReader>(), source.extract()) {
            (Ok(reader), _) => reader.get(),
            (_, Ok(path)) => &read_games(py, path, "raise", format, encoding, side)?,
            _ => return Ok(false),
        };
        while let Some(record) = reader.next_record(py)? {
            self.0.add(record);
        }
        self.0.end_file().map_or(Ok(()), |doubt| reader.warn(py, &doubt))?;
        Ok(true)
    }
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
        let options = [format, encoding, side];
        let mut database = Self(database::Database::default());
        if !database.add_file(py, &games, options)? {
            for item in games.try_iter()? {
                let item = py.check_signals().and(item)?;
                // Among several, a string is a transcript.
                if item.is_instance_of::<PyString>() || !database.add_file(py, &item, options)? {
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
        each(&found.moves, |Continuation { turn, equals, tally, recent, value, opening, .. }| {
            record!(py, "Continuation", {
                "move": Turn(*turn),
                "equals": turns(equals),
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
