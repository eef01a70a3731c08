//! CSV exports with a column of boards or transcripts.

mod columns;
mod row;

use super::transcript::{is_announced, read_bare};
use super::{Found, diagram, is_bracketed, obf::is_board};
use crate::board::Color;
use crate::notation::moves::{first_move, first_number};
use crate::notation::prose::{key_value, starts_with_square, words};
use crate::notation::reader::lines::{Lines, content, is_blank, is_comment, spreadsheet_error};
use crate::notation::reader::text::Text;
use crate::notation::{ErrorKind, NotationError, Place, ReadError, Record};
use columns::{Columns, is_heading, is_series, is_transcript};
use row::{Row, Splitter};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// Titles, a header and bad rows may take this many lines before the first sound row.
const MOST_LINES_BEFORE_DATA: usize = 20;
pub const NO_GAMES: &str = "no column holds boards or moves; a table needs a column such as \"moves\" with f5d6c3..., \
    or \"board\" with 64 squares";

pub struct Table {
    splitter: Splitter,
    columns: Columns,
    /// Empty if there is none. Joined files repeat it.
    header: Vec<String>,
    /// Whether it is only a guess that this is a table, with neither a header nor the user to say so.
    is_guess: bool,
    /// For the first record to carry.
    note: Option<String>,
}

/// One way to see the top of a file as a table.
struct Layout {
    separator: char,
    header: Vec<String>,
    /// How many lines come before the data.
    preamble: usize,
    /// The first row with a board or a transcript in it.
    sample: Vec<String>,
}

/// Moves past the header if the input is a table. It looks no further than the first board or transcript.
pub fn is_mine(text: &mut Text<'_>) -> Result<bool, ReadError> {
    let (lines, is_chosen) = (&mut text.lines, text.options.format.is_some());
    while lines.peek().is_some_and(|line| is_blank(line) || is_comment(line) && !line.contains(SEPARATORS)) {
        lines.take();
    }
    let data_line = first_data_line(lines);
    if !is_chosen && data_line == Some(0) && lines.peek().is_some_and(|line| read_bare(&content(line), None).is_ok()) {
        return Ok(false);
    }
    let layouts = SEPARATORS.into_iter().rev().filter_map(|separator| match data_line {
        Some(data_line) => Layout::find(lines, data_line, separator, is_chosen),
        None => Layout::without_data(lines, separator),
    });
    let Some(layout) = layouts.max_by_key(Layout::merit) else {
        let cause = NotationError::of(ErrorKind::UnknownFormat, NO_GAMES);
        return if is_chosen && lines.peek().is_some() {
            Err(ReadError { place: lines.place(), cause })
        } else {
            Ok(false)
        };
    };
    lines.skip(layout.preamble);
    let columns = Columns::choose(&layout.header, &layout.sample);
    let columns = columns.map_err(|cause| ReadError { place: lines.place(), cause })?;
    let is_guess = layout.header.is_empty() && !is_chosen;
    let note = layout.header.is_empty().then(|| format!("reading column {} of a table", columns.main()));
    text.table =
        Some(Table { splitter: Splitter::new(layout.separator), columns, header: layout.header, is_guess, note });
    Ok(true)
}

pub fn read(text: &mut Text<'_>) -> Found {
    let row = text.table.as_mut().and_then(|table| table.next(&mut text.lines, text.options.side));
    if row.is_some() {
        text.unfinished = Some(read);
    }
    row.transpose()
}

/// Whether two lines could be the header and a row of some table.
pub fn look_alike(first: &str, second: &str) -> bool {
    SEPARATORS.into_iter().any(|separator| {
        let count = first.matches(separator).count();
        let is_names = first.split(separator).all(|cell| words(cell).count() <= 3);
        count > 0 && is_names && second.matches(separator).count() >= count
    })
}

impl Table {
    fn next(&mut self, lines: &mut Lines<'_>, side: Option<Color>) -> Option<Result<Record, ReadError>> {
        loop {
            if let Some(fault) = lines.take_fault() {
                return Some(Err(fault));
            }
            let place = lines.place();
            let line = lines.peek()?;
            let is_remark = is_comment(line);
            // A guess must not cut `f5,d6,c3` down to `f5`.
            if self.is_guess
                && let Ok(record) = read_bare(&content(line), side)
            {
                lines.take();
                return Some(Ok(Record { place, ..record }));
            }
            let row = self.splitter.peek(lines, 0);
            lines.skip(row.as_ref().map_or(1, |row| row.lines));
            match row {
                Some(row) if row.cells == self.header || row.cells.iter().all(String::is_empty) => {}
                // A row may well start with `#`, as a name or a number.
                Some(row) if !is_remark || row.cells.iter().any(|cell| holds_game(cell)) => {
                    return Some(self.record(&row, place, side));
                }
                None if !is_remark => {
                    return Some(Err(ReadError { place, cause: NotationError::new("a quote is not closed") }));
                }
                _ => {}
            }
        }
    }

