//! The positions of files of games, as the bytes of the arrays of `outflank.positions`.

use std::collections::HashSet;
use std::path::PathBuf;

use outflank::notation::{Ending, Record};
use outflank::{Color, Move, Position};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::file_error;
use crate::batch::board_bytes;
use crate::position::move_number;
use crate::reader::{GameReader, Reading};

/// In place of a move, for a position that is not from a game.
const NO_MOVE: i8 = -1;

#[derive(Default)]
struct Columns {
    boards: Vec<u8>,
    moves: Vec<u8>,
    values: Vec<u8>,
    results: Vec<u8>,
    /// The canonical forms so far, if duplicates are left out.
    seen: Option<HashSet<(u64, u64)>>,
}

impl Columns {
    fn add(&mut self, record: &Record) {
        // The result of a game that was not played out says little of its positions.
        let lead = record.outcome().filter(|outcome| outcome.ending == Ending::Normal).and_then(|outcome| outcome.lead);
        let result = |position: Position| {
            lead.map(|lead| f64::from(if position.side_to_move() == Color::Black { lead } else { -lead }.get()))
        };
        for (ply, (position, mv)) in record.game.turns().enumerate().filter(|(_, (_, mv))| *mv != Move::Pass) {
            let value = record.annotations.get(ply).and_then(|annotation| annotation.score);
            self.push(position, move_number(mv) as i8, value.map(|value| value.discs()), result(position));
        }
        if record.game.moves().is_empty() || !record.scores.is_empty() {
            let (position, best) = (record.game.position(), record.scores.iter().map(|known| known.score.get()).max());
            self.push(position, NO_MOVE, best.map(f64::from), result(position));
        }
    }

    fn push(&mut self, position: Position, mv: i8, value: Option<f64>, result: Option<f64>) {
        if self.seen.as_mut().is_none_or(|seen| seen.insert(position.canonical().bitboards())) {
            let bytes = |number: Option<f64>| number.map_or(f32::NAN, |number| number as f32).to_ne_bytes();
            self.boards.extend_from_slice(&board_bytes(position));
            self.moves.push(mv.cast_unsigned());
            self.values.extend_from_slice(&bytes(value));
            self.results.extend_from_slice(&bytes(result));
        }
    }
}

/// The boards, the moves, the values and the results.
#[pyfunction]
pub fn positions<'py>(
    py: Python<'py>,
    paths: Vec<PathBuf>,
    unique: bool,
    errors: &str,
    format: Option<&str>,
    encoding: Option<&str>,
    side: Option<&str>,
) -> PyResult<[Bound<'py, PyByteArray>; 4]> {
    let reading = Reading::new(errors, [format, encoding, side])?;
    // A path that is mistyped must not come to light after minutes of reading.
    paths.iter().try_for_each(|path| path.metadata().map(drop).map_err(|error| file_error(path, error)))?;
    let mut columns = Columns { seen: unique.then(HashSet::new), ..Columns::default() };
    for path in &paths {
        let reader = GameReader::open(py, path, reading)?;
        while let Some(record) = reader.next_record(py)? {
            columns.add(&record);
        }
    }
    let Columns { boards, moves, values, results, .. } = columns;
    Ok([boards, moves, values, results].map(|bytes| PyByteArray::new(py, &bytes)))
}
