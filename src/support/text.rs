//! Passing on what users, engines and files said, without letting it drive a terminal.

use std::fmt::Display;

/// How many characters an [`excerpt`] keeps: enough for any message of our own.
const EXCERPT_CHARS: usize = 400;
/// How many characters a [`quoted`] word keeps.
const QUOTED_CHARS: usize = 32;

/// Whether a terminal acts on the character instead of showing it: a control, one of Unicode's line and paragraph
/// separators, or an embedding, override or isolate that changes the direction of what follows.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with its control characters written as escapes.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The beginning of the text, made [`printable`].
pub fn excerpt(text: impl Display) -> String {
    let text = text.to_string();
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(&text),
    }
}

/// The word that a message is about: in quotes, cut short, and with control characters spelled out.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_one_short_line() {
        assert_eq!(excerpt("é\n\x1b[2J\u{2028}"), r"é\n\u{1b}[2J\u{2028}");
        assert_eq!(excerpt("\u{202e}علي\u{2067}"), r"\u{202e}علي\u{2067}");
        assert_eq!(excerpt("é".repeat(EXCERPT_CHARS + 1)), "é".repeat(EXCERPT_CHARS) + "...");
    }
}
