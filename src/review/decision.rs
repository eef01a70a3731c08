//! Which move decided a game.

use super::Verdict;
use crate::board::{Color, Score};
use crate::engine::Certainty;
use crate::notation::Outcome;

/// Results are even, so an estimate from here up stands for a draw or better.
pub(super) const LEVEL: Score = Score::from_discs(-1);
/// An estimate from here up may still be a draw, so a mistake from here can decide a game.
const WITHIN_REACH: Score = Score::from_discs(-2);

/// The move that decided a game, or why there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The index of its verdict. It is the loser's first mistake after which that side was never again level,
    /// played neither from a solved loss nor from an estimate of more than 2 discs behind.
    Move(usize),
    /// This side lost, through moves of which none was such a mistake.
    ByDegrees(Color),
    /// This side lost, and was behind before it had a move to choose.
    BehindFromTheStart(Color),
    /// This side lost, but not on the board: it was level or ahead after the last move.
    OffTheBoard(Color),
    /// Nobody lost.
    Drawn,
    /// The game stops short, and its record names no result, or it has no moves.
    NoResult,
}

/// The index of the first move that does not come before a time at which the loser was level.
/// That is the number of moves if the loser was level at the end.
pub(super) fn last_level(verdicts: &[Verdict], loser: Color) -> usize {
    let level_until = |(index, verdict): (usize, &Verdict)| match verdict {
        _ if verdict.after(loser) >= LEVEL => Some(index + 1),
        _ => (verdict.before(loser) >= LEVEL).then_some(index),
    };
    verdicts.iter().enumerate().rev().find_map(level_until).unwrap_or(0)
}

fn had_a_chance(verdict: &Verdict, loser: Color) -> bool {
    verdict.before(loser) >= if verdict.certainty == Certainty::Estimate { WITHIN_REACH } else { Score::ZERO }
}

impl Decision {
    pub(super) fn of(verdicts: &[Verdict], outcome: Option<Outcome>) -> Self {
        let Some(outcome) = outcome.filter(|_| !verdicts.is_empty()) else { return Self::NoResult };
        let Some(loser) = outcome.winner.map(|winner| !winner) else { return Self::Drawn };
        let from = last_level(verdicts, loser);
        let decides =
            |verdict: &Verdict| verdict.color() == loser && verdict.is_mistake() && had_a_chance(verdict, loser);
        match verdicts[from..].iter().position(decides) {
            Some(offset) => Self::Move(from + offset),
            None if from == verdicts.len() => Self::OffTheBoard(loser),
            None if verdicts.iter().any(|verdict| !verdict.forced && had_a_chance(verdict, loser)) => {
                Self::ByDegrees(loser)
            }
            None => Self::BehindFromTheStart(loser),
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::board::{Discs, random};

    /// A game with these leads for Black before each move and after the last.
    pub fn verdicts(leads: &[f64], certainty: Certainty) -> Vec<Verdict> {
        let game = random::game(&mut random::generator(1), 40);
        let verdict = |(index, (position, played)): (usize, (crate::Position, _))| {
            let sign = if index % 2 == 0 { 100.0 } else { -100.0 };
            let [best_score, score] = [index, index + 1].map(|at| Score::from_centidiscs((leads[at] * sign) as i32));
            let (ply, line, refutation) = (index + 1, Vec::new(), Vec::new());
            let (number, best, forced) = (Some(ply), played, false);
            Verdict { ply, number, position, played, score, best, best_score, certainty, forced, line, refutation }
        };
        game.turns().enumerate().take(leads.len() - 1).map(verdict).collect()
    }

    /// The decision on such a game, if White wins it.
    fn decided(leads: &[f64], certainty: Certainty) -> Decision {
        Decision::of(&verdicts(leads, certainty), Some(Outcome::by(Discs::new(-10))))
    }

    #[test]
    fn the_deciding_move_is_the_one_after_which_the_loser_was_never_level() {
        assert_eq!(decided(&[0.0, -20.0, 2.0, -4.0, -4.0, -44.0], Certainty::Exact), Decision::Move(2));
        assert_eq!(decided(&[0.0, -1.5, -1.5, -9.0, -9.0, -30.0], Certainty::Estimate), Decision::Move(2));
    }

    #[test]
    fn a_move_from_behind_or_with_a_small_loss_decides_nothing() {
        let black = Color::Black;
        assert_eq!(decided(&[0.0, -1.5, -1.5, -3.0, -3.0, -30.0], Certainty::Estimate), Decision::ByDegrees(black));
        assert_eq!(decided(&[-2.0, -12.0], Certainty::Exact), Decision::BehindFromTheStart(black));
        assert_eq!(decided(&[0.0, -12.0, 4.0], Certainty::Exact), Decision::OffTheBoard(black));
    }
}
