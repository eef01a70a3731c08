//! A board string on one line or several, with what may follow it: moves, the scores of an OBF problem file,
//! or the title of one of FFO's `.pos` files.

use super::transcript::Pending;
use super::{Found, claim};
use crate::board::{Color, Discs};
use crate::notation::board::{count_cells, leading_board, starts_as_usual};
use crate::notation::cells::{CELLS, side};
use crate::notation::fen::is_fen;
use crate::notation::moves::{first_move, opens_game, play_transcript};
use crate::notation::prose::{has_word, key_value, side_to_move_in};
use crate::notation::reader::around::{add_text, take_side};
use crate::notation::reader::lines::{Lines, content, is_blank, is_comment, spreadsheet_error};
use crate::notation::reader::text::Text;
use crate::notation::typed::{after_prefix, decimal, fold};
use crate::notation::{Capitals, ErrorKind, KnownScore, NotationError, ReadError, Record, parse_move};
use crate::support::text::quoted;

/// A line with more cells than half a board is a whole board, or a failed attempt at one.
const MOST_CELLS_IN_PART: usize = CELLS / 2 + 1;
/// GGS's size, on a line before the rows.
const SIZE_LINE: &str = "[8";

/// Whether the text is a whole board, sound or not.
pub fn is_board(text: &str) -> bool {
    count_cells(&fold(text)).is_some_and(|cells| cells > CELLS * 3 / 4)
}

/// The cells of a line that starts a board. A line of dashes that is no whole number of rows only underlines.
fn cells_in(text: &str) -> Option<usize> {
    count_cells(text)
        .filter(|&cells| cells % 8 == 0 || cells > CELLS * 3 / 4 || text.trim().chars().any(|mark| mark != '-'))
}

/// The parts of a line such as `Problem 3: ` and a board.
fn labelled(line: &str) -> Option<(&str, &str)> {
    key_value(line).filter(|(name, board)| is_board(board) && !is_board(name))
}

/// Whether the line is the first row of a board, or a board with a label.
pub fn is_set_off(lines: &mut Lines<'_>, at: usize) -> bool {
    let is_row =
        |text: &str| text.trim() == SIZE_LINE || cells_in(text).is_some_and(|cells| cells <= MOST_CELLS_IN_PART);
    lines.peek_at(at).is_some_and(|line| is_row(&content(line)) || labelled(line).is_some())
}

pub fn is_mine(lines: &mut Lines<'_>, at: usize) -> bool {
    lines.peek_at(at).is_some_and(|line| cells_in(&content(line)).is_some() || spreadsheet_error(line).is_some())
}

pub fn read(text: &mut Text<'_>) -> Found {
    let (place, first) = (text.lines.place(), text.lines.take());
    let (label, first) = labelled(&first).unwrap_or(("", &first));
    let mut board = content(first);
    if board.trim() == SIZE_LINE {
        return Ok(None);
    }
    let mut side = text.side();
    let cells = count_cells(&board).unwrap_or(CELLS);
    let in_rows = cells <= MOST_CELLS_IN_PART;
    let gathered = if in_rows { gather_rows(board.to_mut(), cells, &mut text.lines) } else { Ok(()) };
    let mut title = None;
    // A board on one line with its side is answered without waiting for the next, as a script on a pipe expects.
    let lacks_side = !starts_as_usual(&board)
        && board.chars().filter(|character| !character.is_whitespace()).take(CELLS + 1).count() == CELLS;
    if (lacks_side || in_rows) && text.lines.peek().is_some_and(starts_with_side) {
        board.to_mut().extend(["\n", &content(&text.lines.take())]);
        title = if in_rows { None } else { take_title(&mut text.lines) };
    } else if lacks_side
        && text.heading.side.is_none()
        && let Some(below) = take_side(&mut text.lines)
    {
        side = Some(below);
        title = if in_rows { None } else { take_title(&mut text.lines) };
    }
    let mut written = 0;
    let mut record = gathered.and_then(|()| read_line(&board, side, &mut written));
    if let Ok(record) = &mut record {
        [label].into_iter().chain(title.as_deref()).for_each(|text| add_text(record, text));
    }
    let mut game = Pending::new(record.map_err(|cause| ReadError { place, cause }), written);
    while (in_rows || game.written > 0) && game.take_continuation(&mut text.lines) {}
    game.record.map(Some)
}

/// Adds to the first line of a board its other rows.
fn gather_rows(text: &mut String, first_width: usize, lines: &mut Lines<'_>) -> Result<(), NotationError> {
    let mut widths = vec![first_width];
    while widths.len() < 8 && widths.iter().sum::<usize>() < CELLS {
        let Some(row) = lines.peek().map(content) else { break };
        let Some(width) = count_cells(&row).filter(|&width| width <= MOST_CELLS_IN_PART) else { break };
        text.extend(["\n", &row]);
        widths.push(width);
        lines.take();
    }
    // A short row and a long one would add up to a board with its discs in the wrong places.
    match widths[..widths.len() - 1].iter().position(|width| width % 8 != 0) {
        Some(row) => Err(NotationError::new(format_args!("row {} has {} squares, expected 8", row + 1, widths[row]))),
        None => Ok(()),
    }
}

