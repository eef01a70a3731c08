//! The symbols and words for the two sides, and for whose turn it is.

use super::text::{key, key_value};
use crate::board::Color;

/// Symbols for the legal moves or the last disc. A filled one suggests a black disc, and a hollow one a white disc.
pub(super) const FILLED_MARKS: &str = "★◆▲■◉";
pub(super) const HOLLOW_MARKS: &str = "☆◇△◎";
/// Symbols for the legal moves, or for Black's discs if nothing else stands for those.
pub(super) const CROSSES: &str = "×✕✖";

/// What a [folded](super::text::fold) character on its own says about a square, if it is a cell at all.
pub(super) fn cell(character: char) -> Option<Option<Color>> {
    match character {
        'X' | 'x' | '*' | 'B' | 'b' | '+' | '●' | '⚫' | '⬤' | '黒' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' | '○' | '⚪' | '◯' | '〇' | '白' => Some(Some(Color::White)),
        '-' | '.' | '_' | '・' | '･' | '·' | '∙' | '□' | '◻' | '▫' | '⬜' | '🟩' | '十' | '口' | 'ー' => {
            Some(None)
        }
        // The corners and crossings of a grid, light and heavy.
        '\u{250c}'..='\u{254b}' => Some(None),
        _ => (!character.is_ascii() && is_mark(character)).then_some(None),
    }
}

pub(super) fn is_mark(character: char) -> bool {
    [FILLED_MARKS, HOLLOW_MARKS, CROSSES].iter().any(|marks| marks.contains(character))
}

/// A side written as a disc or as a word.
pub(crate) fn side(word: &str) -> Option<Color> {
    let mut characters = word.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => cell(only)?,
        _ => [Color::Black, Color::White].into_iter().find(|&color| word.eq_ignore_ascii_case(color_word(color))),
    }
}

/// `black` or `white`.
pub(crate) fn color_word(color: Color) -> &'static str {
    if color == Color::Black { "black" } else { "white" }
}

/// Whether a [`key`] is one under which people write whose turn it is.
pub(super) fn names_side_to_move(key: &str) -> bool {
    const SIGNS: [&str; 12] =
        ["side", "turn", "tomove", "toplay", "mover", "player", "next", "current", "active", "colo", "stm", "手番"];
    const OTHER_SIDES: [&str; 12] =
        ["win", "won", "los", "last", "prev", "first", "opp", "other", "human", "engine", "black", "white"];
    SIGNS.iter().any(|sign| key.contains(sign)) && !OTHER_SIDES.iter().any(|sign| key.contains(sign))
}

/// The side in a folded text such as `O`, `* to move`, `White (O) to play`, `Black's turn`, `Next player: X` or `黒番`.
pub(super) fn side_to_move_in(text: &str) -> Option<Color> {
    let keyed = key_value(text).map(|(name, value)| (key(name), value));
    // `Player: X` may as well say who the user is.
    let value = keyed.as_ref().filter(|(key, _)| names_side_to_move(key) && key != "player").map(|(_, value)| value);
    let named = value.and_then(|value| side(value.split([' ', '(', '.', ',', '番']).next()?));
    let in_english = || {
        let lower = text.to_lowercase();
        let words = lower.split(|mark: char| !mark.is_alphanumeric() && !"*●○⚫⚪".contains(mark));
        let words: Vec<&str> = words.filter(|word| !["", "is"].contains(word)).collect();
        // `Black plays f5` and `Black's move c3` tell of a move that was made, and `Black moves: 4` counts them.
        let says_turn = |after: &[&str]| {
            let names_move = matches!(after, ["s", "move", next, ..] if next.ends_with(char::is_numeric));
            !names_move
                && matches!(
                    after,
                    ["to" | "s" | "on", "move" | "play" | "turn", ..] | ["turn", ..] | ["next" | "moves" | "plays"]
                )
                || matches!(after, ["moves" | "plays", "and" | "next" | "first", ..])
        };
        let mut found = (0..words.len()).filter_map(|at| side(words[at]).filter(|_| says_turn(&words[at + 1..])));
        found.next().filter(|&first| found.all(|other| other == first))
    };
    let in_japanese = || {
        let is_said =
            |color: &&str| ["番", "の番", "の手番", "先"].iter().any(|mv| text.contains(&[*color, *mv].concat()));
        let mut found =
            ["黒", "白", "●", "○"].into_iter().filter(|_| keyed.is_none() && !text.is_ascii()).filter(is_said);
        found.next().filter(|_| found.next().is_none()).and_then(side)
    };
    side(text.trim().trim_end_matches([';', '.'])).or(named).or_else(in_english).or_else(in_japanese)
}
