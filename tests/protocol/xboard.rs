//! The xboard protocol, as othelloTk and scripts for Edax use it.

use outflank::Color;
use outflank::notation::{parse_game, parse_move};

use crate::client::{Client, script};
use crate::{FORCED_PASS, PROBLEM};

#[test]
fn a_whole_game_with_passes_and_its_result() {
    let (mut client, mut game) = (Client::start(&["-xboard", "-n", "1"]), parse_game(FORCED_PASS).unwrap());
    client.send(format!("new\nforce\nsd 1\n{}\ngo", FORCED_PASS.replace(' ', "\n")));
    while !game.position().is_over() {
        let turn = if game.position().side_to_move() == Color::Black {
            let line = client.line();
            let square = if line == "move @@@@" { "pass" } else { line.strip_prefix("move P@").unwrap() };
            parse_move(square).unwrap()
        } else {
            let (turn, _) = game.position().successors().next().unwrap();
            client.send(turn.square().map_or("usermove @@@@".to_owned(), |square| format!("usermove P@{square}")));
            turn
        };
        game.position().play(turn).unwrap();
        game.play(turn).unwrap();
    }
    let points = ["1-0", "1/2-1/2", "0-1"][(game.position().result_for(Color::Black).get().signum() + 1) as usize];
    let rest = client.close();
    assert!(rest.len() == 1 && rest[0].starts_with(points), "{rest:?}");
}

#[test]
fn a_question_mark_ends_the_search_and_ping_waits_for_the_move() {
    let mut client = Client::start(&["-xboard", "-n", "1"]);
    client.send("post\nbook off\nst 99999\ngo\nping 4");
    assert!(client.line().starts_with("1 "));
    client.send("?");
    client.until("move P@");
    assert_eq!(client.close(), ["pong 4"]);
}

#[test]
fn analysis_follows_the_board_and_plays_no_move() {
    let mut client = Client::start(&["-xboard", "-n", "1"]);
    client.send(format!("setboard {PROBLEM}\nanalyze"));
    assert!(client.after("14 1800 ").contains(" P@g8 "));
    client.send("h1");
    client.until("13 -1200 ");
    client.send("exit\nping 1");
    assert!(!client.until("pong").iter().any(|line| line.starts_with("move")));
}

#[test]
fn a_bad_command_is_named_and_a_refused_board_blocks_play() {
    let input = "xboard\nbogus on\nst x\nremove\nvariant chess\nsetboard 8/8 b\ngo\nf5\nnew\nforce\nf5\nundo\nf5\n";
    let expected = [
        "Error (unknown command): bogus on",
        "Error (bad value): st x",
        "Error (no move to take back): remove",
        "Error (unsupported variant): variant chess",
        "Error (\"8/8 b\" is not a FEN of 8 rows of 8 squares): setboard 8/8 b",
        "Error (the last position was refused): go",
        "Illegal move: f5",
    ];
    assert_eq!(script(&[], input), expected);
}
