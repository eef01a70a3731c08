//! The ordering model of a solve: which move will be the cheapest to prove good enough.
//!
//! That is often not the best move, since a move that leaves few replies has a small tree. The model is linear in a
//! few traits of the move, with weights for each number of empty squares that `outflank train ordering` fits.

mod trial;
mod weights;

pub use trial::Trial;
use weights::WEIGHTS;

pub use super::endgame::SORTED_EMPTIES;
use crate::board::backend::Backend;
use crate::board::{Board, Score, Square, SquareSet};
use crate::eval::squares;

/// Traits that cost only bit operations.
const QUICK_TRAITS: usize = 5;
/// Traits that are only worth their cost in larger nodes.
const JUDGED_TRAITS: usize = 9;
/// The quick traits, the judged ones, and one for each class of square.
pub const TRAITS: usize = QUICK_TRAITS + JUDGED_TRAITS + squares::CLASSES;

/// Moves are evaluated for ordering from this many empty squares. Below it the subtrees are too small to repay that.
pub const JUDGED_EMPTIES: usize = 13;

/// Moves are measured one at a time for the fit, which undervalues few replies in large nodes. This makes up for it,
/// and counts three times for each of the first six replies. It saves 5% of the nodes on self-play positions.
const EXTRA_REPLY_COST: i32 = 100;

/// What is known of a node's empty squares before any move is tried.
pub struct Setting {
    /// Those in a quadrant that has an odd number of them.
    odd: SquareSet,
    /// Those that the opponent could play if it were on turn.
    contested: SquareSet,
    /// Those next to another one.
    joined: SquareSet,
}

impl Setting {
    /// `odd` is the board's odd quadrants.
    #[inline(always)]
    pub fn new(backend: impl Backend, board: Board, odd: SquareSet) -> Self {
        Self { odd, contested: backend.moves(board.passed()), joined: board.empty().neighbours() }
    }

    #[inline(always)]
    fn quick_traits(&self, square: Square, replies: SquareSet) -> [i64; QUICK_TRAITS] {
        let has = |squares: SquareSet| (squares.bits() >> square.index() & 1) as i64;
        [
            replies.len() as i64,
            (replies & Board::CORNERS).len() as i64,
            has(self.odd),
            has(self.contested),
            has(self.joined),
        ]
    }
}

/// `lead` is how far a move's value is above the one to beat. Pieces of it let the model learn a curve: once a move
/// is sure to be good enough, more lead still helps, but less.
#[inline(always)]
fn judged_traits(backend: impl Backend, child: Board, lead: Score) -> [i64; JUDGED_TRAITS] {
    let (lead, count) = (i64::from(lead.centidiscs() / 25), |squares: SquareSet| squares.len() as i64);
    let (follow_ups, potential) = (count(backend.moves(child.passed())), count(child.potential_moves()));
    let replies = count(backend.moves(child));
    [
        lead,
        lead.clamp(-16, 16),
        lead.clamp(-40, 40),
        lead.clamp(0, 80),
        follow_ups,
        potential,
        replies.min(1),
        replies.min(3),
        replies.min(6),
    ]
}

/// The model for one number of empty squares. Higher priorities are tried sooner.
pub struct ProofModel {
    /// Wide, because the compiler turns a short sum of narrower products into SIMD code that is slower.
    weights: [i64; QUICK_TRAITS + JUDGED_TRAITS],
    squares: [i16; 64],
}

static MODELS: [ProofModel; WEIGHTS.len()] = {
    const SHARED: usize = QUICK_TRAITS + JUDGED_TRAITS;
    let mut models = [const { ProofModel { weights: [0; SHARED], squares: [0; 64] } }; WEIGHTS.len()];
    let mut entry = 0;
    while entry < WEIGHTS.len() * 64 {
        let (model, weights, index) = (&mut models[entry / 64], &WEIGHTS[entry / 64], entry % 64);
        model.weights[index % SHARED] = weights[index % SHARED] as i64;
        model.squares[index] = weights[SHARED + squares::class(Square::wrapping(index as u32))];
        entry += 1;
    }
    models
};

#[inline(always)]
fn dot<const N: usize>(traits: [i64; N], weights: &[i64]) -> i32 {
    traits.into_iter().zip(weights).map(|(value, weight)| value * weight).sum::<i64>() as i32
}

impl ProofModel {
    /// The nearest model to this many empty squares.
    #[inline(always)]
    pub fn for_empties(empties: usize) -> &'static Self {
        &MODELS[empties.saturating_sub(SORTED_EMPTIES).min(MODELS.len() - 1)]
    }

    /// Part of a move's priority, or below [`JUDGED_EMPTIES`] all of it.
    #[inline(always)]
    pub fn quick(&self, setting: &Setting, square: Square, replies: SquareSet) -> i32 {
        dot(setting.quick_traits(square, replies), &self.weights) + i32::from(self.squares[square.index()])
    }

    /// The rest of it.
    #[inline(always)]
    pub fn judged(&self, backend: impl Backend, child: Board, lead: Score) -> i32 {
        let replies = backend.moves(child).len();
        let correction = EXTRA_REPLY_COST * (replies + 2 * replies.min(6)) as i32;
        dot(judged_traits(backend, child, lead), &self.weights[QUICK_TRAITS..]) - correction
    }
}
