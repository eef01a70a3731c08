//! What reading and writing SGF agree on.

use crate::notation::properties::MAX_NAME_BYTES;

/// The tags that SGF has properties for. The first four and the result have fields of their own.
pub(super) const TAGS: [(&str, &str); 12] = [
    ("PB", "Black"),
    ("PW", "White"),
    ("EV", "Event"),
    ("DT", "Date"),
    ("GN", "Title"),
    ("RO", "Round"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
    ("PC", "Site"),
    ("AN", "Annotator"),
    ("ON", "Opening"),
    ("SO", "Source"),
];
/// The other properties of a whole game, which are tags under their own names.
pub(super) const OTHER_TAGS: [&str; 9] = ["BT", "WT", "CP", "HA", "KM", "RU", "US", "OT", "TM"];

/// Whether the property speaks of the whole game.
pub(super) fn is_tag(name: &str) -> bool {
    TAGS.iter().any(|&(known, _)| known == name) || OTHER_TAGS.contains(&name) || matches!(name, "RE" | "GC")
}

/// Whether the property is a move, a part of the board, a comment, or about the file. What is neither that nor a tag
/// is a mark. It stays with its node, as a line of the comment such as `[%TR fe]`, which PGN's readers hide.
pub(super) fn is_basic(name: &str) -> bool {
    matches!(name, "B" | "W" | "AB" | "AW" | "AE" | "PL" | "C" | "GM" | "FF" | "CA" | "AP" | "SZ" | "ST")
}

/// The name and the value of the mark that a line of a comment stands for.
pub(super) fn mark_in(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix("[%")?.strip_suffix(']')?.split_once(' ')?;
    let is_name = name.bytes().all(|letter| letter.is_ascii_uppercase() || letter.is_ascii_digit());
    (is_name && (1..=MAX_NAME_BYTES).contains(&name.len()) && !is_basic(name) && !is_tag(name)).then_some((name, value))
}

/// A way to write squares and passes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// f5 is `fe`, and passes are left out.
    Standard,
    /// f5 is `f5`. Edax writes a pass as `PA`, but stops reading at one, so passes are left out.
    Edax,
    /// Rows count from the bottom, so f5 is `fd`. A pass is an empty value.
    GoGui,
}

impl Dialect {
    /// A mark's value with the rows of its squares counted as in standard SGF, or the other way round.
    pub(super) fn mark(self, name: &str, value: &str) -> String {
        let squares = match name {
            "LB" => 1,
            "AR" | "CR" | "DD" | "LN" | "MA" | "SL" | "SQ" | "TR" | "TB" | "TW" | "VW" => 2,
            _ => 0,
        };
        let turned = |(index, part): (usize, &str)| match *part.as_bytes() {
            [column @ b'a'..=b'h', row @ b'a'..=b'h'] if index < squares => {
                [column, b'a' + self.row((row - b'a').into()) as u8].map(char::from).iter().collect()
            }
            _ => part.to_owned(),
        };
        value.split(':').enumerate().map(turned).collect::<Vec<String>>().join(":")
    }

    /// The row's letter, counted from 0, or the other way round.
    pub(super) fn row(self, row: usize) -> usize {
        if self == Self::GoGui { 7 - row } else { row }
    }
}
