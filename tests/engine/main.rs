//! The search, through the library and the program.

mod commands;
mod limits;
mod properties;
mod suites;
mod wipe_outs;

use outflank::engine::{Bound, Certainty, Engine, Line, Options};
use outflank::{Position, Score};
use proptest::test_runner::{Config, RngSeed};

fn engine(change: impl FnOnce(&mut Options)) -> Engine {
    let mut options = Options::default();
    options.hash_mb = 1;
    change(&mut options);
    Engine::new(options).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The score of a line that claims to be exact, after checking that its moves end the game with that score.
fn exact_score(position: Position, line: &Line) -> Score {
    assert_eq!((line.certainty, line.bound), (Certainty::Exact, None::<Bound>), "{position}");
    let end = line.pv.iter().fold(position, |position, &mv| position.play(mv).unwrap());
    assert!(end.is_over(), "{position}: {line:?}");
    assert_eq!(Score::from(end.result_for(position.side_to_move())), line.score, "{position}: {line:?}");
    line.score
}
