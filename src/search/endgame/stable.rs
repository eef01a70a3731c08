//! Settling a node by the mover's stable discs, as they are or after one move.
//!
//! A side that is far behind only has to keep a few discs, so in a lopsided position most lines end this way.
//! In an even one the test seldom succeeds, and is made only where the mover has many discs to spare.

use crate::board::{Board, Discs, SquareSet};
use crate::simd::Backend;
use crate::simd::ranking::MAX_RANKED;

/// A move adds at least this many discs.
const MIN_GAIN: i32 = 2;
/// One move hardly ever makes more discs stable than this.
const MAX_NEW_STABLE: i32 = 10;
/// What ordering adds for each disc that a move makes stable. A reply costs about twice as much.
const NEW_STABLE_BONUS: i16 = 300;

/// What a look at the mover's stable discs found.
#[derive(Debug, PartialEq, Eq)]
pub enum Stability {
    /// The result is at least this, which is above `alpha`.
    CutOff(Discs),
    /// Each move's bonus for the stable discs that it adds, in the order of their squares.
    Bonuses([i16; MAX_RANKED]),
    /// No move is likely to give enough.
    OutOfReach,
}

#[inline(always)]
pub fn stability(backend: impl Backend, board: Board, moves: SquareSet, alpha: Discs) -> Stability {
    let (needed, empty) = (((alpha + Discs::MAX).get() >> 1) + 1, board.empty());
    let discs = SquareSet::from_bits(board.mover);
    // About a third of a side's discs are loose. Against a wipe-out, one corner will do however many squares are empty.
    if discs.len() as i32 + MIN_GAIN < needed + (needed >> 1) {
        return Stability::OutOfReach;
    }
    let bound = |stable: SquareSet| Discs::new(2 * stable.len() as i32 - 64);
    let stable = backend.stable_discs(discs, empty, SquareSet::EMPTY);
    if bound(stable) > alpha {
        return Stability::CutOff(bound(stable));
    }
    if stable.len() as i32 + MAX_NEW_STABLE < needed {
        return Stability::OutOfReach;
    }
    let mut bonuses = [0; MAX_RANKED];
    for (place, square) in moves.enumerate() {
        let discs = discs | backend.flips(board, square) | square.into();
        let after = backend.stable_discs(discs, empty ^ square.into(), stable);
        if bound(after) > alpha {
            return Stability::CutOff(bound(after));
        }
        bonuses[place % MAX_RANKED] = (after.len() - stable.len()) as i16 * NEW_STABLE_BONUS;
    }
    Stability::Bonuses(bonuses)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Portable;

    #[test]
    fn a_corner_rules_out_a_wipe_out_however_many_squares_are_empty() {
        let look = |board: Board, alpha| stability(Portable, board, board.moves(), Discs::new(alpha));
        let holds_one = Board { mover: 1, opponent: 0x0000_1c1c_1c00_0000 };
        assert_eq!(look(holds_one, -64), Stability::CutOff(Discs::new(-62)));
        assert!(!matches!(look(holds_one, -62), Stability::CutOff(_)));
        let takes_one = Board { mover: 4, opponent: 2 | holds_one.opponent };
        assert_eq!(look(takes_one, -62), Stability::CutOff(Discs::new(-58)));
    }
}
