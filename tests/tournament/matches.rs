//! Matches between engines that behave.

use std::collections::HashSet;

use outflank::tournament::settings::Draft;
use serde_json::{Value, json};

use crate::sandbox::{AWKWARD_OPENINGS, QUICK_MATCH, Sandbox, column, replay};

fn opening(game: &Value) -> &str {
    &game["moves"].as_str().unwrap()[..2 * game["opening_moves"].as_u64().unwrap() as usize]
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let sandbox = Sandbox::new();
    let run = sandbox.succeed(&format!("{QUICK_MATCH} --games 6 --concurrency 2 --out g --log l --format json"));
    let games = sandbox.games("g");
    assert_eq!(column(&games, "game"), json!([1, 2, 3, 4, 5, 6]));
    assert_eq!(column(&games, "black"), json!(["a", "b", "a", "b", "a", "b"]));
    assert!(games.chunks(2).all(|pair| opening(&pair[0]) == opening(&pair[1])));
    assert_eq!(games.iter().map(opening).collect::<HashSet<_>>().len(), 3);
    assert!(games.iter().all(|game| replay(game).moves().len() > 8 && game["evals"][0].is_number()));
    let version = format!("Outflank {}", env!("CARGO_PKG_VERSION"));
    assert!(games.iter().all(|game| game["black_version"] == version && game["white_version"] == version));
    assert!(games.iter().all(|game| humantime::parse_rfc3339(game["date"].as_str().unwrap()).is_ok()));
    assert_eq!(run.stderr, "");
    assert_eq!(run.stdout, sandbox.succeed("report g --format json").stdout);
    assert!(["/a > go depth 2\n", "/b < bestmove ", " # game 6\n"].iter().all(|line| sandbox.read("l").contains(line)));
}

#[test]
fn the_seed_chooses_the_openings() {
    let sandbox = Sandbox::new();
    let moves = [("x", 1), ("y", 1), ("z", 2)].map(|(out, seed)| {
        sandbox.succeed(&format!("{QUICK_MATCH} --games 2 --seed {seed} --out {out}"));
        column(&sandbox.games(out), "moves")
    });
    assert!(moves[0] == moves[1] && moves[0] != moves[2]);
}

#[test]
fn every_dialect_copes_with_passes_and_boards() {
    let sandbox = Sandbox::new();
    sandbox.write("o", AWKWARD_OPENINGS);
    sandbox.succeed(
        "match --each 'cmd=OUTFLANK --hash 1 --level 1' tc=600+1 --engine name=u depth=1 --engine name=g proto=gtp \
         --engine name=n proto=nboard depth=1 --games 6 --openings o --out g",
    );
    let games = sandbox.games("g");
    assert_eq!(games.iter().map(replay).count(), 18);
    assert_eq!(games.iter().filter(|game| game["start"].is_string()).count(), 6);
}

#[test]
fn depth_and_nodes_give_the_same_game_over_gtp_as_over_ugi() {
    let sandbox = Sandbox::new();
    for (limit, value) in [("depth", 2), ("nodes", 300)] {
        let moves = ["ugi", "gtp"].map(|proto| {
            let each = format!("'cmd=OUTFLANK --hash 1 --threads 1' proto={proto} {limit}={value}");
            let command =
                format!("match --each {each} --engine name=a --engine name=b --games 2 --out {limit}-{proto}");
            assert_eq!(sandbox.succeed(&command).stderr, "");
            column(&sandbox.games(&format!("{limit}-{proto}")), "moves")
        });
        assert_eq!(moves[0], moves[1]);
    }
}

#[test]
fn one_engine_alone_can_have_a_clock() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{QUICK_MATCH} tc=none --tc 600+2 --games 1 --log l --out g"));
    let log = sandbox.read("l");
    assert!(log.contains("/a > go p1time 600000 p2time 600000 p1inc 2000 p2inc 2000 depth 2\n"));
    assert!(log.contains("/b > go depth 1\n"));
    let game = &sandbox.games("g")[0];
    let moves: f64 = game["times_ms"].as_array().unwrap().iter().map(|time| time.as_f64().unwrap()).sum();
    let sides = game["black_ms"].as_f64().unwrap() + game["white_ms"].as_f64().unwrap();
    assert!(moves > 0.0 && (moves - sides).abs() < 0.1, "{moves} {sides}");
}

