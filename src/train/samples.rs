//! Turning games into labelled positions.

use std::path::PathBuf;

use super::TrainError;
use super::games::{self, EARLY_EMPTIES, Part, Ply};
use crate::board::{Board, Color, Score};
use crate::eval::patterns::{Features, Patterns};
use crate::simd::Backend;

/// A position in which the mover has a move, and its value for the mover. Packed, since there are very many.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Sample {
    /// The position.
    pub board: Board,
    /// The value to learn.
    pub label: Score,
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
            keep(Sample { board: ply.position.board(), label: Score::from_centidiscs((sign * blend).round() as i32) });
            blend
        });
    }
}

/// The labelled positions of that part of the files. Of `older` files only the second half of each game is used: its
/// labels rest on solves, while those of the first half carry the faults of the weights that played it.
pub fn load(paths: &[PathBuf], older: &[PathBuf], part: Part, lambda: f32) -> Result<Vec<Sample>, TrainError> {
    /// With fewer empty squares a position is solved, not evaluated, so one game in `THINNING` is enough.
    const RARELY_EVALUATED: usize = 7;
    const THINNING: u64 = 4;
    let (mut samples, mut count) = (Vec::new(), 0);
    for (paths, too_early) in [(paths, usize::MAX), (older, EARLY_EMPTIES)] {
        games::read_each(paths, part, |game| {
            count += 1;
            let wanted = if count % THINNING == 0 { 0 } else { RARELY_EVALUATED }..too_early;
            label(game, lambda, |sample| {
                samples.extend(wanted.contains(&sample.board.empty().len()).then_some(sample))
            });
        })?;
    }
    if samples.is_empty() {
        return Err(TrainError::TooFewGames);
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;

    #[test]
    fn labels_look_ahead_but_not_past_a_random_move() {
        let game = random::game(&mut random::generator(1), 56);
        let plies = game.turns().zip([(100, false), (-300, true), (900, false), (-500, false)]).map(
            |((position, turn), (score, deviates))| Ply {
                position,
                square: turn.square().unwrap(),
                score: Some(Score::from_centidiscs(score)),
                deviates,
            },
        );
        let mut labels = Vec::new();
        label(&plies.collect::<Vec<_>>(), 0.5, |sample| labels.insert(0, { sample.label }.centidiscs()));
        assert_eq!(labels, [200, -300, 700, -500]);
    }
}
