//! Lists of moves, which have no brackets to show where one ends, with a label before them or a remark after them.

use std::borrow::Cow;

use super::{Found, is_bracketed, obf, pgn};
use crate::board::{Color, Game, Move, Position};
use crate::notation::board::count_cells;
use crate::notation::fen::is_fen;
use crate::notation::moves::{first_move, first_number, opens_game, play_leading, play_transcript};
use crate::notation::prose::{
    has_word, is_east_asian, is_slip, is_word, key, key_value, longest_run, outside_brackets, resembles_moves,
    starts_with_square, words,
};
use crate::notation::reader::around::{add_line, add_text, take_details};
use crate::notation::reader::lines::{Lines, content, is_comment, spreadsheet_error};
use crate::notation::reader::text::Text;
use crate::notation::typed::{decimal, fold, split_while};
use crate::notation::{NotationError, Outcome, ReadError, Record};

/// The keys after which even one move is a game.
const MOVES_KEYS: [&str; 8] = ["moves", "transcript", "movelist", "sequence", "game", "record", "kifu", "棋譜"];
/// The keys whose values may look like moves and are none.
const TEXT_KEYS: [&str; 9] = ["black", "white", "event", "tournament", "notes", "note", "comment", "id", "legalmoves"];
/// The quotes and brackets that people put around moves.
const OPENERS: &str = "([<\"'`*「『【";
const CLOSERS: &str = ")]>\"'`*」』】";
/// A longer label is a paragraph that happens to mention moves.
const MOST_BYTES_IN_LABEL: usize = 200;

pub fn is_mine(lines: &mut Lines<'_>, at: usize) -> bool {
    lines.peek_at(at).map(fold).is_some_and(|text| {
        first_move(&text).is_some() || is_result(&content(&text)) || labelled(&text).is_some() || is_mistyped(&text)
    })
}

/// Whether a folded text is like a list of moves, but for its beginning.
pub fn is_mistyped(text: &str) -> bool {
    let is_text = key_value(text).is_some() || link(text).is_some() || count_cells(text).is_some();
    !is_text
        && first_move(text).is_none()
        && resembles_moves(&outside_brackets(&content(text)))
        && labelled(text).is_none()
}

/// Whether a folded text starts as `Moves: f5` does.
pub fn is_announced(text: &str) -> bool {
    key_value(text).is_some_and(|(name, value)| MOVES_KEYS.contains(&key(name).as_str()) && first_move(value).is_some())
}

/// A line with only a result is no record.
fn is_result(text: &str) -> bool {
    matches!(pgn::split_result(text.trim()), ("", Some(result)) if result != "*")
}

pub fn read(text: &mut Text<'_>) -> Found {
    let (place, line) = (text.lines.place(), text.lines.take());
    if !starts_with_square(&line) && is_result(&content(&line)) {
        return Ok(None);
    }
    let mut written = 0;
    let record = read_line(&line, text.side(), &mut written).map_err(|cause| ReadError { place, cause });
    let mut game = Pending::new(record, written);
    let may_go_on = written > 0 || first_move(&fold(&line)).is_some();
    while may_go_on && game.take_continuation(&mut text.lines) {}
    let details = take_details(&mut text.lines, text.heading.has_details());
    let mut record = game.record?;
    details.iter().try_for_each(|line| add_line(&mut record, line)).map_err(|cause| ReadError { place, cause })?;
    Ok(Some(record))
}

/// Reads a line or a cell that holds a board or moves, and perhaps words. `written` counts the moves.
pub fn read_line(line: &str, side: Option<Color>, written: &mut usize) -> Result<Record, NotationError> {
    let folded = fold(line);
    let is_bare = first_move(&folded).is_some() || count_cells(&folded).is_some();
    let (label, text) = if is_bare { None } else { labelled(&folded) }.unwrap_or(("", Cow::Borrowed(&*folded)));
    let text = content(&text);
    if count_cells(&text).is_some() || spreadsheet_error(&text).is_some() {
        return obf::read_line(&text, side, written);
    }
    let mut record = Record::default();
    if !label.is_empty() && !MOVES_KEYS.contains(&key(label).as_str()) {
        add_text(
            &mut record,
            label.trim_end_matches(|mark: char| {
                mark.is_whitespace() || ":=-,|".contains(mark) || OPENERS.contains(mark)
            }),
        );
    }
    play_line(&mut record, &text, written)?;
    if *written == 0 { Err(NotationError::new("neither a board nor moves")) } else { Ok(record) }
}

