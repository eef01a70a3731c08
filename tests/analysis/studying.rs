//! The commands of `docs/studying.md`, run as they are written.
#![cfg(unix)]

use std::path::Path;

use outflank::notation::{Format, Record};
use outflank::{Game, board::random};

use crate::WIPEOUT;
use crate::recipes::run_block;

/// Only one move wins for Black, and it is not a3.
const MISSED_WIN: &str = "XOOOOOOOOOOOOXXX-OXOXOXX-OOXOXXX--OOXOXX-OOOOXXO-OOOXXXOOOOXXXXX X";

/// The last moves of a random game, which take no time to review.
fn ending(seed: u64) -> String {
    let whole = random::game(&mut random::generator(seed), 0);
    let turns: Vec<_> = whole.turns().filter(|(position, _)| position.empties() <= 10).collect();
    let mut record = Record::from(Game::new(turns[0].0));
    turns.into_iter().for_each(|(_, mv)| record.game.play(mv).unwrap());
    (record.black, record.white, record.date) = (Some("Lee Ann".into()), Some("Bo".into()), Some("2025.03.01".into()));
    Format::Pgn.write(&record) + "\n"
}

/// What the page's blocks of commands print, for those with `jq` or those without.
fn run_page(folder: &Path, with_jq: bool) -> Vec<String> {
    std::fs::create_dir(folder.join("archive")).unwrap();
    let files = [
        ("tonight.pgn", ending(1)),
        ("archive/WTH_2004.wtb", (0..12).map(ending).collect()),
        ("archive/club.pgn", "[Date \"2020\"]\nf5 d6 c3 d3 c4 f4\n".to_owned()),
        ("archive/miss.pgn", format!("[Black \"Ann Lee\"]\n[FEN \"{MISSED_WIN}\"]\na3\n")),
        ("repertoire.pgn", "[Event \"?\"]\n1. f5 d6 (1... f6 2. e6) 2. c3\n".to_owned()),
        ("xot-games.txt", WIPEOUT.to_owned()),
        ("xot-openings.txt", WIPEOUT[..16].to_owned()),
    ];
    files.into_iter().for_each(|(name, text)| std::fs::write(folder.join(name), text).unwrap());
    let blocks = include_str!("../../docs/studying.md").split("```").skip(1).step_by(2);
    let commands = blocks.filter(|block| block.starts_with("sh\n") && block.contains("jq ") == with_jq);
    commands.map(|block| run_block(block, folder)).collect()
}

#[test]
fn the_evenings_commands_work() {
    let folder = tempfile::tempdir().unwrap();
    let printed = run_page(folder.path(), false);
    let expected = [
        "decided the game",
        "(forced)",
        "\nf4 ",
        "[Black",
        "As Black: 13 games",
        "Lee Ann: 12 games",
        "0 of 2 lines learned",
        "Puzzle 1 of",
        "(unfinished)",
        "You play White",
    ];
    assert_eq!(printed.len(), expected.len());
    for (printed, expected) in printed.iter().zip(expected) {
        assert!(printed.contains(expected), "{expected}: {printed}");
    }
    assert!(folder.path().join("tonight.html").is_file() && folder.path().join("reviewed.sgf").is_file());
}

#[test]
#[ignore = "needs jq"]
fn external_the_measurement_of_agreement_works() {
    let folder = tempfile::tempdir().unwrap();
    let counts: serde_json::Value = serde_json::from_str(&run_page(folder.path(), true)[0]).unwrap();
    let named = counts["named"].as_u64().unwrap();
    assert_eq!(counts, serde_json::json!({"won": 1, "named": named, "kept": named}));
}
