//! The ordering model of a solve: which move will be the cheapest to prove good enough.
//!
//! That is often not the best move, since a move that leaves few replies has a small tree. The model is linear in a
//! few traits of the move, with weights for each number of empty squares that `outflank train ordering` fits.

mod trial;
mod weights;

use super::endgame::{NEIGHBOURS, quadrant};
use crate::board::{Board, Score, Square, SquareSet};
use crate::eval::squares;
pub use trial::Trial;
use weights::{FEWEST_EMPTIES, WEIGHTS};

/// Traits that cost only bit operations.
pub const QUICK_TRAITS: usize = 9;
/// Traits that need an evaluation of the position after the move.
pub const JUDGED_TRAITS: usize = 6;
/// The quick traits, the judged ones, and one for each class of square.
pub const TRAITS: usize = QUICK_TRAITS + JUDGED_TRAITS + squares::CLASSES;

/// Moves are evaluated for ordering from this many empty squares. Below it the subtrees are too small to repay that.
pub const JUDGED_EMPTIES: usize = 11;

/// A move, and what is known of its node.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// The move.
    pub square: Square,
    /// The discs that it flips.
    pub flips: SquareSet,
    /// The board after it.
    pub child: Board,
    /// The opponent's moves on that board.
    pub replies: SquareSet,
    /// The quadrants with an odd number of empty squares, before the move.
    pub odd: SquareSet,
    /// The moves that the opponent would have if it were on turn instead.
    pub contested: SquareSet,
}

impl Attempt {
    #[inline(always)]
    pub(super) fn quick_traits(&self) -> [i32; QUICK_TRAITS] {
        let count = |squares: SquareSet| squares.len() as i32;
        [
            count(self.replies),
            count(self.replies & Board::CORNERS),
            0,
            0,
            0,
            0,
            i32::from(self.odd.contains(self.square)),
            i32::from(self.contested.contains(self.square)),
            i32::from(NEIGHBOURS[self.square.index()] & self.child.empty().bits() == 0),
        ]
    }

    /// `lead` is how far the move's value is above the one to beat, and `follow_ups` are the mover's next moves.
    /// Once a move is sure to be good enough, more lead still helps, but less.
    #[inline(always)]
    pub(super) fn judged_traits(&self, lead: Score, follow_ups: SquareSet) -> [i32; JUDGED_TRAITS] {
        let quarter_discs = lead.centidiscs() / 25;
        let replies = self.replies.len() as i32;
        [
            quarter_discs,
            quarter_discs.clamp(-16, 16),
            quarter_discs.clamp(-40, 40),
            quarter_discs.clamp(0, 80),
            follow_ups.len() as i32,
            replies.min(4),
        ]
    }
}

/// The model for one number of empty squares. Higher priorities are tried sooner.
pub struct ProofModel {
    quick: [i32; QUICK_TRAITS],
    judged: [i32; JUDGED_TRAITS],
    squares: [i16; 64],
}

static MODELS: [ProofModel; WEIGHTS.len()] = {
    let mut models = [const { ProofModel { quick: [0; QUICK_TRAITS], judged: [0; JUDGED_TRAITS], squares: [0; 64] } };
        WEIGHTS.len()];
    let mut entry = 0;
    while entry < WEIGHTS.len() * 64 {
        let (model, weights, index) = (&mut models[entry / 64], &WEIGHTS[entry / 64], entry % 64);
        if index < QUICK_TRAITS {
            model.quick[index] = weights[index] as i32;
        }
        if index < JUDGED_TRAITS {
            model.judged[index] = weights[QUICK_TRAITS + index] as i32;
        }
        model.squares[index] = weights[QUICK_TRAITS + JUDGED_TRAITS + squares::class(Square::wrapping(index as u32))];
        entry += 1;
    }
    models
};

#[inline(always)]
fn dot<const N: usize>(traits: [i32; N], weights: &[i32; N]) -> i32 {
    let mut sum = 0;
    for index in 0..N {
        sum += traits[index] * weights[index];
    }
    sum
}

impl ProofModel {
    /// The nearest model to this many empty squares.
    #[inline(always)]
    pub fn for_empties(empties: usize) -> &'static Self {
        &MODELS[empties.saturating_sub(FEWEST_EMPTIES).min(MODELS.len() - 1)]
    }

    /// A move's priority, or below [`JUDGED_EMPTIES`] all of it.
    #[inline(always)]
    pub fn quick(&self, attempt: &Attempt) -> i32 {
        dot(attempt.quick_traits(), &self.quick) + i32::from(self.squares[attempt.square.index()])
    }

    /// The rest of it.
    #[inline(always)]
    pub fn judged(&self, attempt: &Attempt, lead: Score, follow_ups: SquareSet) -> i32 {
        dot(attempt.judged_traits(lead, follow_ups), &self.judged)
    }
}
