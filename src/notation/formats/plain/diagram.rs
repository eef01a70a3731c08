//! Pictures of the board in text, with coordinates, frames, marks and a panel beside them.

use crate::board::Color;
use crate::notation::entry::TextEntry;
use crate::notation::error::{NotationError, ReadError};
use crate::notation::lines::Lines;
use crate::notation::setup::{CELLS, Setup};
use crate::notation::side::{cell, side_to_move_in};
use crate::notation::text::{fold, is_blank};
use crate::support::text::quoted;

struct Row {
    number: Option<usize>,
    symbols: [char; 8],
    /// The disc in brackets, which was played last.
    last_disc: Option<Color>,
    /// The text to the right of the squares.
    beside: String,
}

pub fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '¦')
}

fn is_spacing(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || character == '>'
}

/// Whether a folded line names the columns from h to a, as on a board that is turned round. None if it names none.
pub fn columns_in(text: &str) -> Option<bool> {
    let shown = || {
        text.chars().filter(|&mark| !is_spacing(mark) && !",;".contains(mark)).map(|letter| letter.to_ascii_lowercase())
    };
    let columns = ["abcdefgh", "12345678", "01234567", "hgfedcba"];
    columns.iter().find(|names| shown().take(8).eq(names.chars())).map(|names| names.starts_with('h'))
}

/// Whether the line is blank or a part of a frame.
pub fn is_frame(line: &str) -> bool {
    let is_rule =
        |mark: char| is_spacing(mark) || matches!(mark, '+' | '-' | '=' | '_' | ':' | '#' | '\u{2500}'..='\u{257f}');
    is_blank(line) || line.chars().all(is_rule) && row(line).is_none()
}

fn row(line: &str) -> Option<Row> {
    let mut text = fold(line);
    // Lines may join the squares of a grid. A line of text that starts with one runs between the rows.
    if !text.is_ascii() && !text.trim_start_matches(is_spacing).starts_with(['─', '━']) {
        text = text.replace(['─', '━'], " ").into();
    }
    let unframed = text.trim_start_matches(is_spacing);
    let number = unframed.chars().next().and_then(|first| first.to_digit(9)).map(|number| number as usize);
    let mut cells = if number.is_some() { unframed[1..].trim_start_matches([':', ')']) } else { &text };
    // A dot after the number is a square, unless there are eight more.
    if number.is_some() && cells.strip_prefix(". ").is_some_and(|rest| spaced(rest).is_some()) {
        cells = &cells[1..];
    }
    let (symbols, beside) = between_bars(cells).or_else(|| spaced(cells))?;
    let drawn = &cells[..cells.len() - beside.len()];
    let last_disc = drawn.split(['[', '(', '<']).nth(1).and_then(|inside| cell(inside.chars().next()?)?);
    Some(Row { number, symbols, last_disc, beside: beside.trim().to_owned() })
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || "[]()<>".contains(character)
}

/// Eight cells with a bar around each, where an empty square may be left blank, and the text after them.
fn between_bars(text: &str) -> Option<([char; 8], &str)> {
    let mut rest = text.trim_start().strip_prefix(is_bar)?;
    let mut symbols = ['-'; 8];
    for symbol in &mut symbols {
        let (inside, after) = rest.split_once(is_bar)?;
        let mut shown = inside.trim_matches(is_padding).chars();
        *symbol = shown.next().unwrap_or('-');
        (cell(*symbol).is_some() && shown.next().is_none()).then_some(())?;
        rest = after;
    }
    let has_ninth =
        rest.split_once(is_bar).is_some_and(|(inside, _)| inside.trim().chars().all(|mark| cell(mark).is_some()));
    (!has_ninth).then_some((symbols, rest))
}

