//! UGI, as referees and scripts use it.

use std::collections::HashSet;

use outflank::notation::{parse_game, parse_move, transcript};
use outflank::{Color, Game};

use crate::client::{Client, lines_of, next_line, program, script, with_prefix};
use crate::{FORCED_PASS, PROBLEM, WIPE_OUT};

/// Has the engine play both sides to the end. Every move has to be legal, passes included.
pub fn play_out(client: &mut Client, mut game: Game, go: &str) -> Game {
    while !game.position().is_over() {
        let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
        client.send(format!("position startpos moves {}\n{go}", moves.join(" ")));
        let mv = parse_move(&client.after("bestmove ")).unwrap();
        game.position().play(mv).unwrap();
        game.play(mv).unwrap();
    }
    game
}

#[test]
fn a_referee_gets_a_whole_game_and_its_result() {
    let mut client = Client::start(&[]);
    client.send("setoption name debug value false\nsetoption name ownbook value false\nuginewgame\nisready");
    assert_eq!(client.line(), "readyok");
    let game = play_out(&mut client, parse_game(FORCED_PASS).unwrap(), "go p1time 60 p2time -3 p1inc 1 p2inc 0");
    let moves: Vec<String> = game.moves().iter().filter_map(|mv| mv.square()).map(|at| at.to_string()).collect();
    client.send(format!("position startpos moves {}\nquery gameover\nquery result", moves.join(" ")));
    let result = ["p2win", "draw", "p1win"][(game.position().result_for(Color::Black).get().signum() + 1) as usize];
    assert_eq!(client.close(), ["response true".to_owned(), format!("response {result}")]);
}

#[test]
fn a_pass_may_be_written_or_left_out() {
    let board_after = |moves| script(&[], format!("POSITION StartPos MOVES {FORCED_PASS} {moves}\r\nboard\r\n"));
    let expected = parse_game(&format!("{FORCED_PASS} e3")).unwrap().position().to_string();
    for moves in ["e3", "pass e3", "PA E3", "@@@@ e3"] {
        assert_eq!(board_after(moves).last(), Some(&expected));
    }
    let lines = script(&[], format!("position startpos moves {FORCED_PASS}\nmoves\nquery p1turn\nquery gameover\n"));
    assert_eq!(lines, ["moves pass", "response true", "response false"]);
}

#[test]
fn fen_takes_a_line_of_any_openings_file() {
    for (text, moves) in [(&*format!("{PROBLEM}; G8:+18;"), "g8"), (PROBLEM, "g8"), ("f5d6", "c3")] {
        let game = parse_game(&format!("{} {moves}", text.split(';').next().unwrap())).unwrap();
        let lines = script(&[], format!("position fen {text} moves {moves}\nboard\n"));
        assert_eq!(lines.last(), Some(&game.position().to_string()));
    }
}

#[test]
fn depth_0_gets_a_move() {
    assert!(parse_game(with_prefix(&script(&[], "go depth 0\n"), "bestmove ")[0]).is_ok());
}

#[test]
fn searchmoves_limits_the_choice_and_refuses_an_illegal_move() {
    let answer = |position: &str, go: &str| script(&[], format!("position fen {position}\ngo {go}\n")).pop().unwrap();
    assert_eq!(answer(PROBLEM, "depth 14 searchmoves G2 h1"), "bestmove h1");
    assert_eq!(answer(PROBLEM, "searchmoves g2 depth 14"), "bestmove g2");
    assert_eq!(answer(PROBLEM, "searchmoves h1 d4"), "bestmove none");
    assert_eq!(answer(FORCED_PASS, "depth 1 searchmoves pass"), "bestmove pass");
}

#[test]
fn stop_ends_every_earlier_go_and_no_later_one() {
    let input = format!("go infinite\ngo depth 60\ngo movetime 9999999\nstop\nposition fen {PROBLEM}\ngo depth 14\n");
    let lines = script(&[], input);
    let moves = with_prefix(&lines, "bestmove ");
    assert!(moves.len() == 4 && moves[..3].iter().all(|mv| parse_game(mv).is_ok()), "{moves:?}");
    assert!(lines[lines.len() - 2].contains("score cp 1800 certainty exact"));
}

#[test]
fn an_infinite_search_holds_its_move_even_when_solved() {
    let mut client = Client::start(&[]);
    client.send(format!("position fen {PROBLEM}\ngo infinite"));
    while !client.line().contains("certainty exact") {}
    for _ in 0..20 {
        client.send("isready");
        assert!(with_prefix(&client.until("readyok"), "bestmove").is_empty());
    }
    client.send("stop\nisready");
    assert!(client.close().ends_with(&["bestmove g8".to_owned(), "readyok".to_owned()]));
}

