//! A record is never overwritten, and can be resumed from wherever it was cut.

use serde_json::Value;

use crate::sandbox::{QUICK_MATCH, Sandbox, column, replay, spawn_until};

fn command() -> String {
    format!("{QUICK_MATCH} --games 4 --out g")
}

#[test]
fn a_record_cut_anywhere_ends_with_each_game_once() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{} --resume", command()));
    let (whole, moves) = (sandbox.read("g"), column(&sandbox.games("g"), "moves"));
    let ends: Vec<usize> = whole.match_indices('\n').map(|(index, _)| index).collect();
    for cut in [0, 10, ends[0], ends[0] + 1, ends[1] + 50, ends[3] + 1, ends[4], ends[4] + 1] {
        sandbox.write("g", &whole[..cut]);
        sandbox.succeed(&format!("{} --resume --concurrency 2", command()));
        assert_eq!(column(&sandbox.games("g"), "moves"), moves, "cut at {cut}");
        let kept = whole[..cut].rfind('\n').unwrap_or(0);
        assert!(sandbox.read("g").starts_with(&whole[..kept]), "cut at {cut}");
    }
}

#[test]
fn a_match_that_is_killed_again_and_again_ends_with_each_game_once() {
    let sandbox = Sandbox::new();
    let command = format!("{QUICK_MATCH} --games 24 --concurrency 2 --out g --resume");
    for games in [1, 4, 5] {
        let (mut referee, _stderr) = spawn_until(&sandbox, &command, "/a # game ", games);
        referee.kill().unwrap();
        referee.wait().unwrap();
    }
    sandbox.succeed(&command);
    let games = sandbox.games("g");
    assert_eq!(column(&games, "game"), (1..=24).collect::<Value>());
    assert_eq!(games.iter().map(replay).count(), 24);
}

#[test]
fn a_refusal_leaves_the_file_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&command());
    sandbox.write("o", "f5d6\nf5f6\n");
    let whole = sandbox.read("g");
    let torn = &whole[..whole.len() - 20];
    let second_line = whole.lines().nth(1).unwrap();
    for (contents, arguments, cause) in [
        (torn, "", "g: it exists"),
        (torn, "--resume --seed 2", "\n  seed was 1 and is now 2"),
        (torn, "--resume --openings o", "openings were a list of 2000 and are now a different list of 2"),
        (torn, "--resume --shard 1/2", "shard was 1/1 and is now 1/2"),
        (torn, "--resume --nodes 9", "engine a: nodes was not set and is now 9\n  engine b: nodes was"),
        (torn, "name=c --resume", "engine b was in the match and is now missing"),
        (torn, "option.hash=2 tc=1:00+0.5 --resume", "tc was not set and is now 60+0.5\n  engine b: option.hash was 1"),
        (
            &(whole.lines().take(3).collect::<Vec<_>>().join("\n").replace("Outflank ", "Old ") + "\n"),
            "--resume",
            "a was \"Old ",
        ),
        (
            &format!("{whole}{}", whole.replace("\"seed\":1", "\"seed\":2")),
            "--resume",
            "line 6 begins the record of another",
        ),
        ("my notes", "--resume", "not a record"),
        ("my\nnotes", "--resume", "not a match record"),
        (&whole.replace("\"version\":1", "\"version\":2"), "--resume", "version 2"),
        (&whole.replace(second_line, "{"), "--resume", "line 2: the line is cut short"),
        (&format!("{whole}{second_line}\n"), "--resume", "line 6: game 1 is there twice"),
    ] {
        sandbox.write("g", contents);
        sandbox.expect(&format!("{QUICK_MATCH} {arguments} --games 4 --out g"), 1, cause);
        assert_eq!(sandbox.read("g"), contents);
    }
}

#[test]
fn two_matches_cannot_share_a_record() {
    let sandbox = Sandbox::new();
    let file = std::fs::File::create(sandbox.path("g")).unwrap();
    file.lock().unwrap();
    sandbox.expect(&format!("{} --resume", command()), 1, "another run is writing");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.expect(&format!("{} --log /dev/full", command()), 1, "No space left");
    for arguments in ["report g", "openings --count 1 --depth 1"] {
        let output = sandbox.command(arguments).stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("No space left"));
    }
}