/// Reads a folded text that is one whole board or transcript, with no words around it.
pub fn read_bare(text: &str, side: Option<Color>) -> Result<Record, NotationError> {
    if count_cells(text).is_some() || spreadsheet_error(text).is_some() {
        return obf::read_line(text, side, &mut 0);
    }
    let (moves, result) = pgn::split_result(text);
    let (mut record, mut written) = (Record { stated: result.and_then(pgn::outcome), ..Record::default() }, 0);
    play_transcript(&mut record.game, moves, &mut written)?;
    if written == 0 { Err(NotationError::new("neither a board nor moves")) } else { Ok(record) }
}

/// What is wrong with a folded text, taken as moves.
pub fn fault_in(text: &str) -> NotationError {
    read_bare(text, None).err().unwrap_or_else(|| NotationError::new("not in the format that was chosen"))
}

/// The words before the moves of a folded text, and the rest of it.
fn labelled(text: &str) -> Option<(&str, Cow<'_, str>)> {
    if let Some((name, value)) = key_value(text) {
        if TEXT_KEYS.contains(&key(name).as_str()) {
            return None;
        }
        let first = words(value).next().unwrap_or_default();
        let starts_like_moves = first_move(value).is_some() || !is_word(first) && link(value).is_none();
        if is_announced(text) || starts_like_moves && resembles_moves(value) {
            return Some((name, value.trim_start_matches(|mark| OPENERS.contains(mark)).into()));
        }
    }
    if let Some((before, link)) = link(text) {
        return Some((before, moves_in_link(link)?.into()));
    }
    let gaps = text.char_indices().take_while(|&(at, _)| at < MOST_BYTES_IN_LABEL);
    let gaps = gaps.filter(|&(_, mark)| mark.is_whitespace() || ":=]】".contains(mark) || OPENERS.contains(mark));
    let mut splits = gaps.map(|(at, mark)| text.split_at(at + mark.len_utf8()));
    let (label, moves) =
        splits.find(|(_, moves)| starts_with_square(moves) || first_number(moves) == Some(1) && opens_game(moves))?;
    // A mistyped move must not pass for a label, with a new game after it.
    let is_label =
        (has_word(label) || !label.contains(char::is_alphabetic)) && !label.contains("# ") && !label.contains("% ");
    let is_aside = label.ends_with('(') && has_word(label) && words(moves).next().is_none_or(|word| word.len() <= 2);
    (is_label && !is_aside && opens_game(moves) && resembles_moves(moves)).then_some((label, moves.into()))
}

/// The text before a link, and the link.
fn link(text: &str) -> Option<(&str, &str)> {
    let start = ["https://", "http://", "www."].iter().filter_map(|scheme| text.find(scheme)).min()?;
    let link = text[start..].split(|mark: char| mark.is_whitespace() || ")>\"".contains(mark)).next()?;
    Some((&text[..start], link))
}

fn is_extension(text: &str) -> bool {
    ["html", "png", "gif", "svg", "txt"].contains(&text)
}

