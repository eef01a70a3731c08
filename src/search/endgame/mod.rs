//! The exact solver for the last few empty squares: null windows, no evaluation, no shared table and no stopping.

mod cache;
mod last;

pub use cache::Cache;
pub use last::NEIGHBOURS;

use super::proof::{Attempt, JUDGED_EMPTIES, ProofModel};
use super::tune::t;
use super::worker::Worker;
use crate::board::backend::Backend;
use crate::board::stability::stable_opponent_discs;
use crate::board::{Board, Discs, Square, SquareSet};
use std::hint::select_unpredictable as select;

/// The most empty squares that this solver is given.
pub const MAX_EMPTIES: usize = JUDGED_EMPTIES - 1;
const SORTED_EMPTIES: usize = 6;

/// Below every result.
const NO_MOVE: Discs = Discs::new(-66);

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// The child's `alpha`. Results are even, so the child is at most `flipped(alpha)` just when the parent beats `alpha`.
#[inline(always)]
fn flipped(alpha: Discs) -> Discs {
    -alpha - Discs::new(2)
}

#[inline(always)]
pub fn quadrant(square: Square) -> SquareSet {
    SquareSet::from_bits(QUADRANTS[0] << (square.index() & 0b100_100))
}

/// The quadrants with an odd number of empty squares. Whoever plays there first tends to play there last.
#[inline(always)]
pub fn odd_quadrants(board: Board) -> SquareSet {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * u64::from((board.empty().bits() & quadrant).count_ones() % 2);
    }
    SquareSet::from_bits(odd)
}

/// An upper bound of at most `alpha`, if the opponent's stable discs give one.
#[inline(always)]
pub fn stability_bound(board: Board, alpha: Discs) -> Option<Discs> {
    let bound = |discs: usize| Discs::new(64 - 2 * discs as i32);
    // With more empty squares, more of the opponent's discs are still loose.
    let loose = board.empty().len() + t(55, 3) as usize;
    if bound((board.opponent.count_ones() as usize).saturating_sub(loose)) > alpha {
        return None;
    }
    Some(bound(stable_opponent_discs(board).len())).filter(|&bound| bound <= alpha)
}

impl<B: Backend> Worker<'_, B> {
    /// A fail-soft answer to whether the mover's result is above `alpha`, which must be even.
    #[inline(always)]
    pub fn solve(&mut self, board: Board, alpha: Discs) -> Discs {
        let odd = odd_quadrants(board);
        if board.empty().len() > 4 { self.solve_many(board, alpha, odd) } else { self.solve_few(board, alpha, odd) }
    }

    #[cold]
    fn solve_few(&mut self, board: Board, alpha: Discs, odd: SquareSet) -> Discs {
        let (backend, nodes) = (crate::board::backend::Portable, &mut self.nodes);
        match board.empty().collect::<arrayvec::ArrayVec<Square, 4>>()[..] {
            [] => board.result(),
            [a] => -last::one(SquareSet::from_bits(board.opponent), a),
            [a, b] => last::two(backend, board, alpha, [a, b], nodes),
            [a, b, c] => last::three(backend, board, alpha, [a, b, c], nodes),
            _ => last::four(backend, board, alpha, odd, nodes),
        }
    }

    #[inline(always)]
    fn solve_many(&mut self, board: Board, alpha: Discs, odd: SquareSet) -> Discs {
        let moves = self.backend.moves(board);
        self.solve_with(board, alpha, odd, moves)
    }

    #[inline(always)]
    fn solve_with(&mut self, board: Board, alpha: Discs, odd: SquareSet, moves: SquareSet) -> Discs {
        if board.empty().len() >= t(61, 6) as usize {
            self.backend.enter(
                #[inline(always)]
                |this: &mut Self, board, (alpha, odd, moves)| this.solve_sorted(board, alpha, odd, moves),
                self,
                board,
                (alpha, odd, moves),
            )
        } else {
            self.backend.enter(
                #[inline(always)]
                |this: &mut Self, board, (alpha, odd, moves)| this.solve_five(board, alpha, odd, moves),
                self,
                board,
                (alpha, odd, moves),
            )
        }
    }

    #[inline(always)]
    fn solve_passed(&mut self, board: Board, alpha: Discs, odd: SquareSet) -> Discs {
        let moves = self.backend.moves(board.passed());
        if moves.is_empty() { board.result() } else { -self.solve_with(board.passed(), flipped(alpha), odd, moves) }
    }

    #[inline(always)]
    fn solve_five(&mut self, board: Board, alpha: Discs, odd: SquareSet, mut moves: SquareSet) -> Discs {
        self.nodes += 1;
        if moves.is_empty() {
            return self.solve_passed(board, alpha, odd);
        }
        if let Some(bound) = stability_bound(board, alpha) {
            return bound;
        }
        let mut best = NO_MOVE;
        loop {
            let preferred = select((moves & odd).is_empty(), moves, moves & odd);
            let preferred = select((preferred & Board::CORNERS).is_empty(), preferred, preferred & Board::CORNERS);
            let square = Square::wrapping(preferred.bits().trailing_zeros());
            moves = moves ^ square.into();
            let child = board.after(square, self.backend.flips(board, square));
            best = best.max(-if board.empty().len() == 5 {
                last::four(self.backend, child, flipped(alpha), odd ^ quadrant(square), &mut self.nodes)
            } else {
                self.solve_many(child, flipped(alpha), odd ^ quadrant(square))
            });
            if (best > alpha) | moves.is_empty() {
                return best;
            }
        }
    }

    #[inline(always)]
    fn solve_sorted(&mut self, board: Board, alpha: Discs, odd: SquareSet, moves: SquareSet) -> Discs {
        self.nodes += 1;
        if moves.is_empty() {
            return self.solve_passed(board, alpha, odd);
        }
        if let Some(bound) = stability_bound(board, alpha) {
            return bound;
        }
        let (empties, index) = (board.empty().len(), Cache::index(board));
        let cached = empties >= t(62, 6) as usize;
        if cached && let Some(slot) = self.memory.cache.probe(index, board) {
            if slot.lower() > alpha {
                return slot.lower();
            }
            if slot.upper() <= alpha {
                return slot.upper();
            }
        }
        let (model, contested) = (ProofModel::for_empties(empties), self.backend.moves(board.passed()));
        let mut keys = [0i32; 16];
        let mut children = [(SquareSet::EMPTY, SquareSet::EMPTY); 16];
        let (mut count, mut key) = (0, 0);
        for square in moves {
            let flips = self.backend.flips(board, square);
            let child = board.after(square, flips);
            if empties > t(63, 6) as usize {
                self.memory.cache.prefetch(self.backend, child);
            }
            let replies = self.backend.moves(child);
            let priority = (1 << 20) + model.quick(&Attempt { square, flips, child, replies, odd, contested });
            keys[count % 16] = priority << 10 | (square.index() << 4 | count) as i32;
            key = key.max(keys[count % 16]);
            children[count % 16] = (flips, replies);
            count += 1;
        }
        let mut best = NO_MOVE;
        loop {
            let (slot, square) = (key as usize % 16, Square::wrapping(key as u32 >> 4));
            keys[slot] = 0;
            count -= 1;
            let (flips, replies) = children[slot];
            best =
                best.max(-self.solve_with(board.after(square, flips), flipped(alpha), odd ^ quadrant(square), replies));
            if (best > alpha) | (count == 0) {
                if cached {
                    self.memory.cache.store(index, board, alpha, best, square);
                }
                return best;
            }
            key = 0;
            for other in keys {
                key = key.max(other);
            }
        }
    }
}
