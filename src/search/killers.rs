//! Killer moves: squares that refuted a sibling position, and so may refute this one.

use crate::board::Square;

/// The two latest moves that caused a cut-off at one level of the tree.
#[derive(Clone, Copy, Debug, Default)]
pub struct Killers([Option<Square>; 2]);

impl Killers {
    /// Notes a move that caused a cut-off.
    #[inline(always)]
    pub fn record(&mut self, square: Square) {
        if self.0[0] != Some(square) {
            self.0 = [Some(square), self.0[0]];
        }
    }

    /// 2 for the latest killer, 1 for the one before it and 0 for any other move.
    #[inline(always)]
    pub fn strength(self, square: Square) -> i32 {
        2 * i32::from(self.0[0] == Some(square)) + i32::from(self.0[1] == Some(square))
    }
}
