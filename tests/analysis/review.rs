//! Reviews of games.

use std::io::Write;

use outflank::notation::{parse_move, parse_position};
use serde_json::{Value, json};

use crate::{WIPEOUT, games, minimax, run, start};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn moves(game: &Value) -> &[Value] {
    game["moves"].as_array().unwrap()
}

#[test]
fn exact_verdicts_equal_plain_minimax() {
    // The last game stops short, so its last move has no later position to take a value from.
    let input = games(6) + &games(1)[..110];
    let reviews = run("review - --depth 2 --exact 8 --format json", &input).json();
    assert_eq!(reviews.len(), 7);
    for mv in reviews.iter().flat_map(moves).filter(|mv| number(&mv["empties"]) <= 8.0) {
        let position = parse_position(mv["board"].as_str().unwrap()).unwrap();
        let value = |key: &str| -minimax(position.play(parse_move(mv[key].as_str().unwrap()).unwrap()).unwrap());
        assert_eq!(value("best"), minimax(position));
        assert_eq!(json!([mv["score"], mv["loss"]]), json!([value("move"), value("best") - value("move")]));
        assert_eq!(mv["certainty"], "exact");
    }
    assert_eq!([&reviews[0]["finished"], &reviews[6]["finished"]], [true, false]);
}

#[test]
fn losses_are_never_negative_and_are_summed() {
    for game in run("review - --depth 3 --exact 6 --format json", &games(4)).json() {
        for (ply, mv) in (1..).zip(moves(&game)) {
            assert_eq!(mv["ply"], ply);
            assert!(number(&mv["loss"]) >= 0.0);
            assert_eq!(mv["loss"] == 0, mv["best"] == mv["move"]);
        }
        for color in ["black", "white"] {
            let sum: f64 = moves(&game).iter().filter(|mv| mv["color"] == color).map(|mv| number(&mv["loss"])).sum();
            assert!((sum - number(&game[format!("{color}_loss")])).abs() < 1e-6);
        }
    }
}

#[test]
fn the_decisive_move_is_the_last_that_changed_the_outcome() {
    let game = &run("review - --format json", &thrown_win()).json()[0];
    assert_eq!([&game["decisive_ply"], &game["white_loss"], &game["black_loss"], &game["result"]], [1, 18, 0, 16]);
    assert_eq!(moves(game).iter().filter(|mv| mv["decisive"] == true).count(), 1);
}

#[test]
fn names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("review.html");
    let input = format!(
        "[Black \"</script><script>alert(1)\"]\n[White \"=1+1,x\"]\n{WIPEOUT}\n\nz9\n\n[FEN \"{}\"]",
        crate::ENDING
    );
    let rows = run(&format!("review - --depth 1 --format csv --html '{}'", path.display()), &input).out;
    let rows: Vec<_> = csv::Reader::from_reader(rows.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][2]), (11, "'=1+1,x"));
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.contains("\\u003c/script>\\u003cscript>alert(1)") && !page.contains("<script>alert"));
}

#[test]
fn a_page_replaces_only_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let (games, page) = (folder.path().join("games.txt"), folder.path().join("page"));
    let review = |path: &std::path::Path| run(&format!("review --html '{}' f5 --depth 1", path.display()), "").status;
    std::fs::write(&games, WIPEOUT).unwrap();
    assert_eq!([review(&games), review(&page), review(&page)], [1, 0, 0]);
    assert_eq!(std::fs::read_to_string(games).unwrap(), WIPEOUT);
    let old = std::fs::read(&page).unwrap();
    assert_eq!(run(&format!("review - --html '{}'", page.display()), "zz").status, 1);
    assert_eq!((std::fs::read(&page).unwrap(), std::fs::read_dir(folder.path()).unwrap().count()), (old, 2));
}

#[test]
fn a_move_that_wipes_out_is_exact_at_any_depth() {
    let game = run(&format!("review {WIPEOUT} --depth 1 --format json"), "").json().remove(0);
    assert_eq!((&game["moves"][8]["score"], &game["moves"][8]["certainty"]), (&64.into(), &"exact".into()));
}

#[test]
#[ignore = "needs WTH_2004.wtb in OUTFLANK_DATA, and minutes of solving"]
fn soak_reviews_agree_with_wthor_on_perfect_play() {
    let folder = std::env::var("OUTFLANK_DATA").unwrap();
    let reviews =
        run(&format!("review '{folder}/WTH_2004.wtb' --shard 1/91 --depth 1 --exact 24 --format json"), "").json();
    let scores: Vec<&Value> = reviews.iter().filter_map(|game| game.get("perfect_play")).collect();
    assert!(scores.len() >= 100);
    assert!(scores.iter().all(|score| score["stored"] == score["found"]));
}

