//! A dialogue with no thread of its own, as on WebAssembly and behind the browser board.

use std::io;
use std::sync::mpsc::Receiver;

use outflank::engine::{Engine, Options, StopSignal};
use outflank::protocol::{Dialogue, Settings};

use crate::PROBLEM;
use crate::client::{lines_of, with_prefix};

fn start(settings: Settings) -> (Dialogue, Receiver<String>) {
    let mut options = Options::default();
    options.hash_mb = 2;
    let (replies, output) = io::pipe().unwrap();
    (Dialogue::new(Engine::new(options).unwrap(), settings, output), lines_of(replies))
}

fn script(settings: Settings, input: &str) -> Vec<String> {
    let (mut dialogue, replies) = start(settings);
    dialogue.run(input.as_bytes()).unwrap();
    drop(dialogue);
    replies.iter().collect()
}

#[test]
fn a_script_gets_every_answer_up_to_its_quit() {
    let lines = script(Settings::default(), &format!("go infinite\nposition fen {PROBLEM}\ngo depth 14\nquit\ngo\n"));
    let moves = with_prefix(&lines, "bestmove ");
    assert!(moves.len() == 2 && moves[1] == "g8", "{lines:?}");
}

#[test]
fn an_infinite_search_holds_its_move_until_stop() {
    let (mut dialogue, replies) = start(Settings::default());
    for line in [&format!("position fen {PROBLEM}"), "go infinite", "isready", "stop"] {
        assert!(dialogue.execute(line, &StopSignal::new()).unwrap());
    }
    assert!(!dialogue.execute("quit", &StopSignal::new()).unwrap());
    drop(dialogue);
    assert!(replies.iter().collect::<Vec<_>>().ends_with(&["readyok".to_owned(), "bestmove g8".to_owned()]));
}

#[test]
fn a_confined_client_names_no_file_and_takes_no_more_than_it_was_given() {
    let confined = |input: &str| script(Settings { confined: true, ..Settings::default() }, input);
    let refusals = [
        ("setoption name hash value 3", "the most allowed"),
        ("setoption name threads value 2", "the most allowed"),
        ("setoption name weights value Cargo.toml", "no file may be named"),
        ("name\nloadsgf Cargo.toml", "no file may be named"),
        ("xboard\nmemory 3", "the most allowed"),
    ];
    for (input, cause) in refusals {
        assert!(confined(input).concat().contains(cause), "{input}");
    }
    assert_eq!(confined("setoption name hash value 1\nsetoption name hash value 2"), [""; 0]);
}
