//! `outflank scout`.

use serde_json::json;

use crate::{Run, WIPEOUT, run};

/// Ann Lee is wiped out twice as White in the same way, and wins and draws as Black.
fn scout(arguments: &str) -> Run {
    let games = [
        ("Bo <b>", "Ann Lee", "2001", WIPEOUT),
        ("Zebra (program)", "LEE Ann", "2004", WIPEOUT),
        ("Ann Lee", "Bo <b>", "2003", "f5 d6 c3 40-24"),
        ("Ann Lee", "Ann Lee Smith", "2002", "e6 f4 e3 32-32"),
        ("Ann Lee Smith", "Bo <b>", "2005", "f5 f6 1-0"),
    ];
    let game = |(black, white, date, moves)| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Date \"{date}\"]\n{moves}\n\n")
    };
    run(&format!("scout {arguments} --games -"), &games.map(game).concat())
}

#[test]
fn a_report_has_the_record_the_trees_the_mistakes_and_the_latest_games() {
    let [report] = &scout("'ann lee' --format json").json()[..] else { panic!() };
    let record = |side: &serde_json::Value| json!([side["games"], side["wins"], side["draws"], side["losses"]]);
    assert_eq!(
        json!([report["player"], record(&report["black"]), record(&report["white"])]),
        json!(["Ann Lee", [2, 1, 1, 0], [2, 0, 0, 2]])
    );
    let (first, opponents) = (&report["black"]["tree"][0], &report["white"]["tree"][0]);
    assert_eq!(
        json!([record(&first["next"][0]), record(opponents), opponents["own"]]),
        json!([[2, 1, 1, 0], [2, 0, 0, 2], false])
    );
    assert_eq!(first["next"][0]["next"].as_array().unwrap().len(), 2);
    let last = report["mistakes"].as_array().unwrap().last().unwrap();
    assert_eq!(
        json!([last["after"], last["move"], last["color"], last["games"]]),
        json!([WIPEOUT[..14], "e6", "white", [1, 2]])
    );
    let latest: Vec<_> = report["recent"].as_array().unwrap().iter().map(|game| &game["index"]).collect();
    assert_eq!(latest, [2, 3, 4, 1]);
}

#[test]
fn a_name_has_to_pick_out_one_player_whatever_the_filters() {
    let [several, typo, none] = ["lee", "'Ann Lea'", "'Ann Lee' --year 2005"].map(scout);
    assert!(
        several.status == 1 && several.err.contains("\n  Ann Lee (4 games)\n  Ann Lee Smith (2 games)"),
        "{}",
        several.err
    );
    assert!(
        typo.status == 1 && typo.err.contains("nearest names are:\n  Ann Lee (") && !typo.err.contains("Zebra"),
        "{}",
        typo.err
    );
    assert!(none.status == 1 && none.err.contains("no game of Ann Lee meets"), "{}", none.err);
    assert_eq!(scout("smith --format json").json()[0]["player"], "Ann Lee Smith");
}

#[test]
fn the_filters_are_about_the_scouted_player() {
    for (flags, games) in [("--humans", [2, 1]), ("--against bo", [1, 1]), ("--against lee", [1, 0])] {
        let report = scout(&format!("Ann Lee --judge 0 --format json {flags}")).json().remove(0);
        assert_eq!(["black", "white"].map(|color| &report[color]["games"]), games, "{flags}");
    }
}

#[test]
fn the_page_and_the_rows_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bo.html");
    let rows = scout(&format!("bo --judge 0 --format csv --html '{}'", path.display())).out;
    let rows: Vec<_> = csv::Reader::from_reader(rows.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][0], &rows[0][1], &rows[rows.len() - 1][1]], ["Bo <b>", "record", "game"]);
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.contains("<h1>Bo &lt;b&gt;</h1>") && !page.contains("Bo <b>"));
}
