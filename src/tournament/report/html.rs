//! The totals as one page, with no script and nothing to fetch.

use std::io::{self, Write};

use super::tables::{self, Table};
use super::{plot, problems, sprt_lines};
use crate::support::html::escape;
use crate::tournament::results::Results;

const STYLE: &str = include_str!("page.css");

/// Writes the page.
pub fn write_html(results: &Results, out: &mut impl Write) -> io::Result<()> {
    let standings = results.standings();
    let title = match standings.entrants() {
        [first, second] => escape(&format!("{} v {}", first.name, second.name)),
        entrants => format!("A tournament of {} engines", entrants.len()),
    };
    writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
    writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>")?;
    for problem in problems(results) {
        writeln!(out, "<p class=\"problem\">{}</p>", escape(&problem))?;
    }
    for line in sprt_lines(results) {
        writeln!(out, "<p>{}</p>", escape(&line))?;
    }
    section(out, "Standings", &tables::ranking(standings))?;
    writeln!(out, "<p class=\"note\">Elo is each engine's lead over its opponents, computed over pairs of games.")?;
    writeln!(out, "LOS is the likelihood of superiority. Discs is the mean lead, forfeits left out.</p>")?;
    section(out, "Cross table", &tables::cross_table(standings))?;
    if standings.entrants().len() > 2 {
        section(out, "Pairings", &tables::pairings(standings))?;
    }
    writeln!(out, "<h2>Elo over games</h2>")?;
    plot::write(standings, out)?;
    writeln!(out, "</body>\n</html>")
}

fn section(out: &mut impl Write, heading: &str, table: &Table) -> io::Result<()> {
    writeln!(out, "<h2>{heading}</h2>\n<div class=\"wide\"><table>")?;
    for (row, cells) in table.0.iter().enumerate() {
        write!(out, "<tr>")?;
        for (column, cell) in cells.iter().enumerate() {
            let tag = if row == 0 || column == 0 { "th" } else { "td" };
            write!(out, "<{tag}>{}</{tag}>", escape(cell))?;
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table></div>")
}
