//! Engines that misbehave, and matches that are cut short.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::desk::{Desk, QUICK_MATCH, column, replay};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn against(desk: &Desk, fault: &str, rest: &str) -> String {
    desk.write("misbehave.sh", include_str!("misbehave.sh"));
    format!(
        "match --out g --engine cmd=OUTFLANK name=good depth=1 option.hash=1 \
         --engine 'cmd=sh misbehave.sh {fault}' name=bad {rest}"
    )
}

fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A zombie is as good as gone: a container may have nobody to collect it.
fn assert_all_gone(desk: &Desk) {
    for pid in desk.read("pids").lines() {
        let is_zombie = || std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z"));
        let process = Pid::from_raw(pid.parse().unwrap()).unwrap();
        wait_until("no engine is left", || rustix::process::test_kill_process(process).is_err() || is_zombie());
    }
}

/// Checks that the bad engine forfeits each game in this way, and is started afresh for the next.
#[track_caller]
fn forfeits(fault: &str, rest: &str, reason: &str, detail: &str) -> Desk {
    let desk = Desk::new();
    let run = desk.expect(&against(&desk, fault, &format!("{rest} --games 2 --log l --format json")), 0, detail);
    let games = desk.games("g");
    assert_eq!(column(&games, "reason"), json!([reason, reason]));
    assert_eq!((column(&games, "winner"), column(&games, "score")), (json!(["good", "good"]), json!([64, -64])));
    assert!(games.iter().all(|game| game["detail"].as_str().unwrap().contains(detail)));
    let engines = run.json()["engines"].as_array().unwrap().clone();
    assert_eq!(column(&engines, "forfeits_by_reason"), json!([{}, { reason: 2 }]));
    assert_eq!(desk.read("l").matches("/bad > ugi\n").count(), 2);
    assert_eq!(desk.read("l").matches("/good > ugi\n").count(), 1);
    assert_all_gone(&desk);
    desk
}

#[test]
fn an_illegal_move_forfeits() {
    forfeits("illegal", "", "illegal", "d4 is occupied");
    forfeits("pass", "", "illegal", "cannot pass");
    forfeits("garbage", "", "illegal", "\"\\u{1b}[2J\u{fffd}\" is not a move");
}

#[test]
fn a_crash_forfeits_and_is_quoted() {
    forfeits("crash", "", "crash", "(exit status: 7); stderr: out of cheese");
}

#[test]
fn a_crash_is_seen_though_a_helper_keeps_the_pipe_open() {
    forfeits("orphan", "", "crash", "exit status: 7");
}

#[test]
fn a_hang_forfeits_with_no_clock() {
    forfeits("hang", "--timeout 2", "timeout", "no answer in 2 s");
}

#[test]
fn an_overstepped_clock_or_move_time_forfeits() {
    forfeits("hang", "tc=0.05+1 --margin 10", "time", "0.060 s");
    forfeits("hang", "movetime=20", "time", "0.120 s");
}

#[test]
fn endless_output_does_not_hold_up_the_clock() {
    forfeits("babble", "tc=0.05", "time", "no move");
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_fills_neither_memory_nor_the_log() {
    let desk = Desk::new();
    desk.expect(&against(&desk, "flood", "--games 1 --log l"), 0, "\"none\" is not a move");
    let peak_kilobytes: u64 = desk.read("peak").split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(peak_kilobytes < 40_000, "{peak_kilobytes} kB");
    assert!(desk.read("l").len() < 3 << 20);
}

#[test]
fn increments_do_not_save_an_engine_that_is_always_slow() {
    let desk = Desk::new();
    let slow =
        r#""$1" --hash 1 | while read -r line; do case $line in bestmove*) sleep 0.1;; esac; echo "$line"; done"#;
    desk.write("slow.sh", slow);
    desk.succeed(&format!("{QUICK_MATCH} 'cmd=sh slow.sh OUTFLANK' tc=0.3+0.05 --games 1 --out g"));
    let game = &desk.games("g")[0];
    assert_eq!([&game["reason"], &game["winner"]], ["time", "a"]);
    assert!(game["white_ms"].as_f64().unwrap() >= 400.0);
}

#[test]
fn an_engine_that_cannot_start_fails_the_match_and_leaves_no_record() {
    let desk = Desk::new();
    let more_than_a_pipe_holds = format!("option.x={} --timeout 2", "y".repeat(100_000));
    for (fault, rest, cause) in [
        ("stillborn", "", "(exit status: 3)\n  stderr: cannot open weights.bin"),
        ("deaf", &more_than_a_pipe_holds, "no answer in 2 s; is its proto right?"),
        ("", "cmd=./absent", "cannot start bad (\"./absent\")"),
        ("", "dir=absent", "\"absent\" is not a directory"),
    ] {
        assert_eq!(desk.expect(&against(&desk, fault, rest), 1, cause).stdout, "");
        assert!(!desk.path("g").exists());
    }
    assert_all_gone(&desk);
}

#[test]
fn an_engine_that_cannot_restart_fails_the_match_and_keeps_the_games() {
    let desk = Desk::new();
    desk.expect(&against(&desk, "once", ""), 1, "cannot start bad");
    assert_eq!(column(&desk.games("g"), "reason"), json!(["crash"]));
}

#[test]
fn a_command_runs_in_its_own_directory_and_never_in_a_shell() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("home")).unwrap();
    let command =
        against(&desk, "", "'cmd=sh ../misbehave.sh illegal ; touch owned $(touch owned)' dir=home --games 2");
    desk.expect(&command, 0, "d4 is occupied");
    assert!(desk.path("home/pids").exists() && !desk.path("home/owned").exists());
}

fn spawn(desk: &Desk, arguments: &str) -> Child {
    desk.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn ctrl_c_ends_every_engine_and_forfeits_nothing() {
    for signal in [Signal::INT, Signal::TERM] {
        let desk = Desk::new();
        let referee = spawn(&desk, &against(&desk, "hang", "--concurrency 2"));
        wait_until("the engine hangs", || desk.path("hanging").exists());
        kill_process(Pid::from_child(&referee), signal).unwrap();
        let output = referee.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
        assert_eq!(desk.games("g"), [] as [Value; 0]);
        assert_all_gone(&desk);
    }
}

#[test]
fn a_match_that_is_killed_again_and_again_ends_with_each_game_once() {
    let desk = Desk::new();
    let command = format!("{QUICK_MATCH} --games 24 --concurrency 2 --out g --resume");
    for lines in [1, 4, 9] {
        let mut referee = spawn(&desk, &command);
        wait_until("games are played", || desk.path("g").exists() && desk.read("g").lines().count() >= lines);
        referee.kill().unwrap();
        referee.wait().unwrap();
    }
    desk.succeed(&command);
    let games = desk.games("g");
    assert_eq!(column(&games, "game"), (1..=24).collect::<Value>());
    assert_eq!(games.iter().map(replay).count(), 24);
}