    fn record(&mut self, row: &Row, place: Place, side: Option<Color>) -> Result<Record, ReadError> {
        // Unquoted separators move cells to other columns, and may cut a transcript short.
        if !self.header.is_empty() && row.cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
            return Err(ReadError {
                place,
                cause: NotationError::new("the row has more cells than the header; put text in quotes"),
            });
        }
        let mut record = self.columns.read(&row.cells, side).map_err(|cause| ReadError { place, cause })?;
        record.notes.extend(self.note.take());
        Ok(Record { place, ..record })
    }
}

fn holds_game(cell: &str) -> bool {
    is_board(cell) || is_transcript(cell)
}

/// How far ahead the first line with a board or a transcript in it is, unless another format starts before it.
fn first_data_line(lines: &mut Lines<'_>) -> Option<usize> {
    for distance in 0..MOST_LINES_BEFORE_DATA {
        let line = lines.peek_at(distance).filter(|line| !is_bracketed(line))?;
        // A GGS log starts each line with a bar, and a label may stand before moves with commas between them.
        let is_logged = line.strip_prefix('|').is_some_and(|rest| first_number(rest).is_some() && !rest.contains('|'));
        let first = line.split(SEPARATORS).next().unwrap_or_default();
        let is_labelled = is_announced(first) || key_value(first).is_some_and(|(_, value)| starts_with_square(value));
        let mut cells = line.split(SEPARATORS).map(|cell| cell.trim().trim_matches(['"', '\'']));
        let has_data = !is_comment(line) && !is_logged && cells.any(holds_game);
        if is_labelled || !has_data && diagram::is_mine(lines, distance) {
            return None;
        }
        if has_data {
            return Some(distance);
        }
    }
    None
}

impl Layout {
    /// The right separator splits the header into the most cells, and the data into as many.
    fn merit(&self) -> (usize, bool, usize) {
        (self.header.len(), self.header.len() == self.sample.len(), self.sample.len())
    }

    /// A header with no sound row near it.
    fn without_data(lines: &mut Lines<'_>, separator: char) -> Option<Self> {
        lines.peek().filter(|line| line.contains(separator) && !is_bracketed(line) && !is_comment(line))?;
        let Row { cells, lines } = Splitter::new(separator).peek(lines, 0)?;
        let is_header = cells.len() > 1 && cells.iter().any(|cell| is_heading(cell));
        is_header.then_some(Self { separator, header: cells, preamble: lines, sample: Vec::new() })
    }

    fn find(lines: &mut Lines<'_>, data_line: usize, separator: char, is_chosen: bool) -> Option<Self> {
        let mut splitter = Splitter::new(separator);
        let mut above = Vec::new();
        let mut distance = 0;
        let sample = loop {
            match splitter.peek(lines, distance) {
                Some(row) if distance + row.lines > data_line => break row.cells,
                Some(row) => {
                    distance += row.lines;
                    above.push((distance, row.cells));
                }
                None if distance >= MOST_LINES_BEFORE_DATA => return None,
                None => distance += 1,
            }
        };
        // `Moves:` is a label, under which one game may take several lines.
        let is_label = |cells: &[String]| {
            matches!(cells, [only] if only.ends_with(':')) && !sample.iter().any(|cell| is_board(cell))
        };
        let is_named =
            |cells: &[String]| cells.iter().any(|cell| is_heading(cell)) && !is_label(cells) || is_series(cells);
        let named = above.iter().filter(|(_, cells)| is_named(cells)).max_by_key(|(_, cells)| cells.len());
        let is_spoilt = |cells: &[String]| cells.iter().any(|cell| spreadsheet_error(cell).is_some());
        let unnamed =
            || above.iter().rfind(|(_, cells)| cells.len() == sample.len() && cells.len() > 1 && !is_spoilt(cells));
        let line = content(lines.peek_at(data_line)?).into_owned();
        let is_plain = !is_chosen && read_bare(&line, None).is_ok();
        let commented = lines.peek_at(0).is_some_and(is_comment);
        let header = named.filter(|_| !(is_plain && commented)).or_else(|| unnamed().filter(|_| !is_plain));
        let (preamble, header) = header.cloned().unwrap_or_default();
        let is_table = is_chosen || !header.is_empty() || !is_plain && is_row(&line, &sample, separator);
        (is_table && sample.iter().any(|cell| holds_game(cell))).then_some(Self { separator, header, preamble, sample })
    }
}

/// Whether a line with no header above it is a row, and not a board or a transcript with a mistake in it.
fn is_row(line: &str, cells: &[String], separator: char) -> bool {
    let is_moves = |cell: &String| first_move(&content(cell)).is_some();
    match cells {
        _ if line.trim_start().starts_with('"') => true,
        [] | [_] => false,
        [first, rest @ ..] if is_board(first) => separator != ';' && !rest.iter().any(is_moves),
        [first, rest @ ..] if is_moves(first) => first.len() > "f5d6".len() && !rest.iter().any(is_moves),
        // The first move is in a cell with a label or a bracket, and a later one is taken for an opening.
        _ => !cells.windows(2).find(|pair| is_transcript(&pair[1])).is_some_and(|pair| {
            pair[1].len() == 2 && words(&pair[0]).last().is_some_and(|last| last.len() == 2 && starts_with_square(last))
        }),
    }
}
