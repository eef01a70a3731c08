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
        let mv = if game.position().side_to_move() == Color::Black {
            let line = client.line();
            let square = if line == "move @@@@" { "pass" } else { line.strip_prefix("move P@").unwrap() };
            parse_move(square).unwrap()
        } else {
            let (mv, _) = game.position().successors().next().unwrap();
            client.send(mv.square().map_or("usermove @@@@".to_owned(), |square| format!("usermove P@{square}")));
            mv
        };
        game.position().play(mv).unwrap();
        game.play(mv).unwrap();
    }
    let points = ["0-1", "1/2-1/2", "1-0"][(game.position().result_for(Color::Black).get().signum() + 1) as usize];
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

#[test]
fn othellotks_first_game_has_no_new_and_gets_one_move_for_each_of_its_own() {
    let mut client = Client::start(&["-xboard", "-n", "1", "option-file", ".othelloTk/edax.ini"]);
    client.send("protover 2");
    assert!(client.line().starts_with("feature "));
    client.send("variant reversi\nsetboard 8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\nst 1\nusermove f5\nping 1");
    assert_eq!(client.line(), "pong 1");
    let mut game = parse_game("f5").unwrap();
    client.send("go");
    for _ in 0..2 {
        game.play(parse_move(client.line().strip_prefix("move P@").unwrap()).unwrap()).unwrap();
        client.send("ping 2");
        assert_eq!(client.line(), "pong 2");
        let (mv, _) = game.position().successors().next().unwrap();
        game.play(mv).unwrap();
        client.send(format!("sd 2\nusermove {mv}"));
    }
    assert_eq!(client.close().len(), 1);
}

#[test]
fn the_first_mover_is_white_unless_a_board_names_the_colours_and_a_late_pass_is_no_error() {
    let wipe_out = "force\nf5\nd6\nc5\nf6\ne7\nf4\ng5\ne6\ne3\ngo\n@@@@\nusermove @@@@\n";
    let board = "setboard 8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1";
    let input = format!("xboard\n{board}\n{wipe_out}new\n{wipe_out}");
    assert_eq!(script(&[], input), ["0-1 {Black wins by 64}", "1-0 {White wins by 64}"]);
}

#[test]
fn bk_lists_the_book_and_what_xboard_tells_every_engine_gets_no_reply() {
    let lines = script(&[], "xboard\nnps 1000\nics -\n# a comment\n#another\nbk\nbook off\nbk\n");
    let mut moves: Vec<&str> = lines[..4].iter().map(|line| &line[..5]).collect();
    moves.sort_unstable();
    assert_eq!(moves, [" P@c4", " P@d3", " P@e6", " P@f5"]);
    assert_eq!(lines[4..], ["# end of the book moves", " no book moves", "# end of the book moves"]);
}
