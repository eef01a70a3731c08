//! A review's findings in English, so that every front end words an estimate as an estimate. Unstable.

use super::{Decision, Review, Verdict};
use crate::board::{Move, Score};
use crate::engine::Certainty;
use crate::notation::Record;

/// A line is shown for this many moves. The rest seldom helps a reader.
const SHOWN_MOVES: usize = 10;

/// A sentence that names the deciding move, or says why there is none.
pub fn decision(review: &Review) -> String {
    match (review.decision, review.decisive()) {
        (_, Some(verdict)) => format!("{} {}: {}.", subject(verdict), decided(verdict), comparison(verdict)),
        (Decision::Unclear(loser), _) => {
            format!("No one move clearly decided the game: the estimates are too close to say where {loser} lost it.")
        }
        (Decision::ByDegrees(loser), _) => {
            format!("No one move decided the game: by these estimates it slipped away from {loser} by degrees.")
        }
        (Decision::BehindFromTheStart(loser), _) => {
            let is_proven = review.verdicts.iter().all(|verdict| verdict.certainty == Certainty::Exact);
            let was = if is_proven { "was" } else { "seems to have been" };
            format!("No move decided the game: {loser} {was} behind before there was a move to choose.")
        }
        (Decision::OffTheBoard(loser), _) => {
            let is_proven = review.verdicts.last().is_some_and(|verdict| verdict.certainty == Certainty::Exact);
            let was = if is_proven { "was not" } else { "does not seem to have been" };
            format!("No move decided the game: {loser} lost it, but {was} behind after the last move.")
        }
        (Decision::Drawn, _) => "No move decided the game: it was drawn.".to_owned(),
        _ if review.verdicts.is_empty() => "No move decided the game: it has none.".to_owned(),
        _ => "No move decided the game: it has no result.".to_owned(),
    }
}

/// The [`decision`] without the better move, for someone who wants to look for that.
pub fn headline(review: &Review) -> String {
    review.decisive().map_or_else(|| decision(review), |verdict| format!("{} {}.", subject(verdict), decided(verdict)))
}

/// A sentence on what a mistake cost, which does not give the better move away.
pub fn blame(verdict: &Verdict) -> String {
    let discs = verdict.loss().discs();
    let amount = if verdict.certainty == Certainty::Exact { discs.to_string() } else { format!("about {discs:.1}") };
    format!("{} gave up {amount} discs.", subject(verdict))
}

/// A move as the subject of a sentence: `White's move 26, d7,`.
fn subject(verdict: &Verdict) -> String {
    format!("{}'s move {}, {},", verdict.color(), verdict.number.unwrap_or(verdict.ply), verdict.played)
}

/// What the deciding move did, as surely as that is known.
pub fn decided(verdict: &Verdict) -> &'static str {
    if verdict.certainty == Certainty::Exact { "decided the game" } else { "probably decided the game" }
}

/// The move played against the best one, such as `it loses by 16, where d1 wins by 2`.
pub fn comparison(verdict: &Verdict) -> String {
    let Verdict { score, best, best_score, .. } = *verdict;
    match verdict.certainty {
        Certainty::Exact => format!("it {}, where {best} {}", result(score), result(best_score)),
        Certainty::Probable => format!("it probably {}, where {best} probably {}", result(score), result(best_score)),
        Certainty::Estimate => {
            // Adding zero turns -0.0 into 0.0.
            let [score, best_score] = [score, best_score].map(|score| (score.discs() * 10.0).round() / 10.0 + 0.0);
            let color = verdict.color();
            format!("it is estimated at {score:+.1} for {color}, and {best} at {best_score:+.1}")
        }
    }
}

/// An exact score in words, such as `wins by 2`.
pub fn result(score: Score) -> String {
    match score.cmp(&Score::ZERO) {
        std::cmp::Ordering::Greater => format!("wins by {}", score.discs()),
        std::cmp::Ordering::Equal => "draws".to_owned(),
        std::cmp::Ordering::Less => format!("loses by {}", -score.discs()),
    }
}

/// The first moves of a line.
pub fn line(moves: &[Move]) -> String {
    moves.iter().take(SHOWN_MOVES).map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// The result in words, and whether the game was played out.
pub fn status(record: &Record) -> String {
    match record.outcome() {
        Some(outcome) if record.game.position().is_over() => outcome.to_string(),
        Some(outcome) => format!("unfinished, {outcome}"),
        None => "unfinished".to_owned(),
    }
}
