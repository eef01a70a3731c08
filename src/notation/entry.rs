//! One line or cell that holds a board or moves, with a label before them or a name after them.
//! Every function takes folded text.

use std::borrow::Cow;

use super::board::{is_board, leading_board, starts_as_usual};
use super::error::{ErrorKind, NotationError};
use super::moves::{count_squares, first_move, moves_in, opens_game, parse_move, play_leading};
use super::options::ReadOptions;
use super::outcome::{Ending, Outcome, split_result};
use super::record::{KnownScore, Record};
use super::setup::{CELLS, Setup};
use super::side::side_to_move_in;
use super::text::{after_prefix, decimal, has_word, key, label, split_while, spreadsheet_error, words};
use crate::board::{Color, Discs, Game};
use crate::support::text::quoted;

/// The keys after which even one move is a game.
const MOVES_KEYS: [&str; 8] = ["moves", "transcript", "movelist", "sequence", "game", "record", "kifu", "棋譜"];
/// The keys whose values may look like moves and are none.
const TEXT_KEYS: [&str; 9] = ["black", "white", "event", "tournament", "notes", "note", "comment", "id", "legalmoves"];
/// The quotes and brackets that people put around moves.
const OPENERS: [char; 10] = ['(', '[', '<', '"', '\'', '`', '*', '「', '『', '【'];
const CLOSERS: &str = ")]>\"'`*」』】";
/// A longer label is a paragraph that happens to mention moves.
const MAX_LABEL_BYTES: usize = 200;

/// What is plainly meant as a board or as moves. It may yet fail to parse.
pub(super) struct TextEntry<'a> {
    pub label: &'a str,
    pub text: Cow<'a, str>,
    pub is_board: bool,
}

impl<'a> TextEntry<'a> {
    /// Whether the text plainly starts with its board or its moves, so that no label has to be looked for.
    pub fn is_usual(text: &str) -> bool {
        // In `2. f5d6` the number counts games, and is a label.
        let has_two_apart = || {
            let mut moves = moves_in(text).flatten();
            moves.next().is_some_and(|(_, rest)| rest.starts_with([' ', ',', '-'])) && moves.next().is_some()
        };
        let may_have_label = || memchr::memchr2(b':', b'=', text.as_bytes()).is_some() || text.contains("www.");
        starts_as_usual(text) || (runs_together(text) || has_two_apart()) && !may_have_label()
    }

    /// None for a remark.
    pub fn find(text: &'a str) -> Option<Self> {
        if Self::is_usual(text) {
            return Some(Self { label: "", text: text.into(), is_board: starts_as_usual(text) });
        }
        if let Some(start) = ["https://", "http://", "www."].iter().filter_map(|scheme| text.find(scheme)).min() {
            let linked = in_link(&text[start..]).map(|found| Self::new(&text[..start], found));
            return Self::find(&text[..start]).map(|entry| Self::new(entry.label, entry.text)).or(linked);
        }
        let marks = || text.char_indices().take_while(|&(at, _)| at < MAX_LABEL_BYTES);
        let split = |(at, mark): (usize, char)| {
            (&text[..at], mark, text[at + mark.len_utf8()..].trim_start().trim_start_matches(OPENERS))
        };
        for (label, mark, rest) in marks().filter(|&(_, mark)| mark == ':' || mark == '=').map(split) {
            let (key, (squares, run)) = (key(label), count_squares(rest));
            if TEXT_KEYS.contains(&key.as_str()) {
                return None;
            }
            let is_label =
                has_word(label) && opens_game(rest) || count_squares(label).1 < 2 && key.parse::<u8>().is_err();
            let has_two = matches!(rest.as_bytes(), [_, b'0'..=b'9', b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..]);
            let is_game = is_moves(rest) && (run > 1 || mark == '=' && opens_game(rest))
                || has_two && opens_game(rest)
                || squares > 0 && MOVES_KEYS.contains(&key.as_str());
            let after_mark = text[label.len() + 1..].trim_start();
            if is_label && !is_board(label) && (is_board(after_mark) || is_game) {
                return Some(Self::new(label, if is_board(after_mark) { after_mark } else { rest }));
            }
        }
        if is_board(text) || spreadsheet_error(text).is_some() {
            return Some(Self::new("", text));
        }
        let mut gaps = marks().filter(|&(_, mark)| mark.is_whitespace() || OPENERS.contains(&mark)).map(split);
        let labelled = gaps.find(|&(_, _, rest)| opens_game(rest)).filter(|&(label, _, rest)| {
            let is_label = !label.contains(char::is_alphabetic) && first_move(text).is_none()
                || runs_together(rest) && count_squares(label).1 < if has_word(label) { 2 } else { 1 }
                || count_squares(label).0 == 0
                    && words(label).any(is_capitalised)
                    && !text[label.len()..].trim_start().starts_with('(');
            is_label && count_squares(rest).1 >= if has_word(rest) && !runs_together(rest) { 3 } else { 2 }
        });
        labelled.map(|(label, _, rest)| Self::new(label, rest)).or_else(|| is_moves(text).then(|| Self::new("", text)))
    }

