//! `outflank report`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::read_path;
use crate::cli::Failure;
use crate::cli::failure::note;
use crate::records::Style;
use crate::support::text::{excerpt, printable};
use crate::tournament::report::{self, Report};
use crate::tournament::results::Results;
use crate::tournament::stats::ratings::Anchor;

/// Beyond this an anchor's rating is surely a slip.
const MAX_ANCHOR_ELO: f64 = 1e6;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Ratings, standings and a cross table
    Table,
    /// The whole report as one JSON object
    Json,
    /// One row for each engine
    Csv,
    /// A self-contained page, with error bars and a plot of Elo over games
    Html,
}

#[derive(clap::Args)]
pub struct TotalsArgs {
    /// The output format of the standings
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Format,
    /// Fix this engine's rating at ELO, or at 0 if no number is given [default: the mean rating is 0]
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Option<String>,
}

impl TotalsArgs {
    /// Finds the anchor among these engines. A name may itself hold an equals sign.
    pub fn anchor(&self, results: &Results) -> Result<Option<Anchor>, Failure> {
        let (Some(text), standings) = (&self.anchor, results.standings()) else { return Ok(None) };
        let (name, elo) = text.rsplit_once('=').filter(|_| standings.find(text).is_none()).unwrap_or((text, "0"));
        let refusal = |cause: &str| Failure::usage(format_args!("--anchor {}: {}", excerpt(text), excerpt(cause)));
        let engine = standings.find(name).ok_or_else(|| {
            let names = Vec::from_iter(standings.entrants().iter().map(|entrant| entrant.name.as_str()));
            refusal(&format!("there is no such engine, only {}", names.join(", ")))
        })?;
        let elo = elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ANCHOR_ELO);
        Ok(Some(Anchor { engine, elo: elo.ok_or_else(|| refusal("expected a rating after the =, such as 1500"))? }))
    }

    pub fn print(&self, results: &Results) -> Result<(), Failure> {
        let (report, out) = (Report::new(results, self.anchor(results)?), &mut BufWriter::new(io::stdout().lock()));
        match self.format {
            Format::Table => out.write_all(report.text(Style::Table).as_bytes()),
            Format::Json => out.write_all(report.text(Style::Json).as_bytes()),
            Format::Csv => out.write_all(report.text(Style::Csv).as_bytes()),
            Format::Html => report.write_html(out),
        }?;
        out.flush()?;
        // A table ends with them. The other forms go to programs and files, where nobody may look.
        if !matches!(self.format, Format::Table) {
            report.warnings().iter().for_each(|warning| note(format_args!("warning: {}", printable(warning))));
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Match records written by `outflank match --out`, or - for stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    totals: TotalsArgs,
}

pub fn run(arguments: &ReportArgs) -> Result<(), Failure> {
    let (mut results, mut all_succeeded) = (Results::default(), true);
    for path in &arguments.files {
        let damaged = |line, cause| {
            note(printable(&format!("warning: {}: line {line} is left out: {cause}", path.display())));
            all_succeeded = false;
        };
        read_path(path, |input| results.read(input, damaged)).map_err(Failure::Run)?;
    }
    arguments.totals.print(&results)?;
    if let matches @ 2.. = results.ledgers().len() {
        note(format_args!("note: these are {matches} matches with different settings, added up by the engines' names"));
    }
    let problems = report::problems(&results);
    problems.iter().for_each(|problem| note(format_args!("warning: {problem}")));
    if all_succeeded && problems.is_empty() { Ok(()) } else { Err(Failure::Records) }
}
