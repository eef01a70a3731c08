//! The formats, each with a test for "is this mine?" and a parser, and the one table that lists them.

mod brackets;
pub(super) mod csv;
pub(super) mod diagram;
pub mod ggf;
pub(crate) mod journal;
pub(super) mod json;
mod numbers;
pub(super) mod obf;
mod packed;
pub(super) mod pgn;
mod properties;
pub mod sgf;
pub(super) mod transcript;
pub mod wthor;

use std::path::Path;

use super::InputFormat::{self, *};
use super::prose::resembles_moves;
use super::reader::lines::Lines;
use super::reader::text::Text;
use super::reader::{Bytes, Records};
use super::{ReadError, Record};

/// A record, or nothing if what was read holds none, as a header does.
pub(super) type Found = Result<Option<Record>, ReadError>;
/// Whether a record starts in the line that is so many after the current one.
type LineTest = fn(&mut Lines<'_>, usize) -> bool;

pub(super) struct Entry {
    /// The choices of the user under which it is tried.
    formats: &'static [InputFormat],
    pub parser: Parser,
}

#[derive(Clone, Copy)]
pub(super) enum Parser {
    /// A whole file, told by its first bytes.
    Binary { is_mine: fn(&[u8]) -> bool, open: for<'a> fn(Bytes<'a>, Option<&Path>) -> Result<Records<'a>, ReadError> },
    /// A whole text, told by its first lines.
    Table { is_mine: fn(&mut Text<'_>) -> Result<bool, ReadError>, read: fn(&mut Text<'_>) -> Found },
    /// One record of a text, told by the line that it starts in.
    Lines { is_mine: LineTest, claim: Claim },
}

/// How to read the record that starts in a line.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub read: fn(&mut Text<'_>) -> Found,
    /// Whether text above such a record is its title. Above any other it is an error.
    pub takes_heading: bool,
}

/// The first that knows a file or a line as its own reads it.
const TABLE: &[Entry] = &[
    Entry { formats: &[Wthor], parser: Parser::Binary { is_mine: wthor::starts_header, open: wthor::open } },
    Entry { formats: &[Journal], parser: Parser::Binary { is_mine: journal::is_mine, open: journal::open } },
    Entry { formats: &[], parser: Parser::Binary { is_mine: packed::is_mine, open: packed::refuse } },
    Entry { formats: &[Csv], parser: Parser::Table { is_mine: csv::is_mine, read: csv::read } },
    bare(&[Ggf, Sgf, GoGuiSgf], brackets::is_mine, brackets::read),
    bare(&[Pgn], pgn::is_mine, pgn::read),
    bare(&[Json], json::is_mine, json::read),
    headed(&[Diagram], diagram::is_mine, diagram::read),
    headed(&[Board, Diagram, Transcript], obf::is_set_off, obf::read),
    bare(&[Board, Transcript], obf::is_mine, obf::read),
    headed(&[NumbersFrom0, NumbersFrom1, NumbersFrom11], numbers::is_mine, numbers::read),
    headed(&[Transcript], transcript::is_mine, transcript::read),
];

const fn bare(formats: &'static [InputFormat], is_mine: LineTest, read: fn(&mut Text<'_>) -> Found) -> Entry {
    Entry { formats, parser: Parser::Lines { is_mine, claim: Claim { read, takes_heading: false } } }
}

const fn headed(formats: &'static [InputFormat], is_mine: LineTest, read: fn(&mut Text<'_>) -> Found) -> Entry {
    Entry { formats, parser: Parser::Lines { is_mine, claim: Claim { read, takes_heading: true } } }
}

/// The entries to try: all, unless the user has chosen a format.
pub(super) fn allowed(chosen: Option<InputFormat>) -> impl Iterator<Item = &'static Entry> {
    TABLE.iter().filter(move |entry| chosen.is_none_or(|format| entry.formats.contains(&format)))
}

/// The parser of the record that starts `at` lines ahead, if one does.
pub(super) fn claim(lines: &mut Lines<'_>, at: usize, chosen: Option<InputFormat>) -> Option<Claim> {
    allowed(chosen).find_map(|entry| match entry.parser {
        Parser::Lines { is_mine, claim } => is_mine(lines, at).then_some(claim),
        _ => None,
    })
}

/// Whether the line starts GGF, SGF, PGN or JSON, which no board or transcript runs on into.
pub(super) fn is_bracketed(line: &str) -> bool {
    properties::game_start(line).is_some() || pgn::is_tag(line) || json::starts_value(line)
}

/// Whether the line is meant as a record beyond doubt, even among text in no known format.
pub(super) fn is_clearly_record(line: &str) -> bool {
    // One line may hold a great many records, each of which is asked about.
    let line = line.char_indices().nth(300).map_or(line, |(end, _)| &line[..end]);
    let is_board = obf::is_board(line) && line.contains(['X', 'O', 'x', 'o']);
    properties::starts_root(line) || pgn::is_tag(line) || is_board || !line.contains('\0') && resembles_moves(line)
}
