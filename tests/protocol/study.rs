//! UGI's commands for analysis boards.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use outflank::notation::parse_game;
use serde_json::{Value, json};

use crate::client::{Client, script, with_prefix};
use crate::{FORCED_PASS, PROBLEM, WIPE_OUT};

const GAMES: &str = "(;GM[Othello]PB[Ann]PW[Bob]RE[+10]B[F5]W[D6]B[C3];)\n(;GM[Othello]B[A1];)\n\
    (;GM[Othello]PB[Bob]PW[Dée\u{1f600}]RE[-64:r]B[E6]W[F4];)\n";

fn ask(client: &mut Client, lines: impl AsRef<str>, name: &str) -> Value {
    client.send(lines);
    let line = client.line();
    assert!(line.is_ascii(), "{line}");
    serde_json::from_str(line.strip_prefix(name).unwrap_or_else(|| panic!("{line}"))).unwrap()
}

fn upload(bytes: impl AsRef<[u8]>) -> String {
    bytes.as_ref().chunks(50).map(|piece| format!("upload {}\n", STANDARD.encode(piece))).collect()
}

#[test]
fn a_game_has_every_position_with_its_moves_and_its_result() {
    let mut client = Client::start(&[]);
    let game = ask(&mut client, format!("position startpos moves {FORCED_PASS} e3\ngame"), "game");
    assert_eq!((&game["moves"][8], &game["positions"][8]["legal"]), (&json!("pass"), &json!(["pass"])));
    assert_eq!(game["positions"][9]["legal"], json!(["e3", "f6"]));
    let game = ask(&mut client, format!("position startpos moves {WIPE_OUT}\ngame"), "game");
    let end = &game["positions"][9];
    assert_eq!([&end["result"], &end["black"], &end["legal"]], [&json!(64), &json!(13), &json!([])]);
}

#[test]
fn an_uploaded_file_is_listed_opened_and_explored() {
    let mut client = Client::start(&[]);
    let summary = ask(&mut client, upload(GAMES) + "read", "read");
    assert_eq!([&summary["games"], &summary["failed"]], [2, 1]);
    ask(&mut client, "read f5", "read");
    let found = ask(&mut client, "explore", "explore");
    assert_eq!(["move", "games", "wins"].map(|field| &found["moves"][0][field]), [&json!("d6"), &json!(2), &json!(1)]);
    let list = ask(&mut client, "list 1 DEE", "list");
    assert_eq!((list["games"].as_array().unwrap().len(), &list["games"][0]["index"]), (1, &json!(2)));
    let tags = ask(&mut client, "open 2", "game")["tags"].take();
    assert_eq!([&tags["white"], &tags["ending"]], ["Dée\u{1f600}", "resignation"]);
    assert_eq!(ask(&mut client, "position startpos\ngame", "game")["tags"]["white"], Value::Null);
    assert_eq!(ask(&mut client, format!("tags {tags}\ngame"), "game")["tags"], tags);
}

#[test]
fn a_long_list_comes_in_pages() {
    let mut client = Client::start(&[]);
    ask(&mut client, upload("f5d6\n".repeat(51)) + "read", "read");
    assert_eq!(ask(&mut client, "list", "list")["next"], 51);
    assert_eq!(ask(&mut client, "list 51", "list")["next"], Value::Null);
}

#[test]
fn a_spoiled_or_oversized_upload_is_not_read_and_leaves_no_stale_game() {
    let too_long = format!("upload {}\n", "A".repeat(1_000_000)).repeat(23);
    for (bad, cause) in [("upload *\n", "not base64"), (&too_long, "over 16 MB")] {
        let lines = script(&[], format!("{}{bad}read\ngame\n{}read\n", upload("f5"), upload("f5")));
        let [.., read, game, again] = &lines[..] else { panic!("{lines:?}") };
        assert!(read.contains(cause) && game.ends_with("was refused") && again.starts_with("read {"), "{lines:?}");
    }
}

