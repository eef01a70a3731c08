//! Aligned columns, for people to read.

use unicode_width::UnicodeWidthStr;

use crate::support::text::printable;

/// A column of a table.
#[derive(Clone, Copy)]
pub struct Column {
    /// What stands above it.
    pub heading: &'static str,
    width: usize,
    is_right_aligned: bool,
}

/// A column of words, at least this wide.
pub const fn left(heading: &'static str, width: usize) -> Column {
    Column { heading, width, is_right_aligned: false }
}

/// A column of numbers, at least this wide.
pub const fn right(heading: &'static str, width: usize) -> Column {
    Column { heading, width, is_right_aligned: true }
}

/// One line of a table. Cells beyond the columns are not padded.
pub fn line(columns: &[Column], cells: &[impl AsRef<str>]) -> String {
    let padded = cells.iter().enumerate().map(|(number, cell)| {
        let (column, text) = (columns.get(number).unwrap_or(&const { left("", 0) }), printable(cell.as_ref()));
        let padding = " ".repeat(column.width.saturating_sub(text.width()));
        if column.is_right_aligned { padding + &text } else { text + &padding }
    });
    padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
}

/// The line above the columns, if there are any.
pub fn header(columns: &[Column]) -> String {
    let headings: Vec<&str> = columns.iter().map(|column| column.heading).collect();
    if columns.is_empty() { String::new() } else { line(columns, &headings) }
}

/// A whole table, with each column as wide as its widest cell. The first holds words, and the others numbers.
pub fn fitted(rows: &[Vec<String>]) -> String {
    let column = |number: usize| {
        let width = rows.iter().filter_map(|row| Some(printable(row.get(number)?).width())).max();
        Some(Column { heading: "", width: width?, is_right_aligned: number > 0 })
    };
    let columns: Vec<Column> = (0..).map_while(column).collect();
    rows.iter().map(|row| line(&columns, row)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_line_up_by_their_width_on_a_terminal_and_cannot_drive_it() {
        let rows = [["名前", "1"], ["\x1b", "22"]].map(|row| row.map(String::from).to_vec());
        assert_eq!(fitted(&rows), "名前     1\n\\u{1b}  22\n");
    }
}
