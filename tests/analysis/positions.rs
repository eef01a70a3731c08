//! What `solve` and `analyze` say about one record.

use outflank::notation::{parse_move, parse_position};
use serde_json::{Value, json};

use crate::{ENDING, WIPEOUT, boards, minimax, run};

#[test]
fn a_solve_gives_the_exact_score_and_the_play_to_the_end() {
    let answers = run("solve - --format json --threads 2", &boards(30, 8)).json();
    assert_eq!(answers.len(), 30);
    for answer in answers {
        let start = parse_position(answer["board"].as_str().unwrap()).unwrap();
        assert_eq!((&answer["score"], &answer["certainty"]), (&json!(minimax(start)), &json!("exact")));
        assert_eq!(answer["move"], answer["pv"][0]);
        let play = |position: outflank::Position, mv: &Value| position.play(parse_move(mv.as_str().unwrap()).unwrap());
        let end = answer["pv"].as_array().unwrap().iter().try_fold(start, play).unwrap();
        assert!(end.is_over());
        assert_eq!(answer["score"], end.result_for(start.side_to_move()).get());
    }
}

#[test]
fn scores_in_a_problem_file_are_checked() {
    let verdict = |options: &str, scores: &str| run(&format!("solve - {options}"), &format!("{ENDING}; {scores}"));
    for scores in ["D1:+2;", "B3:+2;", "B1:+2;", "H2:-16; B1:+2;", "+2;"] {
        assert_eq!(verdict("", scores).status, 0, "{scores}");
    }
    for scores in ["D1:+4;", "H2:+2;", "A1:+2;", "+0;", "H2:+2; D1:+0; B3:+0; B1:+0;"] {
        let wrong = verdict("", scores);
        assert_eq!(wrong.status, 1, "{scores}");
        assert!(wrong.err.contains("stdin: line 1: mismatch: expected "), "{}", wrong.err);
    }
    assert_eq!(verdict("--multipv all", "D1:+2; H2:-14;").status, 1);
    assert_eq!([verdict("--wld", "D1:+8;").status, verdict("--wld", "D1:-2;").status], [0, 1]);
}

#[test]
fn a_bound_is_not_shown_as_a_score() {
    let answer = &run("solve - --wld --format json", ENDING).json()[0];
    assert_eq!((&answer["score"], &answer["outcome"]), (&Value::Null, &json!("win")));
    assert!(run("solve - --wld", ENDING).out.contains(" win "));
}

#[test]
fn multipv_scores_each_move() {
    let answer = &run("solve - --multipv all --format json", ENDING).json()[0];
    let scores: Vec<&Value> = answer["lines"].as_array().unwrap().iter().map(|line| &line["score"]).collect();
    assert_eq!(scores, [2, 2, 2, -16]);
    let rows = run("solve - --multipv 3 --format csv", &format!("{ENDING}\nz9")).out;
    assert_eq!(csv::Reader::from_reader(rows.as_bytes()).records().map(Result::unwrap).count(), 4);
}

#[test]
fn passes_and_finished_games_have_answers() {
    let answers = run("analyze - --depth 2 --format json", &format!("f5f6d3g5h5h4f7h6\n{WIPEOUT}")).json();
    assert_eq!([&answers[0]["move"], &answers[0]["status"]], ["pass", "unfinished"]);
    assert_eq!((&answers[1]["move"], &answers[1]["score"]), (&Value::Null, &json!(-64)));
    assert_eq!(answers[1]["status"], "game over, Black wins 64-0");
}

#[test]
fn every_position_of_a_game_is_taken_on_request() {
    let answers = run("analyze f5d6 --every-position --depth 1 --format json", "").json();
    let places: Vec<Value> = answers.iter().map(|answer| json!([answer["index"], answer["ply"]])).collect();
    assert_eq!(places, [json!([1, 0]), json!([1, 1]), json!([1, 2])]);
}

#[test]
fn a_position_may_be_written_in_place() {
    let start = outflank::Position::START.to_string();
    for words in [format!("'{start}'"), start.clone(), start.replace('-', "."), start[..64].to_owned()] {
        let answer = run(&format!("analyze {words} --nodes 100 --format json"), "");
        assert_eq!(answer.json()[0]["board"], start);
    }
}

#[test]
fn failures_have_their_exit_status() {
    let failures = [
        ("solve d3.txt", 1, "d3.txt: "),
        ("solve f5f5", 1, "move 2: f5 is occupied"),
        ("solve -", 1, "no position or game"),
        ("solve --wdl -", 2, "unknown option"),
        ("analyze f5 --depth 0", 2, "depth"),
        ("analyze f5 --multipv 0", 2, "multipv"),
        ("analyze f5 --resume", 2, "--out"),
    ];
    for (line, status, cause) in failures {
        let failed = run(line, "");
        assert_eq!(failed.status, status, "{line}");
        assert!(failed.err.contains(cause), "{line}: {}", failed.err);
    }
}

#[test]
fn a_solve_can_be_kept_to_some_moves_or_to_a_window() {
    let answer = |options: &str| run(&format!("solve - {options} --format json"), ENDING).json().remove(0);
    let kept = answer("--moves H2,a8");
    assert_eq!((kept["move"].as_str(), kept["score"].as_i64()), (Some("h2"), Some(-16)));
    assert_eq!(run("solve - --moves h2", &format!("{ENDING}; D1:+2;")).status, 0);
    let refused = run("solve - --moves a1 --format json", ENDING);
    assert!(refused.status == 1 && refused.json()[0]["error"].as_str().unwrap().contains("legal"));

    assert_eq!(answer("--window -4 4")["score"], 2);
    let (above, below) = (answer("--window -10 -4"), answer("--window 4 10"));
    assert!(above["score"].is_null() && (-4..=2).contains(&above["lower"].as_i64().unwrap()), "{above}");
    assert!(below["score"].is_null() && (2..=4).contains(&below["upper"].as_i64().unwrap()), "{below}");
    assert!(run("solve - --window 4 10", ENDING).out.contains("<=+"));
    let checked = |known| run("solve - --window 4 10", &format!("{ENDING}; D1:{known};")).status;
    assert_eq!([checked("+2"), checked("+6")], [0, 1]);
    assert!(
        ["--window 4 4", "--window 4", "--window 0 2 --wld", "--moves z9"].iter().all(|options| run(
            &format!("solve - {options}"),
            ENDING
        )
        .status
            == 2)
    );
}
