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
    assert!(run("convert hello --to obf", "").err.contains("nor is it a board or a list of moves"));
    assert!(!run("convert absent.txt --to obf", "").err.contains("nor is it"));
    assert!(run("convert '' --to obf", "").err.contains("an empty argument"));
}

#[test]
fn options_overrule_the_reader() {
    let board = format!("{}OX------XO{}", "-".repeat(27), "-".repeat(27));
    let refused = run("convert - --to obf", &format!("{board} 4\n"));
    assert!(refused.status == 1 && refused.err.contains("--side"));
    assert_eq!(run("convert - --to obf --side O", &format!("{board} 4\n")).out, format!("{board} O; +4;\n"));
    assert_eq!(run("convert 34 33 --input-format numbers-11 --rotate --to transcript", "").out, "f5f6\n");
    assert!(run("convert - --to pgn --encoding latin-1", "Black: é\nf5").out.contains("Ã©"));
    assert_eq!(run("convert f5 --to pgn --input-format doc", "").status, 2);
}

#[test]
fn pictures_are_drawn_and_diagrams_read_back() {
    let diagrams = run("convert - --to diagram", &games(5)).out;
    assert_eq!(run("convert - --to obf", &diagrams).out, run("convert - --to obf", &games(5)).out);
    assert!(run("convert - --to svg --records 2", &games(5)).out.starts_with("<svg"));
    let several = run("convert - --to svg", &games(5));
    assert!(several.status == 1 && several.out.is_empty() && several.err.contains("--records"));
}

#[test]
fn one_note_names_what_a_format_cannot_hold() {
    let trees = "(;GM[2];B[fe]C[mine](;W[df])(;W[ff]))\n".repeat(3);
    let notes = |format| {
        run(&format!("convert - --to {format}"), &trees)
            .err
            .lines()
            .filter(|line| line.starts_with("note"))
            .collect::<String>()
    };
    assert_eq!(notes("sgf-edax"), "note: sgf-edax cannot hold these: comments, variations");
    assert_eq!(notes("pgn-edax"), "note: pgn-edax cannot hold these: variations");
    assert_eq!(notes("pgn"), "");
    assert!(!run("convert - --to pgn-edax", &trees).out.contains('('));
}

#[test]
fn a_folder_has_senseis_games_too() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.stxt"), "f5d6\nBlack: Ann\n").unwrap();
    assert!(run(&format!("convert '{}' --to pgn", folder.path().display()), "").out.contains("[Black \"Ann\"]"));
}
