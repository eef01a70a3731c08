//! Moves and transcripts.

use std::fmt::{self, Write};

use super::error::NotationError;
use super::text::{after_prefix, fold, split_while};
use crate::board::{Game, Move, Position, Square};
use crate::support::text::quoted;

/// `pass` comes before its own beginning, `pa`.
const PASSES: [&str; 7] = ["pass", "pa", "ps", "pp", "@@@@", "(pass)", "パス"];

/// Reads one move: a square such as `f5` or `P@f5`, or `pass`, `pa`, `ps`, `pp` or `@@@@`, all in either case.
///
/// # Errors
/// If the text is anything else.
pub fn parse_move(text: &str) -> Result<Move, NotationError> {
    match leading_move(fold(text).trim()) {
        Some((mv, "")) => Ok(mv),
        _ => Err(not_a_square(text)),
    }
}

/// The squares played, run together: `f5d6c3`. Passes and the start position are left out.
pub fn transcript(game: &Game) -> String {
    let squares = game.moves().iter().filter_map(|mv| mv.square());
    squares.flat_map(|square| [b'a' + square.column() as u8, b'1' + square.row() as u8]).map(char::from).collect()
}

/// Displays a move as GGF, OBF and the GUIs write it: `F5`, or `PA` for a pass.
pub(crate) struct UpperCaseMove(pub Move);

impl fmt::Display for UpperCaseMove {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters =
            self.0.square().map_or(*b"PA", |square| [b'A' + square.column() as u8, b'1' + square.row() as u8]);
        letters.into_iter().try_for_each(|letter| out.write_char(letter.into()))
    }
}

pub(super) fn not_a_square(text: &str) -> NotationError {
    NotationError::new(format_args!("{} is not a square", quoted(text)))
}

#[inline(always)]
fn leading_square(text: &str) -> Option<(Move, &str)> {
    let [column @ (b'a'..=b'h' | b'A'..=b'H'), row @ b'1'..=b'8', ..] = *text.as_bytes() else { return None };
    let square = Square::at(usize::from(column.to_ascii_lowercase() - b'a'), usize::from(row - b'1'))?;
    Some((Move::Play(square), &text[2..]))
}

#[inline(always)]
fn leading_move(text: &str) -> Option<(Move, &str)> {
    leading_square(text).or_else(|| {
        // XBoard writes a move as the drop of a pawn.
        let text = after_prefix(text, "P@").or_else(|| text.strip_prefix(['●', '○', '黒', '白'])).unwrap_or(text);
        leading_square(text).or_else(|| PASSES.iter().find_map(|pass| Some((Move::Pass, after_prefix(text, pass)?))))
    })
}

/// Logistello puts `+` before each move of Black's, and `-` before each of White's.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '-' | '+' | ';' | '.' | '\u{2013}' | '\u{2014}')
}

/// A text that starts with one of these is a path or a cell, and no transcript.
fn is_inner_separator(character: char) -> bool {
    is_separator(character) || matches!(character, '/' | '"' | '\'' | '→' | '>' | '|' | '_' | '・' | '!' | '…' | '。')
}

/// The number in `12.` or `12)`, and what follows.
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = split_while(text, |character| character.is_ascii_digit());
    let rest = rest.strip_prefix(['.', ')', ':']).or_else(|| {
        // Without a mark after it, a number could be half of a mistyped square. A move has to follow.
        Some(rest.trim_start()).filter(|next| next.len() < rest.len() && leading_move(next).is_some())
    })?;
    Some((digits.parse().ok()?, rest))
}

/// The moves of a [folded](fold) transcript, each with the text after it. A word that is no move is the last item.
pub(super) fn moves_in(text: &str) -> impl Iterator<Item = Result<(Move, &str), &str>> {
    let mut start = text.trim_start_matches(is_separator);
    std::iter::from_fn(
        #[inline(always)]
        move || loop {
            let text = Some(std::mem::take(&mut start)).filter(|text| !text.is_empty())?;
            let Some((mv, rest)) = leading_token(text) else { return Some(Err(first_word(text))) };
            let next = rest.strip_prefix(' ').unwrap_or(rest);
            let runs_on = next.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric);
            start = if runs_on { next } else { rest.trim_start_matches(is_inner_separator) };
            if let Some(mv) = mv {
                return Some(Ok((mv, rest)));
            }
        },
    )
}

/// A move, or none for a move number, and what follows it.
#[inline(always)]
fn leading_token(text: &str) -> Option<(Option<Move>, &str)> {
    if text.as_bytes().first()?.is_ascii_digit() {
        return leading_number(text).map(|(_, rest)| (None, rest));
    }
    match leading_move(text)? {
        // Many a word starts as a pass does.
        (Move::Pass, rest) if rest.starts_with(char::is_alphabetic) && leading_move(rest).is_none() => None,
        (mv, rest) => (!has_stray_digit(rest)).then_some((Some(mv), rest)),
    }
}

