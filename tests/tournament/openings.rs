//! Making openings, and reading them.

use std::collections::HashSet;

use outflank::engine::{Depth, Engine, Limits, Options};
use outflank::notation::parse_game;
use outflank::tournament::openings::Openings;

use crate::sandbox::{QUICK_MATCH, Sandbox};

#[test]
fn generated_openings_are_balanced_distinct_and_the_same_on_any_threads() {
    let sandbox = Sandbox::new();
    let command = "openings --count 30 --moves 5 --depth 2 --within 3 --seed 9 --eval squares";
    let list = sandbox.succeed(&format!("{command} --threads 1")).stdout;
    assert_eq!(sandbox.succeed(&format!("{command} --threads 2")).stdout, list);
    assert!(list.lines().all(|line| line.len() == 10 && line.starts_with("f5")));
    let positions: Vec<_> = list.lines().map(|line| parse_game(line).unwrap().position()).collect();
    assert_eq!(positions.iter().map(|position| position.canonical()).collect::<HashSet<_>>().len(), 30);
    let boards = sandbox.succeed(&format!("{command} --boards")).stdout;
    assert!(boards.lines().eq(positions.iter().map(ToString::to_string)));
    let mut options = Options::default();
    (options.hash_mb, options.evaluator) = (8, outflank::engine::Evaluator::squares());
    let mut engine = Engine::new(options).unwrap();
    for position in positions {
        engine.clear();
        assert!(engine.search(position, &Limits::to_depth(Depth::new(2))).best().score.discs().abs() <= 3.0);
    }
}

#[test]
fn asking_for_more_openings_than_exist_is_an_error() {
    let run = Sandbox::new().expect("openings --count 4 --moves 2 --depth 1 --within 64", 1, "found only 3");
    let mut lines: Vec<&str> = run.stdout.lines().collect();
    lines.sort();
    assert_eq!(lines, ["f5d6", "f5f4", "f5f6"]);
}

#[test]
fn the_built_in_openings_are_many_and_distinct() {
    let openings = Openings::built_in();
    let distinct: HashSet<_> =
        (0..openings.count()).map(|round| openings.for_round(round).position().canonical()).collect();
    assert!((0..openings.count()).all(|round| openings.for_round(round).start() == outflank::Position::START));
    assert!(distinct.len() as u64 == openings.count() && distinct.len() >= 2000);
}

#[test]
fn spelling_does_not_change_a_list_but_order_does() {
    let fingerprint = |text: &str| {
        let games = outflank::notation::Reader::new(text.as_bytes()).map(|record| record.unwrap().game);
        Openings::new(games).unwrap().fingerprint()
    };
    assert_eq!(fingerprint("f5d6\nf5f6\n"), fingerprint("\u{feff}F5 D6\r\n\r\nF5F6"));
    assert_ne!(fingerprint("f5d6\nf5f6\n"), fingerprint("f5f6\nf5d6\n"));
}

#[test]
fn a_bad_list_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    for (list, cause) in [
        ("f5d6\nf5a1\n", "o: line 2: move 2: a1 is not legal"),
        ("f5d6c5f6e7f4g5e6e3\n", "o: line 1: the game is already over"),
        ("\n", "no position or game"),
    ] {
        sandbox.write("o", list);
        sandbox.expect(&format!("{QUICK_MATCH} --openings o"), 1, cause);
    }
}
