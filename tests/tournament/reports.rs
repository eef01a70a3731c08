//! Reports on a record of the first version: a round robin of three, one of whom forfeits every game.

use outflank::notation::Reader;
use outflank::records::Style;
use outflank::tournament::report::Report;
use outflank::tournament::results::Results;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::sandbox::{QUICK_MATCH, Sandbox, column};

const RECORD: &str = include_str!("../fixtures/match-v1.jsonl");

fn sandbox_with(record: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g", record);
    sandbox
}

#[test]
fn the_totals_are_those_of_the_games() {
    let totals = sandbox_with(RECORD).succeed("report g --format json").json();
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

/// The figures of version 1 that were too sure or disagreed with each other.
const CORRECTED: [&str; 3] = ["elo_low", "elo_high", "los"];

/// Whether all that `old` holds is also in `new`, but for rounding and corrections.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| CORRECTED.contains(&key.as_str()) || keeps(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old || new.as_f64().zip(old.as_f64()).is_some_and(|(new, old)| (new - old).abs() < 1e-6),
    }
}

#[test]
fn json_keeps_every_field_of_version_1() {
    let totals = sandbox_with(RECORD).succeed("report g --format json").json();
    assert!(keeps(&totals, &serde_json::from_str(include_str!("../fixtures/report-v1.json")).unwrap()), "{totals}");
}

#[test]
fn the_table_has_standings_and_a_cross_table() {
    let table = sandbox_with(RECORD).succeed("report g").stdout;
    let rows: Vec<String> = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[0], "deep and shallow are level at the top of 3 engines.");
    assert_eq!(rows[1], "Limits: depth 2 for deep; depth 1 for shallow; no limit set for faulty.");
    // Faulty lost two different pairs and is given a draw, so the others have 90% against it: 381.7 Elo.
    assert!(rows[4].starts_with("deep +127.2 [") && rows[4].ends_with("] 8 6 0 2 75.0% +22.00 0.8 0"), "{table}");
    assert!(rows[6].starts_with("faulty -254.5 [-inf, ") && rows[6].ends_with(" 0.2 8 illegal"), "{table}");
    assert_eq!(rows[9], "deep - 2-0-2 4-0-0");
}

#[test]
fn a_match_of_two_shows_only_the_lead_unless_it_is_anchored() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{QUICK_MATCH} --games 2 --out g"));
    for format in ["table", "html"] {
        let text = |anchor| sandbox.succeed(&format!("report g --format {format} {anchor}")).stdout;
        assert!(text("").contains("Elo") && !text("").contains("Rating"));
        assert!(text("--anchor b=1500").contains("Rating") && text("--anchor b=1500").contains("+1500.0"));
    }
    assert_eq!(sandbox.succeed("report g").stdout.matches("95% interval").count(), 1);
}

#[test]
fn the_plot_of_a_field_ends_at_its_ratings() {
    let page = sandbox_with(RECORD).succeed("report g --format html --anchor faulty=3000").stdout;
    let number = |text: &str, before: &str| -> f64 {
        text.split_once(before).unwrap().1.split(['%', '<']).next().unwrap().parse().unwrap()
    };
    let ticks =
        Vec::from_iter(page.lines().filter(|line| line.starts_with("<text y=")).map(|line| number(line, "end\">")));
    let (low, high) = (ticks[0], ticks[ticks.len() - 1]);
    let dots = page.lines().filter(|line| line.starts_with("<circle"));
    let ratings = dots.map(|dot| (high - number(dot, "cy=\"") / 100.0 * (high - low)).round());
    assert_eq!(Vec::from_iter(ratings), [3382.0, 3382.0, 3000.0]);
}

#[test]
fn engines_that_never_met_and_won_every_game_cannot_be_told_apart() {
    let sandbox = Sandbox::new();
    let engines = "--engine name=random option.level=0 option.seed=1 --engine name=a --engine name=b";
    let table =
        sandbox.succeed(&format!("match --each cmd=OUTFLANK option.hash=1 depth=4 {engines} --gauntlet --games 2"));
    let summary = "a and b cannot be told apart at the top of 3 engines: they never met, and each won every game.";
    assert_eq!(table.stdout.lines().next(), Some(summary));
}

#[test]
fn shards_of_two_versions_are_pointed_out() {
    let [one, other] =
        [include_str!("../fixtures/match-v1-shard-1.jsonl"), include_str!("../fixtures/match-v1-shard-2.jsonl")];
    let sandbox = sandbox_with(&format!("{one}{}", other.replace("0.1.0", "0.0.9")));
    sandbox.expect("report g --format json", 0, "the games of c are those of 2 versions");
}

#[test]
fn an_anchor_moves_all_ratings_alike() {
    let sandbox = sandbox_with(&RECORD.replace("shallow", "depth=1"));
    let engines = |anchor: &str| sandbox.succeed(&format!("report g --format json {anchor}")).json()["engines"].clone();
    let (free, fixed) = (engines(""), engines("--anchor depth=1=1500"));
    assert_eq!(["rating", "rating_low", "rating_high"].map(|field| &fixed[1][field]), [1500.0; 3]);
    let lead = |engines: &Value| engines[0]["rating"].as_f64().unwrap() - engines[2]["rating"].as_f64().unwrap();
    assert!((lead(&free) - lead(&fixed)).abs() < 1e-3);
    assert_eq!(engines("--anchor depth=1")[1]["rating"], 0.0);
}

