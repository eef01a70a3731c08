//! Reports on a record of the first version: a round robin of three, one of whom forfeits every game.

use outflank::notation::Reader;
use outflank::tournament::report::{write_html, write_json, write_table};
use outflank::tournament::results::Results;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::desk::{Desk, column};

const RECORD: &str = include_str!("../fixtures/match-v1.jsonl");

fn desk_with(record: &str) -> Desk {
    let desk = Desk::new();
    desk.write("g", record);
    desk
}

#[test]
fn the_totals_are_those_of_the_games() {
    let totals = desk_with(RECORD).succeed("report g --format json").json();
    let engines = totals["engines"].as_array().unwrap();
    for (field, expected) in [
        ("name", json!(["deep", "shallow", "faulty"])),
        ("wins", json!([6, 6, 0])),
        ("losses", json!([2, 2, 8])),
        ("margin", json!([22.0, -22.0, null])),
        ("pentanomial", json!([[0, 0, 2, 0, 2], [0, 0, 2, 0, 2], [4, 0, 0, 0, 0]])),
        ("time_ms", json!([6.072, 8.129, 1.956])),
        ("forfeits", json!([0, 0, 8])),
    ] {
        assert_eq!(column(engines, field), expected, "{field}");
    }
    assert!((engines[0]["elo"].as_f64().unwrap() - 400.0 * 3f64.log10()).abs() < 1e-9);
    assert_eq!(Reader::new(RECORD.as_bytes()).map(Result::unwrap).count(), 12);
}

/// Whether all that `old` holds is also in `new`, but for rounding.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old || new.as_f64().zip(old.as_f64()).is_some_and(|(new, old)| (new - old).abs() < 1e-6),
    }
}

#[test]
fn json_keeps_every_field_of_version_1() {
    let totals = desk_with(RECORD).succeed("report g --format json").json();
    assert!(keeps(&totals, &serde_json::from_str(include_str!("../fixtures/report-v1.json")).unwrap()), "{totals}");
}

#[test]
fn the_table_has_standings_and_a_cross_table() {
    let table = desk_with(RECORD).succeed("report g").stdout;
    let rows: Vec<String> = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[1], "deep 8 6 0 2 75.0% +22.00 +190.8 [+3.5, +919.4] 97.7% 0.8 0");
    assert_eq!(rows[3], "faulty 8 0 0 8 0.0% - -inf [-inf, +72.1] 3.1% 0.2 8 illegal");
    assert_eq!(rows[6], "deep - 2-0-2 4-0-0");
}

#[test]
fn the_order_of_the_games_changes_nothing() {
    let (header, games) = RECORD.split_once('\n').unwrap();
    let reversed: Vec<&str> = [header].into_iter().chain(games.lines().rev()).collect();
    let page = |record: &str| desk_with(record).succeed("report g --format html").stdout;
    assert_eq!(page(&reversed.join("\r\n")), page(RECORD));
}

#[test]
fn names_stay_text_and_the_page_stands_alone() {
    let desk = desk_with(&RECORD.replace("deep", "<script>&").replace("shallow", "=1,2"));
    let page = desk.succeed("report g --format html").stdout;
    assert!(page.contains("<th>&lt;script&gt;&amp;</th>") && page.contains("<td>2-0-2</td>"));
    assert_eq!(page.matches("<polyline").count(), 3);
    assert!(!["<script", "http", "NaN"].iter().any(|text| page.contains(text)));
    let rows = desk.succeed("report g --format csv").stdout;
    let second = csv::Reader::from_reader(rows.as_bytes()).records().nth(1).unwrap().unwrap();
    assert_eq!([&second[0], &second[1], &second[6]], ["'=1,2", "8", "-22.0"]);
}

#[test]
fn a_bad_line_costs_only_itself() {
    let last = RECORD.lines().last().unwrap();
    for (line, cause) in [
        (&last[..40], "the line is cut short"),
        (&last.replace("\"game\":12", "\"game\":13"), "the match has no game 13"),
        (&last.replace("\"black\":\"faulty\"", "\"black\":\"deep\""), "game 12 should be faulty against shallow"),
        (&last.replace("-64", "-2147483648"), "the score, winner and reason"),
        (&last.replace("-64", "2"), "the score, winner and reason"),
        (&"[".repeat(2 << 20), "the line is over"),
    ] {
        let desk = desk_with(&RECORD.replace(last, line));
        let totals = desk.expect("report g --format json", 1, &format!("g: line 13 is left out: {cause}")).json();
        assert_eq!([&totals["games"], &totals["matches"][0]["missing"]], [&json!(11), &json!([[12, 12]])]);
    }
}

#[test]
fn matches_with_other_settings_add_up_by_name() {
    let desk = desk_with(&format!("{RECORD}{}", RECORD.replace("\"seed\":1", "\"seed\":2")));
    assert_eq!(desk.expect("report g --format json", 0, "2 matches").json()["engines"][0]["wins"], 12);
}

#[test]
fn what_is_no_record_is_refused() {
    desk_with("").expect("report g", 1, "g: not a match record");
    desk_with(RECORD.split_once('\n').unwrap().1).expect("report g", 1, "g: not a match record");
    desk_with(&RECORD.replace("\"games\":4", "\"games\":0")).expect("report g", 1, "games must be from 1");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn one_wrong_byte_loses_no_game_in_silence(place in 0..RECORD.len() - 1, byte: u8) {
        let mut record = RECORD.as_bytes().to_vec();
        record[place] = byte;
        let (mut results, mut damaged) = (Results::default(), 0);
        if results.read(&record[..], |_, _| damaged += 1).is_ok() {
            let ledger = &results.ledgers()[0];
            prop_assert!(ledger.played().len() == 12 || damaged > 0 || ledger.doubled().count() > 0);
            for write in [write_table, write_json, write_html] {
                write(&results, &mut Vec::new()).unwrap();
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_no_record_is_refused_without_reading_to_its_end() {
    Desk::new().expect("report /dev/zero", 1, "not a match record");
}
