//! Games, to and from Python's `Game`, text and files.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use outflank::notation::{Ending, Format, KnownScore, Outcome, ReadOptions, Reader, Record};
use outflank::{Discs, Game};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use crate::arguments::{file_error, invalid};
use crate::position::{AnyPosition, Course, Position, Turn, color_name, mistyped, named_color, turns};
use crate::records::{Object, record};

const ENDINGS: [Ending; 5] = [Ending::Normal, Ending::Resignation, Ending::Time, Ending::Agreement, Ending::Forfeit];

pub fn game_object<'py>(py: Python<'py>, record: &Record) -> Object<'py> {
    let outcome = record.outcome();
    record!(py, "Game", {
        "start": Position(record.game.start()),
        "moves": turns(record.game.moves()),
        "black": &record.black,
        "white": &record.white,
        "event": &record.event,
        "date": &record.date,
        "result": outcome.and_then(|outcome| outcome.lead).map(Discs::get),
        "winner": outcome.and_then(|outcome| outcome.winner).map(color_name),
        "ending": outcome.map(|outcome| outcome.ending.to_string()),
        "scores": record.scores.iter().map(|known| (known.turn.map(Turn), known.score.get())).into_py_dict(py)?,
        "dealt": record.dealt,
    })
}

/// An argument that is a `Game` or text for one. A `Position` is a game with no moves.
pub struct AnyGame(pub Record);

impl FromPyObject<'_, '_> for AnyGame {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() || object.is_instance_of::<Position>() {
            return object.extract().map(|Course(game)| Self(game.into()));
        }
        let start = object.getattr("start").map_err(|_| mistyped("a Game or a string", &object))?;
        let mut game = Game::new(start.extract::<AnyPosition>()?.0);
        for (number, turn) in (1..).zip(object.getattr("moves")?.extract::<Vec<Turn>>()?) {
            game.play(turn.0).map_err(|cause| invalid(format_args!("move {number}: {cause}")))?;
        }
        let text = |field: &str| object.getattr(field)?.extract::<Option<String>>();
        let mut record = Record::from(game);
        (record.black, record.white) = (text("black")?, text("white")?);
        (record.event, record.date) = (text("event")?, text("date")?);
        record.dealt = object.getattr("dealt")?.extract()?;
        let result = Some(object.getattr("result")?).filter(|result| !result.is_none());
        record.stated = outcome(result.as_ref().map(discs).transpose()?, text("winner")?, text("ending")?)?;
        for (turn, score) in object.getattr("scores")?.cast::<PyDict>()? {
            record
                .scores
                .push(KnownScore { turn: turn.extract::<Option<Turn>>()?.map(|turn| turn.0), score: discs(&score)? });
        }
        Ok(Self(record))
    }
}

fn discs(number: &Bound<'_, PyAny>) -> PyResult<Discs> {
    let lead = number.extract().ok().map(Discs::new).filter(|lead| (-Discs::MAX..=Discs::MAX).contains(lead));
    lead.ok_or_else(|| invalid(format_args!("a result is a whole number of discs from -64 to 64, not {number:?}")))
}

fn outcome(lead: Option<Discs>, winner: Option<String>, ending: Option<String>) -> PyResult<Option<Outcome>> {
    if (lead, &winner, &ending) == (None, &None, &None) {
        return Ok(None);
    }
    let winner = winner.as_deref().map(named_color).transpose()?.or_else(|| Outcome::by(lead?).winner);
    let name = ending.unwrap_or_else(|| Ending::Normal.to_string());
    let ending = ENDINGS.into_iter().find(|ending| ending.to_string() == name);
    Ok(Some(Outcome { winner, lead, ending: ending.ok_or_else(|| invalid(format_args!("unknown ending {name:?}")))? }))
}

#[pyfunction]
pub fn parse_game(py: Python<'_>, game: AnyGame) -> Object<'_> {
    game_object(py, &game.0)
}

#[pyfunction]
pub fn game_positions(game: AnyGame) -> Vec<Position> {
    let game = game.0.game;
    game.turns().map(|(position, _)| position).chain([game.position()]).map(Position).collect()
}

#[pyfunction]
pub fn write_game(game: AnyGame, format: &str) -> PyResult<String> {
    Ok(format.parse::<Format>().map_err(invalid)?.write(&game.0))
}

/// The games of a file, read as they are asked for. After a `ValueError` it goes on with the next one.
#[pyclass(module = "outflank", frozen)]
pub struct GameReader {
    path: PathBuf,
    skips_errors: bool,
    reader: Mutex<Reader<'static>>,
}

impl GameReader {
    pub fn warn(&self, py: Python<'_>, message: &str) -> PyResult<()> {
        let message = CString::new(format!("{}: {message}", self.path.display()))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)
    }

    pub fn next_record(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        let warn = |message: String| self.warn(py, &message);
        loop {
            py.check_signals()?;
            match py.detach(|| self.reader.lock().unwrap_or_else(PoisonError::into_inner).next()) {
                None => return Ok(None),
                Some(Ok(record)) => {
                    record.notes.iter().try_for_each(|note| warn(format!("{}: {note}", record.place)))?;
                    return Ok(Some(record));
                }
                Some(Err(error)) if self.skips_errors => warn(error.to_string())?,
                Some(Err(error)) => return Err(invalid(format_args!("{}: {error}", self.path.display()))),
            }
        }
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

/// The games and positions of a file in any format, as a stream. A position is a game with no moves.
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
    let mut options = ReadOptions::default();
    for (name, value) in [("format", format), ("encoding", encoding), ("side", side)] {
        value.map_or(Ok(()), |value| options.set(name, value)).map_err(invalid)?;
    }
    if !["raise", "skip"].contains(&errors) {
        return Err(invalid(format_args!("errors is \"raise\" or \"skip\", not {errors:?}")));
    }
    let reader = py.detach(|| Reader::open(&path)).map_err(|error| file_error(&path, error))?;
    Ok(GameReader { path, skips_errors: errors == "skip", reader: Mutex::new(reader.with(options)) })
}
