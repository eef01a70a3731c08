//! Reviews, the choice of games, the explorer, puzzles and repertoires.

mod database;
mod practice;
mod puzzles;
mod reviews;

use outflank::board::random;
use outflank::engine::{Engine, Options};
use outflank::{Game, Position};

/// White to move wins by 2 with d1, b3 or b1, and loses by 16 with h2.
const ENDING: &str = "X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O";
/// Games between levels 6 and 7.
const CLOSE_GAMES: [&str; 3] = [
    "f5f6d3g5e6c3g6d2c4b5b4e3f4c5e2f1c2f3d6g4h5c1h3c6g3b3f2h4d1d7e7c7c8e1b6f8a6f7a3g2e8d8g7a5h1a4h2g1b2b1a1a2b7b8a8a7h7h6g8h8",
    "f5f6d3g5e6c3g6d2c4b5b4c5d6e3f4c6f2a3h6d7c1e1c2f3b3f1a5b6a6a4a2h5c8g4c7f7d1e2b2h7h3b7g2h1g1g3f8a1h2a7h4b1h8d8e7b8a8e8g8g7",
    "f5d6c4f3f4d3e6f6e7c5g5e3c3f8g4g3b6b5e2b3d2f2h3h6c7d7c8g6h5d8c6a6a3b2c2b1d1e1a4h4h7a5h2b4e8b8a1f7c1g7f1g2h1a2a7g1h8g8a8b7",
];

fn engine() -> Engine {
    let mut options = Options::default();
    options.hash_mb = 2;
    Engine::new(options).unwrap()
}

/// A random game that stops with this many squares empty, or earlier if it is over.
fn random_game(seed: u64, empties: usize) -> Game {
    random::game(&mut random::generator(seed), empties)
}

/// The value of a position by plain minimax.
fn minimax(position: Position) -> i32 {
    let best = position.successors().map(|(_, next)| -minimax(next)).max();
    best.unwrap_or_else(|| position.result_for(position.side_to_move()).get())
}
