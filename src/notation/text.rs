//! Text as keyboards, editors and spreadsheets leave it: words, names, numbers and comments.

use std::borrow::Cow;
use std::time::Duration;

use crate::board::Score;
use crate::support::text::is_control;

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
    text.trim_matches(|character: char| character.is_whitespace() || is_control(character)).replace(is_control, " ")
}

/// A name or a date, unless it is blank or the question marks that stand for "unknown".
pub(super) fn label(text: &str) -> Option<String> {
    /// Records wait in queues by the thousand, so their size needs a tighter limit than a line's.
    const MAX_CHARACTERS: usize = 4096;
    let end = text.char_indices().nth(MAX_CHARACTERS).map_or(text.len(), |(end, _)| end);
    Some(one_line(&text[..end])).filter(|text| !text.chars().all(|character| matches!(character, '?' | '.')))
}

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// Reads a number of discs that a score can be, to the nearest hundredth.
pub(crate) fn parse_score(text: &str) -> Option<Score> {
    let score = Score::from_centidiscs((decimal(text)? * 100.0).round() as i32);
    (-Score::MAX..=Score::MAX).contains(&score).then_some(score)
}

/// A time as a number that prints with no more than nine decimals.
pub(super) fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}

/// Seconds, after any minutes and hours: `30`, `1:01.5` or `24:00:00`.
pub(super) fn duration(text: &str) -> Option<Duration> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + decimal(part)?))?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// A name in lower case and without spaces or punctuation.
pub(super) fn key(name: &str) -> String {
    let mut key = fold(name).to_lowercase();
    key.retain(char::is_alphanumeric);
    key
}

/// The two parts of a line such as `Black disks: 30`. The colon of a link or of a time of day parts nothing.
pub(super) fn key_value(line: &str) -> Option<(&str, &str)> {
    const MAX_KEY_BYTES: usize = 40;
    let (name, value) = line.split_once(':').or_else(|| line.split_once('：'))?;
    let name = name.trim_matches(|mark: char| mark.is_whitespace() || "|*-=".contains(mark));
    let is_name = name.len() <= MAX_KEY_BYTES
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphanumeric() || " _-#.()'\u{a0}".contains(letter));
    let is_time = name.ends_with(char::is_numeric) && value.starts_with(char::is_numeric);
    (is_name && !is_time && !value.starts_with("//")).then(|| (name, value.trim()))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether the text has three letters in a row, or one of an East Asian script.
pub(super) fn has_word(text: &str) -> bool {
    let mut runs = text.split(|character: char| !character.is_alphabetic());
    runs.any(|run| run.chars().nth(2).is_some() || run.contains(|letter| letter >= '\u{3000}'))
}

/// The line folded, and without a comment at its end.
pub(super) fn content(line: &str) -> Cow<'_, str> {
    let mut text = fold(line);
    let starts_comment =
        |&at: &usize| text[..at].ends_with([' ', '\t', ';']) && !text[at + 1..].starts_with(char::is_numeric);
    if let Some(at) = memchr::memchr2_iter(b'%', b'#', text.as_bytes()).find(starts_comment) {
        text.to_mut().truncate(at);
    }
    text
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|character| character.is_whitespace() || character == '\u{200b}')
}

/// The fence around text that was copied from a chat counts as a comment too.
pub(super) fn is_comment(line: &str) -> bool {
    ["%", "#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark)) && spreadsheet_error(line).is_none()
}

/// The `#NAME?` or the like that the text starts with. A spreadsheet takes a board that starts with `-` for a formula,
/// and saves that in its place, in the user's language.
pub(super) fn spreadsheet_error(text: &str) -> Option<&str> {
    let cell =
        Some(text.trim_start()).filter(|text| text.starts_with('#'))?.split([',', ';', '\t', '|']).next()?.trim_end();
    let is_letter = |letter: char| letter.is_uppercase() || "/0¿¡".contains(letter);
    let word = cell[1..].strip_suffix(['?', '!']).filter(|word| !word.is_empty() && word.chars().all(is_letter));
    (word.is_some() || cell == "#N/A").then_some(cell)
}
