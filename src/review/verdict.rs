//! One move, judged.

use crate::board::{Color, Move, Position, Score};
use crate::engine::Certainty;

/// One move, judged. Scores are for the side that played it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Its place in the game from 1, passes included.
    pub ply: usize,
    /// Its number as people count, without passes. A pass has none.
    pub number: Option<usize>,
    /// The position that it was played in.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// Its value.
    pub score: Score,
    /// The move played, unless another is strictly better.
    pub best: Move,
    /// The value of that move, and so of the position.
    pub best_score: Score,
    /// How far the less certain of the two values can be trusted.
    pub certainty: Certainty,
    /// Whether the move was dealt to its player. It is then compared with no other.
    pub forced: bool,
    /// The best move and the play expected after it.
    pub line: Vec<Move>,
    /// The move played and the play expected after it, which for a mistake shows what is wrong with it.
    pub refutation: Vec<Move>,
    /// Whether both values come from the book.
    pub(super) is_from_book: bool,
}

impl Verdict {
    /// The least loss that makes a mistake: one disc turned at the end, and about the error of an estimate.
    pub const MISTAKE: Score = Score::from_discs(2);
    /// The least loss that makes a mistake if both values come from the book. A book often has a drawn line one result,
    /// or 2 discs, too low, and the review has no deeper search with which to check that.
    pub const BOOK_MISTAKE: Score = Score::from_discs(3);

    /// The side that played.
    pub fn color(&self) -> Color {
        self.position.side_to_move()
    }

    /// The discs given up, which are never negative.
    pub fn loss(&self) -> Score {
        self.best_score - self.score
    }

    /// Whether the loss is at least [`MISTAKE`](Self::MISTAKE), or for a book move [`BOOK_MISTAKE`](Self::BOOK_MISTAKE).
    pub fn is_mistake(&self) -> bool {
        self.loss() >= if self.is_from_book { Self::BOOK_MISTAKE } else { Self::MISTAKE }
    }

    /// A side's lead before the move.
    pub fn before(&self, color: Color) -> Score {
        if color == self.color() { self.best_score } else { -self.best_score }
    }

    /// Adds to a side's lead before and after the move, as far as that leaves the loss as it is.
    pub(super) fn add_lead(&mut self, color: Color, lead: Score) {
        let gain = if color == self.color() { lead } else { -lead };
        let gain = gain.min(Score::MAX - self.best_score).max(-Score::MAX - self.score);
        (self.score, self.best_score) = (self.score + gain, self.best_score + gain);
    }

    /// A side's lead after the move.
    pub fn after(&self, color: Color) -> Score {
        if color == self.color() { self.score } else { -self.score }
    }
}
