//! The one writer of tables, JSON lines and CSV.

use std::fmt::Display;

use serde::Serialize;
use serde_json::{Value, json};

use super::table::{self, Column};

/// How results are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Aligned columns
    Table,
    /// One JSON object a line
    #[value(alias = "jsonl")]
    Json,
    /// Comma-separated rows under a header
    Csv,
}

/// One result, in each style.
pub trait Rows {
    /// Its line of JSON.
    fn object(&self) -> impl Serialize;

    /// Its rows of CSV, as objects. A cell is the field that has its column's name, or empty.
    fn csv(&self) -> Vec<Value> {
        vec![json!(self.object())]
    }

    /// Its whole lines in a table with these columns.
    fn table(&self, columns: &[Column]) -> String;
}

/// A result, or the error that stands in its place.
impl<T: Rows, E: Rows> Rows for Result<T, E> {
    fn object(&self) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Either<T, E> {
            Result(T),
            Error(E),
        }
        self.as_ref().map_or_else(|error| Either::Error(error.object()), |result| Either::Result(result.object()))
    }

    fn csv(&self) -> Vec<Value> {
        self.as_ref().map_or_else(E::csv, T::csv)
    }

    fn table(&self, columns: &[Column]) -> String {
        self.as_ref().map_or_else(|error| error.table(columns), |result| result.table(columns))
    }
}

/// The columns of a kind of result, and the style to write it in.
#[derive(Clone)]
pub struct Layout {
    /// Which of the three.
    pub style: Style,
    /// The columns of its table. There are none if each result brings its own headings.
    pub table: Vec<Column>,
    /// The names of its columns in CSV, with commas between them.
    pub csv: &'static str,
}

impl Layout {
    /// The line that comes before all results, or nothing.
    pub fn header(&self) -> String {
        match self.style {
            Style::Table => table::header(&self.table),
            Style::Json => String::new(),
            Style::Csv => format!("{}\n", self.csv),
        }
    }

    /// The whole lines of a result.
    pub fn text(&self, rows: &impl Rows) -> String {
        match self.style {
            Style::Table => rows.table(&self.table),
            Style::Json => serde_json::to_string(&rows.object()).expect("its keys are strings or numbers") + "\n",
            Style::Csv => self.csv_lines(&rows.csv()).expect("writing text to memory cannot fail"),
        }
    }

    /// The header and then all these results.
    pub fn all(&self, results: impl IntoIterator<Item: Rows>) -> String {
        results.into_iter().fold(self.header(), |text, rows| text + &self.text(&rows))
    }

    /// What each line about a record starts with, where the first column is `index`.
    pub(super) fn row_start(&self, index: u64) -> String {
        match self.style {
            Style::Table => table::line(&self.table, &[index.to_string()]).replace('\n', " "),
            Style::Json => format!("{{\"index\":{index},"),
            Style::Csv => format!("{index},"),
        }
    }

    fn csv_lines(&self, rows: &[Value]) -> Option<String> {
        // The comment character is always quoted. Spreadsheets in some countries split at semicolons, which would free
        // a formula in the middle of a cell.
        let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
        for row in rows {
            writer.write_record(self.csv.split(',').map(|name| csv_cell(name, &row[name]))).ok()?;
        }
        String::from_utf8(writer.into_inner().ok()?).ok()
    }
}

/// Text that a spreadsheet would run as a formula gets an apostrophe in front. A board is our own, and stays as it is.
fn csv_cell(name: &str, value: &Value) -> String {
    match value {
        Value::String(text) if name != "board" && text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        other => plain(other),
    }
}

/// A value of JSON as a cell.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => spaced(items.iter().map(plain)),
        other => other.to_string(),
    }
}

/// A record that could not be read.
#[derive(Serialize)]
pub struct Unread {
    /// Its number in the input.
    pub index: u64,
    /// Why not.
    pub error: String,
}

impl Rows for Unread {
    fn object(&self) -> impl Serialize {
        self
    }

    fn table(&self, columns: &[Column]) -> String {
        table::line(&columns[..1], &[self.index.to_string(), format!("error: {}", self.error)])
    }
}

/// A row of CSV with the fields of all these objects. Of two fields with one name, the later counts.
pub fn row(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = |object| if let Value::Object(fields) = object { Some(fields) } else { None };
    Value::Object(objects.into_iter().filter_map(fields).flatten().collect())
}

/// An absent value is an empty cell.
pub fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A list in one cell.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_holds_no_formula_and_stays_one_cell() {
        let layout = Layout { style: Style::Csv, table: Vec::new(), csv: "a,b,c,d,e,board,absent,list" };
        let row =
            json!({"a": "=1", "b": "a;=1", "c": "@\"", "d": "a\nb", "e": -2, "board": "-X O", "list": ["f5", "d6"]});
        assert_eq!(layout.csv_lines(&[row]).unwrap(), "'=1,\"a;=1\",\"'@\"\"\",\"a\nb\",-2,-X O,,f5 d6\n");
    }
}
