//! Counting the leaves of the game tree, as a check on move generation.

use super::Backend;
use crate::board::Board;

/// The number of ways to play `plies` more turns. A pass uses a ply; a game that ends early is one leaf.
pub fn perft<B: Backend>(backend: B, board: Board, plies: u32) -> u64 {
    backend.enter(
        #[inline(always)]
        |backend, board, plies| {
            if plies == 0 {
                return 1;
            }
            let moves = backend.moves(board);
            if plies == 1 {
                return moves.len().max(1) as u64;
            }
            if moves.is_empty() {
                let over = backend.moves(board.passed()).is_empty();
                return if over { 1 } else { perft(backend, board.passed(), plies - 1) };
            }
            let mut leaves = 0;
            for square in moves {
                leaves += perft(backend, board.after(square, backend.flips(board, square)), plies - 1);
            }
            leaves
        },
        backend,
        board,
        plies,
    )
}