#[test]
fn a_review_streams_its_verdicts_goes_into_the_export_and_can_be_stopped() {
    let lines = script(&[], format!("position fen {PROBLEM} moves h1\nexport pgn\nreview\nexport pgn\n"));
    let review: Value = serde_json::from_str(with_prefix(&lines, "review ")[0]).unwrap();
    assert_eq!([&review["moves"][0]["best"], &review["moves"][0]["loss"]], [&json!("g8"), &json!(6)]);
    assert!(with_prefix(&lines, "verdicts ").concat().contains("g8"));
    assert_eq!(
        with_prefix(&lines, "export ").iter().map(|text| text.contains("g8")).collect::<Vec<_>>(),
        [false, true]
    );
    assert_eq!(
        script(&[], "position fen f5d6\nreview\nstop\n").last().unwrap(),
        "info string error: stopped before the end"
    );
}

#[test]
fn deals_differ_and_a_seed_repeats_them() {
    let deals = || script(&["--seed", "1", "--hash", "1"], "deal\ndeal\n");
    let lines = deals();
    let game: Value = serde_json::from_str(with_prefix(&lines, "game ")[0]).unwrap();
    assert_eq!(parse_game(game["transcript"].as_str().unwrap()).unwrap().position().empties(), 52);
    assert!(lines[0] != lines[1] && lines == deals());
}

#[test]
fn a_puzzle_has_one_right_answer() {
    let mut client = Client::start(&["--seed", "1", "--hash", "1"]);
    let puzzle = ask(&mut client, "puzzle 6 8", "puzzle");
    let position = parse_game(puzzle["board"].as_str().unwrap()).unwrap().position();
    assert!((6..=8).contains(&position.empties()));
    let is_right = |square: &_| ask(&mut client, format!("answer {square}"), "answer")["right"] == true;
    assert_eq!(position.legal_moves().filter(is_right).count(), 1);
}

#[test]
fn a_bad_argument_is_named() {
    let bad = "open 0\nopen 1\nlist x\nexport doc\npuzzle 9 8\nanswer f5\ntags []x\nreview now\nread f5a1\nread\n";
    assert_eq!(with_prefix(&script(&[], bad), "info string error: ").len(), bad.lines().count());
}

#[test]
fn read_is_told_what_a_file_does_not_say() {
    let mut client = Client::start(&[]);
    ask(
        &mut client,
        upload(b"[Black \"Dvo\xf8\xe1k\"]\n[Variant \"xot\"]\n1. f5") + "read encoding=windows-1250",
        "read",
    );
    let tags = ask(&mut client, "game", "game")["tags"].take();
    assert_eq!([&tags["black"], &tags["dealt"]], [&json!("Dvořák"), &json!(8)]);
    ask(&mut client, "read format=numbers-11 56 64", "read");
    assert_eq!(ask(&mut client, "game", "game")["transcript"], "f5d6");
    let cells = &parse_game("f5").unwrap().position().to_string()[..64];
    ask(&mut client, format!("read side=parity {cells}"), "read");
    assert_eq!(ask(&mut client, "game", "game")["start"], format!("{cells} O"));
}

const TREE: &str = "[Black \"Ann\"]\n[Round \"3\"]\n[TimeControl \"300+2\"]\n[Result \"0-1\"]\n\n{On the game} \
    1. f5 {+0.50 2s\nAs always} d6 ({Or} 1... f6 2. e6 (2. d3 {The wing}) f4) (1... f4) 2. c3 0-1\n";

#[test]
fn a_tree_goes_to_the_client_and_back_with_nothing_lost() {
    let mut client = Client::start(&[]);
    ask(&mut client, upload(format!("[Black \"Bo\"]\n1. f5\n\n{TREE}")) + "read", "read");
    let game = ask(&mut client, "open 2", "game");
    let expected = ask(&mut client, "export sgf", "export")["text"].take();
    for part in ["On the game", "As always", "The wing", "Or", "V[0.5", "300", "Ann"] {
        assert!(expected.as_str().unwrap().contains(part), "{part}: {expected}");
    }
    let again =
        format!("position startpos\n{}tree\ntags {}\nexport sgf", upload(game["tree"].to_string()), game["tags"]);
    assert_eq!(ask(&mut client, again, "export")["text"], expected);
    assert_eq!(ask(&mut client, "export ggf", "export")["losses"], json!(["variations"]));
}

