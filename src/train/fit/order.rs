//! The order in which a fit meets its samples.
//!
//! Each epoch shuffles the games and takes them a window at a time, and each window shuffles its positions. Only a
//! window's positions are ever unpacked, and the order follows from the seed alone, so a fit can resume at any step.

use rand::seq::SliceRandom;

use super::step::BATCH;
use crate::board::random;
use crate::eval::network::head_index;
use crate::train::samples::{Sample, Samples};

/// Enough that the positions of one game, which are much alike, lie many steps apart.
const WINDOW_GAMES: usize = 1 << 15;

/// Some games, and the steps that they feed.
pub struct Window {
    games: Vec<usize>,
    pub first_step: u64,
    pub end_step: u64,
}

/// The windows of one epoch after another, without end.
pub fn windows(samples: &Samples, seed: u64) -> impl Iterator<Item = Window> {
    let mut generator = random::generator(seed);
    let epochs = std::iter::repeat_with(move || {
        let mut games: Vec<usize> = (0..samples.games()).collect();
        games.shuffle(&mut generator);
        games.chunks(WINDOW_GAMES).map(<[usize]>::to_vec).collect::<Vec<_>>()
    });
    epochs.flatten().scan(0, |end_step, games| {
        let first_step = *end_step;
        *end_step += games.iter().map(|&game| samples.count_in(game)).sum::<usize>().div_ceil(BATCH) as u64;
        Some(Window { games, first_step, end_step: *end_step })
    })
}

impl Window {
    /// Its samples, a batch for each step. Those of a batch are grouped by head.
    pub fn unpack(&self, samples: &Samples, seed: u64) -> Vec<Sample> {
        let (mut unpacked, mut generator) = (samples.of_games(self.games.iter().copied()), random::generator(seed));
        generator.set_stream(self.first_step + 1);
        unpacked.shuffle(&mut generator);
        for batch in unpacked.chunks_mut(BATCH) {
            batch.sort_by_key(|sample| head_index(sample.board.empty().len()));
        }
        unpacked
    }
}
