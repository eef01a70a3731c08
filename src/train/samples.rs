//! Turning games into labelled positions.

use std::path::PathBuf;

use super::TrainError;
use super::games::{self, EARLY_EMPTIES, Part, Ply};
use crate::batch::Shard;
use crate::board::{Board, Color, Score};
use crate::eval::patterns::{Features, Patterns};
use crate::simd::Backend;

/// A position in which the mover has a move, and its value for the mover.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The position.
    pub board: Board,
    /// The value to learn.
    pub label: Score,
    /// What the search of this position alone found. The model learns to predict how far off from that it is.
    pub searched: Score,
}

impl Sample {
    /// What the models see of it.
    #[inline(always)]
    pub fn features(self, backend: impl Backend) -> Features {
        let board = self.board;
        Features::new(board, &Patterns::new(board), backend.moves(board), backend.moves(board.passed()))
    }
}

/// Labels each searched position with a blend of its own score and later ones, each ply further on counting
/// `lambda` times as much. Later searches saw more, but of one line only. Nothing is carried back past a random move.
fn label(game: &[Ply], lambda: f32, mut keep: impl FnMut(Sample)) {
    let mut later_for_black = None;
    for ply in game.iter().rev() {
        let sign = if ply.position.side_to_move() == Color::Black { 1.0 } else { -1.0 };
        later_for_black = ply.score.map(|score| {
            let own = sign * score.centidiscs() as f32;
            let blend =
                later_for_black.filter(|_| !ply.deviates).map_or(own, |later: f32| own + lambda * (later - own));
            let label = Score::from_centidiscs((sign * blend).round() as i32);
            keep(Sample { board: ply.position.board(), label, searched: score });
            blend
        });
    }
}

/// A game among [`Samples`].
#[derive(Clone, Copy)]
struct Stored {
    /// Where its record starts.
    start: usize,
    /// The number of its first sample among those of all shards.
    first_sample: u64,
    bytes: u8,
    /// How many of its samples belong to the shard.
    samples: u8,
    /// The empty squares of the positions that it gives: from the first, to just short of the second.
    empties: [u8; 2],
}

/// The labelled positions of some games. They are kept as games, which take a quarter of the memory.
pub struct Samples {
    records: Vec<u8>,
    games: Vec<Stored>,
    lambda: f32,
    shard: Shard,
    len: u64,
    checksum: u64,
}

impl Samples {
    /// A shard of that part of the files. Of `older` files only the second half of each game is used: its labels rest
    /// on solves, while those of the first half carry the faults of the weights that played it.
    pub fn load(
        paths: &[PathBuf],
        older: &[PathBuf],
        part: Part,
        lambda: f32,
        shard: Shard,
    ) -> Result<Self, TrainError> {
        /// With fewer empty squares a position is solved, not evaluated, so one game in `THINNING` is enough.
        const RARELY_EVALUATED: u8 = 7;
        const THINNING: usize = 4;
        let mut all = Self { records: Vec::new(), games: Vec::new(), lambda, shard, len: 0, checksum: 0 };
        let (mut next_sample, mut own) = (0, Vec::new());
        for (paths, too_early) in [(paths, u8::MAX), (older, EARLY_EMPTIES as u8)] {
            games::read_each(paths, part, |game| {
                let (record, is_whole) = (games::encode(game), (all.games.len() + 1).is_multiple_of(THINNING));
                let stored = Stored {
                    start: all.records.len(),
                    first_sample: next_sample,
                    bytes: record.len() as u8,
                    samples: 0,
                    empties: [if is_whole { 0 } else { RARELY_EVALUATED }, too_early],
                };
                next_sample = all.add_samples(stored, game, &mut own);
                all.games.push(Stored { samples: own.len() as u8, ..stored });
                all.records.extend(record);
                all.len += own.len() as u64;
                for Sample { board, label, .. } in own.drain(..) {
                    all.checksum = all.checksum.rotate_left(7) ^ board.quick_hash() ^ label.centidiscs() as u64;
                }
            })?;
        }
        match (next_sample, all.len) {
            (0, _) => Err(TrainError::TooFewGames),
            (_, 0) => Err(TrainError::Unusable("this shard has no positions".to_owned())),
            _ => Ok(all),
        }
    }

    /// Returns the number of the next game's first sample.
    fn add_samples(&self, stored: Stored, game: &[Ply], out: &mut Vec<Sample>) -> u64 {
        let (mut number, [least, too_many]) = (stored.first_sample, stored.empties);
        label(game, self.lambda, |sample| {
            if (least..too_many).contains(&(sample.board.empty().len() as u8)) {
                out.extend(self.shard.owns(number).then_some(sample));
                number += 1;
            }
        });
        number
    }

    /// How many positions there are. There is at least one.
    pub fn positions(&self) -> u64 {
        self.len
    }

    /// How many games they come from.
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// The part of the files' positions that they are.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Tells one list of samples from another.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// How many samples a game gives.
    pub fn count_in(&self, game: usize) -> usize {
        self.games[game].samples.into()
    }

    /// The samples of some of the games.
    pub fn of_games(&self, numbers: impl IntoIterator<Item = usize>) -> Vec<Sample> {
        let mut samples = Vec::new();
        for stored in numbers.into_iter().map(|number| self.games[number]) {
            let game = games::decode(&self.records[stored.start..][..stored.bytes.into()]);
            self.add_samples(stored, &game.unwrap_or_default(), &mut samples);
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;

    #[test]
    fn labels_look_ahead_but_not_past_a_random_move() {
        let game = random::game(&mut random::generator(1), 56);
        let plies = game.turns().zip([(100, false), (-300, true), (900, false), (-500, false)]).map(
            |((position, mv), (score, deviates))| Ply {
                position,
                square: mv.square().unwrap(),
                score: Some(Score::from_centidiscs(score)),
                deviates,
            },
        );
        let mut labels = Vec::new();
        label(&plies.collect::<Vec<_>>(), 0.5, |sample| labels.insert(0, { sample.label }.centidiscs()));
        assert_eq!(labels, [200, -300, 700, -500]);
    }
}
