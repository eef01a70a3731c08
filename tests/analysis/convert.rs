//! Converting files.

use crate::{games, run};

#[test]
fn games_survive_a_trip_through_every_format() {
    let convert = |text: String, format| run(&format!("convert - --to {format}"), &text).out;
    assert_eq!(["ggf", "sgf", "pgn", "transcript"].into_iter().fold(games(20), convert), games(20));
}

#[test]
fn several_files_are_one_input_and_messages_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("one.txt"), folder.path().join("two.sgf"));
    std::fs::write(&first, "f5d6\n\nf5f5\n").unwrap();
    std::fs::write(&second, "(;GM[2];B[dc])").unwrap();
    let converted = run(&format!("convert '{}' '{}' --to transcript", first.display(), second.display()), "");
    assert_eq!((converted.status, converted.out.as_str()), (1, "f5d6\nd3\n"));
    assert!(converted.err.contains("one.txt: line 3: move 2: f5 is occupied"));
}

#[test]
fn a_word_that_is_neither_a_file_nor_a_record_is_called_both() {
    assert!(run("convert z5d6 --to obf", "").err.contains("nor is it a board or a list of moves"));
    assert!(!run("convert absent.txt --to obf", "").err.contains("nor is it"));
    assert!(run("convert '' --to obf", "").err.contains("an empty argument"));
}
