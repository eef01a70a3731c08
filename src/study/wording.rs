//! The verdicts on puzzles, practice and games in English, for every front end to share.

use super::{Attempt, Practice, PuzzleScore};
use crate::board::{Color, Discs, Move, Position};
use crate::puzzle::{Answer, Drill};
use crate::review::wording::{line, result};

/// What a puzzle asks for: `win`, `draw` or the least loss.
pub fn goal(least: Discs) -> String {
    match least.get() {
        1.. => "win".to_owned(),
        0 => "draw".to_owned(),
        loss => format!("lose by no more than {}", -loss),
    }
}

/// What came of a move in a puzzle, with no full stop, and without the right move.
pub fn answer(mv: Move, answer: &Answer) -> String {
    match answer {
        Answer::Right { .. } => "Right".to_owned(),
        Answer::Wrong { result: outcome, .. } => format!("No, {mv} {}", result((*outcome).into())),
    }
}

/// The solution from a drill's current position.
pub fn best_play(drill: &Drill) -> String {
    format!("Best play {}: {}.", result(drill.best().score), line(&drill.best().pv))
}

pub fn puzzle_score(PuzzleScore { tried, found, played_out }: &PuzzleScore) -> String {
    format!("Score: {found} of {tried} found, {played_out} played out to the end.")
}

/// What came of a move in a practice. After a miss it has the right moves with their comments.
pub fn attempt(attempt: &Attempt) -> String {
    let with_comment = |(mv, comment): &(Move, Option<String>)| match comment {
        Some(comment) => format!("{mv} ({})", comment.split_whitespace().collect::<Vec<_>>().join(" ")),
        None => mv.to_string(),
    };
    let (played, others): (Vec<_>, Vec<_>) = attempt.expected.iter().partition(|(mv, _)| *mv == attempt.turn);
    let others = others.into_iter().map(with_comment).collect::<Vec<_>>().join(" or ");
    let owed = attempt.missed_line.map(|mv| format!(" The line that you missed has {mv}, and will come back."));
    let verdict = match played.first() {
        None => format!("No, the repertoire has {others}."),
        Some(played) if others.is_empty() => format!("Right: {}.", with_comment(played)),
        Some(played) => format!("Right: {}. The repertoire also has {others}.", with_comment(played)),
    };
    verdict + &owed.unwrap_or_default()
}

/// How many lines of a practice are learned, and whether the one at hand comes back.
pub fn progress(practice: &Practice) -> String {
    let (learned, lines) = (practice.learned(), practice.lines());
    let ending = match (practice.is_line_over(), practice.has_missed()) {
        (false, _) => "",
        (true, false) => "End of the line. ",
        (true, true) => "End of the line, which will come back. ",
    };
    format!("{ending}{learned} of {lines} {} learned.", if lines == 1 { "line" } else { "lines" })
}

/// The end of a game against the engine.
pub fn game_over(end: Position, person: Color) -> String {
    match end.result_for(person).get() {
        0 => "Game over: a draw.".to_owned(),
        lead @ 1.. => format!("Game over: you win by {lead}."),
        lead => format!("Game over: Outflank wins by {}.", -lead),
    }
}

/// A move that was made for the person or by the engine.
pub fn reply(mv: Move, is_persons: bool) -> String {
    match mv {
        Move::Play(square) => format!("Outflank plays {square}."),
        Move::Pass if is_persons => "You have no move and pass.".to_owned(),
        Move::Pass => "Outflank has no move and passes.".to_owned(),
    }
}

/// The moves that follow one of the person's, each on a new line.
pub fn replies(moves: &[Move]) -> String {
    moves.iter().enumerate().flat_map(|(at, &mv)| ["\n".to_owned(), reply(mv, at % 2 == 1)]).collect()
}
