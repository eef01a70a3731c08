//! Limits, stopping and settings.

use std::time::Duration;

use outflank::board::random;
use outflank::engine::{Certainty, Clock, Confidence, Depth, EngineError, Limits, Options, StopSignal};
use outflank::notation::parse_game;
use outflank::{Move, Position, Score};

use crate::{engine, exact_score};

#[test]
fn the_tightest_limits_still_give_a_legal_move_at_depth_one() {
    let (mut no_nodes, mut no_clock, stopped) = (Limits::solve(), Limits::solve(), StopSignal::new());
    (no_nodes.nodes, no_clock.clock) = (Some(0), Some(Clock::default()));
    stopped.stop();
    let mut engine = engine(|options| options.threads = 2);
    let mut reports = vec![engine.search_with(Position::START, &Limits::solve(), &stopped, |_| {})];
    for limits in [no_nodes, no_clock, Limits::for_time(Duration::ZERO), Limits::to_depth(Depth::new(0))] {
        reports.push(engine.search(Position::START, &limits));
    }
    for report in reports {
        assert_eq!((report.best().depth, report.best().certainty), (Depth::new(1), Certainty::Estimate));
        assert!(Position::START.play(report.best_move().unwrap()).is_ok());
    }
}

#[test]
fn a_node_limit_is_kept_closely() {
    let mut limits = Limits::solve();
    limits.nodes = Some(50_000);
    for empties in [50, 24] {
        let nodes = engine(|_| {}).search(random::position(3, empties), &limits).nodes;
        assert!((50_000..60_000).contains(&nodes), "{nodes}");
    }
}

#[test]
fn a_solve_that_is_cut_short_claims_only_what_it_proved() {
    for seed in 0..6 {
        let position = random::position(seed, 15);
        let whole = engine(|_| {}).search(position, &Limits::solve());
        for tenths in 1..10 {
            let mut limits = Limits::solve();
            limits.nodes = Some(whole.nodes * tenths / 10);
            let report = engine(|_| {}).search(position, &limits);
            assert!(report.best().certainty < Certainty::Exact || report.best().score == whole.best().score);
        }
    }
}

#[test]
fn a_pruned_search_to_the_end_is_only_probable() {
    let mut limits = Limits::solve();
    limits.confidence = Confidence::at_least(90);
    let report = engine(|_| {}).search(random::position(1, 16), &limits);
    assert_eq!((report.best().certainty, report.best().confidence.percent()), (Certainty::Probable, 95));
}

#[test]
fn passes_and_finished_games_are_answered() {
    let position = |moves| parse_game(moves).unwrap().position();
    let report = engine(|_| {}).search(position("f5f6d3g5h5h4f7h6"), &Limits::to_depth(Depth::new(4)));
    assert_eq!(report.best_move(), Some(Move::Pass));
    let wiped_out = position("f5d6c5f6e7f4g5e6e3");
    let report = engine(|_| {}).search(wiped_out, &Limits::to_depth(Depth::new(4)));
    assert_eq!((report.best_move(), exact_score(wiped_out, report.best())), (None, -Score::MAX));
}

#[test]
fn a_refused_setting_leaves_the_engine_as_it_was() {
    let mut engine = engine(|_| {});
    let mut options = engine.options().clone();
    (options.threads, options.hash_mb) = (2, Options::MAX_HASH_MB + 1);
    assert!(matches!(engine.configure(options), Err(EngineError::HashSize(_))));
    assert_eq!((engine.options().threads, engine.options().hash_mb), (1, 1));
}

#[test]
fn a_win_just_short_of_a_wipe_out_needs_few_nodes() {
    let board = "---X--XX---OXOXO-----XXX---OOOXX-OOOOXXX---OXOXX--OOOOXX-OOO---X X";
    let (position, mut limits) = (outflank::notation::parse_position(board).unwrap(), Limits::solve());
    limits.nodes = Some(20_000_000);
    let report = engine(|options| options.hash_mb = 16).search(position, &limits);
    assert_eq!(exact_score(position, report.best()), Score::from_discs(62));
}

