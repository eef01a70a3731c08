//! Seeded random games and positions, for openings, tests and benchmarks.

use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Game, Position};

/// A generator that gives the same numbers on every platform.
pub fn generator(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Plays random moves from the start until only `empties` squares are left or the game is over.
pub fn game(generator: &mut impl Rng, empties: usize) -> Game {
    let mut game = Game::default();
    while game.position().empties() > empties {
        let choice = game.position().successors().choose(generator);
        if choice.and_then(|(mv, _)| game.play(mv).ok()).is_none() {
            break;
        }
    }
    game
}

/// The last position of a random [`game`].
pub fn position(seed: u64, empties: usize) -> Position {
    game(&mut generator(seed), empties).position()
}
