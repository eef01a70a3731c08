//! The examples of `docs/scripting.md`, run as they are written.
#![cfg(unix)]

use std::path::Path;

use crate::recipes::{blocks, run_block};
use crate::{Run, boards, games, run};

const PAGE: &str = include_str!("../../docs/scripting.md");

/// Runs the code blocks under a heading in a folder with sample files, and returns what they print.
fn run_section(heading: &str, folder: &Path) -> String {
    std::fs::write(folder.join("problems.obf"), boards(20, 10)).unwrap();
    std::fs::write(folder.join("games.pgn"), run("convert - --to pgn", &games(2)).out).unwrap();
    blocks(PAGE, heading).map(|block| run_block(block, folder)).collect()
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

#[test]
#[ignore = "needs a running Slurm and jq"]
fn cluster_arrays_under_slurm_share_out_positions_games_and_a_book() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, script) = (folder.path(), blocks(PAGE, "Slurm").next().unwrap());
    std::fs::write(folder.join("problems.obf"), boards(20, 10)).unwrap();
    std::fs::write(folder.join("solve.sbatch"), script.split_once('\n').unwrap().1).unwrap();
    let shell = |lines: &str| run_block(&format!("sh\n{lines}"), folder);
    let out = shell("sbatch --wait --quiet solve.sbatch; jq -cs 'sort_by(.index)[]' part-*.jsonl");
    let whole = run("solve - --threads 1 --format json", &boards(20, 10));
    assert_eq!(whole.answers(), Run { out, status: 0, err: String::new() }.answers());

    let array =
        |command: &str| shell(&format!("sbatch --wait --quiet --array=1-2 --wrap 'outflank {command} --shard auto'"));
    array(
        "match --each cmd=outflank depth=1 --engine name=a --engine name=b --games 8 --out games$SLURM_ARRAY_TASK_ID.jsonl",
    );
    // A report ends with status 1 if a game is missing or doubled.
    shell("outflank report games?.jsonl");
    shell("outflank book grow --out my.book --positions 20 --depth 2");
    array("book grow --from my.book --positions 60 --depth 2 --out part$SLURM_ARRAY_TASK_ID.book");
    let stats = shell("outflank book merge part?.book --out my.book; outflank book stats my.book --format json");
    assert!(serde_json::from_str::<serde_json::Value>(&stats).unwrap()["positions"].as_u64().unwrap() > 45, "{stats}");
}
