//! The command, as a user runs it.

use serde_json::json;

use crate::{EXAMPLE, explain, json, output};

const START: &str = "---------------------------OX------XO--------------------------- X";

/// The message of a run that has to fail with this status.
fn refusal(arguments: &[&str], status: i32) -> String {
    String::from_utf8(explain(arguments).assert().code(status).stdout("").get_output().stderr.clone()).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn the_example_prunes_only_the_minus_three() {
    let lesson = json(&["--tree", EXAMPLE]);
    assert_eq!([&lesson["value"], &lesson["leaves"], &lesson["leaves_visited"]], [3, 15, 14]);
    let unread: Vec<_> = lesson["nodes"].as_array().unwrap().iter().filter(|node| node["visited"] == false).collect();
    assert_eq!(unread.iter().map(|node| &node["minimax"]).collect::<Vec<_>>(), [-3]);
}

#[test]
fn the_reordered_example_visits_ten_leaves() {
    let lesson = json(&["--tree", &EXAMPLE.replace("[[3,1],[2,4],[1,0]]", "[[1,0],[3,1],[2,4]]")]);
    assert_eq!([&lesson["value"], &lesson["leaves_visited"]], [3, 10]);
}

#[test]
fn json_keeps_every_field_of_version_1() {
    let fixture: serde_json::Value = serde_json::from_str(include_str!("../fixtures/explain-v1.json")).unwrap();
    assert_eq!(json(&["--tree", "[[3,5],[2,9]]"]), fixture);
}

#[test]
fn the_manual_quotes_real_output() {
    let (manual, text) = (include_str!("../../docs/alpha-beta.md"), output(&["--tree", EXAMPLE]));
    let blocks: Vec<_> = manual.split("```text").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!blocks.is_empty());
    blocks.iter().flat_map(|block| block.lines()).for_each(|line| assert_has(&text, line));
}

#[test]
fn min_may_choose_first() {
    assert_eq!(json(&["--tree", "[[3,5],[2,9]]", "--min"])["value"], 5);
}

#[test]
fn equal_bounds_cut() {
    assert_eq!(json(&["--tree", "[3,[3,9]]"])["leaves_visited"], 2);
    assert_eq!(json(&["--tree", "[0,[-0.0,9]]"])["leaves_visited"], 2);
}

#[test]
fn leaves_may_be_any_number() {
    for (tree, value) in
        [("-7", json!(-7)), (" [ +1.5 ,\n[\u{2212}2, 1e3] ] ", json!(1.5)), ("[1e15]", json!(10i64.pow(15)))]
    {
        assert_eq!(json(&["--tree", tree])["value"], value);
    }
}

#[test]
fn a_malformed_tree_gets_the_place_and_the_cause() {
    let too_deep = "[".repeat(30_000);
    for (tree, message) in [
        ("", r#"line 1, column 1: expected a number or "[", but found the end of the text"#),
        ("[[3,5],[2,9]", r#"line 1, column 13: the text ends, but the "[" at line 1, column 1 has no "]""#),
        ("[1,\n []]", "line 2, column 2: this list is empty"),
        ("[1,]", r#"column 4: expected a number or "[", but found "]""#),
        ("[1 2]", r#"column 4: expected "," or "]", but found "2""#),
        ("[1]]", "column 4: expected nothing more after the tree"),
        ("[\u{2212}1,NaN]", r#"column 5: expected a number or "[", but found "NaN""#),
        ("[\u{1b}c]", r#"found "\u{1b}c""#),
        ("[1e999]", r#"column 2: "1e999" is out of range"#),
        (&too_deep, "column 65: lists are nested too deeply; the limit is 64 levels"),
    ] {
        assert_has(&refusal(&["--tree", tree], 2), message);
    }
    assert_eq!(json(&["--tree", &format!("{}1{}", "[".repeat(64), "]".repeat(64))])["value"], 1);
}

#[test]
fn a_large_tree_is_refused_with_a_depth_that_fits() {
    assert_has(&refusal(&[START, "--depth", "60"], 2), "the limit is 10000 nodes; depth 6 fits");
    assert_has(&refusal(&["--tree", &format!("{:?}", [[0; 100]; 100]).replace(' ', "")], 2), "depth 1 fits");
}

#[test]
fn options_that_do_not_apply_are_refused() {
    assert_has(&refusal(&["--tree", "[1]", "--order", "killer"], 2), "needs an Othello position");
    assert_has(&refusal(&["--tree", "[1]", "--order", "squares"], 2), "needs an Othello position");
    assert_has(&refusal(&["--tree", "[1]", "--depth", "2"], 2), "--depth");
    assert_has(&refusal(&["f5", "--min"], 2), "--min");
    assert_has(&refusal(&["f5", "--sums"], 2), "--eval squares");
    assert_has(&refusal(&["f5", "--depth", "-1"], 2), "a depth is a whole number");
    assert_has(&refusal(&["f5f5"], 1), "f5 is occupied");
}

#[test]
fn input_may_be_in_place_in_a_file_or_on_stdin() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, text) in [(&[][..], START), (&[], "f5d6"), (&["--tree"], EXAMPLE)] {
        let file = folder.path().join("input");
        std::fs::write(&file, format!("{text}\n")).unwrap();
        let expected = output(&[flags, &[text]].concat());
        explain(flags).arg(&file).assert().success().stdout(expected.clone());
        explain(flags).arg("-").write_stdin(text).assert().success().stdout(expected);
    }
    assert_eq!(output(&["startpos"]), output(&[START]));
    assert_eq!(output(&[&START[..64], "X"]), output(&[START]));
}

#[test]
fn bad_input_is_named() {
    assert_has(&refusal(&["missing.txt"], 1), "missing.txt: ");
    assert_has(&refusal(&["--tree", "missing.txt"], 1), "missing.txt: ");
    assert_has(&refusal(&["--dept"], 2), "unknown option");
    assert_has(&refusal(&["f5a1"], 1), "legal moves are f4 d6 f6");
    let long = explain(&["--tree", "-"]).write_stdin(" ".repeat(2 << 20)).assert().code(1);
    assert_has(&String::from_utf8_lossy(&long.get_output().stderr), "stdin: too long");
}

#[test]
fn a_finished_game_is_one_leaf() {
    let wipeout = "d3c3b3d2e1d6d7e3f4";
    let lesson = json(&[wipeout]);
    assert_eq!([&lesson["value"], &lesson["leaves"], &lesson["leaves_visited"]], [-64, 1, 1]);
    assert_has(&output(&[wipeout]), "the game is over at Black 13, White 0");
}

#[test]
fn sums_are_shown_square_by_square() {
    let arguments = ["f5", "--depth", "1", "--eval", "squares", "--sums"];
    let leaf = &json(&arguments)["nodes"][1];
    assert_eq!(leaf["sum"]["squares"].as_object().unwrap().len(), 6);
    assert_eq!(leaf["sum"]["total"], leaf["minimax"]);
    assert_has(&output(&arguments), &format!("f4 {:+.2}", leaf["sum"]["squares"]["f4"].as_f64().unwrap()));
}

#[test]
fn the_page_needs_nothing_else() {
    let page = output(&["f5", "--format", "html"]);
    assert!(["http:", "https:", "src=", "@import"].iter().all(|reference| !page.contains(reference)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
    let run = command.args(["explain", "--tree", "[1]"]).stdout(full).output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&run.stderr), "No space left");
}
