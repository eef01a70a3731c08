//! `outflank explore`.

use serde_json::json;

use crate::choice::archive;
use crate::{WIPEOUT, run};

#[test]
fn moves_and_games_are_given_in_the_orientation_that_was_asked() {
    let folder = tempfile::tempdir().unwrap();
    archive(folder.path());
    let explore =
        |rest: &str| run(&format!("explore --depth 2 --games '{}' --format {rest}", folder.path().display()), "");
    let moves = explore("json c4e3").json();
    let counts: Vec<_> = moves.iter().map(|mv| json!([mv["move"], mv["games"], mv["certainty"]])).collect();
    assert_eq!(counts, [json!(["f6", 2, "estimate"]), json!(["f5", 1, "estimate"])]);
    let latest = &moves[0]["recent"][0];
    assert_eq!(json!([latest["index"], latest["black"], latest["transcript"]]), json!([1, "Roy René", "c4e3f6e6f5"]));
    assert_eq!(explore("json c4e3 --year 1999").json()[0]["recent"][0]["index"], 2);
    let rows = explore("csv startpos").out;
    let rows: Vec<_> = csv::Reader::from_reader(rows.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][0], &rows[0][1]), (1, "f5", "4"));
    let unplayed = explore("json f5f4");
    assert!(unplayed.status == 0 && unplayed.out.is_empty() && unplayed.err.contains("0 of 4 games"));
}

#[test]
fn results_are_the_movers_and_a_bad_game_does_not_hide_the_rest() {
    let run = run("explore f5 --games - --depth 1 --format json", &format!("{WIPEOUT}\n\nf5a1\n"));
    let mv = &run.json()[0];
    assert_eq!(json!([mv["move"], mv["wins"], mv["draws"], mv["losses"], mv["mean"]]), json!(["d6", 0, 0, 1, -64]));
    assert!(run.status == 1 && run.err.contains("line 3"));
}

#[test]
fn a_depth_that_no_game_has_is_refused() {
    for command in ["explore f5 --games f5d6", "review f5d6", "openings"] {
        let refused = run(&format!("{command} --depth 999"), "");
        assert!(refused.status == 2 && refused.err.contains("from 1 to 60"), "{command}: {}", refused.err);
    }
}

#[test]
fn games_that_are_left_out_still_settle_the_order_of_day_and_month() {
    let games = "black,date,moves\nAnn,01/12/2024,f5d6\nAnn,06/07/2024,f5d6\nBob,31/01/2024,f5f6\n";
    let explore = |games: &str| run("explore f5 --depth 1 --games - --player Ann --format json", games);
    assert_eq!(explore(games).json()[0]["recent"][0]["date"], "01/12/2024");
    assert!(!explore(games).err.contains("month") && explore(&games.replace("31/", "03/")).err.contains("month"));
}

#[test]
fn the_heading_says_whose_wins_it_shows() {
    let table = run(&format!("explore f5 --games {WIPEOUT} --depth 1"), "").out;
    let words = |line: usize| table.lines().nth(line).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!(
        (&words(0)[2..7], &words(1)[2..5]),
        (&["White", "wins", "draws", "Black", "wins"][..], &["0", "0", "1"][..])
    );
}

#[test]
fn an_openings_name_serves_as_a_position_unless_a_file_has_that_name() {
    assert_eq!(run("convert leader\\'s tiger --to transcript", "").out, "f5d6c3d3c4f4e6\n");
    assert_eq!(run("convert - --through Tiger --to transcript", "f5f6\n\ne6f4c3c4d3d6\n").out, "e6f4c3c4d3d6\n");
    assert!(run("play --from Tiger --color white", "").out.ends_with("Transcript: f5d6c3d3c4\n"));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Tiger"), "f5f6e6").unwrap();
    for line in ["convert Tiger --to transcript", "play --color white --from Tiger"] {
        let mut command = assert_cmd::Command::new(crate::OUTFLANK);
        let output = command.args(line.split(' ')).current_dir(folder.path()).write_stdin("").output().unwrap();
        assert!(output.stdout.ends_with(b"f5f6e6\n"), "{line}");
    }
}
