//! The work of the batch functions, on the bytes of arrays that `outflank._batch` has checked and will shape.
//!
//! Passing bytes costs a copy. In return no other thread can change an input during a search, and the wheel does not
//! depend on NumPy's binary interface.

use std::fmt;
use std::path::PathBuf;

use outflank::batch::Engines;
use outflank::engine::{ALL_LINES, EngineError, Limits};
use outflank::{Color, IllegalMove, Move, Position, Square, Symmetry};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::{self, DEFAULT_DEPTH, Whole, engine_error, invalid};
use crate::interrupt;
use crate::position::{PASS, move_number, numbered_move};

const COLUMNS: usize = PASS + 1;
pub const BOARD_BYTES: usize = 16;
/// Rows between looks at the stop signal: a few milliseconds of the slowest work.
const ROWS_PER_CHECK: usize = 1024;

type Array<'py> = PyResult<Bound<'py, PyByteArray>>;

fn in_row(row: usize, cause: impl fmt::Display) -> PyErr {
    invalid(format_args!("row {row}: {cause}"))
}

/// No result depends on the mover's colour.
fn positions(boards: &[u8]) -> impl ExactSizeIterator<Item = PyResult<Position>> {
    boards.as_chunks::<8>().0.as_chunks::<2>().0.iter().enumerate().map(|(row, board)| {
        let [mover, opponent] = board.map(u64::from_ne_bytes);
        Position::from_bitboards(mover, opponent, Color::Black).map_err(|cause| in_row(row, cause))
    })
}

pub fn board_bytes(position: Position) -> [u8; BOARD_BYTES] {
    let (mover, opponent) = position.bitboards();
    let mut bytes = [0; BOARD_BYTES];
    bytes.copy_from_slice([mover, opponent].map(u64::to_ne_bytes).as_flattened());
    bytes
}

/// An array with the bytes that `fill` gives for each position and the number of its row.
fn map_rows<'py, const BYTES: usize>(
    py: Python<'py>,
    boards: &[u8],
    fill: impl Fn(usize, Position) -> Result<[u8; BYTES], BadMove> + Sync,
) -> Array<'py> {
    PyByteArray::new_with(py, positions(boards).len() * BYTES, |array| {
        interrupt::run(py, 1, |stop| {
            for (row, (position, out)) in positions(boards).zip(array.as_chunks_mut().0).enumerate() {
                if row % ROWS_PER_CHECK == 0 && stop.is_stopped() {
                    break;
                }
                *out = fill(row, position?).map_err(|cause| in_row(row, cause))?;
            }
            Ok(())
        })?
    })
}

#[pyfunction]
pub fn legal_moves<'py>(py: Python<'py>, boards: &[u8]) -> Array<'py> {
    map_rows(py, boards, |_, position| {
        let (squares, mut row) = (position.legal_moves(), [0; COLUMNS]);
        squares.for_each(|square: Square| row[square.index()] = 1);
        row[PASS] = u8::from(squares.is_empty() && position.must_pass());
        Ok(row)
    })
}

#[pyfunction]
pub fn play_moves<'py>(py: Python<'py>, boards: &[u8], moves: &[u8]) -> Array<'py> {
    require_a_move_each(boards, moves)?;
    map_rows(py, boards, |row, position| Ok(board_bytes(position.play(column(moves[row])?)?)))
}

/// Each row has the next board, the mover's reward, and whether the game is over.
#[pyfunction]
pub fn step<'py>(py: Python<'py>, boards: &[u8], moves: &[u8]) -> Array<'py> {
    require_a_move_each(boards, moves)?;
    map_rows(py, boards, |row, position| {
        let (next, reward, is_over) = match column(moves[row]).and_then(|mv| Ok(position.play(mv)?)) {
            Ok(next) if next.is_over() => (next, next.result_for(position.side_to_move()).get().signum() as i8, true),
            Ok(next) => (next, 0, false),
            Err(_) if position.is_over() => (position, 0, true),
            Err(cause) => return Err(cause),
        };
        let mut row = [0; BOARD_BYTES + 2];
        row[..BOARD_BYTES].copy_from_slice(&board_bytes(next));
        (row[BOARD_BYTES], row[BOARD_BYTES + 1]) = (reward.cast_unsigned(), is_over.into());
        Ok(row)
    })
}

