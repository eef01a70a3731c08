//! The review page: [`START`], then each game's data, then [`END`]. It needs nothing but itself.

use super::reviews::GameObject;
use crate::analysis::review::Review;
use crate::support::html::script_json;

/// What comes before the games.
pub const START: &str = concat!(include_str!("page.html"), "<style>\n", include_str!("page.css"), "</style>\n");
/// What comes after them.
pub const END: &str = concat!("<script>\n", include_str!("page.js"), "</script>\n</html>\n");

pub(in crate::analysis) fn game(review: &Review<'_>) -> String {
    let json = script_json(&GameObject::new(review)).expect("structs of strings and numbers always serialize");
    format!("<script type=\"application/json\" class=\"game\">{json}</script>\n")
}
