//! Positions and moves.

use outflank::notation::{diagram, parse_game, parse_move, svg};
use outflank::{Color, Game, Move, Square, Symmetry};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};

use crate::arguments::{Whole, invalid};

/// A move's number is its square's, and this for the pass.
pub const PASS: usize = 64;

pub fn move_number(mv: Move) -> usize {
    mv.square().map_or(PASS, Square::index)
}

/// Anything above 63 is the pass.
pub fn numbered_move(number: usize) -> Move {
    Square::new(number).map_or(Move::Pass, Move::Play)
}

/// A move, which Python sees as its name and may give as a name or a number.
#[derive(Clone, Copy)]
pub struct PyMove(pub Move);

/// The names are made once, so that a list of moves allocates no strings.
fn move_names(py: Python<'_>) -> &[Py<PyString>; PASS + 1] {
    static NAMES: PyOnceLock<[Py<PyString>; PASS + 1]> = PyOnceLock::new();
    NAMES.get_or_init(py, || {
        std::array::from_fn(|number| PyString::intern(py, &numbered_move(number).to_string()).unbind())
    })
}

impl<'py> IntoPyObject<'py> for PyMove {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = std::convert::Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        Ok(move_names(py)[move_number(self.0)].bind(py).clone())
    }
}

impl FromPyObject<'_, '_> for PyMove {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(name) = object.cast::<PyString>() {
            return parse_move(name.to_str()?).map(Self).map_err(invalid);
        }
        let number: Whole = object.extract().map_err(|_| mistyped("a move's name or number", &object))?;
        Ok(Self(numbered_move(number.within("a move's number", 0..=PASS)?)))
    }
}

pub fn py_moves(moves: &[Move]) -> Vec<PyMove> {
    moves.iter().copied().map(PyMove).collect()
}

pub fn mistyped(wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    found
        .get_type()
        .name()
        .map_or_else(|error| error, |name| PyTypeError::new_err(format!("expected {wanted}, not {name}")))
}

pub fn color_name(color: Color) -> &'static str {
    if color == Color::Black { "black" } else { "white" }
}

pub fn named_color(name: &str) -> PyResult<Color> {
    name.parse().map_err(invalid)
}

fn parse(text: &str) -> PyResult<Game> {
    if text.is_empty() || text == "startpos" { Ok(Game::default()) } else { parse_game(text).map_err(invalid) }
}

/// An argument that is a `Position`, or text for one, with the moves that the text gives.
pub struct Course(pub Game);

impl FromPyObject<'_, '_> for Course {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(position) = object.cast::<Position>() {
            return Ok(Self(Game::new(position.get().0)));
        }
        let text = object.cast::<PyString>().map_err(|_| mistyped("a Position or a string", &object))?;
        parse(text.to_str()?).map(Self)
    }
}

/// An argument that is a `Position`, or text for one, without the moves that led to it.
pub struct AnyPosition(pub outflank::Position);

impl FromPyObject<'_, '_> for AnyPosition {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.extract().map(|Course(game)| Self(game.position()))
    }
}

/// The discs on the board and the side to move. It is immutable, hashable and picklable.
///
/// The text is a transcript such as "f5d6", or a board string and any moves after it. With none, it is the start.
#[pyclass(module = "outflank", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub outflank::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text = ""))]
    fn new(text: &str) -> PyResult<Self> {
        Ok(Self(parse(text)?.position()))
    }

    /// The position in which `side_to_move` has the discs of `mover`. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
    #[staticmethod]
    #[pyo3(signature = (mover, opponent, side_to_move = "black"))]
    fn from_bitboards(mover: Whole, opponent: Whole, side_to_move: &str) -> PyResult<Self> {
        let (mover, opponent) = (mover.within("mover", 0..=u64::MAX)?, opponent.within("opponent", 0..=u64::MAX)?);
        outflank::Position::from_bitboards(mover, opponent, named_color(side_to_move)?).map(Self).map_err(invalid)
    }

    /// The legal moves from a1 to h8: ["pass"] if that is forced, and none once the game is over.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (mut squares, names) = (self.0.legal_moves(), move_names(py));
        if squares.is_empty() && self.0.must_pass() {
            return PyList::new(py, [&names[PASS]]);
        }
        PyList::new(py, (0..squares.len()).map(|_| &names[squares.next().map_or(PASS, Square::index)]))
    }

    /// The position after a move, given by its name or its number. A forced pass has to be played.
    #[pyo3(signature = (r#move, /))]
    fn play(&self, r#move: PyMove) -> PyResult<Self> {
        self.0.play(r#move.0).map(Self).map_err(invalid)
    }

    /// Whether neither side has a move.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Whether the side to move has no move while the other side has one.
    #[getter]
    fn must_pass(&self) -> bool {
        self.0.must_pass()
    }

    /// "black" or "white", even if that side has to pass.
    #[getter]
    fn side_to_move(&self) -> &'static str {
        color_name(self.0.side_to_move())
    }

    /// The discs of the side to move and of its opponent.
    #[getter]
    fn bitboards(&self) -> (u64, u64) {
        self.0.bitboards()
    }

    /// How many discs Black and White have.
    #[getter]
    fn discs(&self) -> (usize, usize) {
        (self.0.discs(Color::Black).len(), self.0.discs(Color::White).len())
    }

    /// How many squares are empty.
    #[getter]
    fn empties(&self) -> usize {
        self.0.empties()
    }

    /// Black's lead, with empty squares going to the winner, or None until the game is over.
    #[getter]
    fn result(&self) -> Option<i32> {
        self.0.is_over().then(|| self.0.result_for(Color::Black).get())
    }

    /// The eight rotations and reflections, starting with this position, in the order of `outflank.symmetries`.
    fn symmetries(&self) -> [Self; 8] {
        Symmetry::ALL.map(|symmetry| Self(self.0.transformed(symmetry)))
    }

    /// The one form that this position shares with all its rotations and reflections.
    fn canonical(&self) -> Self {
        Self(self.0.canonical())
    }

    /// The board drawn as text.
    fn diagram(&self) -> String {
        diagram(self.0)
    }

    fn _repr_svg_(&self) -> String {
        svg(&Game::new(self.0))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}
