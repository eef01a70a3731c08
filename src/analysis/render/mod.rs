//! Answers as tables, JSON lines, CSV and a web page.

pub mod page;
pub(super) mod positions;
pub(super) mod reviews;

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::board::Score;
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

impl Style {
    /// The line for a record that could not be read. In CSV the error is the last of `columns`.
    pub(super) fn refusal(self, index: u64, error: &str, columns: usize) -> String {
        #[derive(Serialize)]
        struct Refusal<'a> {
            index: u64,
            error: &'a str,
        }
        match self {
            Self::Table => format!("{index:>6}  error: {error}\n"),
            Self::Json => json_line(&Refusal { index, error }),
            Self::Csv => format!("{index}{}{}\n", ",".repeat(columns - 1), csv_text(error)),
        }
    }
}

/// The index of the record that a line of any style is about.
pub(super) fn index_of(line: &str) -> Option<u64> {
    let start = line.strip_prefix("{\"index\":").unwrap_or(line).trim_start();
    start.split([',', ' ']).next()?.parse().ok()
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("structs of strings and numbers always serialize") + "\n"
}

/// A value that is written as the string it displays as.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

/// A score as a plain number of discs: `2`, `-0.35`.
#[derive(Clone, Copy)]
struct Number(Score);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let discs = self.0.discs();
        if discs.fract() == 0.0 { out.serialize_i32(discs as i32) } else { out.serialize_f64(discs) }
    }
}

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.discs().fmt(out)
    }
}

/// An absent value is an empty cell.
fn cell(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
