//! Games, to and from Python's `Game` and text.

use std::collections::BTreeMap;

use outflank::notation::{Annotation, Comment, Ending, Format, KnownScore, Line, Outcome, Record, Variation};
use outflank::{Discs, Game, Score};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use crate::arguments::invalid;
use crate::position::{AnyPosition, Course, Position, PyMove, color_name, mistyped, named_color, py_moves};
use crate::records::{Object, each, record};

/// As deep as a file's variations may be nested. A `Game` that holds itself ends here too.
const MAX_NESTING: usize = 256;
const ENDINGS: [Ending; 5] = [Ending::Normal, Ending::Resignation, Ending::Time, Ending::Agreement, Ending::Forfeit];

pub fn game_object<'py>(py: Python<'py>, record: &Record) -> Object<'py> {
    line_object(py, record.line(), record)
}

/// A line's moves and all that is said of them, with the tags of `record`.
fn line_object<'py>(py: Python<'py>, line: Line<'_>, record: &Record) -> Object<'py> {
    let (mut values, comments, variations) = (Vec::new(), PyDict::new(py), PyDict::new(py));
    for (index, ply) in line.plies().enumerate() {
        values.push(ply.annotation.score.map(Score::discs));
        ply.comment.map_or(Ok(()), |comment| comments.set_item(index, comment))?;
        if !ply.variations.is_empty() {
            variations
                .set_item(index, each(ply.variations, |line| line_object(py, line, &line.game.clone().into()))?)?;
        }
    }
    if values.iter().all(Option::is_none) {
        values.clear();
    }
    let outcome = record.outcome();
    record!(py, "Game", {
        "start": Position(line.game.start()),
        "moves": py_moves(line.game.moves()),
        "values": values,
        "comment": line.comment,
        "comments": comments,
        "variations": variations,
        "black": &record.black,
        "white": &record.white,
        "event": &record.event,
        "date": &record.date,
        "result": outcome.and_then(|outcome| outcome.lead).map(Discs::get),
        "winner": outcome.and_then(|outcome| outcome.winner).map(color_name),
        "ending": outcome.map(|outcome| outcome.ending.to_string()),
        "scores": record.scores.iter().map(|known| (known.turn.map(PyMove), known.score.get())).into_py_dict(py)?,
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
        let Variation { game, annotations, comment, comments, variations, .. } = line(&object, 0)?;
        let text = |field: &str| object.getattr(field)?.extract::<Option<String>>();
        let mut record = Record::from(game);
        (record.annotations, record.comment) = (annotations, comment);
        (record.comments, record.variations) = (comments, variations);
        (record.black, record.white) = (text("black")?, text("white")?);
        (record.event, record.date) = (text("event")?, text("date")?);
        record.dealt = object.getattr("dealt")?.extract()?;
        let result = Some(object.getattr("result")?).filter(|result| !result.is_none());
        record.stated = outcome(result.as_ref().map(discs).transpose()?, text("winner")?, text("ending")?)?;
        for (mv, score) in object.getattr("scores")?.cast::<PyDict>()? {
            record
                .scores
                .push(KnownScore { turn: mv.extract::<Option<PyMove>>()?.map(|mv| mv.0), score: discs(&score)? });
        }
        Ok(Self(record))
    }
}

/// The moves of a `Game` and all that is said of them. What is said of a move that it does not have is left out.
fn line(object: &Bound<'_, PyAny>, nesting: usize) -> PyResult<Variation> {
    if nesting > MAX_NESTING {
        return Err(invalid(format_args!("variations are nested more than {MAX_NESTING} deep")));
    }
    let start = object.getattr("start").map_err(|_| mistyped("a Game or a string", object))?;
    let mut own = Variation::new(0, Game::new(start.extract::<AnyPosition>()?.0));
    let values: Vec<Option<f64>> = object.getattr("values")?.extract()?;
    let mut comments: BTreeMap<usize, String> = object.getattr("comments")?.extract()?;
    let mut variations: BTreeMap<usize, Vec<Bound<'_, PyAny>>> = object.getattr("variations")?.extract()?;
    own.comment = object.getattr("comment")?.extract()?;
    for (index, mv) in object.getattr("moves")?.extract::<Vec<PyMove>>()?.into_iter().enumerate() {
        own.game.play(mv.0).map_err(|cause| invalid(format_args!("move {}: {cause}", index + 1)))?;
        // A pass that the list leaves out has been filled in.
        let ply = own.game.moves().len() - 1;
        if let Some(&Some(value)) = values.get(index) {
            own.annotations.resize(ply, Annotation::default());
            own.annotations.push(Annotation { score: Some(score(value)?), time: None });
        }
        own.comments.extend(comments.remove(&index).map(|text| Comment::new(ply, text)));
        for other in variations.remove(&index).unwrap_or_default() {
            object.py().check_signals()?;
            let mut variation = line(&other, nesting + 1)?;
            if own.game.turns().nth(ply).is_none_or(|(position, _)| position != variation.game.start()) {
                return Err(invalid(format_args!("move {}: a variation starts from another position", index + 1)));
            }
            variation.ply = ply;
            own.variations.push(variation);
        }
    }
    Ok(own)
}

fn score(discs: f64) -> PyResult<Score> {
    let score = discs.is_finite().then(|| Score::from_centidiscs((discs * 100.0).round() as i32));
    score.ok_or_else(|| invalid(format_args!("a value is a finite number of discs, not {discs}")))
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