#[test]
fn groups_that_never_met_are_told_apart() {
    let others = RECORD.replace("deep", "x").replace("shallow", "y").replace("faulty", "z");
    let totals = sandbox_with(&format!("{RECORD}{others}")).expect("report g --format json", 0, "never met").json();
    assert_eq!(column(totals["engines"].as_array().unwrap(), "group"), json!([1, 1, 1, 2, 2, 2]));
    assert!(totals["summary"].as_str().unwrap().starts_with("In 2 groups"));
}

#[test]
fn games_that_repeat_make_nothing_surer() {
    let sandbox = Sandbox::new();
    sandbox.write("o", "f5d6\nf5f6\nf5f4\n");
    let command = format!("{QUICK_MATCH} --openings o --out g --resume --format json");
    let once = sandbox.succeed(&format!("{command} --games 6")).json();
    let often = sandbox.expect(&format!("{command} --games 24"), 0, "18 of the 24 games repeat").json();
    assert_eq!(once["warnings"], json!([]));
    for field in ["elo_low", "elo_high", "los", "rating_low", "rating_high"] {
        assert!(keeps(&often["engines"][0][field], &once["engines"][0][field]), "{field}");
    }
    for format in ["table", "html"] {
        assert!(sandbox.succeed(&format!("report g --format {format}")).stdout.contains("18 of the 24 games repeat"));
    }
}

#[test]
fn a_move_time_that_goes_unused_is_pointed_out() {
    let warns = |movetime: &str| {
        let limits = format!(r#""depth":null,"nodes":null,"movetime_ms":{movetime}"#);
        let record = RECORD.replace(r#""depth":1,"nodes":null,"movetime_ms":null"#, &limits);
        // Shallow's first game is made to last long enough for a mean of about 5 ms a move.
        let record = record.replace(r#""white_ms":0.729"#, r#""white_ms":520"#);
        sandbox_with(&record)
            .succeed("report g")
            .stdout
            .contains("warning: shallow used under a tenth of its move time")
    };
    assert_eq!(["40", "60"].map(warns), [false, true]);
}

#[test]
fn the_order_of_the_games_changes_nothing() {
    let (header, games) = RECORD.split_once('\n').unwrap();
    let reversed: Vec<&str> = [header].into_iter().chain(games.lines().rev()).collect();
    let page = |record: &str| sandbox_with(record).succeed("report g --format html").stdout;
    assert_eq!(page(&reversed.join("\r\n")), page(RECORD));
}

#[test]
fn names_stay_text_and_the_page_stands_alone() {
    let sandbox = sandbox_with(&RECORD.replace("deep", "<script>&").replace("shallow", "=1,2"));
    let page = sandbox.succeed("report g --format html").stdout;
    assert!(page.contains("<th>&lt;script&gt;&amp;</th>") && page.contains("<td>2-0-2</td>"));
    assert_eq!(page.matches("<polyline").count(), 3);
    assert!(!["<script", "http", "NaN"].iter().any(|text| page.contains(text)));
    let rows = sandbox.succeed("report g --format csv").stdout;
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
        let sandbox = sandbox_with(&RECORD.replace(last, line));
        let totals = sandbox.expect("report g --format json", 1, &format!("g: line 13 is left out: {cause}")).json();
        assert_eq!([&totals["games"], &totals["matches"][0]["missing"]], [&json!(11), &json!([[12, 12]])]);
    }
}

#[test]
fn matches_with_other_settings_add_up_by_name() {
    let sandbox = sandbox_with(&format!("{RECORD}{}", RECORD.replace("\"seed\":1", "\"seed\":2")));
    assert_eq!(sandbox.expect("report g --format json", 0, "2 matches").json()["engines"][0]["wins"], 12);
}

#[test]
fn what_is_no_record_is_refused() {
    sandbox_with("").expect("report g", 1, "g: not a match record");
    sandbox_with(RECORD.split_once('\n').unwrap().1).expect("report g", 1, "g: not a match record");
    sandbox_with(&RECORD.replace("\"games\":4", "\"games\":0")).expect("report g", 1, "games must be from 1");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn one_wrong_byte_loses_no_game_in_silence(place in 0..RECORD.len() - 1, byte: u8) {
        let mut record = RECORD.as_bytes().to_vec();
        record[place] = byte;
        let (mut results, mut damaged) = (Results::default(), 0);
        if results.read(&record[..], |_, _| damaged += 1).is_ok() {
            let seen_games = &results.ledgers()[0];
            prop_assert!(seen_games.played().len() == 12 || damaged > 0 || seen_games.doubled().count() > 0);
            let report = Report::new(&results, None);
            prop_assert!([Style::Table, Style::Json].iter().all(|&style| report.text(style).ends_with('\n')));
            report.write_html(&mut Vec::new()).unwrap();
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_no_record_is_refused_without_reading_to_its_end() {
    Sandbox::new().expect("report /dev/zero", 1, "not a match record");
}