/// Whether the line is a side to move, alone or with moves or scores after it.
pub fn starts_with_side(line: &str) -> bool {
    let text = content(line);
    let text = text.trim_start_matches([' ', '\t', ';', ']']);
    let (first, rest) = text.split_once([' ', '\t', ';', ']']).unwrap_or((text, ""));
    side(first).is_some() && count_cells(text).is_none() && !has_word(rest) && side_to_move_in(text).is_none()
}

/// The third line of a `.pos` file. It may start with a square, as in `A1 is a trap`, but not as a game does.
fn take_title(lines: &mut Lines<'_>) -> Option<String> {
    let line = fold(lines.peek_ready(0).filter(|line| !is_blank(line) && !is_comment(line))?);
    let starts_with_aside = first_move(&line).is_some() && !opens_game(&line) && has_word(&line);
    let is_prose = !super::is_clearly_record(&line) && (starts_with_aside || claim(lines, 0, None).is_none());
    is_prose.then(|| lines.take())
}

/// Reads a folded text that starts with a board. `written` counts the moves after it.
pub fn read_line(text: &str, side: Option<Color>, written: &mut usize) -> Result<Record, NotationError> {
    if let Some(error) = spreadsheet_error(text) {
        let error = quoted(error);
        return Err(NotationError::new(format_args!(
            "a spreadsheet has saved {error} here; format the column as text"
        )));
    }
    if let Some((board, score)) = board_and_score(text) {
        return read_scored(board, score, side);
    }
    let (setup, rest) = leading_board(text)?;
    let rest = ["to move", "to play"].iter().find_map(|words| after_prefix(rest, words)).unwrap_or(rest);
    let mut record = Record::default();
    record.set_up(setup.or_side(side));
    for item in rest.split(';').map(str::trim).filter(|item| !item.is_empty()) {
        if record.scores.len() > CELLS {
            return Err(NotationError::new("there are more scores than squares"));
        }
        match item.split_once(':').map(|(turn, score)| (turn.trim(), score)) {
            // The filler at the end of some lists stands for no move at all.
            Some(("--", _)) => {}
            Some((turn, score)) if !turn.starts_with(|first: char| first.is_ascii_digit()) => {
                record.scores.push(KnownScore { turn: Some(parse_move(turn)?), score: discs(score)? });
            }
            _ if is_number(item) => record.scores.push(KnownScore { turn: None, score: discs(item)? }),
            _ if record.scores.is_empty() => play_transcript(&mut record.game, item, written)?,
            _ => return Err(NotationError::new(format_args!("expected a move and a score, not {}", quoted(item)))),
        }
    }
    Ok(record)
}

/// The parts of a line with 64 cells and then a number.
fn board_and_score(text: &str) -> Option<(&str, &str)> {
    let text = Some(text.trim()).filter(|text| text.ends_with(|last: char| last.is_ascii_digit()))?;
    let (board, score) = text.rsplit_once([' ', '\t']).filter(|&(_, score)| decimal(score).is_some())?;
    let is_bare = board.chars().filter(|character| !character.is_whitespace()).count() == CELLS && !board.contains(';');
    (is_bare && !is_fen(board)).then_some((board, score))
}

/// Data sets in this form always have one side to move, whatever the parity.
fn read_scored(board: &str, score: &str, side: Option<Color>) -> Result<Record, NotationError> {
    let setup = leading_board(board)?.0;
    if side.is_none() {
        let advice = "a board followed by a score has no side to move, and parity is wrong for the data sets in this \
            form; give --side X (as for Egaroucid's training data) or --side O (as for NTest's solver tests)";
        return Err(NotationError::of(ErrorKind::Ambiguous, advice));
    }
    let mut record = Record::default();
    record.set_up(setup.or_side(side));
    // Any other number is an estimate, which a solver cannot be held to.
    let exact = discs(score).ok().filter(|score| score.get() % 2 == 0);
    record.scores.extend(exact.map(|score| KnownScore { turn: None, score }));
    Ok(record)
}

fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn discs(text: &str) -> Result<Discs, NotationError> {
    let score = text.trim().replace('\u{2212}', "-").parse().ok().map(Discs::new);
    score
        .filter(|score| (-Discs::MAX..=Discs::MAX).contains(score))
        .ok_or_else(|| NotationError::new(format_args!("{} is not a score from -64 to +64", quoted(text))))
}

pub fn write(record: &Record) -> String {
    let items = record.scores.iter().map(|known| match known.turn {
        Some(turn) => format!(" {}:{};", Capitals(turn), known.score),
        None => format!(" {};", known.score),
    });
    std::iter::once(format!("{};", record.game.position())).chain(items).collect()
}