#[test]
fn at_the_end_a_bounded_search_finishes_and_an_unbounded_one_stops() {
    for end in ["", "quit\ngo\n"] {
        let lines = script(&[], format!("go depth 8\ngo infinite\n{end}"));
        assert_eq!(with_prefix(&lines, "bestmove").len(), 2);
        assert!(!with_prefix(&lines, "info depth 8 ").is_empty());
    }
}

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let cases: [(&[u8], &str); 18] = [
        (b"frobnicate", "unknown command"),
        (b"go searchmoves depth 1", "is not a square"),
        (b"go depth", "needs a value"),
        (b"go movetime -1", "movetime must be"),
        (b"go nodes 99999999999999999999999", "too large"),
        (b"go p1time NaN", "p1time must be"),
        (b"go fast", "unknown limit"),
        (b"uginewgame now", "unexpected"),
        (b"query", "query needs"),
        (b"setoption hash 1", "expected setoption name"),
        (b"setoption name hash value 99999999", "hash must be"),
        (b"setoption name eval value magic", "learned or squares"),
        (b"setoption name weights value no such\x1b file", "no such\\u{1b} file"),
        (b"setoption name weights value .", "not a regular file"),
        (b"setoption name level value 11", "from 0 to 10"),
        (b"setoption name variety value NaN", "number of discs"),
        (b"setoption name \0\r value 1", "unknown option"),
        (b"go \xff", "UTF-8"),
    ];
    let mut client = Client::start(&[]);
    let state = |client: &mut Client| {
        client.send("board\nugi");
        client.until("ugiok")
    };
    client.send("position startpos moves f5");
    let before = state(&mut client);
    for (line, cause) in cases {
        client.write(&[line, b"\n"].concat());
        let error = client.line();
        assert!(error.starts_with("info string error: ") && error.contains(cause), "{error}");
        assert!(!error.contains(char::is_control));
    }
    assert_eq!(state(&mut client), before);
}

#[test]
fn any_refused_position_blocks_go_until_one_is_accepted() {
    let too_long = format!("position startpos moves {}", "f5 ".repeat(400_000));
    let after_the_end = format!("position startpos moves {WIPE_OUT} a1");
    for bad in [&b"position"[..], b"position fen XO X", b"position \xff", too_long.as_bytes(), after_the_end.as_bytes()]
    {
        let lines = script(&[], [bad, b"\ngo\nuginewgame\ngo infinite\nposition startpos\ngo depth 1\n"].concat());
        assert_eq!(with_prefix(&lines, "info string error: ").len(), 3);
        let moves = with_prefix(&lines, "bestmove ");
        assert!(moves[..2] == ["none"; 2] && parse_game(moves[2]).is_ok());
    }
}

#[test]
fn options_take_effect_and_show_as_defaults() {
    let settings = [
        ("Hash", "2"),
        ("THREADS", "2"),
        ("multipv", "3"),
        ("eval", "squares"),
        ("selectivity", "false"),
        ("overhead", "5"),
        ("level", "9"),
        ("variety", "1"),
        ("seed", "7"),
        ("ponder", "true"),
    ];
    let input: String = settings.iter().map(|(name, value)| format!("setoption name {name} value {value}\n")).collect();
    let lines = script(&[], input + "ugi\ngo depth 2\n");
    for (name, value) in settings {
        let declared = with_prefix(&lines, &format!("option name {} ", name.to_lowercase()));
        assert_eq!(declared[0].split(' ').nth(3), Some(value), "{name}");
    }
    assert_eq!(with_prefix(&lines, "info depth 2 ").len(), 3);
}

#[test]
fn variety_makes_games_differ_and_a_seed_repeats_them() {
    let games = |seed| {
        let mut client = Client::start(&["--variety", "--seed", seed, "--hash", "1"]);
        [(); 8].map(|()| transcript(&play_out(&mut client, Game::default(), "go depth 1")))
    };
    let first = games("1");
    assert!(first == games("1") && first != games("2"));
    // Two games are the same by chance about once in forty pairs.
    assert!(first.iter().collect::<HashSet<_>>().len() >= 5, "{first:?}");
}

#[test]
fn pondering_is_off_until_asked_for_and_yields_to_the_next_line() {
    let mut client = Client::of(program(&[]).env("RUST_LOG", "outflank::protocol=trace"));
    let log = lines_of(client.child.stderr.take().unwrap());
    for command in
        ["position startpos\ngo depth 2", "setoption name ponder value on\nposition startpos moves f5\ngo depth 2"]
    {
        client.send(command);
        client.until("bestmove");
    }
    let mut before = std::iter::from_fn(|| next_line(&log)).take_while(|line| !line.contains("pondering on"));
    assert_eq!(before.by_ref().filter(|line| line.contains("< bestmove")).count(), 2);
    client.send("isready");
    assert_eq!(client.line(), "readyok");
    assert_eq!(client.close(), [""; 0]);
}
