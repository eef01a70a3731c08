//! The formats that can be written.

use super::formats::sgf::Dialect;
use super::formats::{diagram, ggf, obf, pgn, sgf};
use super::{Record, svg, transcript};
use crate::board::{Game, Move, Position};

/// A way to write records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The moves run together, after the start board if that is not the usual one.
    Transcript,
    /// The last position, with any known scores.
    Obf,
    /// The game format of GGS and NBoard.
    Ggf,
    /// SGF with `GM[2]`, in the standard dialect.
    Sgf,
    /// Tags and numbered moves.
    Pgn,
    /// SGF as Edax loads it: squares such as `f5`, with no comments on moves.
    EdaxSgf,
    /// SGF as GoGui loads it, with rows counted from the bottom.
    GoGuiSgf,
    /// The [`diagram`](super::diagram) of the last position, and a line that says whose turn it is.
    Diagram,
    /// The picture that [`svg`](super::svg()) draws, with the names under it. A file holds only one.
    Svg,
}

impl Format {
    /// The record's text. Texts that are each followed by a line break make a file.
    pub fn write(self, record: &Record) -> String {
        match self {
            Self::Transcript => whole_transcript(&record.game),
            Self::Obf => obf::write(record),
            Self::Ggf => ggf::write(record),
            Self::Sgf => sgf::write(record),
            Self::Pgn => pgn::write(record),
            Self::EdaxSgf => sgf::write_in(record, Dialect::Edax),
            Self::GoGuiSgf => sgf::write_in(record, Dialect::GoGui),
            Self::Diagram => diagram::write(record.game.position()),
            Self::Svg => svg::write(record),
        }
    }
}

fn whole_transcript(game: &Game) -> String {
    let mut moves = transcript(game);
    // No later move implies this pass, and it decides whose turn it is.
    if game.moves().last() == Some(&Move::Pass) {
        moves.push_str("pa");
    }
    match game.start() {
        start if moves.is_empty() => start.to_string(),
        Position::START => moves,
        start => format!("{start} {moves}"),
    }
}
