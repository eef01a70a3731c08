//! A board with what may follow it: moves, and the scores of an OBF problem file.

use super::board::{CELLS, leading_board};
use super::moves::play_transcript;
use super::{Capitals, KnownScore, NotationError, Record, parse_move};
use crate::board::Discs;
use crate::support::text::quoted;

/// Reads a folded text that starts with a board. `written` counts the moves after it.
pub(super) fn read(text: &str, written: &mut usize) -> Result<Record, NotationError> {
    let (setup, rest) = leading_board(text)?;
    let mut record = Record::default();
    record.set_up(&setup);
    for item in rest.split(';').map(str::trim).filter(|item| !item.is_empty()) {
        if record.scores.len() > CELLS {
            return Err(NotationError::new("there are more scores than squares"));
        }
        match item.split_once(':').map(|(turn, score)| (turn.trim(), score)) {
            // The filler at the end of some lists stands for no move at all.
            Some(("--", _)) => {}
            Some((turn, score)) if !turn.starts_with(|first: char| first.is_ascii_digit()) => {
                record.scores.push(KnownScore { turn: Some(parse_move(turn)?), score: discs(score)? });
            }
            _ if is_number(item) => record.scores.push(KnownScore { turn: None, score: discs(item)? }),
            _ if record.scores.is_empty() => play_transcript(&mut record.game, item, written)?,
            _ => return Err(NotationError::new(format_args!("expected a move and a score, not {}", quoted(item)))),
        }
    }
    Ok(record)
}

fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn discs(text: &str) -> Result<Discs, NotationError> {
    let score = text.trim().replace('\u{2212}', "-").parse().ok().map(Discs::new);
    score
        .filter(|score| (-Discs::MAX..=Discs::MAX).contains(score))
        .ok_or_else(|| NotationError::new(format_args!("{} is not a score from -64 to +64", quoted(text))))
}

pub(super) fn write(record: &Record) -> String {
    let items = record.scores.iter().map(|known| match known.turn {
        Some(turn) => format!(" {}:{};", Capitals(turn), known.score),
        None => format!(" {};", known.score),
    });
    std::iter::once(format!("{};", record.game.position())).chain(items).collect()
}
