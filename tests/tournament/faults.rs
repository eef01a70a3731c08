//! Engines that misbehave, and matches that are cut short.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::sync::mpsc;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::sandbox::{QUICK_MATCH, Sandbox, column, spawn_until};

/// Only a test that fails waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

fn against(sandbox: &Sandbox, fault: &str, rest: &str) -> String {
    sandbox.write("misbehave.sh", include_str!("misbehave.sh"));
    format!(
        "match --out g --engine cmd=OUTFLANK name=good depth=1 option.hash=1 \
         --engine 'cmd=sh misbehave.sh {fault}' name=bad {rest}"
    )
}

/// The bad engine and all that it starts hold a named pipe open, which therefore ends when the last of them does.
fn assert_all_gone(sandbox: &Sandbox) {
    let mut lifeline =
        File::options().read(true).custom_flags(libc::O_NONBLOCK).open(sandbox.path("lifeline")).unwrap();
    assert!(lifeline.metadata().unwrap().file_type().is_fifo());
    rustix::io::ioctl_fionbio(&lifeline, false).unwrap();
    let (sender, end) = mpsc::channel();
    std::thread::spawn(move || sender.send(lifeline.read(&mut [0]).unwrap()));
    assert_eq!(end.recv_timeout(TIMEOUT), Ok(0), "an engine is left");
}