#[test]
fn a_settings_file_gives_a_gauntlet_and_yields_to_the_command_line() {
    let sandbox = Sandbox::new();
    sandbox.write("m.toml", include_str!("../fixtures/match-v1.toml"));
    sandbox.succeed("match --config m.toml --each cmd=OUTFLANK --games 2 --log l");
    let games = sandbox.games("games.jsonl");
    assert_eq!(column(&games, "black"), json!(["new", "old", "new", "outflank"]));
    assert!(sandbox.read("l").contains("/old > setoption name eval value squares\n"));
    assert!(sandbox.read("l").contains("/outflank > setoption name hash value 1\n"));
}

#[test]
fn a_file_may_give_any_value_as_the_command_line_does() {
    let settings = |text: &str| Draft::from_toml(text.as_bytes()).unwrap().settings().unwrap();
    let typed = "games = 8\ntc = 60\ntimeout = 2.5\nsprt = { elo0 = -5, elo1 = 5.5 }\n\
                 engine = [{ cmd = ['x', '-l', 3], option.'a b' = 1 }, { cmd = 'y', name = '7', tc = 'none' }]";
    let words = "games = '8'\ntc = '1:00'\ntimeout = '2500ms'\nsprt = '-5 5.5'\n\
                 engine = [{ cmd = 'x -l 3', 'option.a b' = '1' }, { cmd = 'y', name = 7, tc = 'none' }]";
    assert_eq!(settings(typed), settings(words));
    assert_eq!(settings(typed).engines.iter().map(|engine| engine.tc.is_some()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_mistyped_option_stops_the_match_or_stays_in_view() {
    let (sandbox, warning) = (Sandbox::new(), "b lists no option \"hsah\"; the nearest is \"hash\"");
    let command = format!("{QUICK_MATCH} option.hsah=2 --games 2 --out g");
    assert_eq!(sandbox.expect(&command, 1, warning).stdout, "");
    assert!(!sandbox.path("g").exists());
    assert!(sandbox.expect(&format!("{command} --lenient"), 0, warning).stdout.contains(warning));
    assert!(sandbox.succeed("report g").stdout.contains(warning));
    assert!(sandbox.expect("report g --format html", 0, warning).stdout.contains("lists no option &quot;hsah&quot;"));
    assert_eq!(sandbox.succeed("report g --format json").json()["warnings"][0], warning);
    sandbox.succeed(&format!("{QUICK_MATCH} --games 2 --strict"));
}

#[test]
fn a_rejected_option_stops_the_match_in_every_dialect_unless_it_is_lenient() {
    let sandbox = Sandbox::new();
    for (proto, option) in [("ugi", "level=99"), ("gtp", "nonsense=1"), ("nboard", "contempt=high")] {
        let command = format!(
            "match --each 'cmd=OUTFLANK --hash 1 --level 1' depth=1 --engine name=a \
             --engine name=b proto={proto} option.{option} --games 1 --format json"
        );
        assert_eq!(sandbox.expect(&command, 1, "add --lenient to play on").stdout, "");
        assert_eq!(sandbox.expect(&format!("{command} --lenient"), 0, "warning: b ").json()["games"], 1);
    }
}

#[test]
fn a_limit_that_cannot_be_sent_stops_only_a_strict_match() {
    let (sandbox, warning) = (Sandbox::new(), "plays without nodes=9");
    let command = format!("{QUICK_MATCH} proto=nboard nodes=9 --games 1");
    sandbox.expect(&command, 0, warning);
    sandbox.expect(&format!("{command} --strict"), 1, warning);
}

#[test]
fn each_engine_of_a_small_field_starts_once() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{QUICK_MATCH} --engine name=c depth=1 --engine name=d depth=1 --games 4 --log l"));
    assert_eq!([" > ugi\n", " # game "].map(|line| sandbox.read("l").matches(line).count()), [4, 48]);
}

#[test]
fn an_array_of_one_task_is_pointed_to_the_flag_for_one_part() {
    let array =
        [("ID", "3"), ("COUNT", "1"), ("MIN", "3")].map(|(name, value)| (format!("SLURM_ARRAY_TASK_{name}"), value));
    let output = Sandbox::new().command(&format!("{QUICK_MATCH} --games 2 --shard auto")).envs(array).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("give --shard K/N"));
}

#[test]
fn shards_together_are_the_whole_match() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{QUICK_MATCH} --games 6 --out whole"));
    sandbox.succeed(&format!("{QUICK_MATCH} --games 6 --out 1 --shard 1/2"));
    let array =
        [("ID", "1"), ("COUNT", "2"), ("MIN", "0")].map(|(name, value)| (format!("SLURM_ARRAY_TASK_{name}"), value));
    let second =
        sandbox.command(&format!("{QUICK_MATCH} --games 6 --out 2 --shard auto")).envs(array).output().unwrap();
    assert!(second.status.success());
    assert_eq!(column(&sandbox.games("2"), "moves"), column(&sandbox.games("whole")[2..4], "moves"));
    let pairings = |files| sandbox.succeed(&format!("report {files} --format json")).json()["pairings"].clone();
    assert_eq!(pairings("2 1"), pairings("whole"));
    sandbox.expect("report 1", 1, "2 games are missing: 3-4\n");
    let doubled =
        sandbox.expect("report 1 2 1 --format json", 1, "4 games are doubled (counted once): 1-2, 5-6\n").json();
    assert_eq!([&doubled["games"], &doubled["doubled"], &doubled["missing"]], [6, 4, 0]);
}