#[test]
fn a_signal_counts_the_nodes_and_can_set_itself() {
    let asked = std::sync::atomic::AtomicU32::new(0);
    let stop = StopSignal::when(move || asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == 200);
    let report = engine(|_| {}).search_with(Position::START, &Limits::solve(), &stop, |_| {});
    assert!(stop.is_stopped() && report.nodes > 200);
    assert_eq!(stop.nodes(), report.nodes);
}

fn with_nodes(nodes: u64) -> Limits {
    let mut limits = Limits::solve();
    limits.nodes = Some(nodes);
    limits
}

#[test]
fn a_short_search_never_overrules_a_deeper_one() {
    for (seed, empties) in (0..24).zip([50, 40, 30, 21, 16, 9].into_iter().cycle()) {
        let (mut engine, position) = (engine(|_| {}), random::position(seed, empties));
        let long = engine.search(position, &with_nodes(60_000));
        let short = engine.search(position, &with_nodes(500));
        assert_eq!(short.best_move(), long.best_move(), "{position}");
        assert!(short.best().depth.plies() + 2 >= long.best().depth.plies(), "{position}: {short:?}");
    }
}

#[test]
fn a_search_that_stops_short_of_its_depth_leaves_a_deeper_result_standing() {
    for seed in 0..8 {
        let (mut engine, position) = (engine(|_| {}), random::position(seed, 40));
        let long = engine.search(position, &with_nodes(60_000));
        let mut limits = with_nodes(1);
        limits.depth = Depth::new(long.best().depth.plies() - 4);
        let short = engine.search(position, &limits);
        assert_eq!(short.best_move(), long.best_move(), "{position}");
        assert!(short.best().depth.plies() + 2 >= long.best().depth.plies(), "{position}: {short:?}");
    }
}

#[test]
fn a_search_to_a_set_depth_reports_that_depth_after_a_deeper_one() {
    let (mut engine, position) = (engine(|_| {}), random::position(1, 40));
    for plies in [9, 4, 9, 10] {
        assert_eq!(engine.search(position, &Limits::to_depth(Depth::new(plies))).best().depth.plies(), plies);
    }
}

#[test]
fn a_move_that_has_beaten_the_leader_is_played_before_it_has_a_value() {
    let (mut engine, mut changes, mut early) = (engine(|_| {}), 0, 0);
    let mut search = |position, nodes| {
        engine.clear();
        engine.search(position, &with_nodes(nodes))
    };
    for position in (0..40).map(|seed| random::position(seed, 40)) {
        // Bisection finds the first budget at which the move changes.
        let (mut few, mut many) = (2000, 8000);
        let leader = search(position, few).best_move();
        if search(position, many).best_move() == leader {
            continue;
        }
        while many - few > 1 {
            let middle = u64::midpoint(few, many);
            *(if search(position, middle).best_move() == leader { &mut few } else { &mut many }) = middle;
        }
        changes += 1;
        early += u32::from(search(position, few).best().score == search(position, many).best().score);
    }
    assert!(changes >= 4 && 2 * early > changes, "{early} of {changes}");
}

#[test]
fn on_a_clock_a_drawn_or_lost_game_gets_another_move_at_times_but_never_a_worse_one() {
    let (mut engine, mut limits, mut changed) = (engine(|_| {}), Limits::solve(), 0);
    limits.clock = Some(Clock { remaining: Duration::from_secs(36_000), ..Clock::default() });
    for position in (0..120).map(|seed| random::position(seed, 12)).filter(|position| !position.is_over()) {
        engine.clear();
        let plain = engine.search(position, &limits);
        engine.clear();
        let mut last = None;
        let chosen =
            outflank::engine::Skill::default().choose(&mut engine, position, &limits, &StopSignal::new(), |report| {
                last = report.best_move();
            });
        assert_eq!((exact_score(position, chosen.best()), last), (plain.best().score, chosen.best_move()));
        let after = position.play(chosen.best_move().unwrap()).unwrap();
        assert_eq!(-engine.search(after, &Limits::solve()).best().score, plain.best().score);
        assert!(plain.best().score <= Score::ZERO || chosen.best_move() == plain.best_move());
        changed += u32::from(chosen.best_move() != plain.best_move());
    }
    assert!(changed > 0);
}
