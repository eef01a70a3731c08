//! The names of openings and the book in the commands that show games.

use outflank::book::{Format, opening_name};
use outflank::notation::parse_game;
use serde_json::Value as Json;

use crate::{Folder, encoded, made_up};

fn objects(folder: &Folder, line: &str) -> Vec<Json> {
    let run = folder.run(&format!("{line} --depth 1 --threads 1 --format json"), "");
    assert_eq!(run.status, 0, "{}", run.err);
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn analyze_and_explore_give_the_latest_name() {
    let folder = Folder::new();
    let names =
        |line| objects(&folder, line).iter().map(|object| object["opening"].to_string()).collect::<Vec<_>>().join(" ");
    let expected = r#"null null "Perpendicular" "Perpendicular" "Perpendicular" "Tiger" "Tiger""#;
    assert_eq!(names("analyze e6f4c3c4d3d6 --every-position"), expected);
    folder.write("games", "f5d6c3d3c4\nf5d6c3d3c4f4\nf5d6c3d3c2\n");
    assert_eq!(names("explore e6f4c3c4 --games games"), r#""Tiger" "Perpendicular""#);
    assert!(folder.run("analyze f5d6c3d3c4 --depth 1", "").out.contains("(Tiger)"));
}

#[test]
fn neighbouring_lines_have_the_names_of_the_catalogue() {
    let names = [
        ("c4e3f6e6f5c5f4g6f7", "Rose-Bill"),
        ("c4e3f6e6f5c5f4g6f7d3", "Tamenori"),
        ("c4e3f6e6f5c5f4g6f7g5", "Central Rose-Bill"),
        ("c4c3d3c5b6", "Rocket"),
        ("c4e3f6b4", "Bent Ganglion"),
    ];
    for (moves, name) in names {
        assert_eq!(opening_name(&parse_game(moves).unwrap()), Some(name));
    }
}

#[test]
fn a_review_says_where_the_game_left_the_book_and_takes_the_books_values_up_to_there() {
    let folder = Folder::new();
    folder.write("book", encoded(&made_up(&[("", "", 0), ("f5", "f6", 0), ("f5d6", "c3", 4000)]), Format::Outflank));
    let [with, without] =
        ["book", "none"].map(|book| objects(&folder, &format!("review f5d6c3d3c4 --book {book}")).remove(0));
    assert!(with["opening"] == "Tiger" && with["left_book_number"] == 4 && with["left_book_ply"] == 4);
    assert!(
        without["left_book_ply"].is_null() && with["moves"][2]["score"] == 40 && without["moves"][2]["score"] != 40
    );
    let table = folder.run("review f5d6c3d3c4 --book book --depth 1", "").out;
    assert!(
        table.contains("opening: Tiger")
            && table.lines().any(|row| row.contains("4  white") && row.ends_with("(left the book)"))
    );
}

#[test]
fn play_names_the_opening_and_uses_the_book_at_level_10() {
    let folder = Folder::new();
    folder.write("book", encoded(&made_up(&[("f5", "f4", 4200)]), Format::Outflank));
    let out = folder.run("play --level 10 --book book --threads 1", "f5\nquit\n").out;
    assert!(out.contains("Outflank plays f4.") && out.contains("Opening: Parallel"), "{out}");
}
