//! Answers as tables, JSON lines, CSV and a web page.

pub mod explorer;
pub mod page;
pub(super) mod positions;
pub(super) mod reviews;
pub mod summary;

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::board::Position;
use crate::engine::Certainty;
use crate::notation::Record;
use crate::support::text::csv_text;

/// How answers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Aligned columns
    Table,
    /// One object a line
    #[value(alias = "jsonl")]
    Json,
    /// Rows under a header
    Csv,
}

#[derive(Serialize)]
struct Refusal<'a> {
    index: u64,
    error: &'a str,
}

impl Style {
    /// The line for a record that could not be read.
    fn refusal(self, index: u64, error: &str, columns: &[&str]) -> String {
        match self {
            Self::Table => format!("{index:>6}  error: {error}\n"),
            Self::Json => json_line(&Refusal { index, error }),
            Self::Csv => {
                let cells = columns[1..].iter().map(|&name| if name == "error" { csv_text(error) } else { "".into() });
                cells.fold(index.to_string(), |row, cell| row + "," + &cell) + "\n"
            }
        }
    }
}

/// Writes one kind of answer, and knows its own rows when a run is resumed. Each line starts with its record's index.
pub trait Printer: Sync {
    /// What it writes.
    type Answer;

    /// How it writes.
    fn style(&self) -> Style;

    /// The columns of its CSV, of which the first is `index` and one is `error`.
    fn csv_columns(&self) -> &[&str];

    /// The line above a table.
    fn table_header(&self) -> String;

    /// Whole lines.
    fn text(&self, index: u64, record: &Record, answer: &Self::Answer) -> String;

    /// What the user should hear beside them.
    fn remarks(&self, record: &Record, answer: &Self::Answer) -> Remarks;

    /// Whether each record gets exactly one line.
    fn is_one_line(&self) -> bool;

    /// Reads back a line of its table.
    fn read_table_row(&self, line: &str) -> Option<Row> {
        Row::with_index_of(line)
    }

    /// Whether the row is of this printer's kind.
    fn could_have_written(&self, row: &Row) -> bool;

    /// Whether this row of JSON or CSV is the last that the record gets. A table has no boards to tell by.
    fn ends(&self, record: &Record, row: &Row) -> bool;

    /// The line that comes before all others, or nothing.
    fn header(&self) -> String {
        match self.style() {
            Style::Table => self.table_header(),
            Style::Json => String::new(),
            Style::Csv => self.csv_columns().join(",") + "\n",
        }
    }

    /// The line for a record that could not be read.
    fn refusal(&self, index: u64, error: &str) -> String {
        self.style().refusal(index, error, self.csv_columns())
    }
}

/// What an answer adds to the messages and the summary.
#[derive(Default)]
pub struct Remarks {
    /// Why the record counts as failed.
    pub error: Option<String>,
    /// What else the user should hear of.
    pub notes: Vec<String>,
    /// Whether a score that the file gives was found to be right, if one was checked.
    pub agrees: Option<bool>,
    /// Positions searched.
    pub nodes: u64,
}

/// A line of results, read back: those of its fields that resuming needs.
#[derive(Default, Deserialize)]
pub struct Row {
    pub index: u64,
    pub ply: Option<usize>,
    pub board: Option<Position>,
    pub final_board: Option<Position>,
    pub certainty: Option<Certainty>,
    pub mismatch: Option<String>,
}

impl Row {
    fn with_index_of(table_line: &str) -> Option<Self> {
        Some(Self { index: table_line.split_whitespace().next()?.parse().ok()?, ..Self::default() })
    }
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("structs of strings and numbers always serialize") + "\n"
}

/// An absent value is an empty cell.
fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
