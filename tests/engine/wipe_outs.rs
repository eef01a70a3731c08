//! Games that end early, which pruning must not hide.

use outflank::board::random;
use outflank::engine::{Certainty, Depth, Evaluator, Limits};
use outflank::notation::parse_game;
use outflank::search::plain::minimax;
use outflank::{Color, Move, Position, Score};
use rand::Rng;

use crate::{engine, exact_score};

/// The last positions of games that end in an early wipe-out, as Black takes many discs and White few.
fn precarious() -> impl Iterator<Item = Position> {
    let game = |seed| {
        let mut generator = random::generator(seed);
        let play = |position: &Position| {
            let side = position.side_to_move();
            let liking = if side == Color::Black { 2 } else { -2 };
            let next = position.successors().map(|(_, next)| next);
            next.max_by_key(|next| liking * next.discs(side).len() as i32 + generator.random_range(0..4))
        };
        std::iter::successors(Some(Position::START), play).take(24).collect::<Vec<_>>()
    };
    (0..).map(game).filter(|game| game.len() < 24).flat_map(|game| game.into_iter().rev().skip(2).take(4))
}

fn value(position: Position, plies: usize) -> Score {
    minimax(position, Depth::new(plies), &Evaluator::squares())
}

#[test]
fn no_search_walks_into_a_wipe_out_that_it_can_avoid() {
    let with_traps = |position: Position| {
        let traps = position.successors().filter(|&(_, next)| value(next, 3) == Score::MAX);
        Some((position, traps.map(|(mv, _)| mv).collect::<Vec<Move>>())).filter(|(_, traps)| !traps.is_empty())
    };
    // The evaluation likes c6 here, which loses to d7 e2 e1.
    let tempting = parse_game("f5f4d3d6f6c4c7d2f3e6d1e3f2c5b5").unwrap().position();
    let mut few_nodes = Limits::solve();
    few_nodes.nodes = Some(20_000);
    for (position, traps) in [tempting].into_iter().chain(precarious()).filter_map(with_traps).take(25) {
        for limits in [Limits::to_depth(Depth::new(4)), Limits::to_depth(Depth::new(9)), few_nodes.clone()] {
            let report = engine(|_| {}).search(position, &limits);
            let avoided = !traps.contains(&report.best_move().unwrap());
            assert!(avoided || report.best().score == -Score::MAX, "{position} {limits:?}");
        }
    }
}

#[test]
fn a_short_wipe_out_is_solved_at_once_for_either_side() {
    let mut limits = Limits::solve();
    limits.nodes = Some(50_000);
    for (plies, score) in [(3, Score::MAX), (4, -Score::MAX)] {
        let forced = precarious().filter(|&position| value(position, plies) == score && value(position, 2) != score);
        for position in forced.take(6) {
            assert_eq!(exact_score(position, engine(|_| {}).search(position, &limits).best()), score);
        }
    }
}

#[test]
fn a_score_of_64_is_always_a_proof() {
    let (mut engine, mut limits, mut proofs) = (engine(|_| {}), Limits::to_depth(Depth::new(7)), 0);
    limits.lines = usize::MAX;
    for position in precarious().take(60) {
        for line in engine.search(position, &limits).lines {
            if line.score.max(-line.score) == Score::MAX || line.certainty == Certainty::Exact {
                assert_eq!(exact_score(position, &line).discs().abs(), 64.0);
                proofs += 1;
            }
        }
    }
    assert!(proofs > 20, "{proofs}");
}