fn require_a_move_each(boards: &[u8], moves: &[u8]) -> PyResult<()> {
    let (boards, moves) = (positions(boards).len(), moves.len());
    if boards == moves { Ok(()) } else { Err(invalid(format_args!("there are {boards} boards but {moves} moves"))) }
}

fn column(number: u8) -> Result<Move, BadMove> {
    if usize::from(number) <= PASS { Ok(numbered_move(number.into())) } else { Err(BadMove::NoColumn) }
}

/// Why a row's move cannot be played.
enum BadMove {
    NoColumn,
    Illegal(IllegalMove),
}

impl From<IllegalMove> for BadMove {
    fn from(cause: IllegalMove) -> Self {
        Self::Illegal(cause)
    }
}

impl fmt::Display for BadMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoColumn => write!(out, "a move's number must be from 0 to {PASS}"),
            Self::Illegal(cause) => cause.fmt(out),
        }
    }
}

#[pyfunction]
pub fn evaluate<'py>(py: Python<'py>, boards: &[u8], weights: Option<PathBuf>) -> Array<'py> {
    let evaluator = arguments::evaluator(py, weights.as_deref())?;
    map_rows(py, boards, |_, position| Ok((evaluator.evaluate(position).discs() as f32).to_ne_bytes()))
}

#[pyfunction]
pub fn symmetries<'py>(py: Python<'py>, boards: &[u8]) -> Array<'py> {
    map_rows(py, boards, |_, position| {
        let mut row = [0; 8 * BOARD_BYTES];
        row.copy_from_slice(Symmetry::ALL.map(|symmetry| board_bytes(position.transformed(symmetry))).as_flattened());
        Ok(row)
    })
}

#[pyfunction]
pub fn check_boards(boards: &[u8]) -> PyResult<()> {
    positions(boards).try_for_each(|position| position.map(drop))
}

#[pyfunction]
pub fn score_moves<'py>(
    py: Python<'py>,
    boards: &[u8],
    depth: Option<Whole>,
    exact: bool,
    threads: Option<Whole>,
    hash: Whole,
    weights: Option<PathBuf>,
) -> Array<'py> {
    let mut limits = match (depth, exact) {
        (None, true) => Limits::solve(),
        (Some(_), true) => return Err(invalid("give depth or exact=True, but not both")),
        (depth, false) => Limits::to_depth(depth.map_or(Ok(DEFAULT_DEPTH), Whole::depth)?),
    };
    limits.lines = ALL_LINES;
    let options = arguments::options(py, threads, hash, weights.as_deref())?;
    // A bad row must not come to light after hours of searching.
    let mut checked = Vec::new();
    checked.try_reserve_exact(positions(boards).len()).map_err(std::io::Error::from)?;
    positions(boards).try_for_each(|position| position.map(|position| checked.push(position)))?;

    PyByteArray::new_with(py, checked.len() * COLUMNS * size_of::<f32>(), |array| {
        let mut rows = array.as_chunks_mut().0.as_chunks_mut::<COLUMNS>().0.iter_mut();
        let searched = interrupt::run(py, options.threads, |stop| {
            Engines::new(options, stop.clone())?.search(&checked, &limits, |report| {
                let mut scores = [f32::NAN; COLUMNS];
                for line in &report.lines {
                    line.pv.first().inspect(|&&mv| scores[move_number(mv)] = line.score.discs() as f32);
                }
                if let Some(row) = rows.next() {
                    *row = scores.map(f32::to_ne_bytes);
                }
                Ok::<(), EngineError>(())
            })
        });
        searched?.map_err(engine_error)
    })
}
