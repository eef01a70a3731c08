//! Moves and transcripts.

use super::error::NotationError;
use super::typed::{after_prefix, fold, split_while};
use crate::board::{Color, Game, Move, Square};
use crate::support::text::quoted;

/// `pass` comes before its own beginning, `pa`.
const PASSES: [&str; 4] = ["pass", "pa", "ps", "@@@@"];

/// Reads one move: a square such as `f5`, or `pass`, `pa`, `ps` or `@@@@`, all in either case.
///
/// # Errors
/// If the text is anything else.
pub fn parse_move(text: &str) -> Result<Move, NotationError> {
    match leading_move(fold(text).trim()) {
        Some((turn, "")) => Ok(turn),
        _ => Err(not_a_square(text)),
    }
}

/// The squares played, run together: `f5d6c3`. Passes and the start position are left out.
pub fn transcript(game: &Game) -> String {
    let squares = game.moves().iter().filter_map(|turn| turn.square());
    squares.flat_map(|square| [b'a' + square.column() as u8, b'1' + square.row() as u8]).map(char::from).collect()
}

fn not_a_square(text: &str) -> NotationError {
    NotationError::new(format_args!("{} is not a square", quoted(text)))
}

fn leading_move(text: &str) -> Option<(Move, &str)> {
    if let [column @ (b'a'..=b'h' | b'A'..=b'H'), row @ b'1'..=b'8', ..] = *text.as_bytes() {
        let square = Square::at(usize::from(column.to_ascii_lowercase() - b'a'), usize::from(row - b'1'))?;
        return Some((Move::Play(square), &text[2..]));
    }
    PASSES.iter().find_map(|pass| Some((Move::Pass, after_prefix(text, pass)?)))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '-' | ';' | '.' | '\u{2013}' | '\u{2014}')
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

/// A piece of a transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Number(usize),
    Move(Move),
}

/// The pieces of a [folded](fold) transcript, up to and including the first that makes no sense.
pub(super) fn tokens(mut text: &str) -> impl Iterator<Item = Result<Token, NotationError>> {
    std::iter::from_fn(move || {
        let start = std::mem::take(&mut text).trim_start_matches(is_separator);
        if start.is_empty() {
            return None;
        }
        let found = match leading_move(start) {
            Some((turn, rest)) => (!has_stray_digit(rest)).then_some((Token::Move(turn), rest)),
            None => leading_number(start).map(|(number, rest)| (Token::Number(number), rest)),
        };
        let Some((token, rest)) = found else { return Some(Err(not_a_square(first_word(start)))) };
        text = rest;
        Some(Ok(token))
    })
}

/// Whether a move runs on into digits, as in `f10`, that are no move number, as in `d62.c3`.
fn has_stray_digit(rest: &str) -> bool {
    let (digits, after) = split_while(rest, |character| character.is_ascii_digit());
    !digits.is_empty() && after.strip_prefix('.').and_then(|next| leading_move(next.trim_start())).is_none()
}

/// What was probably meant as one move: anything but digits, then digits.
fn first_word(text: &str) -> &str {
    let (_, rest) = split_while(text, |character| !character.is_ascii_digit() && !is_separator(character));
    let (_, rest) = split_while(rest, |character| character.is_ascii_digit());
    &text[..text.len() - rest.len()]
}

/// The move that a [folded](fold) text begins with, after any move number.
pub(super) fn first_move(text: &str) -> Option<Move> {
    match tokens(text).find(|token| !matches!(token, Ok(Token::Number(_))))? {
        Ok(Token::Move(turn)) => Some(turn),
        _ => None,
    }
}

/// The move number that a [folded](fold) text begins with.
pub(super) fn first_number(text: &str) -> Option<usize> {
    match tokens(text).next()? {
        Ok(Token::Number(number)) => Some(number),
        _ => None,
    }
}

/// Plays a [folded](fold) transcript. `written` counts the game's moves as its author would, for messages.
pub(super) fn play_transcript(game: &mut Game, text: &str, written: &mut usize) -> Result<(), NotationError> {
    for token in tokens(text) {
        if let Token::Move(turn) = token.map_err(|cause| NotationError::in_move(*written + 1, cause))? {
            *written += 1;
            game.play(turn).map_err(|cause| NotationError::in_move(*written, cause))?;
        }
    }
    Ok(())
}

/// Plays words that each hold one move or more. Unlike in a transcript, a word such as `--` is not passed over.
pub(crate) fn play_words(game: &mut Game, text: &str) -> Result<(), NotationError> {
    let mut written = 0;
    fold(text).split_whitespace().try_for_each(|word| match first_move(word) {
        Some(_) => play_transcript(game, word, &mut written),
        None => Err(NotationError::in_move(written + 1, not_a_square(word))),
    })
}

/// Plays a move that is marked with its colour, after the other side's pass if that is forced.
/// Some programs go on passing when the game is over, which changes nothing.
pub(super) fn play_as(game: &mut Game, color: Color, turn: Move) -> Result<(), NotationError> {
    let position = game.position();
    if turn == Move::Pass && position.is_over() {
        return Ok(());
    }
    if position.side_to_move() != color && !position.is_over() {
        let out_of_turn = |_| NotationError::new(format_args!("{color} plays {turn}, but it is {}'s turn", !color));
        game.play(Move::Pass).map_err(out_of_turn)?;
    }
    // The game would fill in a pass and give the square to the other side.
    let played = game.position().play(turn).and_then(|_| game.play(turn));
    played.map_err(NotationError::new)
}
