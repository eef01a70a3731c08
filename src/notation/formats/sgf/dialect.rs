//! What reading and writing SGF agree on.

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
/// The marks and judgements on a node. In a comment each is a line such as `[%TR fe]`, which PGN's readers hide.
pub(super) const MARKS: [&str; 30] = [
    "AR", "CR", "DD", "LB", "LN", "MA", "SL", "SQ", "TR", "DM", "GB", "GW", "HO", "N", "UC", "BM", "DO", "IT", "TE",
    "FG", "MN", "PM", "OB", "OW", "BL", "WL", "V", "TB", "TW", "VW",
];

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
