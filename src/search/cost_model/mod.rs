//! The ordering model of a solve: which move will be the cheapest to prove good enough.
//!
//! That is often not the best move, since a move that leaves few replies has a small tree. The model is linear in a
//! few traits of the move, with weights for each number of empty squares that `outflank train ordering` fits.

mod forecast;
mod trial;
mod weights;

pub use trial::Trial;
use weights::WEIGHTS;

pub use super::endgame::SORTED_EMPTIES;
use crate::board::{Board, Score, Square, SquareSet};
use crate::eval::squares;
use crate::simd::Backend;
use crate::simd::ranking::{Marks, Rater};

/// Traits that cost only bit operations: a move's counts, then its marks.
const QUICK_TRAITS: usize = 5;
/// Traits that are only worth their cost in larger nodes: those of its value, then those of the board after it.
const LEAD_TRAITS: usize = 4;
const SHAPE_TRAITS: usize = 5;
/// The quick traits, the evaluated ones, and one for each class of square.
pub const TRAITS: usize = QUICK_TRAITS + LEAD_TRAITS + SHAPE_TRAITS + squares::CLASSES;

/// Moves are evaluated for ordering from this many empty squares. Below it the subtrees are too small to repay that.
pub const EVALUATED_EMPTIES: usize = 13;

/// The squares in a quadrant with an odd number of empty ones, given as `odd`, and those next to an empty one.
#[inline(always)]
pub fn marks(board: Board, odd: SquareSet) -> Marks {
    [odd, board.empty().neighbours()]
}

/// `lead` is how far a move's value is above the one to beat. Pieces of it let the model learn a curve: once a move
/// is sure to be good enough, more lead still helps, but less.
#[inline(always)]
fn lead_traits(lead: Score) -> [i64; LEAD_TRAITS] {
    let quarters = i64::from(lead.centidiscs() / 25);
    [quarters, quarters.clamp(-16, 16), quarters.clamp(-40, 40), quarters.clamp(0, 80)]
}

#[inline(always)]
fn shape_traits(backend: impl Backend, child: Board, replies: SquareSet) -> [i64; SHAPE_TRAITS] {
    let [follow_ups, potential, replies] =
        [backend.moves(child.passed()).len(), child.potential_moves().len(), replies.len()].map(|count| count as i64);
    [follow_ups, potential, replies.min(1), replies.min(3), replies.min(6)]
}

/// The model for one number of empty squares. A move's priority is the sum of its parts, and higher is tried sooner.
#[derive(Clone, Copy)]
pub struct CostModel {
    /// One part, or below [`EVALUATED_EMPTIES`] the only one.
    pub quick: Rater,
    lead: [i64; LEAD_TRAITS],
    shape: [i64; SHAPE_TRAITS],
}

static MODELS: [CostModel; WEIGHTS.len()] = {
    let mut models = [CostModel::new(WEIGHTS[0]); WEIGHTS.len()];
    let mut row = 1;
    while row < WEIGHTS.len() {
        models[row] = CostModel::new(WEIGHTS[row]);
        row += 1;
    }
    models
};

#[inline(always)]
fn dot<const N: usize>(traits: [i64; N], weights: [i64; N]) -> i32 {
    traits.into_iter().zip(weights).map(|(value, weight)| value * weight).sum::<i64>() as i32
}

impl CostModel {
    const fn new(weights: [i16; TRAITS]) -> Self {
        const fn widened<const N: usize>(weights: &[i16], start: usize) -> [i64; N] {
            let (mut wide, mut index) = ([0; N], 0);
            while index < N {
                wide[index] = weights[start + index] as i64;
                index += 1;
            }
            wide
        }
        let [reply, corner_reply, flip, odd, joined, ..] = weights;
        let (mut by_square, mut index) = ([0; 64], 0);
        while index < 64 {
            by_square[index] = weights[TRAITS - squares::CLASSES + squares::class(Square::wrapping(index as u32))];
            index += 1;
        }
        Self {
            quick: Rater { squares: by_square, counts: [reply, corner_reply, flip], marks: [odd, joined] },
            lead: widened(&weights, QUICK_TRAITS),
            shape: widened(&weights, QUICK_TRAITS + LEAD_TRAITS),
        }
    }

    /// The nearest model to this many empty squares.
    #[inline(always)]
    pub fn for_empties(empties: usize) -> &'static Self {
        &MODELS[empties.saturating_sub(SORTED_EMPTIES).min(MODELS.len() - 1)]
    }

    /// The part for how far the move's value is above the one to beat.
    #[inline(always)]
    fn for_lead(&self, lead: Score) -> i32 {
        dot(lead_traits(lead), self.lead)
    }

    /// The part for the board after the move.
    #[inline(always)]
    fn for_shape(&self, backend: impl Backend, child: Board, replies: SquareSet) -> i32 {
        dot(shape_traits(backend, child, replies), self.shape)
    }
}
