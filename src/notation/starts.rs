//! How a record of GGF, SGF, PGN or JSON starts.

use super::moves::first_move;
use super::options::InputFormat;
use super::text::split_while;

/// The format of the record that starts in this line, if it is one of those. GGF starts as SGF does.
pub(super) fn format_of(line: &str) -> Option<InputFormat> {
    let inside = |bracket| line.trim_start().strip_prefix(bracket).map(str::trim);
    let is_object = inside('{').is_some_and(|rest: &str| rest.is_empty() || rest.starts_with(['"', '}']));
    let is_array = inside('[').is_some_and(|rest| rest.starts_with('{') || matches!(rest, "" | "]"));
    match game_start(line) {
        Some(_) => Some(InputFormat::Sgf),
        None if is_object || is_array => Some(InputFormat::Json),
        None => (is_tag(line) || is_movetext(line)).then_some(InputFormat::Pgn),
    }
}

/// Whether the line starts with the first move's number and goes on after a comment in braces, or has a numbered
/// move in brackets, as PGN with no tags may.
fn is_movetext(line: &str) -> bool {
    let is_numbered = |text: &str| {
        let (number, rest) = split_while(text.trim_start(), |digit| digit.is_ascii_digit());
        !number.is_empty() && rest.starts_with('.') && first_move(text).is_some()
    };
    let has_comment = || line.split_once('}').is_some_and(|(_, after)| !after.trim().is_empty());
    line.trim_start().starts_with("1.")
        && is_numbered(line)
        && (has_comment() || line.split('(').skip(1).any(is_numbered))
}

/// The text from its opening bracket on, if it starts a game of GGF or SGF. Archives put a number before that.
pub(super) fn game_start(text: &str) -> Option<&str> {
    let (_, start) = split_while(text, |character| character.is_ascii_digit() || character.is_whitespace());
    let inside = start.strip_prefix('(')?.trim_start();
    (inside.is_empty() || inside.starts_with(';')).then_some(start)
}

/// Whether the text starts such a game and not a variation. After a game that was cut short, reading resumes there.
pub(super) fn starts_root(text: &str) -> bool {
    let first = game_start(text).and_then(|start| start.strip_prefix("(;"));
    first.is_some_and(|first| ["GM[", "FF[", "CA[", "AP[", "SZ["].iter().any(|name| first.starts_with(name)))
}

/// Whether the line starts like `[Black "name"]`.
pub(super) fn is_tag(line: &str) -> bool {
    split_tag(line).is_some()
}

/// The name of such a tag, and the text from its opening quote on.
pub(super) fn split_tag(line: &str) -> Option<(&str, &str)> {
    let inside = line.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) = split_while(inside, |character| character.is_alphanumeric() || character == '_');
    (name.starts_with(char::is_alphabetic) && rest.trim_start().starts_with(['"', '“']))
        .then(|| (name, rest.trim_start()))
}
