//! `outflank report`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::read_path;
use crate::cli::Failure;
use crate::cli::failure::note;
use crate::tournament::report;
use crate::tournament::results::Results;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Standings and a cross table
    Table,
    /// Everything, as one object
    Json,
    /// A row for each engine
    Csv,
    /// A self-contained page, with a plot of Elo over games
    Html,
}

impl Format {
    pub fn print(self, results: &Results) -> Result<(), Failure> {
        let out = &mut BufWriter::new(io::stdout().lock());
        match self {
            Self::Table => report::write_table(results, out),
            Self::Json => report::write_json(results, out),
            Self::Csv => report::write_csv(results, out),
            Self::Html => report::write_html(results, out),
        }?;
        Ok(out.flush()?)
    }
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Records written by `outflank match --out`, or - for stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How the totals are printed
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Format,
}

pub fn run(arguments: &ReportArgs) -> Result<(), Failure> {
    let (mut results, mut is_sound) = (Results::default(), true);
    for path in &arguments.files {
        let damaged = |line, cause| {
            note(format_args!("warning: {}: line {line} is left out: {cause}", path.display()));
            is_sound = false;
        };
        read_path(path, |input| results.read(input, damaged)).map_err(Failure::Run)?;
    }
    arguments.format.print(&results)?;
    if let matches @ 2.. = results.ledgers().len() {
        note(format_args!("note: these are {matches} matches with different settings, added up by the engines' names"));
    }
    let problems = report::problems(&results);
    problems.iter().for_each(|problem| note(format_args!("warning: {problem}")));
    if is_sound && problems.is_empty() { Ok(()) } else { Err(Failure::Records) }
}
