//! When the book chooses the move, in the library and in each dialect.

use std::collections::HashSet;

use outflank::book::entry::position;
use outflank::book::{Book, Format, Graph};
use outflank::engine::{Depth, Engine, Level, Limits, Options, Skill, StopSignal, Variety};
use outflank::{Color, Position, Score};

use crate::{Folder, encoded, made_up, wide};

const GAME: &str = "set game (;GM[Othello]B[F5];)";

/// After f5 it likes f4 by a score that no search would give.
fn eccentric() -> Graph {
    made_up(&[("f5", "d6", -100), ("f5f4", "e3", -4200)])
}

fn with_book(graph: &Graph, format: Format) -> Folder {
    let folder = Folder::new();
    folder.write("my book", encoded(graph, format));
    folder
}

fn talk(folder: &Folder, flags: &str, input: &str) -> String {
    let run = folder.run(&format!("--hash 1 --threads 1 {flags}"), &format!("{input}\n"));
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    run.out
}

#[test]
fn ugi_plays_from_the_book_only_on_a_clock_and_at_full_strength() {
    let folder = with_book(&eccentric(), Format::Edax);
    let is_booked = |first: &str, go: &str| {
        let out = talk(&folder, "--book 'my book'", &format!("{first}\nposition startpos moves f5\ngo {go}"));
        let booked =
            "score cp 4200 certainty estimate nodes 0 nps 0 time 0 pv f4 e3\ninfo string book move\nbestmove f4\n";
        assert!(out.contains("bestmove ") && out.ends_with(booked) == out.contains("cp 4200"), "{out}");
        out.ends_with(booked)
    };
    let clock = "p1time 30 p2time 30";
    assert!(is_booked("", clock));
    assert!(is_booked("setoption name book value none\nsetoption name Book value my book", clock));
    assert!(is_booked("setoption name book value missing", clock));
    for go in ["depth 2", "nodes 100", "movetime 1", "p2time 30 searchmoves f4 d6", "p2time 30 infinite"] {
        assert!(!is_booked("", go), "{go}");
    }
    for (name, value) in [("ownbook", "false"), ("level", "9"), ("book", "none")] {
        assert!(!is_booked(&format!("setoption name {name} value {value}"), clock), "{name}");
    }
}

#[test]
fn gtp_and_xboard_play_from_the_book_with_no_limit_on_depth_or_nodes() {
    let folder = with_book(&eccentric(), Format::Egaroucid);
    let gtp = |first: &str| {
        talk(&folder, "", &format!("outflank-book my book\ntime_settings 1 0 0\n{first}\nplay b f5\ngenmove w"))
    };
    assert!(gtp("").ends_with("= F4\n\n"));
    for first in ["outflank-ownbook false", "outflank-depth 4", "outflank-nodes 3000"] {
        assert!(!gtp(first).contains("F4") && !gtp(first).contains('?'), "{first}");
    }
    let xboard = |first: &str| talk(&folder, "--book 'my book'", &format!("xboard\npost\nst 0.01\n{first}\nf5"));
    assert_eq!(xboard("book off\nbook on"), "20 4200 0 0 P@f4 P@e3\nmove P@f4\n");
    assert!(!xboard("book off").contains(" 4200 ") && !xboard("sd 2").contains(" 4200 "));
}

#[test]
fn nboard_plays_from_the_book_from_depth_18_and_always_hints_from_it() {
    let folder = with_book(&eccentric(), Format::Outflank);
    let nboard =
        |input: &str| talk(&folder, "--book 'my book'", &format!("set game (;GM[Othello]TI[0:00.03]B[F5];)\n{input}"));
    assert!(nboard("set depth 18\ngo").contains("=== F4/42.00/"));
    for input in ["set depth 17\ngo", "set depth 18\nset ownbook false\ngo", "set depth 1\nset ownbook off\nhint 1"] {
        assert!(!nboard(input).contains("42.00"), "{input}");
    }
    let hints = nboard("set depth 1\nhint 3");
    assert!(hints.starts_with("status thinking\nbook F4-E3 42.00 0 20\nbook D6 -1.00 0 20\nsearch "), "{hints}");
    assert_eq!(nboard("set depth 1\nhint 1").matches("book ").count(), 1);
}

