//! The review page: [`START`], then each record's data, then its [`end`]. It needs nothing but itself.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Serialize;

use super::Refusal;
use crate::notation::Record;
use crate::review::Review;
use crate::review::json::GameObject;
use crate::support::html::script_json;

/// What comes before the games.
pub const START: &str = concat!(
    include_str!("page.html"),
    "<style>\n",
    include_str!("../../web/page/shared/shared.css"),
    include_str!("page.css"),
    "</style>\n"
);
/// Each after those that it imports.
const MODULES: [&str; 4] = [
    include_str!("../../web/page/shared/svg.js"),
    include_str!("../../web/page/shared/board.js"),
    include_str!("../../web/page/shared/graph.js"),
    include_str!("page.js"),
];

/// What comes after the games. A page that is opened as a file cannot import, so the modules are joined into one.
pub fn end() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    format!("<script type=\"module\">\n{script}</script>\n</html>\n")
}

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
    data("game", &GameObject::new(index, record, review))
}

/// The data for a record that could not be read.
pub fn unread(index: u64, error: &str) -> String {
    data("unread", &Refusal { index, error })
}

fn data(class: &str, value: &impl Serialize) -> String {
    let json = script_json(value).expect("structs of strings and numbers always serialize");
    format!("<script type=\"application/json\" class=\"{class}\">{json}</script>\n")
}
