//! Pictures of the board in text, with coordinates, frames, marks and a panel beside them.

use super::{Found, is_bracketed, obf, transcript};
use crate::board::{Color, Position, Square};
use crate::notation::cells::{CELLS, Evidence, Setup, cell};
use crate::notation::moves::first_move;
use crate::notation::prose::{key_value, side_in_line, side_to_move_in};
use crate::notation::reader::around::{MOST_LINES, add_line, take_side};
use crate::notation::reader::lines::{Lines, content, is_blank, is_comment};
use crate::notation::reader::text::Text;
use crate::notation::typed::fold;
use crate::notation::{NotationError, ReadError, Record, parse_position};
use crate::support::text::quoted;

/// What a line of a diagram is.
enum Part {
    /// The names of the columns, which run from h to a on a board that is turned round.
    Columns {
        reversed: bool,
    },
    Frame,
    Row(Row),
}

struct Row {
    number: Option<usize>,
    has_bars: bool,
    symbols: [char; 8],
    /// The disc in brackets, which was played last.
    last_disc: Option<Color>,
    /// The text to the right of the squares.
    beside: String,
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '¦')
}

fn is_grid_line(character: char) -> bool {
    matches!(character, '─' | '━')
}

fn is_spacing(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || character == '>'
}

fn part(line: &str) -> Option<Part> {
    let text = fold(line);
    let shown = || text.chars().filter(|&character| !is_spacing(character)).map(|letter| letter.to_ascii_lowercase());
    let columns = ["abcdefgh", "12345678", "01234567", "hgfedcba"];
    if let Some(names) = columns.iter().find(|names| shown().take(8).eq(names.chars())) {
        return Some(Part::Columns { reversed: names.starts_with('h') });
    }
    let is_rule =
        |mark: char| is_spacing(mark) || matches!(mark, '+' | '-' | '=' | '_' | ':' | '#' | '\u{2500}'..='\u{257f}');
    // Lines may join the squares of a grid. One that starts with a line runs between the rows.
    let is_joined = !text.is_ascii() && shown().skip(1).any(is_grid_line) && !shown().take(1).any(is_grid_line);
    let row = if is_joined { row(&text.replace(is_grid_line, " ")) } else { row(&text) };
    row.map(Part::Row).or_else(|| (text.chars().all(is_rule) && shown().count() >= 8).then_some(Part::Frame))
}

