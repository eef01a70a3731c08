//! The exact solver for the last few empty squares: null windows, no evaluation, no shared table and no stopping.
//!
//! Each routine asks whether the mover's result is above `alpha`, which is even, and answers with a fail-soft bound.
//!
//! Nodes here are so cheap that better move ordering costs as much time as it saves.

mod cache;
mod last;
mod stable;

use std::hint::select_unpredictable as select;

pub use cache::Cache;
pub use stable::{Stability, stability};

use super::cost_model::{CostModel, EVALUATED_EMPTIES, marks};
use super::worker::Worker;
use crate::board::{Board, Discs, Square, SquareSet};
use crate::simd::ranking::{MAX_RANKED, Ranking};
use crate::simd::{Backend, Portable};

/// The most empty squares that this solver is given.
pub const MAX_EMPTIES: usize = EVALUATED_EMPTIES - 1;
/// Moves are sorted, and results cached, from this many empty squares.
pub const SORTED_EMPTIES: usize = 6;
const _: () = assert!(MAX_EMPTIES <= MAX_RANKED);

/// Below every result.
const NO_MOVE: Discs = Discs::new(-66);

/// The child's `alpha`. Results are even, so the child is at most `flipped(alpha)` just when the parent beats `alpha`.
#[inline(always)]
fn flipped(alpha: Discs) -> Discs {
    -alpha - Discs::new(2)
}

/// What a parent already knows of a node: its `alpha`, its odd quadrants and its moves.
#[derive(Clone, Copy)]
struct Known {
    alpha: Discs,
    odd: SquareSet,
    moves: SquareSet,
}

impl<B: Backend> Worker<'_, B> {
    /// Solves a board with at most [`MAX_EMPTIES`] empty squares.
    #[inline(always)]
    pub fn solve(&mut self, board: Board, alpha: Discs) -> Discs {
        if board.empty().len() < SORTED_EMPTIES - 1 {
            return self.solve_few(board, alpha);
        }
        self.solve_known(board, Known { alpha, odd: board.odd_quadrants(), moves: self.backend.moves(board) })
    }

    /// Only the ends of principal variations start this late.
    #[cold]
    fn solve_few(&mut self, board: Board, alpha: Discs) -> Discs {
        let nodes = &mut self.nodes;
        match board.empty().collect::<arrayvec::ArrayVec<Square, 4>>()[..] {
            [] => board.result(),
            [a] => -last::one(Portable, SquareSet::from_bits(board.opponent), a),
            [a, b] => last::two(Portable, board, [a, b], nodes),
            [a, b, c] => last::three(Portable, board, alpha, [a, b, c], nodes),
            _ => last::four(Portable, board, alpha, nodes),
        }
    }

    #[inline(always)]
    fn solve_known(&mut self, board: Board, known: Known) -> Discs {
        if board.empty().len() >= SORTED_EMPTIES {
            self.backend.enter(
                #[inline(always)]
                |this: &mut Self, board, known| this.solve_sorted(board, known),
                self,
                board,
                known,
            )
        } else {
            self.backend.enter(
                #[inline(always)]
                |this: &mut Self, board, known| this.solve_five(board, known),
                self,
                board,
                known,
            )
        }
    }

    /// Counts a node, and answers it if that needs none of its moves.
    #[inline(always)]
    fn shortcut(&mut self, board: Board, Known { alpha, odd, moves }: Known, stability: &Stability) -> Option<Discs> {
        self.nodes += 1;
        if let Stability::CutOff(score) = *stability {
            return Some(score);
        }
        if !moves.is_empty() {
            return None;
        }
        let passed = Known { alpha: flipped(alpha), odd, moves: self.backend.moves(board.passed()) };
        Some(if passed.moves.is_empty() { board.result() } else { -self.solve_known(board.passed(), passed) })
    }

    /// Squares with no empty neighbour go first, since no reply can follow them there. Then corners.
    #[inline(always)]
    fn solve_five(&mut self, board: Board, known: Known) -> Discs {
        let stability = stability(self.backend, board, known.moves, known.alpha);
        if let Some(score) = self.shortcut(board, known, &stability) {
            return score;
        }
        let (Known { alpha, mut moves, .. }, alone) = (known, !board.empty().neighbours());
        let prefer = |moves: SquareSet, liked| select((moves & liked).is_empty(), moves, moves & liked);
        let mut best = NO_MOVE;
        loop {
            let square = Square::wrapping(prefer(prefer(moves, alone), Board::CORNERS).bits().trailing_zeros());
            moves = moves ^ square.into();
            let child = board.after(square, self.backend.flips(board, square));
            best = best.max(-last::four(self.backend, child, flipped(alpha), &mut self.nodes));
            if (best > alpha) | moves.is_empty() {
                return best;
            }
        }
    }

    #[inline(always)]
    fn solve_sorted(&mut self, board: Board, known: Known) -> Discs {
        let stability = stability(self.backend, board, known.moves, known.alpha);
        if let Some(score) = self.shortcut(board, known, &stability) {
            return score;
        }
        let Known { alpha, odd, moves } = known;
        let empties = board.empty().len();
        let slot = Cache::index(board, empties);
        if let Some(score) = self.local.cache.probe(slot, board, alpha) {
            return score;
        }
        let (rater, mut ranking) = (&CostModel::for_empties(empties).quick, Ranking::empty());
        let mut rank = self.backend.rank(board, moves, rater, marks(board, odd), &mut ranking);
        if let Stability::Bonuses(bonuses) = &stability {
            ranking.raise(bonuses);
            rank = ranking.best();
        }
        let (mut best, mut left) = (NO_MOVE, moves.len());
        loop {
            let (square, flips, replies) = ranking.take(rank);
            left -= 1;
            let next = Known { alpha: flipped(alpha), odd: odd ^ square.quadrant(), moves: replies };
            best = best.max(-self.solve_known(board.after(square, flips), next));
            if (best > alpha) | (left == 0) {
                self.local.cache.store(slot, board, alpha, best);
                return best;
            }
            rank = ranking.best();
        }
    }
}
