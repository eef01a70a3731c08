//! Undoing what keyboards and editors do to plain text.

use std::borrow::Cow;

use crate::support::text::is_obeyed;

/// The text with full-width letters and unusual spaces made ASCII, and invisible marks left out.
pub(super) fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().filter_map(fold_character).collect() }
}

fn fold_character(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => None,
        '\u{3001}' => Some(','),
        _ if character.is_whitespace() && !character.is_ascii() => Some(' '),
        _ => Some(character),
    }
}

/// What follows `prefix`, if the text starts with it in either case.
pub(super) fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

/// The longest start of the text whose characters all pass the test, and the rest.
pub(super) fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !test(character)).unwrap_or(text.len()))
}

/// The text on one line, with nothing in it that a terminal would obey.
pub(super) fn one_line(text: &str) -> String {
    text.trim_matches(|character: char| character.is_whitespace() || is_obeyed(character)).replace(is_obeyed, " ")
}

/// A name or a date, unless it is blank or the question marks that stand for "unknown".
pub(super) fn label(text: &str) -> Option<String> {
    /// Records wait in queues by the thousand, so their size needs a tighter limit than a line's.
    const MOST_CHARACTERS: usize = 4096;
    let end = text.char_indices().nth(MOST_CHARACTERS).map_or(text.len(), |(end, _)| end);
    Some(one_line(&text[..end])).filter(|text| !text.chars().all(|character| matches!(character, '?' | '.')))
}

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}
