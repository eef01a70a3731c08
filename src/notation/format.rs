//! The formats that can be written, and what each cannot hold.

use std::fmt;
use std::str::FromStr;

use super::error::NotationError;
use super::formats::sgf::dialect::Dialect;
use super::formats::{ggf, pgn, plain, sgf, svg};
use super::options::named;
use super::record::Record;
use super::tree::Annotation;
use crate::board::Position;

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
    /// Tags and numbered moves, with comments and variations.
    Pgn,
    /// SGF as Edax loads it: squares such as `f5`, with nothing on single moves.
    EdaxSgf,
    /// SGF as GoGui loads it, with rows counted from the bottom.
    GoGuiSgf,
    /// The [`diagram`](super::diagram) of the last position, and a line that says whose turn it is.
    Diagram,
    /// The picture that [`svg`](super::svg()) draws, with the names under it. A file holds only one.
    Svg,
    /// PGN as Edax loads it, with the variations as words in the comments.
    EdaxPgn,
}

impl Format {
    /// Each format with the name that `str::parse` reads.
    pub const NAMES: &[(Self, &str)] = &[
        (Self::Transcript, "transcript"),
        (Self::Obf, "obf"),
        (Self::Ggf, "ggf"),
        (Self::Sgf, "sgf"),
        (Self::EdaxSgf, "sgf-edax"),
        (Self::GoGuiSgf, "sgf-gogui"),
        (Self::Pgn, "pgn"),
        (Self::EdaxPgn, "pgn-edax"),
        (Self::Diagram, "diagram"),
        (Self::Svg, "svg"),
    ];

    /// The record's text. Texts that are each followed by a line break make a file.
    pub fn write(self, record: &Record) -> String {
        match self {
            Self::Transcript => plain::write::whole_transcript(&record.game),
            Self::Obf => plain::write::problem(record),
            Self::Ggf => ggf::write(record),
            Self::Sgf => sgf::write(record),
            Self::Pgn | Self::EdaxPgn => pgn::write::write(record, self == Self::EdaxPgn),
            Self::EdaxSgf => sgf::write_in(record, Dialect::Edax),
            Self::GoGuiSgf => sgf::write_in(record, Dialect::GoGui),
            Self::Diagram => plain::write::captioned_diagram(record.game.position()),
            Self::Svg => svg::write(record),
        }
    }

    /// What the record has and this format cannot hold, in words such as `variations`.
    pub fn losses(self, record: &Record) -> Vec<&'static str> {
        let is_bare = matches!(self, Self::Transcript | Self::Obf | Self::Diagram | Self::Svg);
        let is_terse = is_bare || self == Self::EdaxSgf;
        let names = [&record.black, &record.white, &record.event, &record.date, &record.title];
        let has_more =
            !record.details.is_empty() || record.dealt > 0 || record.black_clock.or(record.white_clock).is_some();
        let has_names = self != Self::Svg && names.iter().any(|name| name.is_some());
        let has_result =
            || record.stated.is_some() && record.outcome() != Record::from(record.game.position()).outcome();
        let has_brackets = |brackets: [char; 2]| {
            let details = record.details.iter().map(|(_, value)| value);
            let comments = record.comments.iter().map(|comment| &comment.text).chain(&record.comment);
            names.into_iter().flatten().chain(details).chain(comments).any(|text| text.contains(brackets))
        };
        let loses_brackets =
            self == Self::Ggf && has_brackets(['[', ']']) || self == Self::EdaxPgn && has_brackets(['{', '}']);
        let is_for_edax = matches!(self, Self::EdaxSgf | Self::EdaxPgn);
        let losses = [
            ("tags", is_bare && (has_more || has_names || has_result())),
            ("comments", is_bare && record.comment.is_some() || is_terse && !record.comments.is_empty()),
            ("values and times", is_terse && record.annotations.iter().any(|&known| known != Annotation::default())),
            ("variations", (is_terse || is_for_edax || self == Self::Ggf) && !record.variations.is_empty()),
            ("known scores", self != Self::Obf && !record.scores.is_empty() || record.perfect_play.is_some()),
            ("brackets in text", loses_brackets),
            ("set-up boards (Edax loads them only from ggf)", is_for_edax && record.game.start() != Position::START),
        ];
        losses.into_iter().filter_map(|(what, is_lost)| is_lost.then_some(what)).collect()
    }
}

/// Its name.
impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(Self::NAMES.iter().find(|(format, _)| format == self).map_or("", |(_, name)| name))
    }
}

/// Reads a name in either case.
impl FromStr for Format {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        named(Self::NAMES, text)
    }
}