    pub fn new(label: &'a str, text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        Self { label, is_board: is_board(&text) || spreadsheet_error(&text).is_some(), text }
    }

    /// The board, if there is one, and the text after it. Words after the board may name the side to move.
    pub fn board(&self) -> Result<(Option<Setup>, &str), NotationError> {
        if !self.is_board {
            return Ok((None, &self.text));
        }
        if let Some(error) = spreadsheet_error(&self.text).map(quoted) {
            return Err(NotationError::new(format_args!(
                "a spreadsheet has saved {error} here; format the column as text"
            )));
        }
        let (mut setup, rest) = leading_board(&self.text)?;
        setup.side = setup.side.or_else(|| side_to_move_in(rest).filter(|_| has_word(rest)));
        Ok((Some(setup), ["to move", "to play"].iter().find_map(|words| after_prefix(rest, words)).unwrap_or(rest)))
    }

    /// Reads it all. `side` is the side to move if the board does not name one.
    pub fn read(&self, side: Option<Color>, options: ReadOptions) -> Result<Record, NotationError> {
        let (mut setup, rest) = self.board()?;
        setup.iter_mut().for_each(|setup| setup.side = setup.side.or(side));
        record(self.label, setup, rest, options, &mut 0)
    }
}

/// Makes a record of a label, a board, and the moves, scores or name after it. `written` counts the moves.
pub(super) fn record(
    name: &str,
    setup: Option<Setup>,
    rest: &str,
    options: ReadOptions,
    written: &mut usize,
) -> Result<Record, NotationError> {
    let mut record = Record::default();
    if !name.is_empty() && !MOVES_KEYS.contains(&key(name).as_str()) {
        add_text(&mut record, name.trim_end_matches([' ', ':', '=', '-', ',', '|']).trim_end_matches(OPENERS));
    }
    let Some(setup) = setup else { return play_line(&mut record, rest, written).map(|()| record) };
    let is_data_set = setup.side.is_none() && decimal(rest).is_some();
    if is_data_set && options.side.is_none() && !options.parity {
        let advice = "a board followed by a score has no side to move, and parity is wrong for the data sets in this \
            form; give --side X (as for Egaroucid's training data) or --side O (as for NTest's solver tests)";
        return Err(NotationError::of(ErrorKind::Ambiguous, advice));
    }
    record.game = Game::new(setup.position(options)?);
    for item in rest.split(';').map(str::trim).filter(|item| !item.is_empty()) {
        match item.split_once(':').map(|(mv, score)| (mv.trim(), score)) {
            _ if record.scores.len() > CELLS => return Err(NotationError::new("there are more scores than squares")),
            // Any number but an even one is an estimate, which a solver cannot be held to.
            _ if is_data_set => {
                let exact = discs(item).ok().filter(|score| score.get() % 2 == 0);
                record.scores.extend(exact.map(|score| KnownScore { turn: None, score }));
            }
            // The filler at the end of some lists stands for no move at all.
            Some(("--", _)) => {}
            Some((mv, score)) if mv.starts_with(char::is_alphabetic) && mv.len() <= "pass".len() => {
                record.scores.push(KnownScore { turn: Some(parse_move(mv)?), score: discs(score)? });
            }
            _ if item.replace('\u{2212}', "-").parse::<i64>().is_ok() => {
                record.scores.push(KnownScore { turn: None, score: discs(item)? })
            }
            _ if !is_moves(item) => add_text(&mut record, item),
            _ if record.scores.is_empty() => play_line(&mut record, item, written)?,
            _ => return Err(NotationError::new(format_args!("expected a move and a score, not {}", quoted(item)))),
        }
    }
    Ok(record)
}