fn row(text: &str) -> Option<Row> {
    let unframed = text.trim_start_matches(is_spacing);
    let number = unframed.chars().next().and_then(|first| first.to_digit(9)).map(|number| number as usize);
    let mut cells = if number.is_some() { unframed[1..].trim_start_matches([':', ')']) } else { text };
    // A dot after the number is a square, unless there are eight more.
    if number.is_some() && cells.strip_prefix(". ").is_some_and(|rest| spaced(rest).is_some()) {
        cells = &cells[1..];
    }
    let (symbols, beside) = between_bars(cells).or_else(|| spaced(cells))?;
    let drawn = &cells[..cells.len() - beside.len()];
    let last_disc = drawn.split(['[', '(', '<']).nth(1).and_then(|inside| cell(inside.chars().next()?)?);
    Some(Row { number, has_bars: drawn.contains(is_bar), symbols, last_disc, beside: beside.trim().to_owned() })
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

pub fn is_mine(lines: &mut Lines<'_>, at: usize) -> bool {
    let Some(first) = lines.peek_at(at).filter(|line| !obf::is_board(line) || line.contains('+')).and_then(part) else {
        return false;
    };
    let mut later = (1..=2).map(|further| lines.peek_at(at + further).and_then(part));
    match first {
        Part::Columns { .. } | Part::Row(Row { has_bars: true, .. }) => true,
        Part::Frame => matches!(
            later.next().flatten(),
            Some(Part::Columns { .. } | Part::Row(Row { has_bars: true, .. } | Row { number: Some(_), .. }))
        ),
        // GGS puts the size before the first row alone.
        Part::Row(Row { number: Some(0 | 1 | 8), .. }) => {
            let second = later.find(|part| !matches!(part, Some(Part::Frame))).flatten();
            matches!(second, Some(Part::Row(Row { number: Some(_), .. })))
        }
        Part::Row(_) => is_more_than_cells(lines, at),
    }
}

/// Bare rows are a board string, which moves or scores may follow, unless something shows them to be a picture:
/// text beside them, the names of the columns below them, or symbols beyond ASCII and no such sequel.
fn is_more_than_cells(lines: &mut Lines<'_>, mut at: usize) -> bool {
    let mut is_drawn = false;
    for number in 1..=8 {
        at += usize::from(is_drawn && lines.peek_at(at).is_some_and(is_blank));
        let Some(line) = lines.peek_at(at) else { return false };
        is_drawn |= !line.is_ascii();
        match part(&content(line)) {
            Some(Part::Row(row)) if row.beside.is_empty() => at += 1,
            Some(Part::Row(row)) => return number < 8 && row.beside.contains(char::is_alphanumeric),
            _ => return false,
        }
    }
    let Some(below) = lines.peek_at(at) else { return is_drawn };
    let has_sequel = first_move(&fold(below)).is_some() || obf::starts_with_side(below);
    matches!(part(below), Some(Part::Columns { .. })) || is_drawn && !has_sequel
}

pub fn read(text: &mut Text<'_>) -> Found {
    let place = text.lines.place();
    let picture = take_picture(&mut text.lines);
    let caption = Caption::take(&mut text.lines, text.heading.side.is_some());
    text.after_diagram = true;
    let (mut setup, beside) = picture?;
    let mut side = beside.or(text.heading.side).or(caption.side);
    // The `board` command repeats the position as a string.
    if let Some(position) = text.lines.peek_ready(0).and_then(|line| parse_position(line).ok())
        && setup.with(position.side_to_move(), Evidence::Given).position == position
    {
        text.lines.take();
        side = Some(position.side_to_move());
    }
    setup = setup.or_side(side.or_else(|| take_side(&mut text.lines)).or(text.options.side));
    let mut record = Record::default();
    record.set_up(setup);
    caption.apply(&mut record).map_err(|cause| ReadError { place, cause })?;
    Ok(Some(record))
}

/// The discs, and the side to move if a panel names it. After a fault the rest of the picture is taken all the same.
fn take_picture(lines: &mut Lines<'_>) -> Result<(Setup, Option<Color>), ReadError> {
    let place = lines.place();
    let (mut rows, mut count, mut mirrored, mut fault) = (Vec::new(), 0, false, None);
    while count < 8 {
        let skips_blank = lines.peek().is_some_and(is_blank)
            && lines.peek_at(1).and_then(part).is_some_and(|next| !matches!(next, Part::Columns { .. }));
        let here = lines.place();
        let Some(line) = lines.peek() else { break };
        match part(line) {
            Some(Part::Columns { reversed }) if count == 0 => mirrored = reversed,
            Some(Part::Frame) => {}
            Some(Part::Row(row)) => {
                count += 1;
                rows.push(row);
            }
            None if skips_blank => {}
            None if line
                .trim_start_matches(is_spacing)
                .starts_with(|first: char| first.is_numeric() || cell(first).is_some()) =>
            {
                count += 1;
                let cause =
                    format!("row {count} of the diagram is not 8 squares of X, O and -: {}", quoted(line.trim()));
                fault.get_or_insert(ReadError { place: here, cause: NotationError::new(cause) });
            }
            _ => break,
        }
        lines.take();
    }
    fault.map_or(Ok(()), Err)?;
    let setup = arranged(&mut rows, mirrored).map_err(|cause| ReadError { place, cause: NotationError::new(cause) })?;
    Ok((setup, rows.iter().find_map(|row| side_to_move_in(&row.beside))))
}

fn arranged(rows: &mut [Row], mirrored: bool) -> Result<Setup, String> {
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
    let symbols: Vec<char> =
        (0..CELLS).map(|index| rows[index / 8].symbols[if mirrored { 7 - index % 8 } else { index % 8 }]).collect();
    let setup = Setup::from_symbols(&symbols, true);
    let mut bracketed = rows.iter().filter_map(|row| row.last_disc);
    Ok(match (bracketed.next(), bracketed.next()) {
        (Some(last), None) if setup.side == Evidence::Parity => setup.with(!last, Evidence::Marks),
        _ => setup,
    })
}

/// The lines under a picture, down to a blank one or the next record.
#[derive(Default)]
struct Caption {
    lines: Vec<String>,
    side: Option<Color>,
}

impl Caption {
    fn take(lines: &mut Lines<'_>, sides_stand_above: bool) -> Self {
        let mut caption = Self::default();
        // The frame and the names of the columns may come again, unless they are the next diagram's.
        for _ in 0..2 {
            let is_footer = matches!(lines.peek_ready(0).and_then(part), Some(Part::Columns { .. } | Part::Frame));
            if is_footer && !matches!(lines.peek_ready(1).and_then(part), Some(Part::Row(_))) {
                lines.take();
            }
        }
        while caption.lines.len() < MOST_LINES
            && let Some(line) = lines.peek_ready(0).filter(|line| !is_blank(line) && !is_comment(line))
        {
            let text = fold(line);
            let side = side_in_line(&text);
            let starts_record = is_bracketed(line) || first_move(&text).is_some() || transcript::is_announced(&text);
            if starts_record || side.is_some() && (sides_stand_above || caption.side.is_some()) {
                break;
            }
            if side.is_none() && (is_mine(lines, 0) || obf::is_mine(lines, 0)) {
                break;
            }
            caption.side = caption.side.or(side);
            caption.lines.push(lines.take());
        }
        caption
    }

    fn apply(&self, record: &mut Record) -> Result<(), NotationError> {
        let is_white_as_black =
            |line: &String| line.split_once("White").is_some_and(|(_, rest)| rest.trim_start().starts_with('●'));
        if self.lines.iter().any(is_white_as_black) {
            return Err(NotationError::new(
                "both sides are drawn as ●, and the colours were lost; set NO_COLOR=1 and copy it again",
            ));
        }
        self.lines.iter().filter(|line| key_value(line).is_some()).try_for_each(|line| add_line(record, line))
    }
}

/// A picture of the board with coordinates, in nine lines with no line break after the last.
/// `X` is Black, `O` is White, `.` is a legal move and `-` is any other empty square.
pub fn diagram(position: Position) -> String {
    let legal = position.legal_moves();
    let mut picture = "  a b c d e f g h".to_owned();
    for square in Square::all() {
        if square.column() == 0 {
            picture.extend(['\n', char::from(b'1' + square.row() as u8)]);
        }
        let mark = match position.disc_at(square) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None if legal.contains(square) => '.',
            None => '-',
        };
        picture.extend([' ', mark]);
    }
    picture
}

/// The diagram, whose turn it is, and a last line break, so that a blank line comes between diagrams.
pub fn write(position: Position) -> String {
    let side = position.side_to_move();
    let remark = match position {
        _ if position.is_over() => ", but the game is over",
        _ if position.must_pass() => ", and must pass",
        _ => "",
    };
    format!("{}\n{side} ({}) to move{remark}\n", diagram(position), if side == Color::Black { 'X' } else { 'O' })
}
