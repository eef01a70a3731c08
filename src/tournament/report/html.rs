//! The totals as one page, with no script and nothing to fetch.

use std::io::{self, Write};

use super::tables::{Table, elo, interval};
use super::{Report, problems};
use crate::support::html::escape;
use crate::support::text::printable;

const STYLE: &str = include_str!("page.css");
/// The share of an error bar's track that is left free at each end, for the bars that have no end.
const TRACK_MARGIN: f64 = 0.08;

impl Report<'_> {
    /// Writes the page.
    pub fn write_html(&self, out: &mut impl Write) -> io::Result<()> {
        let title = match self.entrants() {
            [first, second] => text(&format!("{} v {}", first.name, second.name)),
            entrants => format!("A tournament of {} engines", entrants.len()),
        };
        writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
        writeln!(out, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
        writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>")?;
        writeln!(out, "<p class=\"summary\">{}</p>", text(&self.summary()))?;
        for problem in problems(self.results).into_iter().chain(self.warnings()) {
            writeln!(out, "<p class=\"problem\"><b>Warning:</b> {}</p>", text(&problem))?;
        }
        for line in self.sprt_lines() {
            writeln!(out, "<p>{}</p>", text(&line))?;
        }
        if !self.shows_leads() {
            self.write_ratings(out)?;
        }
        writeln!(out, "<p>{}</p>", text(&self.limits()))?;
        section(out, "Standings", &self.ranking_table())?;
        writeln!(out, "<p class=\"note\">Elo is one engine's lead over another, in pairs of games.")?;
        writeln!(out, "LOS is the likelihood of superiority. Discs is the mean lead, forfeits left out.</p>")?;
        section(out, "Cross table", &self.cross_table())?;
        if self.entrants().len() > 2 {
            section(out, "Pairings", &self.pairings_table())?;
        }
        self.write_plot(out)?;
        writeln!(out, "</body>\n</html>")
    }

    /// Each group's ratings with their error bars, on a scale of its own.
    fn write_ratings(&self, out: &mut impl Write) -> io::Result<()> {
        for (group, number) in self.groups.iter().zip(1..) {
            let heading =
                if self.groups.len() > 1 { format!("Ratings of group {number}") } else { "Ratings".to_owned() };
            writeln!(out, "<h2>{heading}</h2>\n<ol class=\"ratings\">")?;
            let marks = group.ratings.iter().flat_map(|rating| [rating.low, rating.elo, rating.high]);
            let marks = marks.filter(|mark| mark.is_finite());
            let (least, most) =
                marks.fold((f64::MAX, f64::MIN), |(least, most), mark| (least.min(mark), most.max(mark)));
            let percent = |elo: f64| {
                let share = (elo - least) / (most - least).max(1.0);
                100.0 * (TRACK_MARGIN + (1.0 - 2.0 * TRACK_MARGIN) * share).clamp(0.0, 1.0)
            };
            for rating in &group.ratings {
                let (name, range) = (text(&self.entrants()[rating.engine].name), interval(rating.low, rating.high));
                let [low, at, high] = [rating.low, rating.elo, rating.high].map(percent);
                let ends = [(rating.low, " open-low"), (rating.high, " open-high")];
                let open: String = ends.iter().filter(|(end, _)| end.is_infinite()).map(|&(_, class)| class).collect();
                write!(
                    out,
                    "<li><span class=\"name\">{name}</span> <b>{}</b> <small>{range}</small>",
                    elo(rating.elo)
                )?;
                write!(out, "<span class=\"track\"><i class=\"bar{open}\" style=\"left: {low:.1}%; ")?;
                writeln!(
                    out,
                    "width: {:.1}%\"></i><i class=\"dot\" style=\"left: {at:.1}%\"></i></span></li>",
                    high - low
                )?;
            }
            let anchor = self.anchor.filter(|anchor| group.ratings.iter().any(|rating| rating.engine == anchor.engine));
            let origin = anchor.map_or("Their mean is 0".to_owned(), |anchor| {
                format!("{} is fixed at {}", text(&self.entrants()[anchor.engine].name), anchor.elo)
            });
            let sweep = self.sweep_note().filter(|_| group.has_sweep).map_or(String::new(), |note| format!("; {note}"));
            writeln!(out, "</ol>\n<p class=\"note\">The ratings are fitted together, and the bars are 95% intervals.")?;
            writeln!(out, "{origin}{sweep}.</p>")?;
        }
        Ok(())
    }
}

fn text(text: &str) -> String {
    escape(&printable(text))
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