fn discs(text: &str) -> Result<Discs, NotationError> {
    let score = text.trim().replace('\u{2212}', "-").parse().ok().map(Discs::new);
    let score = score.filter(|score| (-Discs::MAX..=Discs::MAX).contains(score));
    score.ok_or_else(|| NotationError::new(format_args!("{} is not a score from -64 to +64", quoted(text))))
}

/// Whether the text is plainly meant as moves: it starts with two, or has three in a row outside brackets, or
/// is half made of squares, or has nothing but one move and a name.
fn is_moves(text: &str) -> bool {
    let (squares, run) = count_squares(&outside_brackets(text));
    let leading: Vec<&str> = moves_in(text).flatten().take(2).map(|(_, rest)| rest).collect();
    let has_name = |rest| opens_game(text) && words(rest).next().is_some_and(is_capitalised);
    let is_one_move = matches!(leading[..], [rest] if !has_word(rest) || has_name(rest));
    let is_slip = matches!(text.trim().as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9'] | [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', b'0'..=b'9']);
    leading.len() == 2
        || run > 2
        || is_one_move
        || is_slip
        || squares > 0 && 4 * squares >= words(text).map(str::len).sum()
}

/// Whether the text starts with two moves that have nothing between them.
fn runs_together(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..])
}

fn is_capitalised(word: &str) -> bool {
    has_word(word) && !word.starts_with(char::is_lowercase) && !word.chars().skip(1).any(char::is_uppercase)
}

fn outside_brackets(text: &str) -> String {
    let mut parts = text.split('(');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |outside, part| outside + " " + part.split_once(')').map_or(part, |(_, after)| after))
}

/// The board and the longest list of moves among the parts of a link.
fn in_link(link: &str) -> Option<String> {
    let link = link.split(|mark: char| mark.is_whitespace() || ")>\"".contains(mark)).next()?;
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let parts = || link.split(['?', '&', '=', '#', ':', ';']);
    let stretches = parts().map(|part| {
        let steps = part.split(['/', '.']).skip_while(|step| !opens_game(step));
        steps.take_while(|step| !has_word(step) || is_moves(step)).collect::<Vec<_>>().join(" ")
    });
    let moves = stretches.filter(|moves| !moves.is_empty()).max_by_key(|moves| count_squares(moves).1);
    let board = parts().find(|part| is_board(part)).map(str::to_owned);
    board.into_iter().chain(moves).reduce(|board, moves| board + " " + &moves)
}

