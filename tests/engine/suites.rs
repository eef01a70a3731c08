//! The public problem suites, from the folder that `OUTFLANK_DATA` names.

use std::fs::File;
use std::path::PathBuf;

use outflank::engine::Limits;
use outflank::notation::Reader;

use crate::{engine, exact_score};

fn check(file: &str, count: usize, threads: usize, hash_mb: usize) {
    let folder = PathBuf::from(std::env::var_os("OUTFLANK_DATA").expect("OUTFLANK_DATA names the data folder"));
    let problems: Vec<_> =
        Reader::new(File::open(folder.join(file)).unwrap()).take(count).map(Result::unwrap).collect();
    assert_eq!(problems.len(), count);
    let mut engine = engine(|options| (options.threads, options.hash_mb) = (threads, hash_mb));
    for problem in problems {
        let (position, best) = (problem.game.position(), problem.scores.iter().map(|known| known.score).max().unwrap());
        let report = engine.search(position, &Limits::solve());
        assert_eq!(exact_score(position, report.best()), best.into(), "{position}");
        assert!(
            problem.scores.iter().any(|known| (known.turn, known.score) == (report.best_move(), best)),
            "{position}"
        );
    }
}

#[test]
#[ignore = "needs OUTFLANK_DATA"]
fn external_small_problems_solve_exactly() {
    for threads in [1, 2, 8] {
        check("fforum-1-19.obf", 19, threads, 1);
    }
    check("fforum-20-39.obf", 10, 2, 16);
    check("hard-20.obf", 10, 2, 16);
}

#[test]
#[ignore = "needs OUTFLANK_DATA, and takes minutes"]
fn soak_ffo_1_to_49_and_hard_20_solve_exactly() {
    for (threads, hash_mb) in [(1, 64), (2, 64), (8, 64), (32, 64), (2, 1)] {
        for (file, count) in
            [("fforum-1-19.obf", 19), ("fforum-20-39.obf", 20), ("fforum-40-59.obf", 10), ("hard-20.obf", 276)]
        {
            check(file, count, threads, hash_mb);
        }
    }
}
