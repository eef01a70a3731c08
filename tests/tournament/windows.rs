//! Engines' process trees, Ctrl-C and the names of files, on Windows. `faults` has their like for Unix.

use std::env;
use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;
use windows_sys::Win32::System::Console::{CTRL_C_EVENT, GenerateConsoleCtrlEvent, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

use crate::sandbox::{QUICK_MATCH, Sandbox, column};

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// Only a test that fails waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !condition() {
        assert!(Instant::now() < deadline, "it did not happen");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A match whose second engine is a batch file. That starts a helper, which never ends and holds `lifeline` open.
fn against_a_helper(sandbox: &Sandbox) -> String {
    let program = std::path::absolute(OUTFLANK).unwrap();
    sandbox.write("mute.cmd", format!("@\"{}\" board --no-open --hash 1 > lifeline\r\n", program.display()));
    format!("{QUICK_MATCH} 'cmd=cmd /c .\\mute.cmd' --games 1")
}

fn start_with_a_helper(sandbox: &Sandbox) -> Child {
    let referee =
        sandbox.command(&against_a_helper(sandbox)).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| fs::read(sandbox.path("lifeline")).is_ok_and(|address| !address.is_empty()));
    referee
}

/// A file can be opened with no sharing only if no other process has it open.
#[track_caller]
fn assert_helper_gone(sandbox: &Sandbox) {
    wait_until(|| File::options().read(true).share_mode(0).open(sandbox.path("lifeline")).is_ok());
    assert!(sandbox.read("lifeline").starts_with("http://"), "the helper never ran");
}

#[test]
fn what_an_engine_started_is_killed_with_it() {
    let sandbox = Sandbox::new();
    sandbox.expect(&format!("{} --timeout 10", against_a_helper(&sandbox)), 1, "no answer in 10 s");
    assert_helper_gone(&sandbox);
}

#[test]
fn a_referee_that_is_killed_leaves_no_process() {
    let sandbox = Sandbox::new();
    let mut referee = start_with_a_helper(&sandbox);
    referee.kill().unwrap();
    referee.wait().unwrap();
    assert_helper_gone(&sandbox);
}

/// Ctrl-C goes to every process of a console, so the test runs itself again in a hidden console of its own.
#[test]
fn ctrl_c_ends_a_match_and_forfeits_nothing() {
    const IS_INNER_RUN: &str = "OUTFLANK_TEST_HAS_CONSOLE";
    if env::var_os(IS_INNER_RUN).is_some() {
        return press_ctrl_c_in_a_match();
    }
    let mut test = Command::new(env::current_exe().unwrap());
    test.arg("windows::ctrl_c_ends_a_match").env(IS_INNER_RUN, "1").creation_flags(CREATE_NO_WINDOW);
    let report = String::from_utf8(test.output().unwrap().stdout).unwrap();
    assert!(report.contains("ok. 1 passed"), "{report}");
}

#[allow(unsafe_code)]
fn press_ctrl_c_in_a_match() {
    // SAFETY: with no handler named, this only undoes an inherited order to ignore Ctrl-C.
    assert_ne!(unsafe { SetConsoleCtrlHandler(None, 0) }, 0);
    ctrlc::set_handler(|| {}).unwrap();
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("{QUICK_MATCH} depth=60 --games 1 --timeout 60 --out g --log l"));
    let referee = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| fs::read_to_string(sandbox.path("l")).is_ok_and(|log| log.contains("go depth 60")));
    // SAFETY: it takes no pointers.
    assert_ne!(unsafe { GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) }, 0);
    let output = referee.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("interrupted"));
    assert!(sandbox.games("g").is_empty());
}

#[test]
fn a_program_is_found_in_its_directory_without_its_extension() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("my engines")).unwrap();
    fs::copy(OUTFLANK, sandbox.path("my engines/mine.exe")).unwrap();
    sandbox.succeed(&format!("{QUICK_MATCH} cmd=mine 'dir=my engines' --games 1 --out g"));
    assert_eq!(column(&sandbox.games("g"), "reason"), json!(["normal"]));
}

#[test]
fn a_wildcard_names_files_though_no_shell_expands_it() {
    let sandbox = Sandbox::new();
    for part in [1, 2] {
        sandbox.succeed(&format!("{QUICK_MATCH} --games 4 --shard {part}/2 --out part[{part}].jsonl"));
    }
    assert_eq!(sandbox.succeed("report PART[*.jsonl --format json").json()["games"], 4);
}
