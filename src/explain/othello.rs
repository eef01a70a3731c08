//! The tree of a real position, and the arithmetic behind its leaves.

use super::tree::Source;
use super::{Node, Place, Player, TooLarge, Tree, Value};
use crate::board::{Color, Position, Score, Square};
use crate::engine::Depth;
use crate::eval::{Evaluator, squares};
use crate::simd::{Backend, Portable};

impl Tree {
    /// Every line of play until `depth` more discs are placed or the game is over. The side to move is MAX.
    pub fn of_position(position: Position, depth: Depth, evaluator: &Evaluator) -> Result<Self, TooLarge> {
        let root = Continuation { place: Place { turn: None, position }, max: position.side_to_move(), evaluator };
        Self::grow(&root, Player::Max, depth.plies())
    }
}

struct Continuation<'a> {
    place: Place,
    max: Color,
    evaluator: &'a Evaluator,
}

impl Source for Continuation<'_> {
    fn children(&self) -> impl Iterator<Item = Self> {
        let successors = self.place.position.successors();
        successors.map(|(mv, position)| Self { place: Place { turn: Some(mv), position }, ..*self })
    }

    fn leaf_value(&self) -> Value {
        let position = self.place.position;
        let for_mover = self.evaluator.evaluate(position);
        Value::from(if position.side_to_move() == self.max { for_mover } else { -for_mover })
    }

    fn place(&self) -> Option<Place> {
        Some(self.place)
    }
}

/// The terms of the `squares` evaluation at a leaf, all from MAX's side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareSum {
    /// Each disc's weight, negated if the disc is MIN's.
    pub squares: Vec<(Square, Score)>,
    /// How many moves MAX would have.
    pub max_moves: usize,
    /// How many moves MIN would have.
    pub min_moves: usize,
}

impl SquareSum {
    /// The terms, if the node is a leaf that is valued by estimate: a finished game is worth its result instead.
    pub fn of(node: &Node) -> Option<Self> {
        let position =
            node.place.map(|place| place.position).filter(|position| node.is_leaf() && !position.is_over())?;
        let (max, board) = match node.player {
            Player::Max => (position.side_to_move(), position.board()),
            Player::Min => (!position.side_to_move(), position.board().passed()),
        };
        let term = |square| {
            let weight = squares::weight(square);
            Some((square, if position.disc_at(square)? == max { weight } else { -weight }))
        };
        Some(Self {
            squares: Square::all().filter_map(term).collect(),
            max_moves: Portable.moves(board).len(),
            min_moves: Portable.moves(board.passed()).len(),
        })
    }

    /// What the discs add up to.
    pub fn weights(&self) -> Score {
        self.squares.iter().fold(Score::ZERO, |sum, &(_, term)| sum + term)
    }

    /// What the difference in moves is worth.
    pub fn mobility(&self) -> Score {
        Score::from_centidiscs((self.max_moves as i32 - self.min_moves as i32) * squares::MOVE_WEIGHT.centidiscs())
    }

    /// The leaf's value, before it is capped at the largest estimate.
    pub fn total(&self) -> Score {
        self.weights() + self.mobility()
    }
}