/// The longest value or stretch of the path that is like a list of moves, after the board if the link has one.
fn moves_in_link(link: &str) -> Option<String> {
    let escapes = [("20", " "), ("2C", " "), ("2F", " "), ("3D", "="), ("26", "&"), ("3F", "?")];
    let link = link.rsplit_once('.').filter(|(_, extension)| is_extension(extension)).map_or(link, |(stem, _)| stem);
    let link = escapes.iter().fold(link.to_owned(), |link, (code, mark)| {
        link.replace(&format!("%{code}"), mark).replace(&format!("%{}", code.to_lowercase()), mark)
    });
    let values = || link.split(['?', '&', '=', '#', ':', ';']);
    let stretches = values().filter_map(|value| {
        let parts = value.split('/').skip_while(|part| !opens_game(part) && longest_run(part) < 3);
        let moves: Vec<&str> = parts.take_while(|part| !is_word(part)).collect();
        Some(moves.join(" ").replace('_', " ")).filter(|moves| longest_run(moves) > 1 || moves.len() == 2)
    });
    let board = values().find(|value| obf::is_board(value));
    // An identifier in hexadecimal digits may have more squares in it than the game.
    let moves = stretches.max_by_key(|moves| (opens_game(moves) && longest_run(moves) > 2, longest_run(moves)));
    board.map(str::to_owned).into_iter().chain(moves).reduce(|board, moves| board + " " + &moves)
}

/// Plays a folded line, and keeps the result or the remark at its end.
fn play_line(record: &mut Record, text: &str, written: &mut usize) -> Result<(), NotationError> {
    let (moves, result) = pgn::split_result(text);
    record.stated = result.and_then(pgn::outcome);
    let Some((rest, fault)) = play_leading(&mut record.game, moves, written)? else { return Ok(()) };
    let played = &moves[..moves.len() - rest.len()];
    let is_over = record.game.position().is_over();
    if played.is_empty() || !is_remark(rest, played, is_over) {
        return Err(fault);
    }
    if !is_over && is_typed_as_move(rest, played) {
        return Err(NotationError::new(format_args!("{fault}; if it is a name, put it in brackets")));
    }
    let remark = rest
        .trim_start_matches(|mark: char| mark.is_whitespace() || ",;:=/|.。".contains(mark) || CLOSERS.contains(mark));
    let (first, after) = remark.split_once(' ').unwrap_or((remark, ""));
    let stated = pgn::outcome(first.trim_matches(['(', ')', ','])).or_else(|| {
        // Logistello gives Black's lead after a colon.
        let is_lead = rest.starts_with(':') && first.starts_with(['+', '-']);
        decimal(first).filter(|_| is_lead).and_then(Outcome::stated)
    });
    record.stated = record.stated.or(stated);
    let remark = if stated.is_some() { after } else { remark.trim_start_matches("- ") };
    if remark.contains(char::is_alphabetic) {
        add_text(record, remark.trim_end_matches('"'));
    }
    Ok(())
}

/// Whether what follows the moves cannot be a mistyped move, with or without more moves after it.
fn is_remark(rest: &str, played: &str, is_over: bool) -> bool {
    let parts = |mark: char| mark.is_whitespace() || ",;:=(|".contains(mark) || CLOSERS.contains(mark);
    let is_apart = rest.starts_with(parts) || rest.starts_with(is_east_asian) || rest.starts_with(". ");
    let Some(first) = words(rest).next() else {
        return rest.chars().all(|mark| mark.is_whitespace() || ",.。".contains(mark) || CLOSERS.contains(mark));
    };
    // Question marks stand for a move that was not known.
    let is_apart = is_apart && !rest.split(char::is_alphanumeric).next().is_some_and(|marks| marks.contains('?'));
    let outside = outside_brackets(rest);
    if !is_apart || starts_with_square(first) || words(&outside).any(starts_with_square) || longest_run(&outside) > 1 {
        return false;
    }
    // Whoever runs moves together would not set one of them apart, so a short word or a number is safe there.
    let runs_together = runs_together(played);
    let lead = rest.trim_start_matches(|mark: char| mark.is_whitespace() || ",;:=(".contains(mark));
    let lead = lead.split([' ', ',', ')']).next().unwrap_or_default();
    let is_score = lead.starts_with(['+', '-']) && decimal(lead).is_some() && (runs_together || rest.starts_with(':'));
    let is_short_word = runs_together && first.chars().all(char::is_alphabetic) && !is_slip(first) && has_word(rest);
    is_over || is_word(first) || is_score || is_short_word || pgn::outcome(lead).is_some()
}