/// Checks that the bad engine forfeits each game in this way, and is started afresh for the next.
#[track_caller]
fn forfeits(fault: &str, rest: &str, reason: &str, detail: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let run = sandbox.expect(&against(&sandbox, fault, &format!("{rest} --games 2 --log l --format json")), 0, detail);
    let games = sandbox.games("g");
    assert_eq!(column(&games, "reason"), json!([reason, reason]));
    assert_eq!((column(&games, "winner"), column(&games, "score")), (json!(["good", "good"]), json!([64, -64])));
    assert!(games.iter().all(|game| game["detail"].as_str().unwrap().contains(detail)));
    let engines = run.json()["engines"].as_array().unwrap().clone();
    assert_eq!(column(&engines, "forfeits_by_reason"), json!([{}, { reason: 2 }]));
    assert_eq!(sandbox.read("l").matches("/bad > ugi\n").count(), 2);
    assert_eq!(sandbox.read("l").matches("/good > ugi\n").count(), 1);
    assert_all_gone(&sandbox);
    sandbox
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
fn an_engine_that_was_sent_only_its_depth_is_stopped_when_its_time_is_up() {
    for time in ["movetime=20", "tc=1"] {
        forfeits("patient", &format!("depth=60 {time} --margin 60000"), "illegal", "\"stopped\" is not a move");
    }
}

#[test]
fn endless_output_does_not_hold_up_the_clock() {
    forfeits("babble", "tc=0.05", "time", "no move");
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_fills_neither_memory_nor_the_log() {
    let sandbox = Sandbox::new();
    sandbox.expect(&against(&sandbox, "flood", "--games 1 --log l"), 0, "\"none\" is not a move");
    let peak_kilobytes: u64 = sandbox.read("peak").split_whitespace().nth(1).unwrap().parse().unwrap();
    assert!(peak_kilobytes < 40_000, "{peak_kilobytes} kB");
    assert!(sandbox.read("l").len() < 3 << 20);
}

#[test]
fn increments_do_not_save_an_engine_that_is_always_slow() {
    let sandbox = Sandbox::new();
    let slow =
        r#""$1" --hash 1 | while read -r line; do case $line in bestmove*) sleep 0.1;; esac; echo "$line"; done"#;
    sandbox.write("slow.sh", slow);
    sandbox.succeed(&format!("{QUICK_MATCH} 'cmd=sh slow.sh OUTFLANK' tc=0.3+0.05 --games 1 --out g"));
    let game = &sandbox.games("g")[0];
    assert_eq!([&game["reason"], &game["winner"]], ["time", "a"]);
    assert!(game["white_ms"].as_f64().unwrap() >= 400.0);
}

#[test]
fn an_engine_that_cannot_start_fails_the_match_and_leaves_no_record() {
    let sandbox = Sandbox::new();
    let more_than_a_pipe_holds = format!("option.x={} --timeout 2", "y".repeat(100_000));
    for (fault, rest, cause) in [
        ("stillborn", "", "(exit status: 3)\n  stderr: cannot open weights.bin"),
        ("deaf", &more_than_a_pipe_holds, "no answer in 2 s; is its proto right?"),
        ("", "cmd=./absent", "cannot start bad (\"./absent\")"),
        ("", "dir=absent", "\"absent\" is not a directory"),
    ] {
        assert_eq!(sandbox.expect(&against(&sandbox, fault, rest), 1, cause).stdout, "");
        assert!(!sandbox.path("g").exists());
    }
    assert_all_gone(&sandbox);
}

#[test]
fn an_engine_that_cannot_restart_fails_the_match_and_keeps_the_games() {
    let sandbox = Sandbox::new();
    sandbox.expect(&against(&sandbox, "once", ""), 1, "cannot start bad");
    assert_eq!(column(&sandbox.games("g"), "reason"), json!(["crash"]));
}

#[test]
fn a_large_field_has_only_a_few_engines_running() {
    let sandbox = Sandbox::new();
    // Each engine notes, as it starts, how many of those before it are still there.
    let census =
        r#"echo $$ >> pids; for pid in $(cat pids); do kill -0 $pid 2>/dev/null && echo; done | wc -l >> alive"#;
    sandbox.write("count.sh", format!("{census}\nexec \"$1\" --hash 1"));
    let engines: String = (0..8).map(|number| format!(" --engine name={number}")).collect();
    for (bound, most) in [("", 6), ("--alive 2", 2)] {
        sandbox.write("alive", "");
        sandbox.succeed(&format!("match --each 'cmd=sh count.sh OUTFLANK' depth=1 {engines} --games 1 {bound}"));
        assert_eq!(
            sandbox.read("alive").split_whitespace().map(|count| count.parse::<u32>().unwrap()).max(),
            Some(most)
        );
    }
}

#[test]
fn an_engine_that_comes_back_as_another_version_ends_the_match() {
    let sandbox = Sandbox::new();
    sandbox.write("rebuilt.sh", "echo >> starts; echo id name build $(wc -l < starts); exec sh misbehave.sh crash");
    sandbox.expect(
        &against(&sandbox, "", "'cmd=sh rebuilt.sh'"),
        1,
        "bad was \"build 1\" in the games so far and is now \"build 2\"",
    );
    assert_eq!(sandbox.games("g").len(), 1);
}

#[test]
fn a_command_runs_in_its_own_directory_and_never_in_a_shell() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("home")).unwrap();
    let command =
        against(&sandbox, "", "'cmd=sh ../misbehave.sh illegal ; touch owned $(touch owned)' dir=home --games 2");
    sandbox.expect(&command, 0, "d4 is occupied");
    assert!(sandbox.path("home/lifeline").exists() && !sandbox.path("home/owned").exists());
}

#[test]
fn ctrl_c_ends_every_engine_and_forfeits_nothing() {
    for signal in [Signal::INT, Signal::TERM] {
        let sandbox = Sandbox::new();
        let (mut referee, mut stderr) =
            spawn_until(&sandbox, &against(&sandbox, "hang", "--concurrency 2"), "< hanging", 1);
        kill_process(Pid::from_child(&referee), signal).unwrap();
        assert!(io::read_to_string(&mut stderr).unwrap().contains("interrupted"));
        assert_eq!(referee.wait().unwrap().code(), Some(1));
        assert_eq!(sandbox.games("g"), [] as [Value; 0]);
        assert_all_gone(&sandbox);
    }
}