/// White throws away a win with h2, and both sides then play their best.
fn thrown_win() -> String {
    let line = run("solve - --format json", &format!("{} h2", crate::ENDING)).json().remove(0);
    let rest: Vec<&str> = line["pv"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    format!("{} h2 {}\n\n", crate::ENDING, rest.join(" "))
}

#[test]
fn a_mistake_comes_with_its_lines_and_the_verdict_with_its_certainty() {
    let game = run("review - --format json", &thrown_win()).json().remove(0);
    let first = &game["moves"][0];
    assert_eq!([&first["refutation"][0], &first["line"][0]], [&first["move"], &first["best"]]);
    assert!(moves(&game)[1..].iter().all(|mv| mv.get("line").is_none()));
    assert!(game["verdict"].as_str().unwrap().starts_with("White's move 1, h2, decided the game: it loses by 16"));
    let table = run(&format!("review {WIPEOUT} --skip 8 --effort 0.01"), "").out;
    assert_eq!((table.matches("(forced)").count(), table.matches("No move decided the game").count()), (8, 1));
}

#[test]
fn listed_openings_are_forced_in_any_symmetry() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("xot.txt");
    std::fs::write(&list, "f5d6c3d3\nf5f4e3f6\n").unwrap();
    let command = format!("review - --depth 1 --format json --forced-openings '{}'", list.display());
    let forced = |game: &Value| moves(game).iter().filter(|mv| mv["forced"] == true && mv["loss"] == 0).count();
    let reviews = run(&command, "e6f4c3c4d3\nf5f6e6f4e3\nf5d6c3\n").json();
    assert_eq!(reviews.iter().map(forced).collect::<Vec<_>>(), [4, 0, 0]);
    std::fs::write(&list, "f5d6c3d3\nf5a1\n").unwrap();
    assert!(run(&command, "f5").err.contains("xot.txt: line 2"));
}

#[test]
fn annotated_games_replace_a_file_only_by_force_and_only_after_a_good_run() {
    let folder = tempfile::tempdir().unwrap();
    let (game, half_sound) = (thrown_win(), thrown_win().repeat(2) + "f5f5");
    for name in ["out.ggf", "out.sgf", "out.PGN"] {
        let path = folder.path().join(name);
        let review = |input: &str, flag| run(&format!("review - --annotate '{}' {flag}", path.display()), input).status;
        assert_eq!([review(&game.repeat(2), ""), review(&game, "--force")], [0, 0]);
        assert_eq!([review(&game.repeat(3), ""), review(&half_sound, "--force"), review("zz", "--force")], [1; 3]);
        let read_back = run(&format!("convert '{}' --to transcript", path.display()), "").out;
        assert_eq!(read_back, run("convert - --to transcript", &game).out);
    }
    assert_eq!(run(&format!("review f5 --annotate '{}'", folder.path().join("out.doc").display()), "").status, 2);
}

#[test]
fn a_summary_has_a_record_for_each_player() {
    let players = run("review - --summary --format json", &thrown_win().repeat(2)).json();
    let [black, white] = &players[..] else { panic!("{players:?}") };
    assert_eq!(json!([black["player"], black["endgame"]["loss"], black["recurring"]]), json!(["Black", 0, []]));
    assert_eq!(json!([white["endgame"]["loss"], white["wins_thrown_away"]]), json!([36, [1, 2]]));
    assert_eq!(json!([white["recurring"][0]["after"], white["recurring"][0]["move"]]), json!([crate::ENDING, "h2"]));
    let rows = run("review - --summary --format csv", &thrown_win()).out;
    assert_eq!(csv::Reader::from_reader(rows.as_bytes()).records().map(Result::unwrap).count(), 2);
}

#[test]
fn a_closed_pipe_does_not_cost_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let (page, annotated) = (folder.path().join("p.html"), folder.path().join("p.pgn"));
    let flags = format!("--html '{}' --annotate '{}'", page.display(), annotated.display());
    let mut child = start(&format!("review - --depth 1 --exact 2 {flags}"));
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(games(3).as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(run(&format!("convert '{}' --to transcript", annotated.display()), "").out, games(3));
    assert_eq!(std::fs::read_to_string(page).unwrap().matches(r#"json" class="game""#).count(), 3);
}

#[test]
fn a_summary_for_a_player_has_that_player_alone() {
    let game = format!("[Black \"Ann\"]\n[White \"Bo\"]\n{WIPEOUT}\n");
    let players = run("review - --depth 1 --summary --player bo --format json", &game).json();
    assert_eq!(players.iter().map(|player| &player["player"]).collect::<Vec<_>>(), ["Bo"]);
}

#[test]
fn a_summary_chooses_its_player_as_scout_does() {
    let game = |black, white| format!("[Black \"{black}\"]\n[White \"{white}\"]\n{WIPEOUT}\n\n");
    let games = game("Ann Lee", "Ann Lee Smith") + &game("Ann Lee Smith", "Bo") + &game("Bo", "LEE Ann");
    let summary = |name| run(&format!("review - --depth 1 --summary --format json --player '{name}'"), &games);
    for (name, full_name) in [("lee ann", "Ann Lee"), ("smith", "Ann Lee Smith")] {
        let done = summary(name);
        let players: Vec<_> = done.json().iter().map(|player| json!([player["player"], player["games"]])).collect();
        assert_eq!(players, [json!([full_name, 2])]);
        assert!(done.err.starts_with("2 records"), "{}", done.err);
    }
    for (name, cause) in [("ann", "\"ann\" fits 2 players"), ("Smyth", "the nearest names are")] {
        let refused = summary(name);
        assert!(refused.out.is_empty() && refused.err.contains(cause), "{}", refused.err);
    }
}

#[test]
fn the_command_and_the_protocol_give_one_review_whatever_their_threads_and_tables() {
    let game = "f5d6c3d3c4f4c5b3c2b4e3e6c6f6a5a4b5a6d7c7e7";
    let reply = run("--hash 3 --threads 2", &format!("position fen {game}\nreview skip 18\n")).out;
    let expected: Value = serde_json::from_str(reply.lines().last().unwrap().strip_prefix("review ").unwrap()).unwrap();
    for flags in ["--threads 1 --hash 1", "--threads 7"] {
        assert_eq!(run(&format!("review {game} --skip 18 --format json {flags}"), "").json()[0], expected);
    }
}
