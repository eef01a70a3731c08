//! Short forced ends of the game, such as wipe-outs. No evaluation foresees them, so pruning would hide them.
//!
//! This search needs no evaluation, and any reply that keeps the game going refutes a line, so it is very cheap.

use super::worker::Worker;
use crate::board::{Board, Discs};
use crate::simd::Backend;

/// A side with no more discs than this is in danger of a sudden end.
pub const FEW_DISCS: u32 = 4;
/// How far ahead every line is tried before a move is chosen, which takes a few hundred nodes.
pub const THOROUGH_PLIES: usize = 5;
/// The furthest that a search for one looks.
const MAX_FORCED_PLIES: usize = 12;

/// What a search for a forced end looks for.
#[derive(Clone, Copy)]
pub struct Target {
    /// The least result that will do.
    pub goal: Discs,
    /// How many more discs may be placed.
    pub plies: u8,
    /// Only moves that leave the other side at most this many discs are tried.
    pub max_discs: u8,
}

impl Target {
    /// Along lines in which one side never gets beyond [`FEW_DISCS`]. There are few of those, even if they are long.
    #[inline(always)]
    pub fn narrow(goal: Discs, plies: usize) -> Self {
        Self { goal, plies: plies.min(MAX_FORCED_PLIES) as u8, max_discs: FEW_DISCS as u8 }
    }

    #[inline(always)]
    fn next(self) -> Self {
        Self { plies: self.plies - 1, ..self }
    }
}

impl<B: Backend> Worker<'_, B> {
    /// Whether the mover is sure to lose every disc within these plies, along lines on which it keeps few.
    pub fn is_wiped_out(&mut self, board: Board, plies: usize) -> bool {
        self.backend.enter(
            #[inline(always)]
            |this: &mut Self, board, target| this.forced_end_against(board, target).is_some(),
            self,
            board,
            Target::narrow(Discs::MAX, plies),
        )
    }

    /// Whether the mover can take every disc within `plies`, an earlier call having found that it cannot in `known`.
    /// No wipe-out within [`THOROUGH_PLIES`] is missed.
    pub fn wipes_out(&mut self, board: Board, known: usize, plies: usize) -> bool {
        let thorough = Target { max_discs: 64, ..Target::narrow(Discs::MAX, plies.min(THOROUGH_PLIES)) };
        known < THOROUGH_PLIES && self.forced_end(board, thorough).is_some()
            || self.forced_end(board, Target::narrow(Discs::MAX, plies)).is_some()
    }

    /// A result with which the mover can soon end the game, whatever the replies. Its value is at least that.
    #[inline(always)]
    pub fn forced_end(&mut self, board: Board, target: Target) -> Option<Discs> {
        self.backend.enter(
            #[inline(always)]
            |this: &mut Self, board, target| this.attack(board, target),
            self,
            board,
            target,
        )
    }

    #[inline(always)]
    fn attack(&mut self, board: Board, target: Target) -> Option<Discs> {
        self.nodes += 1;
        let moves = self.backend.moves(board);
        if moves.is_empty() {
            return self.forced_end_against(board.passed(), target);
        }
        let kept_corners = (board.opponent & Board::CORNERS.bits()).count_ones() as i32;
        if target.plies == 0 || Discs::MAX - Discs::new(2 * kept_corners) < target.goal {
            return None;
        }
        for square in moves {
            let next = board.after(square, self.backend.flips(board, square));
            if next.mover.count_ones() <= target.max_discs.into()
                && let Some(result) = self.forced_end_against(next, target.next())
            {
                return Some(result);
            }
        }
        None
    }

    /// A result with which the side that is not to move can soon end the game, from its point of view.
    #[inline(always)]
    pub fn forced_end_against(&mut self, board: Board, target: Target) -> Option<Discs> {
        let moves = self.backend.moves(board);
        if moves.is_empty() {
            if self.backend.moves(board.passed()).is_empty() {
                return Some(-board.result()).filter(|&result| result >= target.goal);
            }
            return self.forced_end(board.passed(), target);
        }
        if target.plies == 0 {
            return None;
        }
        let mut least = Discs::MAX;
        for square in moves {
            least = least.min(self.forced_end(board.after(square, self.backend.flips(board, square)), target.next())?);
        }
        Some(least)
    }
}
