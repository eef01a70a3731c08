//! A book's moves in place of a search.

use std::time::Duration;

use super::{Certainty, Confidence, Limits, Line, Report};
use crate::board::{Position, Score};
use crate::book::{Book, BookError, BookMove};

/// A book that was never backed up can lack the move that a value rests on. A position whose best move is further
/// than this from its value is searched.
const MAX_MISMATCH: Score = Score::from_discs(2);

/// The book moves that may answer a request, best first. None means that it has to be searched.
pub fn playable(book: &Book, position: Position, limits: &Limits) -> Result<Vec<BookMove>, BookError> {
    let legal = position.legal_moves();
    if limits.window.is_some() || legal & limits.moves != legal {
        return Ok(Vec::new());
    }
    let moves = book.moves(position)?;
    let mismatch = moves.first().zip(book.value(position)?).map(|(best, value)| best.score - value);
    Ok(if mismatch.is_some_and(|gap| gap.max(-gap) <= MAX_MISMATCH) { moves } else { Vec::new() })
}

/// The moves as the lines of a report.
pub fn report(book: &Book, position: Position, moves: &[BookMove]) -> Result<Report, BookError> {
    let line = |&BookMove { turn: mv, score, depth, certainty, .. }: &BookMove| {
        let confidence = if certainty == Certainty::Exact { Confidence::FULL } else { Confidence::LOWEST };
        Ok(Line { score, bound: None, certainty, depth, confidence, pv: book.line(position, mv)? })
    };
    Ok(Report { lines: moves.iter().map(line).collect::<Result<_, BookError>>()?, nodes: 0, time: Duration::ZERO })
}