/// Plays a line, and keeps the result and the name at its end.
pub(super) fn play_line(record: &mut Record, text: &str, written: &mut usize) -> Result<(), NotationError> {
    let (moves, result) = match split_result(text) {
        (before, Some(numbers)) if ends_name(before, numbers) => (text, None),
        split => split,
    };
    record.stated = result.and_then(Outcome::read);
    let Some((rest, fault)) = play_leading(&mut record.game, moves, written)? else { return Ok(()) };
    let played = &moves[..moves.len() - rest.len()];
    let (gap, after) =
        split_while(rest, |mark| mark.is_whitespace() || ",;:=/|.。".contains(mark) || CLOSERS.contains(mark));
    let (first, others) = after.split_once(' ').unwrap_or((after, ""));
    // Logistello gives Black's lead after a colon. Any other number with a sign is a value.
    let signed = decimal(first).filter(|_| first.starts_with(['+', '-']));
    let stated = Outcome::read(first.trim_matches(['(', ')', ',']))
        .filter(|_| others.is_empty() || !first.chars().all(char::is_alphabetic))
        .or(signed.filter(|_| gap.starts_with(':')).and_then(Outcome::stated));
    let name =
        if stated.or(signed.and_then(Outcome::stated)).is_some() { others } else { after.trim_start_matches("- ") };
    let resigned = after_prefix(name, "resign")
        .and_then(|_| Outcome::read(&format!("{} resigned", record.game.position().side_to_move())));
    let has_result = name.len() == others.len() && !first.is_empty() && (stated.is_some() || signed.is_some());
    let is_sure = has_result || resigned.is_some() || record.game.position().is_over();
    if played.is_empty() || !(after.is_empty() || is_name(&rest[..rest.len() - name.len()], name, played, is_sure)) {
        let may_be_name = has_word(name) && !played.is_empty() && !name.starts_with('(');
        let advice = if may_be_name { "; if it is a name, put it in brackets" } else { "" };
        return Err(NotationError::new(format_args!("{fault}{advice}")));
    }
    let with_ending = Outcome::read(after).filter(|outcome| outcome.ending != Ending::Normal);
    let in_words = Outcome::read(&format!("{name} {}", result.unwrap_or_default())).or(with_ending).or(resigned);
    record.stated = in_words.or(record.stated).or(stated);
    add_text(record, if in_words.is_some() { "" } else { name.trim_end_matches('"') });
    Ok(())
}

/// Whether two numbers belong to the word before them, as in `Problem 1-5`. As discs they would leave the board half empty.
fn ends_name(before: &str, numbers: &str) -> bool {
    let discs: u32 = words(numbers).flat_map(str::parse::<u8>).map(u32::from).sum();
    let are_counts = numbers.starts_with(char::is_numeric) && !numbers.contains(['/', '.']) && (2..32).contains(&discs);
    are_counts && words(before).last().is_some_and(has_word)
}

/// Whether what follows the moves after this gap is a name, and no mistyped move. It has to be a word that is set
/// off by a mark that the moves do not have between them, or by its capital.
fn is_name(gap: &str, name: &str, played: &str, can_be_no_move: bool) -> bool {
    let is_marked =
        name.starts_with(['(', '[']) && !gap.is_empty() || gap.contains([':', '=']) && !played.contains(':');
    let is_set_off = is_marked
        || gap.contains(|mark| !played.trim().contains(mark)) && words(played).last().is_some_and(runs_together);
    let first = words(name).next().unwrap_or_default();
    let is_apart = !gap.is_empty() || name.starts_with(|letter| letter >= '\u{3000}');
    let is_word = has_word(name)
        && is_apart
        && (is_set_off && (is_marked || !first.contains(char::is_numeric)) || is_capitalised(first));
    let (squares, run) = count_squares(&outside_brackets(name));
    let goes_on = name.starts_with('(') && first_move(&outside_brackets(name)).is_some();
    let has_squares = goes_on
        || run > 1
        || !is_marked && squares > 0 && words(&outside_brackets(name)).any(|word| first_move(word).is_some());
    !has_squares && (is_word || can_be_no_move && is_apart) && !name.starts_with('?')
}

/// The first text that stands by a record is its title, and any more is its comment.
pub(super) fn add_text(record: &mut Record, text: &str) {
    match label(text).filter(|text| text.contains(char::is_alphabetic)) {
        Some(text) if record.title.is_none() => record.title = Some(text),
        Some(text) => record.add_comment(&text),
        None => {}
    }
}
