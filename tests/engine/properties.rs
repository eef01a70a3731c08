//! What holds for every position.

use outflank::board::random;
use outflank::engine::{Bound, Confidence, Depth, Engine, Evaluator, Limits, StopSignal};
use outflank::search::plain::minimax;
use outflank::simd::AnyBackend;
use outflank::{Color, Position, Score, Square, SquareSet, Symmetry};
use proptest::prelude::*;
use rand::Rng;

use crate::{engine, exact_score, seeded};

fn positions(empties: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Position> {
    (any::<u64>(), empties).prop_map(|(seed, empties)| random::position(seed, empties))
}

/// Boards that no game reaches, lopsided and full of passes.
fn set_ups() -> impl Strategy<Value = Position> {
    (any::<[u64; 3]>(), prop::collection::vec(0..64usize, 0..8)).prop_map(|([a, b, c], holes)| {
        let filled = !holes.into_iter().filter_map(Square::new).collect::<SquareSet>();
        let black = SquareSet::from_bits([a, a & b, a & b & c, a | b | c][c as usize % 4]);
        Position::new(black & filled, !black & filled, Color::Black).unwrap()
    })
}

fn solve(engine: &mut Engine, position: Position) -> Score {
    exact_score(position, engine.search(position, &Limits::solve()).best())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_solve_equals_minimax(position in prop_oneof![positions(0..=8), set_ups()]) {
        prop_assert_eq!(solve(&mut engine(|_| {}), position), minimax(position, Depth::MAX, &Evaluator::squares()));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_unpruned_search_equals_minimax(position in positions(3..=58), plies in 1..=4usize, learned: bool) {
        let (depth, evaluator) = (Depth::new(plies), if learned { Evaluator::learned() } else { Evaluator::squares() });
        let expected = minimax(position, depth, &evaluator);
        let mut engine = engine(|options| (options.selectivity, options.evaluator) = (false, evaluator));
        prop_assert_eq!(engine.search(position, &Limits::to_depth(depth)).best().score, expected);
    }

    #[test]
    fn a_solve_agrees_with_the_solves_of_its_moves(position in positions(9..=14)) {
        let mut expected: Vec<Score> = position.successors().map(|(_, next)| -solve(&mut engine(|_| {}), next)).collect();
        expected.sort_by(|a, b| b.cmp(a));
        let mut limits = Limits::solve();
        limits.lines = usize::MAX;
        let lines = engine(|_| {}).search(position, &limits).lines;
        prop_assert_eq!(lines.iter().map(|line| exact_score(position, line)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn the_eight_symmetries_score_alike(early in positions(20..=56), late in positions(10..=13)) {
        let scores = Symmetry::ALL.map(|symmetry| {
            let (mut engine, early) = (engine(|options| options.selectivity = false), early.transformed(symmetry));
            let searched = engine.search(early, &Limits::to_depth(Depth::new(3))).best().score;
            (Evaluator::learned().evaluate(early), searched, solve(&mut engine, late.transformed(symmetry)))
        });
        prop_assert_eq!(scores, [scores[0]; 8]);
    }

    #[test]
    fn a_window_gives_the_value_or_a_true_bound(position in positions(1..=14), low in -3000..3000, width in 0..1500) {
        let (value, mut limits) = (solve(&mut engine(|_| {}), position), Limits::solve());
        let (low, high) = (Score::from_centidiscs(low), Score::from_centidiscs(low + 1 + width));
        limits.window = Some((low, high));
        let report = engine(|_| {}).search(position, &limits);
        let score = report.best().score;
        let holds = match report.best().bound {
            None => score == value,
            Some(Bound::Lower) => high <= score && score <= value,
            Some(Bound::Upper) => value <= score && score <= low,
        };
        prop_assert!(holds, "{:?} for {}", report.best(), value);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn threads_never_change_an_unpruned_score(late in positions(16..=17), early in positions(30..=50)) {
        let scores = [1, 2, 8, 32].map(|threads| {
            let mut engine = engine(|options| (options.threads, options.selectivity) = (threads, false));
            (solve(&mut engine, late), engine.search(early, &Limits::to_depth(Depth::new(7))).best().score)
        });
        prop_assert_eq!(scores, [scores[0]; 4]);
    }

    #[test]
    fn back_ends_and_cleared_engines_visit_the_same_nodes(late in positions(15..=16), early in positions(30..=50)) {
        let mut runs = Vec::new();
        for backend in AnyBackend::testable() {
            let mut engine = engine(|options| options.backend = backend);
            for _ in 0..2 {
                let reports = [engine.search(late, &Limits::solve()), engine.search(early, &Limits::to_depth(Depth::new(9)))];
                runs.push(reports.map(|report| (report.nodes, report.lines)));
                engine.clear();
            }
        }
        prop_assert!(runs.iter().all(|run| *run == runs[0]));
    }
}

/// Solves positions on engines that have just run selective, stopped and misled searches around them.
fn solve_on_dirty_tables(count: u64) {
    let mut engines = [1, 2, 4].map(|threads| engine(|options| options.threads = threads));
    let (mut fresh, mut generator) = (engine(|options| options.selectivity = false), random::generator(7));
    for round in 0..count {
        let (dirty, empties) = (&mut engines[round as usize % 3], generator.random_range(11..=16));
        let game = random::game(&mut generator, empties);
        for position in game.turns().rev().map(|(position, _)| position).take(2).chain([game.position()]) {
            let (mut limits, stop) = (Limits::solve(), StopSignal::new());
            match generator.random_range(0..5) {
                0 => limits.confidence = Confidence::LOWEST,
                1 => limits.nodes = Some(generator.random_range(1..30_000)),
                2 => limits.depth = Depth::new(generator.random_range(1..=9)),
                3 => dirty.suggest(position, Square::new(generator.random_range(0..64)).unwrap()),
                _ => limits.window = Limits::win_draw_loss().window,
            }
            let last_report = generator.random_range(0..20_000);
            dirty.search_with(position, &limits, &stop, |report| {
                if report.nodes > last_report {
                    stop.stop();
                }
            });
        }
        fresh.clear();
        assert_eq!(solve(dirty, game.position()), solve(&mut fresh, game.position()), "{}", game.position());
    }
}

#[test]
fn earlier_searches_never_spoil_a_solve() {
    solve_on_dirty_tables(60);
}

#[test]
#[ignore = "takes a minute or more"]
fn soak_earlier_searches_never_spoil_a_solve() {
    solve_on_dirty_tables(10_000);
}