/// Whether a word stands where the next of some spaced moves would, and is typed as they are. Nothing tells `rose`
/// from `asdf`, so there a name has to show itself by its capital, or by a mark that is not between the moves.
fn is_typed_as_move(rest: &str, played: &str) -> bool {
    let (gap, remark) = split_while(rest, |mark| !mark.is_alphanumeric());
    let first = words(remark).next().unwrap_or_default();
    let is_in_same_case = first.chars().all(char::is_lowercase)
        || first.chars().all(char::is_uppercase) && played.contains(char::is_uppercase);
    let is_set_off = runs_together(played) || gap.contains(|mark: char| mark != ' ' && !played.contains(mark));
    is_in_same_case && !is_set_off && !first.starts_with("resign")
}

fn runs_together(played: &str) -> bool {
    words(played).last().is_some_and(|last| longest_run(last) > 1)
}

/// A game that the next line may continue. One that has failed still takes its lines, so that it is one error.
pub struct Pending {
    pub record: Result<Record, ReadError>,
    pub written: usize,
    /// How many lines it has taken.
    height: usize,
}

impl Pending {
    pub fn new(record: Result<Record, ReadError>, written: usize) -> Self {
        Self { record, written, height: 1 }
    }

    /// Plays the current line if it belongs to this game.
    pub fn take_continuation(&mut self, lines: &mut Lines<'_>) -> bool {
        if self.record.as_ref().is_ok_and(|record| record.game.position().is_over() || !record.scores.is_empty()) {
            return false;
        }
        while lines.peek().is_some_and(is_comment) {
            lines.take();
        }
        let place = lines.place();
        let Some(text) = lines.peek().filter(|line| !is_bracketed(line) && !is_fen(line)).map(content) else {
            return false;
        };
        let (continues, doubt) = self.judge(&text);
        if let Ok(record) = &mut self.record {
            record.notes.extend(doubt.map(|doubt| format!("{place} {doubt}")));
            if continues && let Err(cause) = play_line(record, &text, &mut self.written) {
                self.record = Err(ReadError { place, cause });
            }
        }
        if continues {
            lines.take();
            self.height += 1;
        }
        continues
    }

    /// Whether a line continues this game, and what to tell the user if that was a close call.
    fn judge(&self, text: &str) -> (bool, Option<&'static str>) {
        let number = first_number(text);
        let opens = |turn: Move| Position::START.play(turn).is_ok();
        let Ok(record) = &self.record else {
            return (first_move(text).is_some_and(|turn| !opens(turn) || number > Some(1)), None);
        };
        let is_labelled = || first_move(text).is_none() && labelled(text).is_some();
        if number.is_some_and(|number| self.is_next_number(&record.game, number)) && !is_labelled() {
            return (true, None);
        }
        match first_move(text).map(opens) {
            None => (false, None),
            Some(false) => (true, None),
            Some(true) if record.title.is_some() => (false, None),
            Some(true) if !is_legal_from(record.game.position(), text) => (false, None),
            // A column of single moves.
            Some(true) if self.height > 1 && self.written == self.height && longest_run(text) == 1 => (true, None),
            Some(true) if is_legal_from(Position::START, text) => {
                (false, Some("could continue this game, but is read as a new one"))
            }
            Some(true) => (true, Some("is not legal as a new game, and is read as more of this one")),
        }
    }

    /// Numbers count moves or pairs of moves, with or without the passes.
    fn is_next_number(&self, game: &Game, number: usize) -> bool {
        let with_passes = game.moves().len() + usize::from(game.position().must_pass());
        let follows = |played: usize| number == played + 1 || played.is_multiple_of(2) && number == played / 2 + 1;
        follows(self.written) || follows(with_passes)
    }
}

fn is_legal_from(position: Position, text: &str) -> bool {
    play_line(&mut position.into(), text, &mut 0).is_ok()
}
