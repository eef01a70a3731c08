//! CSV exports with a column of boards or transcripts.

mod columns;
mod row;

use columns::{Columns, holds_game, is_filler, is_header};
use row::{Row, Splitter};

use crate::notation::board::is_board;
use crate::notation::entry::TextEntry;
use crate::notation::error::{ErrorKind, NotationError, ReadError};
use crate::notation::lines::{Found, Lines, MAX_LOOK_AHEAD};
use crate::notation::moves::{first_move, first_number};
use crate::notation::options::ReadOptions;
use crate::notation::record::Record;
use crate::notation::text::{content, fold, has_word, is_comment, key, key_value, spreadsheet_error};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// Whether some way to split the line gives a cell with a board or a transcript. A GGS log starts lines with a bar.
pub fn has_data(line: &str) -> bool {
    let is_logged = line.strip_prefix('|').is_some_and(|rest| first_number(rest).is_some() && !rest.contains('|'));
    !is_comment(line)
        && !is_logged
        && line.split(SEPARATORS).any(|cell| holds_game(cell.trim().trim_matches(['"', '\''])))
}

pub struct Table {
    options: ReadOptions,
    splitter: Splitter,
    columns: Columns,
    /// Empty if there is none. Joined files repeat it.
    header: Vec<String>,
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

impl Table {
    /// Moves past the header if the text is a table. Its first record of any kind is `at` lines ahead.
    pub fn find(lines: &mut Lines<'_>, at: usize, options: ReadOptions) -> Result<Option<Self>, ReadError> {
        let layouts = SEPARATORS.into_iter().rev().filter_map(|separator| Layout::find(lines, at, separator, options));
        // The right separator splits the header into the most cells, and the data into as many.
        let merit = |Layout { header, sample, .. }: &Layout| (header.len(), header.len() == sample.len(), sample.len());
        let Some(Layout { separator, header, preamble, sample }) = layouts.max_by_key(merit) else { return Ok(None) };
        lines.skip(preamble);
        let columns = Columns::choose(&header, &sample).map_err(|cause| cause.at(lines.place()))?;
        Ok(Some(Self { options, splitter: Splitter::new(separator), columns, header }))
    }

    pub fn next(&mut self, lines: &mut Lines<'_>) -> Found {
        loop {
            let (place, is_comment) = (lines.place(), is_comment(lines.peek(0)?));
            let row = self.splitter.peek(lines, 0);
            lines.skip(row.as_ref().map_or(1, |row| row.lines));
            let record = match row {
                None if is_comment => continue,
                None => Err(NotationError::new("a quote is not closed")),
                Some(Row { cells, .. }) if cells == self.header || self.is_remark(&cells, is_comment) => continue,
                // Unquoted separators move cells to other columns, and may cut a transcript short.
                Some(Row { cells, .. })
                    if !self.header.is_empty() && cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) =>
                {
                    Err(NotationError::new("the row has more cells than the header; put text in quotes"))
                }
                Some(Row { cells, .. }) => self.columns.read(&cells, self.options),
            };
            return Some(record.map(|record| Record { place, ..record }).map_err(|cause| cause.at(place)));
        }
    }

    /// A row may well start with `#`, as a name or a number. A footer has words in its first cell alone, or is a total.
    fn is_remark(&self, cells: &[String], is_comment: bool) -> bool {
        let [first, rest @ ..] = cells else { return true };
        let is_footer = rest.iter().all(String::is_empty) && (has_word(first) || !first.contains(char::is_numeric));
        let is_total = || key(first).trim_end_matches('s').ends_with("total");
        cells.iter().all(|cell| is_filler(cell))
            || (is_comment || is_footer || is_total())
                && !cells.iter().any(|cell| TextEntry::find(&fold(cell)).is_some())
    }
}

impl Layout {
    fn find(lines: &mut Lines<'_>, at: usize, separator: char, options: ReadOptions) -> Option<Self> {
        let line = content(lines.peek(at)?).into_owned();
        let is_chosen = options.format.is_some();
        let is_plain = !is_chosen && is_plain(&line);
        if is_plain && at == 0 {
            return None;
        }
        let (mut splitter, mut above, mut distance) = (Splitter::new(separator), Vec::new(), 0);
        let mut sample = loop {
            match splitter.peek(lines, distance) {
                Some(row) if distance + row.lines > at => break row.cells,
                Some(row) => {
                    let is_hidden = is_plain && lines.peek(distance).is_some_and(is_comment);
                    distance += row.lines;
                    above.extend((!is_hidden).then_some((distance, row.cells)));
                }
                None if distance >= at => break Vec::new(),
                None => distance += 1,
            }
        };
        let named = above.iter().filter(|(_, cells)| is_header(cells)).max_by_key(|(_, cells)| cells.len());
        let is_named = named.is_some_and(|(_, cells)| cells.len() > 1);
        let is_like_sample = |(_, cells): &&(usize, Vec<String>)| {
            !is_plain && cells.len() == sample.len() && cells.len() > 1 && !cells[0].starts_with('#')
        };
        let (preamble, header) = named.or_else(|| above.iter().rfind(is_like_sample)).cloned().unwrap_or_default();
        // The first rows may be faulty, and a later one shows better what the columns hold.
        for later in (at + 1..at + MAX_LOOK_AHEAD).take_while(|_| is_named || spreadsheet_error(&line).is_some()) {
            if sample.iter().any(|cell| holds_game(cell)) {
                break;
            }
            sample = splitter.peek(lines, later).map_or(sample, |row| row.cells);
        }
        let is_table = is_chosen || !header.is_empty() || !is_plain && is_row(&line, &sample, separator);
        let preamble = if header.is_empty() { distance } else { preamble };
        (is_table && sample.iter().any(|cell| holds_game(cell))).then_some(Self { separator, header, preamble, sample })
    }
}

/// Whether the line makes sense as it is, with a label or a name that has no cells in it.
fn is_plain(line: &str) -> bool {
    let has_cells = line.contains(SEPARATORS);
    TextEntry::find(line).is_some_and(|entry| match entry.read(None, ReadOptions::default()) {
        Ok(record) => !has_cells || record.title.is_none() || key_value(line).is_some(),
        Err(cause) => !has_cells && cause.kind() == ErrorKind::Ambiguous,
    })
}

/// Whether a line with no header above it is a row, and not a board or a transcript with a mistake in it.
fn is_row(line: &str, cells: &[String], separator: char) -> bool {
    let is_moves = |cell: &String| first_move(&content(cell)).is_some();
    match cells {
        _ if line.trim_start().starts_with('"') => true,
        [] | [_] => false,
        [first, rest @ ..] if is_board(&fold(first)) => separator != ';' && !rest.iter().any(is_moves),
        [first, rest @ ..] if is_moves(first) => first.len() > "f5d6".len() && !rest.iter().any(is_moves),
        [first, ..] => TextEntry::find(&fold(first)).is_none(),
    }
}
