use rand::Rng;

use super::perft::perft;
use super::*;
use crate::board::{Position, plain, random};

/// Boards of every density, most of which no game can reach.
fn boards() -> impl Iterator<Item = Board> {
    let mut generator = random::generator(1);
    (0..6000).map(move |round| {
        let [a, b, c, d, e]: [u64; 5] = generator.random();
        let occupied = [a & b, a, a | b, a | b | e][round % 4];
        let mine = [c & d, c, c | d][round % 3];
        Board { mover: occupied & mine, opponent: occupied & !mine }
    })
}

fn check_kernels(backend: impl Backend) {
    for board in boards() {
        assert_eq!(backend.moves(board), plain::moves(board), "{board:x?}");
        let (discs, empty) = (SquareSet::from_bits(board.mover), board.empty());
        let stable = stability::stable_discs(discs, empty, SquareSet::EMPTY);
        for known in [SquareSet::EMPTY, stable & Board::CORNERS, stable] {
            assert_eq!(backend.stable_discs(discs, empty, known), stable, "{board:x?}");
        }
        for square in board.empty() {
            assert_eq!(backend.flips(board, square), plain::flips(board, square), "{board:x?} {square}");
            let full = Board { opponent: !(board.mover | square.bit()), ..board };
            let counts = [full, full.passed()].map(|board| plain::flips(board, square).len() as i32);
            assert_eq!(backend.last_flips(SquareSet::from_bits(board.mover), square), counts, "{board:x?} {square}");
        }
    }
}

#[test]
fn kernels_equal_the_plain_rules() {
    for any in AnyBackend::testable() {
        with_backend!(any, |backend| check_kernels(backend));
    }
}

fn check_ranking(backend: impl Backend) {
    let (mut generator, mut longest) = (random::generator(2), 0);
    for board in boards().filter(|&board| (1..=ranking::MAX_RANKED).contains(&plain::moves(board).len())) {
        let rater = Rater { squares: generator.random(), counts: generator.random(), marks: generator.random() };
        let (moves, marks) = (plain::moves(board), generator.random::<[u64; 2]>().map(SquareSet::from_bits));
        let made = |square| {
            let flips = plain::flips(board, square);
            (square, flips, plain::moves(board.after(square, flips)))
        };
        let mut expected: Vec<_> = moves.map(made).collect();
        expected.sort_by_key(|&(square, flips, replies)| (rater.rate(marks, square, flips, replies), square.index()));
        let mut ranking = Ranking::empty();
        assert_eq!(backend.rank(board, moves, &rater, marks, &mut ranking), ranking.best(), "{board:x?}");
        for best in expected.into_iter().rev() {
            assert_eq!(ranking.take(ranking.best()), best, "{board:x?}");
        }
        longest = longest.max(moves.len());
    }
    assert_eq!(longest, ranking::MAX_RANKED);
}

#[test]
fn ranked_moves_equal_ones_made_and_rated_singly() {
    for any in AnyBackend::testable() {
        with_backend!(any, |backend| check_ranking(backend));
    }
}

#[test]
fn perft_gives_the_published_counts() {
    for any in AnyBackend::testable() {
        let counts =
            [1, 5, 9, 10].map(|plies| with_backend!(any, |backend| perft(backend, Position::START.board(), plies)));
        assert_eq!(counts, [4, 1396, 3_005_288, 24_571_284], "{any}");
    }
}
