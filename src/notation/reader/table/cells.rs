//! Splitting a row of a CSV file. This is done a line at a time, so that a stray quote costs one row.

use crate::notation::reader::lines::Lines;

/// A quoted cell may run over this many lines. Beyond that its quote is taken for a stray one.
const MOST_LINES_IN_ROW: usize = 32;
/// As many columns as a spreadsheet has. The last cell takes all that is left of a longer row.
const MOST_CELLS: usize = 16_384;

/// The trimmed cells of a row, and how many lines it has.
pub(super) struct Row {
    pub cells: Vec<String>,
    pub lines: usize,
}

impl Row {
    /// The row that starts `distance` lines ahead. None if there is no such line or a quote is never closed.
    pub fn peek(lines: &mut Lines<'_>, distance: usize, separator: char) -> Option<Self> {
        let mut splitter = Splitter { separator, cells: Vec::new(), cell: String::new(), in_quotes: false };
        for count in 1..=MOST_LINES_IN_ROW {
            splitter.feed(lines.peek_at(distance + count - 1)?)?;
            if !splitter.in_quotes {
                splitter.end_cell();
                return Some(Self { cells: splitter.cells, lines: count });
            }
            splitter.cell.push('\n');
        }
        None
    }
}

struct Splitter {
    separator: char,
    cells: Vec<String>,
    cell: String,
    in_quotes: bool,
}

impl Splitter {
    /// None if a cell goes on after its closing quote, which shows that the quotes do not pair up.
    fn feed(&mut self, line: &str) -> Option<()> {
        let mut characters = line.chars().peekable();
        let mut closed = false;
        while let Some(character) = characters.next() {
            match character {
                '"' if self.in_quotes && characters.next_if_eq(&'"').is_some() => self.cell.push('"'),
                '"' if self.in_quotes => (self.in_quotes, closed) = (false, true),
                _ if self.in_quotes => self.cell.push(character),
                _ if character == self.separator && self.cells.len() + 1 < MOST_CELLS => {
                    self.end_cell();
                    closed = false;
                }
                _ if character.is_whitespace() && (closed || self.cell.is_empty()) => {}
                _ if closed => return None,
                '"' if self.cell.is_empty() => self.in_quotes = true,
                _ => self.cell.push(character),
            }
        }
        Some(())
    }

    fn end_cell(&mut self) {
        let cell = self.cell.trim();
        // Spreadsheets mark with an apostrophe the text that would pass for a formula.
        let marked = cell.strip_prefix('\'').filter(|text| text.starts_with(['=', '+', '-', '@']));
        self.cells.push(marked.unwrap_or(cell).to_owned());
        self.cell.clear();
    }
}
