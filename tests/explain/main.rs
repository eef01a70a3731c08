//! `outflank explain`: its search, its formats and its refusals.

mod command;
mod external;
mod positions;
mod trees;

use assert_cmd::Command;

/// The example of docs/alpha-beta.md.
const EXAMPLE: &str = "[[[0,2],[2],[4,-3]],[[3,1],[2,4],[1,0]],[[3,-1],[0,5]]]";

fn explain(arguments: &[&str]) -> Command {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("outflank");
    command.arg("explain").args(arguments);
    command
}

/// What a successful run prints.
fn output(arguments: &[&str]) -> String {
    String::from_utf8(explain(arguments).assert().success().stderr("").get_output().stdout.clone()).unwrap()
}

fn json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&output(&[arguments, &["--format", "json"]].concat())).unwrap()
}

/// The same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
