//! The explorer.

use outflank::database::{self, Continuation};
use outflank::engine::Limits;
use pyo3::prelude::*;

use crate::arguments::{DEFAULT_DEPTH, Whole, invalid};
use crate::engine::Engine;
use crate::games::{AnyGame, GameReader, game_object, read_games};
use crate::interrupt;
use crate::position::{AnyPosition, Turn, turns};
use crate::records::{each, record};

/// Games in memory, to be found by position. It takes a file's path, or any games or transcripts.
#[pyclass(module = "outflank", frozen)]
pub struct Database(database::Database);

#[pymethods]
impl Database {
    #[new]
    fn new(py: Python<'_>, games: Bound<'_, PyAny>) -> PyResult<Self> {
        let games = match games.extract() {
            Ok(path) => Bound::new(py, read_games(py, path, "raise", None, None, None)?)?.into_any(),
            Err(_) => games,
        };
        // A reader's games need not pass through Python.
        if let Ok(reader) = games.cast::<GameReader>() {
            return std::iter::from_fn(|| reader.get().next_record(py).transpose()).collect::<PyResult<_>>().map(Self);
        }
        let record =
            |game: PyResult<Bound<'_, PyAny>>| py.check_signals().and(game)?.extract().map(|AnyGame(record)| record);
        games.try_iter()?.map(record).collect::<PyResult<_>>().map(Self)
    }

    /// The moves that were played from a position, the most played first, by any order of moves and in any symmetry.
    ///
    /// With an `engine`, each also gets its value from a search to `depth`, which is 12 unless given.
    #[pyo3(signature = (position, *, engine = None, depth = None))]
    fn explore<'py>(
        &self,
        py: Python<'py>,
        position: AnyPosition,
        engine: Option<&Engine>,
        depth: Option<Whole>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        if engine.is_none() && depth.is_some() {
            return Err(invalid("a depth needs an engine"));
        }
        let limits = Limits::to_depth(depth.map_or(Ok(DEFAULT_DEPTH), Whole::depth)?);
        let mut found = py.detach(|| self.0.explore(position.0));
        if let Some(engine) = engine {
            engine.with_state(py, |state| {
                interrupt::run(py, engine.threads(), |stop| found.evaluate(&mut state.engine, &limits, stop))
            })?;
        }
        each(&found.moves, |Continuation { turn, equals, tally, recent, value, .. }| {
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
                "recent": each(recent, |sighting| game_object(py, &sighting.record))?,
            })
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }
}
