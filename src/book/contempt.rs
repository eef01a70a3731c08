//! Seeking or avoiding the book's draws.

use std::cmp::Reverse;

use super::BookMove;
use crate::board::{Color, Score};

/// A book score nearer to zero than this is a draw: it is one in a book of whole discs.
const DRAW_MARGIN: Score = Score::from_centidiscs(50);

/// What a drawn book line is worth to Black, and so costs White. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contempt(Score);

impl Contempt {
    /// With a positive score, Black seeks draws and White avoids them. It is taken as at most 63 discs either way.
    pub fn for_black(draw: Score) -> Self {
        Self(draw.clamp(Score::from_discs(-63), Score::from_discs(63)))
    }

    /// Adds it to the scores of the mover's drawn moves, and puts the best move first again.
    pub fn apply(self, mover: Color, mut moves: Vec<BookMove>) -> Vec<BookMove> {
        let draw = if mover == Color::Black { self.0 } else { -self.0 };
        let bonus = |found: &BookMove| if found.score.max(-found.score) < DRAW_MARGIN { draw } else { Score::ZERO };
        // Books of whole discs are full of ties, which go the way of the contempt.
        moves.sort_by_key(|found| Reverse((found.score + bonus(found), bonus(found))));
        moves.iter().map(|found| BookMove { score: found.score + bonus(found), ..*found }).collect()
    }
}
