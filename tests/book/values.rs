//! Look-up, negamax and names.

use outflank::board::random;
use outflank::book::entry::{Value, position};
use outflank::book::{Book, Contempt, opening_name};
use outflank::book_tools::inconsistencies;
use outflank::engine::Certainty;
use outflank::notation::parse_game;
use outflank::{Color, Position, Score, Symmetry};

use crate::{FORCED_PASS, Folder, QUICK, after, listed, made_up};

fn minimax(position: Position) -> Score {
    let best = position.successors().map(|(_, next)| -minimax(next)).max();
    best.unwrap_or_else(|| position.result_for(position.side_to_move()).into())
}

#[test]
fn a_book_of_whole_endings_has_the_values_of_minimax_and_calls_only_those_exact() {
    let folder = Folder::new();
    folder.write("ends", (0..8).map(|seed| format!("{}\n", random::position(seed, 6))).collect::<String>());
    for (positions, is_whole) in [(150, false), (1_000_000, true)] {
        folder.book(&format!("grow --lines ends --out book --positions {positions} {QUICK}"));
        let graph = folder.graph("book");
        let is_exact = |value: Option<Value>| value.unwrap().certainty == Certainty::Exact;
        assert_eq!(graph.iter().all(|entry| is_exact(entry.value)), is_whole);
        for entry in graph.iter().filter(|entry| is_exact(entry.value)) {
            assert_eq!(entry.value.unwrap().score(), minimax(position(entry.board)));
        }
        assert!(!is_whole || graph.iter().any(|entry| position(entry.board).must_pass()));
    }
}

#[test]
fn values_come_up_through_transpositions_and_passes() {
    let book = made_up(&[
        ("f5d6c3", "f4", -900),
        ("f5d6c3d3", "c2", -900),
        ("f5d6c4d3", "c2", -900),
        ("f5d6c3d3c4", "f4", 125),
    ]);
    let book = Book::from(book);
    assert_eq!(listed(&book, "f5d6c3"), "d3 +1.25, f4 -9");
    assert_eq!(listed(&book, "f5d6c4d3"), "c3 -1.25, c2 -9");
    assert_eq!(listed(&book, "f5d6"), "");

    let passed = format!("{FORCED_PASS} pass");
    let book = Book::from(made_up(&[("d3c3b3b2f5a3a1", "b1", -3000), (FORCED_PASS, "", 0), (&passed, "e3", -700)]));
    assert_eq!(listed(&book, FORCED_PASS), "pass +7");
    assert_eq!(listed(&book, "d3c3b3b2f5a3a1"), "c1 -7, b1 -30");
}

#[test]
fn moves_are_given_in_the_orientation_that_was_asked() {
    let book = Book::from(made_up(&[("", "f5", 50), ("f5d6", "c5", -200), ("f5d6c3", "d3", 0)]));
    assert_eq!(listed(&book, ""), "d3 +0.50, c4 +0.50, f5 +0.50, e6 +0.50");
    let plain = book.moves(after("f5d6")).unwrap();
    for symmetry in Symmetry::ALL {
        let turned = book.moves(after("f5d6").transformed(symmetry)).unwrap();
        let expected = plain.iter().map(|found| (found.turn.transformed(symmetry), found.score));
        assert!(plain.len() == 2 && turned.iter().map(|found| (found.turn, found.score)).eq(expected));
    }
}

#[test]
fn a_game_leaves_the_book_at_its_first_move_that_is_neither_link_nor_leaf() {
    let book = Book::from(made_up(&[("", "", 0), ("f5", "f6", 0), ("f5d6", "c3", 0)]));
    let departure = |moves| book.departure(&parse_game(moves).unwrap()).unwrap();
    assert_eq!(["e6f4c3", "f5d6c3d3", "f5d6c5", "f5f4"].map(departure), [None, Some(3), Some(2), Some(1)]);
}

#[test]
fn contempt_moves_draws_only_and_wins_ties() {
    let book = Book::from(made_up(&[("f5", "f4", -100), ("f5d6", "c3", 0), ("f5f6", "e6", 300)]));
    let ranked = |centidiscs| {
        let contempt = Contempt::for_black(Score::from_centidiscs(centidiscs));
        let moves = contempt.apply(Color::White, book.moves(after("f5")).unwrap());
        moves.iter().map(|found| format!("{} {}", found.turn, found.score)).collect::<Vec<_>>()
    };
    assert_eq!(ranked(0), ["d6 +0", "f4 -1", "f6 -3"]);
    assert_eq!(ranked(100), ["f4 -1", "d6 -1", "f6 -3"]);
    assert_eq!(ranked(-100), ["d6 +1", "f4 -1", "f6 -3"]);
}

#[test]
fn a_game_has_the_latest_name_that_it_reached_by_any_order_and_orientation() {
    let names = [
        ("f5", None),
        ("f5f6", Some("Diagonal")),
        ("d3c5", Some("Perpendicular")),
        ("f5f4e3", Some("Parallel")),
        ("f5d6c3d3c4", Some("Tiger")),
        ("e6f4c3c4d3", Some("Tiger")),
        ("f5d6c4d3c3f3", Some("Tiger")),
        ("f5f6e6f4e3", Some("Cow")),
        ("f5f6e6f4c3", Some("Buffalo")),
        ("f5d6c5f4e3c6d3f6e6d7", Some("Rose")),
    ];
    for (moves, name) in names {
        assert_eq!(opening_name(&parse_game(moves).unwrap()), name, "{moves}");
    }
}

#[test]
fn the_built_in_book_is_consistent_deep_and_small() {
    let graph = Book::built_in_graph();
    assert_eq!(inconsistencies(graph).next(), None);
    assert!((0..graph.len()).all(|index| !graph.lacks_leaf(index)));
    assert!(graph.iter().filter_map(|entry| entry.leaf).all(|leaf| leaf.value.depth >= 18));
    assert_eq!(Book::built_in().moves(after("f5")).unwrap().len(), 3);
    assert!(include_bytes!("../../src/book/built-in.book").len() <= 1_000_000);
}

#[test]
fn the_built_in_book_holds_the_draw() {
    let book = Book::built_in();
    let best = |line: &str| book.moves(after(line)).unwrap()[0];
    assert_eq!((best("").score, best("").certainty), (Score::ZERO, Certainty::Probable));
    for (line, drawing) in [("f5d6c3d3c4f4c5b3c2e3d2c6b4a3", "g3"), ("f5d6c3d3c4f4f6f3e6e7d7g6f8f7", "g5")] {
        assert_eq!((best(line).turn.to_string().as_str(), best(line).score), (drawing, Score::ZERO), "{line}");
    }
}
