//! Single moves, colours and scores as protocols and files spell them.

use std::fmt::{self, Write};
use std::time::Duration;

use super::typed::decimal;
use crate::board::{Color, Move, Score};

/// Displays a move as GGF, OBF and the GUIs write it: `F5`, or `PA` for a pass.
pub(crate) struct Capitals(pub Move);

impl fmt::Display for Capitals {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = match self.0 {
            Move::Play(square) => [b'A' + square.column() as u8, b'1' + square.row() as u8],
            Move::Pass => *b"PA",
        };
        letters.into_iter().try_for_each(|letter| out.write_char(letter.into()))
    }
}

/// `black` or `white`.
pub(crate) fn color_word(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}

/// Reads a number of discs that a score can be, to the nearest hundredth.
pub(crate) fn parse_score(text: &str) -> Option<Score> {
    let score = Score::from_centidiscs((decimal(text)? * 100.0).round() as i32);
    (-Score::MAX..=Score::MAX).contains(&score).then_some(score)
}

/// A time as a number that prints with no more than nine decimals.
pub(super) fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}
