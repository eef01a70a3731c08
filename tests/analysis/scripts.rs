//! The examples of `docs/scripting.md`, run as they are written.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::{OUTFLANK, Run, boards, games, run};

/// Runs the code blocks under a heading in a folder with sample files, and returns what they print.
fn run_section(heading: &str, folder: &Path) -> String {
    std::fs::write(folder.join("problems.obf"), boards(20, 10)).unwrap();
    std::fs::write(folder.join("games.pgn"), run("convert - --to pgn", &games(2)).out).unwrap();
    let page = include_str!("../../docs/scripting.md");
    let section = page.split("\n## ").flat_map(|part| part.split("\n### ")).find(|part| part.starts_with(heading));
    section.unwrap().split("```").skip(1).step_by(2).map(|block| run_block(block, folder)).collect()
}

/// Runs a code block, which starts with the name of its language, and returns what it prints.
pub fn run_block(block: &str, folder: &Path) -> String {
    let search_path = format!("{}:{}", Path::new(OUTFLANK).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let (language, code) = block.split_once('\n').unwrap();
    let shell: &[&str] = if language == "python" { &["python3"] } else { &["bash", "-eo", "pipefail"] };
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).args(["-c", code]).env("PATH", &search_path).current_dir(folder);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{code}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs jq and Python"]
fn external_examples_for_jq_and_python_work() {
    let folder = tempfile::tempdir().unwrap();
    assert!(run_section("The shell and jq", folder.path()).lines().count() > 20);
    assert!(run_section("Python", folder.path()).lines().count() > 2);
}

#[test]
#[ignore = "needs GNU parallel and jq"]
fn external_shards_under_gnu_parallel_equal_one_run() {
    let folder = tempfile::tempdir().unwrap();
    run_section("GNU parallel", folder.path());
    let out = std::fs::read_to_string(folder.path().join("all.jsonl")).unwrap();
    let whole = run("solve - --threads 1 --format json", &boards(20, 10));
    assert_eq!(whole.answers(), Run { out, status: 0, err: String::new() }.answers());
}