/// Eight cells at even distances, and the text after them. The distances tell an `X` in a panel from a disc.
fn spaced(text: &str) -> Option<([char; 8], &str)> {
    let (mut rest, mut widest) = (text, 0);
    let mut symbols = ['-'; 8];
    let next = |rest: &str| {
        let (gap, (offset, symbol)) =
            rest.char_indices().enumerate().find(|&(_, (_, mark))| !is_padding(mark) && !is_bar(mark))?;
        let end = offset + symbol.len_utf8();
        let starts_word = rest[end..].starts_with(|letter: char| letter.is_alphabetic() && cell(letter).is_none());
        (cell(symbol).is_some() && !starts_word).then_some((gap, symbol, end))
    };
    for (column, slot) in symbols.iter_mut().enumerate() {
        let (gap, symbol, end) = next(rest).filter(|&(gap, ..)| column < 7 || gap <= widest + 1)?;
        widest = if column > 0 { widest.max(gap) } else { 0 };
        (*slot, rest) = (symbol, &rest[end..]);
    }
    next(rest).is_none_or(|(gap, ..)| gap > widest).then_some((symbols, rest))
}

/// Whether a diagram's first row is so many lines ahead. A row with no number and no sequel only underlines.
pub fn starts(lines: &mut Lines<'_>, at: usize) -> bool {
    let Some(first) = lines.peek(at).and_then(row) else { return false };
    let next = at + 1 + usize::from(lines.peek(at + 1).is_some_and(is_frame));
    first.number.is_some() || lines.peek(next).and_then(row).is_some_and(|second| second.number.is_none())
}

/// Takes the eight rows. After a fault the rest of the picture is taken all the same.
pub fn take(lines: &mut Lines<'_>, is_mirrored: bool) -> Result<Setup, ReadError> {
    let place = lines.place();
    let (mut rows, mut count, mut fault) = (Vec::new(), 0, None);
    while count < 8 {
        let gap = usize::from(lines.peek(0).is_some_and(is_frame));
        let Some(line) = lines.peek(gap) else { break };
        let is_like_row =
            line.trim_start_matches(is_spacing).starts_with(|first: char| first.is_numeric() || cell(first).is_some());
        let found = row(line).ok_or_else(|| {
            format!("row {} of the diagram is not 8 squares of X, O and -: {}", count + 1, quoted(line.trim()))
        });
        if found.is_err() && (!is_like_row || TextEntry::find(&fold(line)).is_some()) {
            break;
        }
        lines.skip(gap);
        match found {
            Ok(row) => rows.push(row),
            Err(cause) => fault = fault.or(Some(NotationError::new(cause).at(lines.place()))),
        }
        lines.take();
        count += 1;
    }
    fault.map_or_else(|| arranged(&mut rows, is_mirrored).map_err(|cause| NotationError::new(cause).at(place)), Err)
}

fn arranged(rows: &mut [Row], is_mirrored: bool) -> Result<Setup, String> {
    if rows.len() < 8 {
        return Err(format!("the diagram has {} rows, expected 8", rows.len()));
    }
    if rows[0].number > rows[1].number {
        rows.reverse();
    }
    let first = rows[0].number;
    if first > Some(1) || (0..).zip(&*rows).any(|(index, row)| row.number != first.map(|first| first + index)) {
        return Err("the rows of the diagram are not numbered from 1 to 8".to_owned());
    }
    let symbol = |index: usize| rows[index / 8].symbols[if is_mirrored { 7 - index % 8 } else { index % 8 }];
    // A lone disc or colour beside a row belongs to a legend.
    let mut panel = (0..8).filter(|&index| rows[index].beside.contains([' ', '番', '先']));
    let side = panel.find_map(|index| side_to_move_in(&rows[index].beside));
    let mut setup = Setup::from_symbols(&(0..CELLS).map(symbol).collect::<Vec<_>>(), side);
    let mut bracketed = rows.iter().filter_map(|row| row.last_disc);
    setup.last = bracketed.next().filter(|_| bracketed.next().is_none());
    Ok(setup)
}