/// Whether a move runs on into digits, as in `f10`, that are no move number, as in `d62.c3`.
#[inline(always)]
fn has_stray_digit(rest: &str) -> bool {
    let next = || rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix('.');
    rest.as_bytes().first().is_some_and(u8::is_ascii_digit)
        && next().and_then(|next| leading_move(next.trim_start())).is_none()
}

/// What was probably meant as one move: anything but digits, then digits.
fn first_word(text: &str) -> &str {
    let (_, rest) = split_while(text, |character| !character.is_ascii_digit() && !is_separator(character));
    let (_, rest) = split_while(rest, |character| character.is_ascii_digit());
    &text[..text.len() - rest.len()]
}

/// How many squares a [folded](fold) text has, and the most that follow each other with no letter between them.
pub(super) fn count_squares(text: &str) -> (usize, usize) {
    let (mut count, mut longest, mut run, mut rest) = (0, 0, 0, text);
    while let Some(first) = rest.chars().next() {
        if let Some((Some(_), after)) = Some(rest).filter(|_| first.is_ascii_alphabetic()).and_then(leading_token) {
            let is_square = usize::from(rest[..rest.len() - after.len()].ends_with(char::is_numeric));
            (count, run, rest) = (count + is_square, run + is_square, after);
            longest = longest.max(run);
        } else {
            (run, rest) = (if first.is_alphabetic() { 0 } else { run }, &rest[first.len_utf8()..]);
        }
    }
    (count, longest)
}

/// The move that a [folded](fold) text begins with, after any move number.
pub(super) fn first_move(text: &str) -> Option<Move> {
    Some(moves_in(text).next()?.ok()?.0)
}

/// Whether a [folded](fold) text begins with one of the four first moves.
pub(super) fn opens_game(text: &str) -> bool {
    first_move(text).is_some_and(|mv| Position::START.play(mv).is_ok())
}

/// The move number that a [folded](fold) text begins with.
pub(super) fn first_number(text: &str) -> Option<usize> {
    leading_number(text.trim_start_matches(is_separator)).map(|(number, _)| number)
}

/// Plays a [folded](fold) transcript. `written` counts the game's moves as its author would, for messages.
pub(super) fn play_transcript(game: &mut Game, text: &str, written: &mut usize) -> Result<(), NotationError> {
    play_leading(game, text, written)?.map_or(Ok(()), |(_, fault)| Err(fault))
}

/// Plays the moves that a text starts with. If something else follows, returns all that comes after the last move,
/// and the error that it is if it was meant as a move.
pub(super) fn play_leading<'a>(
    game: &mut Game,
    text: &'a str,
    written: &mut usize,
) -> Result<Option<(&'a str, NotationError)>, NotationError> {
    let mut after_moves = text;
    for found in moves_in(text) {
        match found {
            Ok((mv, rest)) => {
                *written += 1;
                play(game, mv).map_err(|cause| NotationError::in_move(*written, explained(cause, game, text)))?;
                after_moves = rest;
            }
            Err(word) => return Ok(Some((after_moves, NotationError::in_move(*written + 1, not_a_square(word))))),
        }
    }
    Ok(None)
}

/// Plays a move of a file. Some programs go on passing when the game is over, which changes nothing.
#[inline(always)]
pub(super) fn play(game: &mut Game, mv: Move) -> Result<(), NotationError> {
    if mv == Move::Pass && game.position().is_over() { Ok(()) } else { Ok(game.play(mv)?) }
}

/// Plays a list of moves, each of which may have failed to parse.
pub(super) fn play_list(
    game: &mut Game,
    moves: impl Iterator<Item = Result<Move, NotationError>>,
) -> Result<(), NotationError> {
    (1..).zip(moves).try_for_each(|(number, mv)| {
        mv.and_then(|mv| play(game, mv)).map_err(|cause| NotationError::in_move(number, cause))
    })
}

/// The error of a game's first move, with a word on the text's rows if they are counted as in chess.
fn explained(cause: NotationError, game: &Game, text: &str) -> NotationError {
    let flipped = moves_in(text).flatten().filter_map(|(mv, _)| mv.square());
    let mut flipped = flipped.filter_map(|square| Square::at(square.column(), 7 - square.row()));
    let mut upturned = Game::default();
    let is_legal = *game == upturned && flipped.all(|square| upturned.play(Move::Play(square)).is_ok());
    if !is_legal || upturned.moves().len() < 2 {
        return cause;
    }
    let advice = "the moves are legal with rows counted from the bottom, but row 1 is at the top";
    NotationError::of(cause.kind(), format_args!("{cause}; {advice}"))
}

/// Plays words that each hold one move or more. Unlike in a transcript, a word such as `--` is not passed over.
pub(crate) fn play_words(game: &mut Game, text: &str) -> Result<(), NotationError> {
    let mut written = 0;
    fold(text).split_whitespace().try_for_each(|word| match first_move(word) {
        Some(_) => play_transcript(game, word, &mut written),
        None => Err(NotationError::in_move(written + 1, not_a_square(word))),
    })
}