#[test]
fn nboards_contempt_decides_between_a_draw_and_a_small_loss() {
    let folder = with_book(&made_up(&[("f5", "d6", 0), ("f5f6", "e6", 70)]), Format::Outflank);
    for (contempt, answer) in [(0, "D6/0.00"), (1, "F6/-0.70"), (-1, "D6/1.00"), (-100, "D6/63.00")] {
        let out = talk(&folder, "--book 'my book'", &format!("{GAME}\nset depth 20\nset contempt {contempt}\ngo"));
        assert!(out.contains(answer), "{out}");
    }
}

#[test]
fn nboards_draws_to_black_are_worse_for_white_than_a_clear_loss() {
    let folder = with_book(&made_up(&[("f5", "d6", 0), ("f5f6", "e6", 800)]), Format::Outflank);
    let out = talk(&folder, "--book 'my book'", &format!("{GAME}\nset depth 20\nset contempt 100\ngo"));
    assert!(out.contains("F6/-8.00"), "{out}");
}

#[test]
fn nboard_learns_into_a_named_book_of_ours_and_no_other() {
    let input = "set game (;GM[Othello]B[F5]W[F6]B[E6];)\nset depth 2\nlearn\nhint 1";
    let folder = with_book(&eccentric(), Format::Outflank);
    let out = talk(&folder, "--book 'my book'", input);
    assert!(out.starts_with("learned\nstatus thinking\nbook "), "{out}");
    assert_eq!(folder.graph("my book").len(), 5);
    folder.book("check 'my book'");

    let folder = with_book(&eccentric(), Format::Edax);
    assert!(talk(&folder, "--book 'my book'", input).starts_with("learned\nstatus error: my book: "));
    assert_eq!(folder.bytes("my book"), encoded(&eccentric(), Format::Edax));
    assert!(talk(&folder, "", input).starts_with("learned\nstatus thinking"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn damage_that_shows_during_a_game_is_reported_once_and_the_engine_searches() {
    let (folder, graph) = (Folder::new(), wide(7));
    let mut bytes = encoded(&graph, Format::Outflank);
    bytes[40] ^= 1;
    folder.write("book", bytes);
    let out = talk(&folder, "--book book", "go p1time 30\ngo p1time 30");
    assert_eq!(out.matches("info string error: book: the book is damaged").count(), 1, "{out}");
    assert!(out.matches("bestmove ").count() == 2 && !out.contains("book move") && !out.contains("none"));
}

#[test]
fn a_position_whose_moves_do_not_bear_out_its_value_is_searched() {
    let mut graph = made_up(&[("f5", "d6", 0), ("f5f4", "e3", 800)]);
    graph.set_leaf(0, None);
    let start = position(graph[0].board);
    let (limits, stop) = (Limits::to_depth(Depth::new(1)), StopSignal::new());
    let choice = Skill::default().choose_with_book(&mut small_engine(), &graph.into(), start, &limits, &stop, |_| {});
    assert!(!choice.unwrap().from_book);
}

fn small_engine() -> Engine {
    let mut options = Options::default();
    options.hash_mb = 1;
    Engine::new(options).unwrap()
}

#[test]
fn variety_spends_one_budget_over_a_game_and_gets_it_back_for_the_next() {
    let mut graph = wide(6);
    graph.negamax();
    let (book, mut engine, limits) = (Book::from(graph), small_engine(), Limits::to_depth(Depth::new(1)));
    let mut skill = Skill::new(Level::FULL, Variety::USUAL, Some(1));
    let (mut ends, mut last_losses) = (HashSet::new(), Vec::new());
    for number in 0..60 {
        let (mut position, mut losses) = (Position::START, [Score::ZERO; 2]);
        for _ in 0..6 {
            let choice =
                skill.choose_with_book(&mut engine, &book, position, &limits, &StopSignal::new(), |_| {}).unwrap();
            let side = usize::from(position.side_to_move() == Color::White);
            losses[side] = losses[side] + book.value(position).unwrap().unwrap() - choice.report.best().score;
            position = position.play(choice.report.best_move().unwrap()).unwrap();
            assert!(choice.from_book && losses[side] <= Variety::USUAL.margin());
        }
        ends.insert(position.canonical());
        last_losses.extend(losses.into_iter().filter(|_| number >= 30));
    }
    assert!(ends.len() > 5 && last_losses.iter().any(|&loss| loss > Score::from_discs(1)));
}
