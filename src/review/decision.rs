//! Which move decided a game.

use super::{Effort, Verdict};
use crate::board::{Color, Score};
use crate::engine::Certainty;
use crate::notation::Outcome;

/// Results are even, so an estimate from here up stands for a draw or better.
pub(super) const MIN_LEVEL_ESTIMATE: Score = Score::from_discs(-1);
/// An estimate from here up may still be a draw, so a mistake from here can decide a game.
const MIN_DRAWABLE_ESTIMATE: Score = Score::from_discs(-2);

/// A move that is not proved decides a game only if it still would with every estimate this many discs higher or
/// lower, and with every probable value this many discs lower for the loser. The margins are set so that, on 46 of our
/// own games, nine in ten of the moves that are named stay the same at ten times the effort.
const ESTIMATE_MARGIN: f64 = 0.75;
const PROBABLE_MARGIN: f64 = 2.0;

/// The move that decided a game, or why there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// The index of its verdict. It is the loser's first mistake after which that side was never again level,
    /// played neither from a solved loss nor from an estimate of more than 2 discs behind.
    Move(usize),
    /// This side lost, and estimates that are only a little different would blame another of its moves, or none.
    Unclear(Color),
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
        _ if verdict.after(loser) >= MIN_LEVEL_ESTIMATE => Some(index + 1),
        _ => (verdict.before(loser) >= MIN_LEVEL_ESTIMATE).then_some(index),
    };
    verdicts.iter().enumerate().rev().find_map(level_until).unwrap_or(0)
}

fn had_a_chance(verdict: &Verdict, loser: Color) -> bool {
    verdict.before(loser) >= if verdict.certainty == Certainty::Estimate { MIN_DRAWABLE_ESTIMATE } else { Score::ZERO }
}

/// A margin as it is at this effort. More than the usual effort narrows it.
fn margin(discs: f64, effort: Effort) -> Score {
    let times = match effort {
        Effort::Nodes(each) => (each as f64 / Effort::USUAL_NODES as f64).max(1.0),
        Effort::Depth(_) => 1.0,
    };
    Score::from_centidiscs((100.0 * discs / times.sqrt()) as i32)
}

impl Decision {
    pub(super) fn of(verdicts: &[Verdict], outcome: Option<Outcome>, effort: Effort) -> Self {
        let decision = Self::by_values(verdicts, outcome);
        let Self::Move(index) = decision else { return decision };
        let (loser, is_proved) = (verdicts[index].color(), verdicts[index].certainty == Certainty::Exact);
        let holds_with = |estimate: Score, probable: Score| {
            let mut shifted = verdicts.to_vec();
            for verdict in shifted.iter_mut().filter(|verdict| verdict.certainty != Certainty::Exact) {
                verdict.add_lead(loser, if verdict.certainty == Certainty::Estimate { estimate } else { probable });
            }
            Self::by_values(&shifted, outcome) == decision
        };
        let estimate = margin(ESTIMATE_MARGIN, effort);
        let probable = Score::from(margin(PROBABLE_MARGIN, effort).nearest_result());
        let is_clear = is_proved || holds_with(estimate, Score::ZERO) && holds_with(-estimate, -probable);
        if is_clear { decision } else { Self::Unclear(loser) }
    }

    /// The decision if every value is taken as it stands.
    fn by_values(verdicts: &[Verdict], outcome: Option<Outcome>) -> Self {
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
            Verdict {
                ply,
                number,
                position,
                played,
                score,
                best,
                best_score,
                certainty,
                forced,
                line,
                refutation,
                is_from_book: false,
            }
        };
        game.turns().enumerate().take(leads.len() - 1).map(verdict).collect()
    }

    /// The decision on such a game, if White wins it.
    fn decided(leads: &[f64], certainty: Certainty) -> Decision {
        Decision::of(&verdicts(leads, certainty), Some(Outcome::by(Discs::new(-10))), Effort::default())
    }

    #[test]
    fn the_deciding_move_is_the_one_after_which_the_loser_was_never_level() {
        assert_eq!(decided(&[0.0, -20.0, 2.0, -4.0, -4.0, -44.0], Certainty::Exact), Decision::Move(2));
        assert_eq!(decided(&[0.0, -0.5, -0.5, -9.0, -9.0, -30.0], Certainty::Estimate), Decision::Move(2));
    }

    #[test]
    fn an_estimated_move_with_a_close_rival_is_not_named() {
        let unclear = Decision::Unclear(Color::Black);
        assert_eq!(decided(&[3.0, -1.5, -1.5, -9.0, -9.0, -30.0], Certainty::Estimate), unclear);
        assert_eq!(decided(&[3.0, -0.5, -0.5, -9.0, -9.0, -30.0], Certainty::Estimate), unclear);
        assert_eq!(decided(&[0.0, -8.0], Certainty::Probable), unclear);
        assert_eq!(decided(&[2.0, -8.0], Certainty::Probable), Decision::Move(0));
        assert_eq!(decided(&[3.0, -2.0, -2.0, -9.0, -9.0, -30.0], Certainty::Estimate), Decision::Move(0));
    }

    #[test]
    fn a_move_from_behind_or_with_a_small_loss_decides_nothing() {
        let black = Color::Black;
        assert_eq!(decided(&[0.0, -1.5, -1.5, -3.0, -3.0, -30.0], Certainty::Estimate), Decision::ByDegrees(black));
        assert_eq!(decided(&[-2.0, -12.0], Certainty::Exact), Decision::BehindFromTheStart(black));
        assert_eq!(decided(&[0.0, -12.0, 4.0], Certainty::Exact), Decision::OffTheBoard(black));
    }
}
