//! NBoard's protocol, as the GUI and scripts use it.

use outflank::notation::{ggf, parse_game};
use outflank::{Color, Game};

use crate::client::{Client, script, with_prefix};
use crate::{FORCED_PASS, PROBLEM, WIPE_OUT};

fn set_game(text: &str) -> String {
    format!("set game {}", ggf::write(&parse_game(text).unwrap().into()))
}

fn start() -> Client {
    let mut client = Client::start(&["--threads", "2"]);
    client.send("nboard 2\nset contempt 0");
    assert_eq!(client.line(), "set myname Outflank");
    client
}

fn chosen_move(client: &mut Client) -> String {
    client.send("go");
    client.after("=== ").split('/').next().unwrap().to_owned()
}

#[test]
fn a_whole_game_in_the_guis_bursts() {
    let (mut client, mut game) = (start(), parse_game(FORCED_PASS).unwrap());
    let mut burst = format!("{}\nset depth 2", set_game(FORCED_PASS));
    while !game.position().is_over() {
        let ping = game.moves().len();
        client.send(format!("{burst}\nping {ping}\ngo"));
        assert_eq!(client.line(), format!("pong {ping}"));
        let reply = client.after("=== ");
        let (mv, annotation) = ggf::read_move(&reply).unwrap();
        assert!(annotation.score.is_some() && annotation.time.is_some(), "{reply}");
        game.position().play(mv).unwrap();
        game.play(mv).unwrap();
        burst = format!("move {reply}");
    }
    assert_eq!(client.close(), [""; 0]);
}

#[test]
fn a_game_that_ends_in_a_pass_has_the_other_side_on_turn() {
    let mut client = start();
    client.send(format!("set depth 1\n{}", set_game(FORCED_PASS)));
    assert_eq!(chosen_move(&mut client), "PA");
    client.send("hint 64");
    assert!(client.after("search ").starts_with("PA"));
    for pass in ["move PA".to_owned(), set_game(&format!("{FORCED_PASS} pass"))] {
        client.send(pass);
        assert!(["E3", "F6"].contains(&chosen_move(&mut client).as_str()));
    }
}

#[test]
fn hints_deepen_to_the_exact_values_of_a_set_up_position() {
    let mut client = start();
    client.send(format!("{}\nset depth 8\nhint 2", set_game(PROBLEM)));
    let lines: Vec<String> = std::iter::repeat_with(|| client.line()).take_while(|line| line != "status").collect();
    let hints: Vec<Vec<&str>> = with_prefix(&lines, "search ").iter().map(|hint| hint.split(' ').collect()).collect();
    assert!(hints.len() > 2 && hints.chunks(2).all(|pair| pair[0][3] == pair[1][3]), "{lines:?}");
    let last: Vec<_> = hints[hints.len() - 2..].iter().map(|hint| (&hint[0][..3], &hint[1..])).collect();
    assert_eq!(last, [("G8-", &["18.00", "0", "100%"][..]), ("H1-", &["12.00", "0", "100%"])]);
}

#[test]
fn analysis_runs_backwards_from_blacks_side_and_counts_passes() {
    let lines = script(&[], format!("set depth 2\n{}\nanalyze\n", set_game(WIPE_OUT)));
    assert_eq!(with_prefix(&lines, "analysis ")[..2], ["9 64.00", "8 64.00"]);
    let lines = script(&[], format!("set depth 1\n{}\nanalyze\n", set_game(&format!("{FORCED_PASS} e3"))));
    let counts = with_prefix(&lines, "analysis ")
        .into_iter()
        .map(|line| line.split(' ').next().unwrap().parse::<usize>().unwrap());
    assert!(counts.eq((0..=10).rev()));
}

#[test]
fn ping_ends_earlier_requests_and_no_later_one() {
    let mut client = start();
    for (request, sign) in [("hint 4", "search"), ("go", "status"), ("analyze", "status")] {
        client.send(format!("{}\nset depth 60\nset ownbook false\n{request}", set_game("f5")));
        client.until(sign);
        client.send(format!("{}\nping 7\ngo", set_game(PROBLEM)));
        client.until("pong 7");
        let lines = client.until("=== ");
        assert!(lines.len() == 3 && lines[2].starts_with("=== G8/18.00/"), "{lines:?}");
    }
}

/// Each search would take its whole grace if the `ping` were taken for a script's, and so reach that time.
#[test]
fn a_ping_that_answers_the_first_hint_stops_it() {
    let mut client = start();
    let mut is_cut_short = || {
        client.send("set depth 60\nhint 1");
        client.until("search");
        client.send("ping 1");
        let lines = client.until("pong");
        let seconds = with_prefix(&lines, "nodestats ").into_iter().map(|stats| stats.split(' ').nth(1).unwrap());
        seconds.map(|seconds| seconds.parse::<f64>().unwrap()).all(|seconds| seconds < 0.5)
    };
    assert!((0..5).any(|_| is_cut_short()));
}

#[test]
fn a_ping_written_with_its_request_lets_it_finish() {
    let lines = script(&[], "depth 5\nping 1\ndepth 5\nF5\nhint 1\nping 2\n");
    assert!(with_prefix(&lines, "search ").last().unwrap().ends_with(" 0 5"));
    assert_eq!(lines.last().unwrap(), "pong 2");
}

#[test]
fn go_keeps_to_the_clock_in_any_locale() {
    let mut client = start();
    client
        .write(b"set depth 60\nset game (;GM[Othello]PB[J\xfcrgen]TI[99:00:00]B[F5/-1,50/1.0E-4]W[D6//98:59:59,9];)\n");
    client.send("move C3//356399.9");
    let mut game: Game = parse_game("f5 d6 c3").unwrap();
    for side in [Color::White, Color::Black] {
        assert_eq!(game.position().side_to_move(), side);
        let mv = chosen_move(&mut client);
        game.play(ggf::read_move(&mv).unwrap().0).unwrap();
        client.send(format!("move {mv}"));
    }
}

#[test]
fn a_bad_command_changes_nothing_and_an_unknown_one_is_ignored() {
    let bad = "set game (;B[A1];)\nset game junk\nmove A1\nmove PA\nset depth -1\nhint 0\nbook on\nset colour red";
    let lines = script(&[], format!("{}\nset depth 8\n{bad}\ngo\n", set_game(PROBLEM)));
    assert_eq!((with_prefix(&lines, "status error: ").len(), lines.len()), (6, 9));
    assert!(lines[8].starts_with("=== G8/18.00/"));
}
