//! What a book holds for one position.

use std::ops::Neg;

use crate::board::{Board, Color, Move, Position, Score};
use crate::search::Certainty;

/// A score with what stands behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value {
    centidiscs: i16,
    /// How far the score can be trusted.
    pub certainty: Certainty,
    /// The depth asked of the search that the score comes from, which can be more than the empty squares.
    pub depth: u8,
}

impl Value {
    /// The most that a file has room for.
    pub const MAX_DEPTH: u8 = 84;

    /// A value, brought within the range of scores and depths.
    pub fn new(score: Score, depth: u8, certainty: Certainty) -> Self {
        let centidiscs = score.clamp(-Score::MAX, Score::MAX).centidiscs() as i16;
        Self { centidiscs, certainty, depth: depth.min(Self::MAX_DEPTH) }
    }

    /// For the side to move.
    pub fn score(self) -> Score {
        Score::from_centidiscs(self.centidiscs.into())
    }

    /// The nearest whole number of discs. Halves go away from zero, so that rounding commutes with negamax.
    pub fn whole_discs(self) -> i8 {
        ((self.centidiscs + 50 * self.centidiscs.signum()) / 100) as i8
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self { centidiscs: -self.centidiscs, ..self }
    }
}

/// The best of the moves that led out of the book when the position was searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leaf {
    /// For the side that plays the move.
    pub value: Value,
    /// Legal on the entry's board.
    pub turn: Move,
}

/// A position of a book. It lists no links: a move is one if the position that it leads to is in the book, so no
/// transposition can be missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookEntry {
    /// In its [`canonical`] form.
    pub board: Board,
    /// The best of the links and the leaf. With neither, it is all that is known.
    pub value: Option<Value>,
    /// It counts for nothing once its move has become a link.
    pub leaf: Option<Leaf>,
}

impl BookEntry {
    /// An entry that knows nothing yet.
    pub fn new(board: Board) -> Self {
        Self { board: canonical(board), value: None, leaf: None }
    }

    /// An entry for a board in any orientation. There is none if the leaf's move is illegal there.
    pub fn oriented(board: Board, value: Option<Value>, leaf: Option<Leaf>) -> Option<Self> {
        let (form, symmetry) = position(board).canonical_with_symmetry();
        let leaf = leaf.map(|leaf| Leaf { turn: leaf.turn.transformed(symmetry), ..leaf });
        leaf.is_none_or(|leaf| form.play(leaf.turn).is_ok()).then_some(Self { board: form.board(), value, leaf })
    }

    /// The canonical board that the leaf leads to.
    pub fn leaf_child(&self) -> Option<Board> {
        child(self.board, self.leaf?.turn)
    }

    /// What gives a move its value, from the canonical board that it leads to and the book's entry for that board.
    pub fn move_valuer(self) -> impl Fn(Board, Option<Self>) -> Option<Value> {
        let leaf = self.leaf.zip(self.leaf_child());
        move |child, linked| {
            let of_leaf = leaf.filter(|&(_, leaf_child)| leaf_child == child).map(|(leaf, _)| leaf.value);
            linked.and_then(|linked| linked.value).map(Neg::neg).or(of_leaf)
        }
    }
}

/// A book knows no colours, so Black stands for the side to move.
pub fn position(board: Board) -> Position {
    Position::from_bitboards(board.mover, board.opponent, Color::Black).expect("the sides of a board share no square")
}

/// The least of a board's eight images, which is also the one that Edax and Egaroucid store.
pub fn canonical(board: Board) -> Board {
    position(board).canonical().board()
}

/// The canonical board after a move, if that is legal.
pub fn child(board: Board, mv: Move) -> Option<Board> {
    Some(position(board).play(mv).ok()?.canonical().board())
}

/// Every legal move, a forced pass included, with the canonical board that it leads to.
pub fn children(board: Board) -> impl Iterator<Item = (Move, Board)> {
    position(board).successors().map(|(mv, next)| (mv, next.canonical().board()))
}

/// The order of a book: by discs, so that a move leads to a later entry, and then by board.
pub fn sort_key(board: Board) -> (usize, Board) {
    (64 - board.empty().len(), board)
}

/// Whether the next move is part of the opening, which ends with move 20.
pub fn is_opening(board: Board) -> bool {
    board.empty().len() + 20 > Position::START.empties()
}

/// A search that is asked for this depth is exact from so many empty squares. These are Edax's levels, so that a
/// depth means the same in its books and in ours.
pub fn solved_empties(depth: u8) -> usize {
    match depth {
        0..=10 => 2 * usize::from(depth),
        11..=18 => 21,
        19..=24 => 24,
        25..=29 => 27,
        _ => 30,
    }
}
