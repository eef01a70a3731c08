//! Telling words from moves, and what the words say. Every function but [`key_value`] takes folded text.

use super::cells::side;
use super::typed::{fold, split_while};
use crate::board::Color;

/// A name in lower case and without spaces or punctuation.
pub(super) fn key(name: &str) -> String {
    fold(name).chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The two parts of a line such as `Black disks: 30`.
pub(super) fn key_value(line: &str) -> Option<(&str, &str)> {
    const MOST_BYTES_IN_KEY: usize = 40;
    // Every transcript is asked, and one character is found much faster than either of two.
    let (name, value) = if line.is_ascii() { line.split_once(':') } else { line.split_once([':', '：']) }?;
    let name = name.trim_matches(|mark: char| mark.is_whitespace() || "|*-=".contains(mark));
    let is_name = name.len() <= MOST_BYTES_IN_KEY
        && name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphanumeric() || " _-#.()'\u{a0}".contains(letter));
    // The colon of a link or of a time of day parts nothing.
    let is_time =
        name.ends_with(|last: char| last.is_ascii_digit()) && value.starts_with(|next: char| next.is_ascii_digit());
    (is_name && !is_time && !value.starts_with("//")).then(|| (name, value.trim()))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether a run of letters and digits is a word or a year, which no slip of the finger makes out of a move.
pub(super) fn is_word(word: &str) -> bool {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        return word.len() == 4 && word.starts_with(['1', '2']);
    }
    if is_slip(word) {
        return false;
    }
    if word.contains(is_east_asian) {
        return !starts_with_square(word);
    }
    let (letters, rest) = split_while(word, char::is_alphabetic);
    let has_vowel = letters.contains(|letter: char| !letter.is_ascii() || "aeiouAEIOU".contains(letter));
    let is_pass = letters.chars().all(|letter| "pasPAS".contains(letter));
    match letters.chars().count() {
        0..=2 => ["vs", "No"].contains(&word),
        3 => rest.is_empty() && has_vowel && !is_pass,
        _ => (has_vowel || letters.contains(['y', 'Y'])) && !is_pass && longest_run(word) < 2,
    }
}

/// Whether a run of letters and digits is near enough to a move to be one that was mistyped: only the names of
/// columns and rows, a row that is spelt out, `pass` with one wrong letter, or `e3` as a Japanese keyboard gives it.
/// `Abe` is a name.
pub(super) fn is_slip(word: &str) -> bool {
    const ROWS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
    let is_column = |mark: char| matches!(mark, 'a'..='h' | 'A'..='H' | 'あ' | 'え');
    let is_spelt = word.strip_prefix(is_column).is_some_and(|row| {
        ROWS.iter().any(|name| row.eq_ignore_ascii_case(name))
            || word.starts_with(|column: char| column.is_ascii_lowercase()) && row.starts_with(is_east_asian)
    });
    let is_coordinates = word.chars().all(|mark| is_column(mark) || mark.is_ascii_digit());
    let as_in_pass = word.bytes().zip(*b"pass").filter(|(typed, meant)| typed.eq_ignore_ascii_case(meant));
    is_spelt || !is_capitalised(word) && (is_coordinates || word.len() == 4 && as_in_pass.count() >= 3)
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
}

pub(super) fn is_east_asian(character: char) -> bool {
    character >= '\u{3000}'
}

pub(super) fn has_word(text: &str) -> bool {
    words(text).any(is_word)
}

pub(super) fn starts_with_square(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..])
}

/// The most squares that follow each other in the text, with no other letter between them.
pub(super) fn longest_run(text: &str) -> usize {
    let (mut longest, mut run, mut rest) = (0, 0, text);
    while let Some(first) = rest.chars().next() {
        let is_square = starts_with_square(rest);
        run = if is_square {
            run + 1
        } else if first.is_alphabetic() {
            0
        } else {
            run
        };
        longest = longest.max(run);
        rest = &rest[if is_square { 2 } else { first.len_utf8() }..];
    }
    longest
}

/// Whether there are too many squares in the text for it to be a remark about one or two of them.
pub(super) fn resembles_moves(text: &str) -> bool {
    let is_transcript = |word: &str| starts_with_square(word) && word.get(2..).is_some_and(starts_with_square);
    match longest_run(text) {
        0 | 1 => false,
        2 => words(text).any(is_transcript) || !has_word(text),
        _ => true,
    }
}

/// The text without what stands in round brackets.
pub(super) fn outside_brackets(text: &str) -> String {
    let parts = text.split('(').enumerate();
    let outside =
        parts.map(|(index, part)| part.split_once(')').filter(|_| index > 0).map_or(part, |(_, after)| after));
    outside.collect::<Vec<_>>().join(" ")
}

/// Whether a [`key`] is one under which people write whose turn it is.
pub(super) fn names_side_to_move(key: &str) -> bool {
    const SIGNS: [&str; 12] =
        ["side", "turn", "tomove", "toplay", "mover", "player", "next", "current", "active", "colo", "stm", "手番"];
    const OTHER_SIDES: [&str; 12] =
        ["win", "won", "los", "last", "prev", "first", "opp", "other", "human", "engine", "black", "white"];
    SIGNS.iter().any(|sign| key.contains(sign)) && !OTHER_SIDES.iter().any(|sign| key.contains(sign))
}

/// The side in `* to move`, `White (O) to play`, `Black's turn`, `Next player: X` or `黒番`.
pub(super) fn side_to_move_in(text: &str) -> Option<Color> {
    let keyed = key_value(text);
    if let Some((name, value)) = keyed.filter(|(name, _)| names_side_to_move(&key(name))) {
        let first = value.split([' ', '(', '.', ',', '番']).next().and_then(side);
        // `Player: X` may as well say who the user is.
        if first.is_some() && key(name) != "player" {
            return first;
        }
    }
    let is_part = |character: char| character.is_alphanumeric() || "*●○⚫⚪".contains(character);
    let words: Vec<String> =
        text.split(|character| !is_part(character)).filter(|word| !word.is_empty()).map(str::to_lowercase).collect();
    // `Black plays f5` tells of the last move, and `Black moves: 4` counts them.
    let says_turn = |after: &[String]| {
        let after: Vec<&str> = after.iter().take(3).map(String::as_str).collect();
        matches!(
            after.strip_prefix(&["is"]).unwrap_or(&after),
            ["to" | "s" | "on", "move" | "play" | "turn", ..]
                | ["turn", ..]
                | ["moves" | "plays", "and" | "next" | "first", ..]
                | ["next"]
        ) || matches!(after[..], ["moves" | "plays"]) && !text.contains(|mark: char| mark.is_ascii_digit())
    };
    let in_japanese = || {
        let is_said =
            |color: &&str| ["番", "の番", "の手番", "先"].iter().any(|turn| text.contains(&[*color, *turn].concat()));
        let mut found = ["黒", "白", "●", "○"].into_iter().filter(|_| keyed.is_none()).filter(is_said);
        found.next().filter(|_| found.next().is_none()).and_then(side)
    };
    (0..words.len()).find_map(|at| side(&words[at]).filter(|_| says_turn(&words[at + 1..]))).or_else(in_japanese)
}

/// The side that a line by a diagram names, in words or by itself.
pub(super) fn side_in_line(text: &str) -> Option<Color> {
    side(text.trim().trim_end_matches([';', '.'])).or_else(|| side_to_move_in(text))
}