#[test]
fn moves_after_the_end_of_a_game_are_a_variation_in_its_file() {
    let mut client = Client::start(&[]);
    let nodes = json!([{"parent": 0, "move": "f5"}, {"parent": 1, "move": "d6", "comment": "I resign"}, {"parent": 2, "move": "c3"}]);
    let text =
        ask(&mut client, format!("tree {}\nexport pgn", json!({"nodes": nodes, "end": 2})), "export")["text"].take();
    ask(&mut client, upload(text.as_str().unwrap()) + "read", "read");
    let game = ask(&mut client, "game", "game");
    let tree = &game["tree"];
    assert_eq!(json!([game["transcript"], tree["end"], tree["nodes"][2]["parent"]]), json!(["f5d6", 2, 2]));
    assert_eq!(tree["nodes"][1]["comment"], "I resign");
}

#[test]
fn a_tree_that_is_no_tree_is_refused() {
    let bad =
        [r#"{"end":1}"#, r#"{"nodes":[{"parent":1,"move":"f5"}]}"#, r#"{"nodes":[{"parent":0,"move":"a1"}]}"#, "7"];
    let lines = script(&[], bad.map(|json| format!("tree {json}\n")).concat());
    assert_eq!(with_prefix(&lines, "info string error: tree: ").len(), bad.len());
}

#[test]
fn the_explorer_is_filtered_and_its_moves_are_sampled_as_often_as_they_were_played() {
    let mut client = Client::start(&["--seed", "1"]);
    ask(&mut client, upload(GAMES) + "archive", "archive");
    for (filter, games) in
        [(r#"{"player":"bob"}"#, 2), (r#"{"player":"bob","color":"black"}"#, 1), (r#"{"against":"x"}"#, 0)]
    {
        assert_eq!(ask(&mut client, format!("explore {filter}"), "explore")["games"], games, "{filter}");
    }
    ask(&mut client, upload("f5d6\nf5d6\nf5d6\nf5f6\n") + "archive", "archive");
    let samples = (0..200).map(|_| ask(&mut client, "position fen f5\nsample", "sample")["move"].take());
    assert!((130..170).contains(&samples.filter(|mv| mv == "d6").count()));
    assert_eq!(ask(&mut client, "position fen f5f4\nsample", "sample")["move"], Value::Null);
}

#[test]
fn a_wthor_file_gets_its_names_from_the_uploads_before_it() {
    let mut game = vec![20, 24, 1, 31, 1, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 24, 0, 0, 0, 0, 0, 1, 0, 40, 33, 56];
    game.resize(16 + 68, 0);
    let players = [&[0; 16][..], b"Ann", &[0; 17], b"Bo", &[0; 18]].concat();
    let mut client = Client::start(&[]);
    for (names, white) in [(upload(players) + "names players\n", "Bo"), (String::new(), "1")] {
        ask(&mut client, names + &upload(&game) + "read", "read");
        assert_eq!(ask(&mut client, "game", "game")["tags"]["white"], white);
    }
}

#[test]
fn the_words_of_a_branch_with_no_move_go_to_its_position() {
    let mut client = Client::start(&[]);
    ask(&mut client, upload("(;GM[2](;B[fe](;W[df])(;C[or f6]))(;C[or d3]))".repeat(2)) + "read", "read");
    let tree = ask(&mut client, "open 1", "game")["tree"].take();
    let comments = json!([tree["comment"], tree["nodes"][0]["comment"], tree["nodes"][1]["comment"]]);
    assert_eq!(comments, json!(["or d3", "or f6", null]));
}
