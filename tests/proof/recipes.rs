//! The recipes of `docs/proving.md`, run as they are written.
#![cfg(unix)]

#[path = "../support/recipes.rs"]
mod running;

use outflank::board::random;

use crate::Proving;

fn proves(heading: &str) {
    let proving = Proving::new(random::position(3, 17));
    let folder = proving.folder.path();
    std::fs::write(folder.join("problem.obf"), proving.position.to_string()).unwrap();
    running::run_block("sh\noutflank prove problem.obf --dir proof --plan --job-nodes 100000", folder);
    let recipe = running::blocks(include_str!("../../docs/proving.md"), heading).next().unwrap();
    let printed = running::run_block(recipe, folder);
    proving.assert_solved(&serde_json::from_str(&printed).unwrap());
}

#[test]
#[ignore = "needs GNU parallel and jq"]
fn external_rounds_under_gnu_parallel_prove_the_value() {
    proves("GNU parallel");
}

#[test]
#[ignore = "needs Dask and jq"]
fn cluster_rounds_under_dask_prove_the_value() {
    proves("Dask");
}

#[test]
#[ignore = "needs a running Slurm and jq"]
fn cluster_rounds_under_slurm_prove_the_value() {
    proves("Slurm");
}
