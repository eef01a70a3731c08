//! The review page: [`START`], then each game's data, then [`END`]. It needs nothing but itself.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::reviews::GameObject;
use crate::analysis::review::Review;
use crate::notation::Record;
use crate::support::html::script_json;

/// What comes before the games.
pub const START: &str = concat!(include_str!("page.html"), "<style>\n", include_str!("page.css"), "</style>\n");
/// What comes after them.
pub const END: &str = concat!("<script>\n", include_str!("page.js"), "</script>\n</html>\n");

/// Whether a page may be written here: the file is new, empty or a page itself. Someone who takes `--html` for a
/// switch names a file of games after it.
pub fn may_replace(path: &Path) -> bool {
    let is_named =
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"));
    let mut first = *b"<";
    is_named || !path.is_file() || File::open(path).and_then(|mut old| old.read(&mut first)).is_ok() && first == *b"<"
}

/// One game's data.
pub fn game(index: u64, record: &Record, review: &Review) -> String {
    let json =
        script_json(&GameObject::new(index, record, review)).expect("structs of strings and numbers always serialize");
    format!("<script type=\"application/json\" class=\"game\">{json}</script>\n")
}