#[test]
fn an_sprt_stops_the_match_at_the_same_pair_however_it_is_run() {
    let sandbox = Sandbox::new();
    let command = format!("{QUICK_MATCH} --sprt elo0=600 elo1=900 alpha=0.1 beta=0.1 --games 400 --format json");
    let sprt = |arguments: &str| sandbox.succeed(arguments).json()["matches"][0]["sprt"].clone();
    let alone = sprt(&format!("{command} --out g"));
    let record = sandbox.read("g");
    assert!(alone["verdict"].is_string() && sandbox.games("g").len() < 400);
    assert_eq!(sprt(&format!("{command} --concurrency 3")), alone);
    assert_eq!(sprt("report g --format json"), alone);
    assert_eq!(sprt(&format!("{command} --out g --resume")), alone);
    assert_eq!(sandbox.read("g"), record);
}

#[test]
fn senseless_settings_are_refused_with_their_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("m.toml", "games = 2");
    sandbox.write("typo.toml", "gaems = 2");
    sandbox.write("broken.toml", "games = 2\n[[engine");
    sandbox.write("deep.toml", format!("games = {}", "[".repeat(100_000)));
    sandbox.write("range.toml", "[[engine]]\nname = 1\ndepth = 0");
    sandbox.write("engine.toml", "[each]\ndpeth = 1");
    sandbox.write("future.toml", "version = 2");
    sandbox.expect("match --engine cmd=x", 2, "from 2 to 64 engines");
    for (arguments, cause) in [
        ("dpeth=3", "dpeth=3: unknown setting"),
        ("3", "expected KEY=VALUE"),
        ("name=a", "two engines are named"),
        ("name=", "printable characters"),
        ("proto=uci", "expected ugi, gtp or nboard"),
        ("tc=1 movetime=5", "not both"),
        ("cmd=", "engine 2: cmd is missing"),
        ("\"cmd=a 'b\"", "missing closing quote"),
        ("'option.hash=1\nquit'", "control characters"),
        ("--games -4", "games=-4: expected a whole number"),
        ("--tc nan", "tc=nan: expected seconds"),
        ("--timeout 1e99", "up to a year"),
        ("--concurrency 0", "from 1 to 1024"),
        ("--alive 1", "from 2 to 64"),
        ("--sprt 5 -5", "elo0 must be below elo1"),
        ("--sprt alpha=nan", "alpha and beta"),
        ("--engine name=c --sprt", "exactly two engines"),
        ("--resume", "--resume needs --out"),
        ("--config typo.toml", "line 1: gaems = 2: unknown field"),
        ("--config broken.toml", "broken.toml: line 2"),
        ("--config deep.toml", "deep.toml: line 1"),
        ("--config range.toml", "line 3: depth = 0: expected a whole number from 1"),
        ("--config engine.toml", "dpeth=1: unknown setting"),
        ("--anchor c", "there is no such engine, only a, b"),
        ("--anchor a=high", "expected a rating"),
        ("--config future.toml", "only version 1"),
    ] {
        sandbox.expect(&format!("{QUICK_MATCH} {arguments}"), 2, cause);
    }
    sandbox.expect(&format!("{QUICK_MATCH} --out x --log ./x"), 1, "named for two outputs");
    sandbox.expect(&format!("{QUICK_MATCH} --config m.toml --log m.toml"), 1, "m.toml: it exists");
}
