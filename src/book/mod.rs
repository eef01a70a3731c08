//! Opening books and the names of openings.
//!
//! A [`Book`] gives the values of a position's best moves, backed up by negamax from the searches at the ends of its
//! lines. Positions match in any orientation and by any order of moves.
//!
//! ```
//! use outflank::book::{Book, opening_name};
//! use outflank::notation::parse_game;
//!
//! let game = parse_game("e6f4c3c4d3")?;
//! assert_eq!(opening_name(&game), Some("Tiger"));
//! for found in Book::built_in().moves(game.position())? {
//!     println!("{} {} at depth {}", found.turn, found.score, found.depth);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contempt;
#[doc(hidden)]
pub mod entry;
mod error;
mod format;
mod graph;
mod learning;
mod names;

use std::cmp::Reverse;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use once_cell::sync::Lazy;

use crate::board::{Board, Game, Move, Position, Score};
use crate::search::{Certainty, Depth};
pub use contempt::Contempt;
use entry::{BookEntry, Value, canonical, children};
pub use error::BookError;
use format::PagedFile;
#[doc(hidden)]
pub use format::{Contents, Format};
#[doc(hidden)]
pub use graph::{Branch, Graph, best_of};
pub use names::{named_opening, opening_name, position_name};

/// A file of ours up to this size is read and checked when it is opened, which takes a few milliseconds.
const SMALL_FILE_BYTES: u64 = 1 << 18;

static BUILT_IN: Lazy<Graph> =
    Lazy::new(|| Format::read(&include_bytes!("built-in.book")[..]).expect("the built-in book is valid").graph);

/// A move that a book knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move, in the orientation that was asked about.
    pub turn: Move,
    /// For the side that plays it.
    pub score: Score,
    /// The depth of the search that the score comes from, at the end of the move's line. It is never more than the
    /// empty squares, and is all of them unless the score is an estimate.
    pub depth: Depth,
    /// How far the score can be trusted.
    pub certainty: Certainty,
}

impl BookMove {
    fn new(position: Position, mv: Move, value: Value) -> Self {
        let Value { certainty, depth, .. } = value;
        let plies = if certainty == Certainty::Estimate { depth.into() } else { usize::MAX };
        Self { turn: mv, score: value.score(), depth: Depth::new(plies.min(position.empties())), certainty }
    }
}

#[derive(Clone)]
enum Store {
    BuiltIn,
    Memory(Arc<Graph>),
    File(Arc<PagedFile>),
}

/// An opening book. Clones share it, and any number of threads may look moves up.
#[derive(Clone)]
pub struct Book(Store);

impl Book {
    /// What stands for the built-in book where a file's name could.
    pub const BUILT_IN_NAME: &str = "built-in";
    /// What stands there for no book.
    pub const NONE_NAME: &str = "none";

    /// The book that comes with the engine. It is unpacked by the first look-up, and no look-up in it fails.
    pub fn built_in() -> Self {
        Self(Store::BuiltIn)
    }

    /// Opens a book of Outflank, Edax or Egaroucid, told by its content. The file is never changed.
    ///
    /// A large one in our format stays in its file, and each part is checked as it is read. Others are read whole.
    ///
    /// # Errors
    /// If the file cannot be read, is no book, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let mut file = File::open(&path)?;
        match Format::detect(&mut file).map_err(|cause| cause.for_file(path.as_ref()))? {
            (Format::Outflank, _) if file.metadata()?.len() > SMALL_FILE_BYTES => {
                Ok(Self(Store::File(Arc::new(PagedFile::open(file)?))))
            }
            (_, start) => Ok(Format::read(start.chain(file))?.graph.into()),
        }
    }

    /// The book that a person has named: `built-in`, `none`, or else a file to [`open`](Self::open).
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn named(name: impl AsRef<Path>) -> Result<Option<Self>, BookError> {
        match name.as_ref().to_str() {
            Some(Self::BUILT_IN_NAME) => Ok(Some(Self::built_in())),
            Some(Self::NONE_NAME) => Ok(None),
            _ => Self::open(name).map(Some),
        }
    }

    /// Like [`open`](Self::open), from the contents of a file.
    ///
    /// # Errors
    /// If they are no book, or are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        Ok(Format::read(bytes)?.graph.into())
    }

    /// How many positions it has, not counting their rotations and reflections.
    pub fn positions(&self) -> u64 {
        match &self.0 {
            Store::BuiltIn => BUILT_IN.len() as u64,
            Store::Memory(graph) => graph.len() as u64,
            Store::File(file) => file.len(),
        }
    }

    /// A position's value for the side to move, if the position is in the book.
    ///
    /// # Errors
    /// If the part of the file that it needs cannot be read, or is damaged.
    pub fn value(&self, position: Position) -> Result<Option<Score>, BookError> {
        Ok(self.find(canonical(position.board()))?.and_then(|entry| entry.value).map(Value::score))
    }

    /// A position's book moves, best first: those that lead to another of the book's positions, and the best of the
    /// rest. Moves that are equal by symmetry are all listed. A position that is not in the book has none.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn moves(&self, position: Position) -> Result<Vec<BookMove>, BookError> {
        let Some(entry) = self.find(canonical(position.board()))? else { return Ok(Vec::new()) };
        let (value_of, mut moves) = (entry.move_valuer(), Vec::new());
        for (mv, child) in children(position.board()) {
            moves.extend(value_of(child, self.find(child)?).map(|value| BookMove::new(position, mv, value)));
        }
        moves.sort_by_key(|found| Reverse((found.score, found.certainty)));
        Ok(moves)
    }

    /// A move and the book's best play after it, passes included. It is empty if the move is illegal.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn line(&self, mut position: Position, first: Move) -> Result<Vec<Move>, BookError> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(mv) = next
            && let Ok(after) = position.play(mv)
        {
            line.push(mv);
            (position, next) = (after, self.moves(after)?.first().map(|best| best.turn));
        }
        Ok(line)
    }

    /// Where a game left the book: the index in [`Game::moves`] of its first move that is no book move, if it has one.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn departure(&self, game: &Game) -> Result<Option<usize>, BookError> {
        for (index, (position, mv)) in game.turns().enumerate() {
            if self.moves(position)?.iter().all(|found| found.turn != mv) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// All of the built-in book. Unstable.
    #[doc(hidden)]
    pub fn built_in_graph() -> &'static Graph {
        &BUILT_IN
    }

    fn find(&self, board: Board) -> Result<Option<BookEntry>, BookError> {
        let graph: &Graph = match &self.0 {
            Store::BuiltIn => &BUILT_IN,
            Store::Memory(graph) => graph,
            Store::File(file) => return file.find(board),
        };
        Ok(graph.find(board).map(|index| graph[index]))
    }
}

#[doc(hidden)]
impl From<Graph> for Book {
    fn from(graph: Graph) -> Self {
        Self(Store::Memory(Arc::new(graph)))
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Store::BuiltIn => out.write_str("Book(built in)"),
            _ => write!(out, "Book({} positions)", self.positions()),
        }
    }
}
