//! The tables that the terminal and the page share.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::tournament::standings::{Entrant, Standings, Tally};
use crate::tournament::stats::Estimate;

/// Stands where there is no figure yet.
const BLANK: &str = "-";
const TALLY_HEADINGS: [&str; 9] = ["Games", "Wins", "Draws", "Losses", "Score", "Discs", "Elo", "95% interval", "LOS"];

/// Rows of cells. The first row holds the headings, and the first column says what each row is about.
pub struct Table(pub Vec<Vec<String>>);

/// In aligned columns.
impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.0[0].len()).map(width).collect();
        for row in &self.0 {
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.width());
                if column == 0 { write!(out, "{cell}{padding}")? } else { write!(out, "  {padding}{cell}")? }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// Each engine against all its opponents, best first.
pub fn ranking(standings: &Standings) -> Table {
    let headings = ["Engine"].into_iter().chain(TALLY_HEADINGS).chain(["ms/game", "Forfeits"]);
    let rows = ranked(standings).into_iter().map(|(_, entrant)| {
        let time = cell(entrant.time_per_game_ms(), |time| format!("{time:.1}"));
        [entrant.name.clone()]
            .into_iter()
            .chain(tally_cells(&entrant.total()))
            .chain([time, forfeits(entrant)])
            .collect()
    });
    Table([headings.map(str::to_owned).collect()].into_iter().chain(rows).collect())
}

/// The wins, draws and losses of each row's engine against each column's.
pub fn cross_table(standings: &Standings) -> Table {
    let ranked = ranked(standings);
    let headings = ["Wins-draws-losses".to_owned()].into_iter().chain(ranked.iter().map(|(_, them)| them.name.clone()));
    let rows = ranked.iter().map(|(_, entrant)| {
        let cells = ranked.iter().map(|(opponent, _)| cell(entrant.against.get(opponent), wins_draws_losses));
        [entrant.name.clone()].into_iter().chain(cells).collect()
    });
    Table([headings.collect()].into_iter().chain(rows).collect())
}

/// Each two engines that met, from the side of the one that was named first.
pub fn pairings(standings: &Standings) -> Table {
    let headings = ["Pairing"].into_iter().chain(TALLY_HEADINGS).map(str::to_owned);
    let rows = standings.pairings().map(|(engine, opponent, tally)| {
        [format!("{} v {}", engine.name, opponent.name)].into_iter().chain(tally_cells(tally)).collect()
    });
    Table([headings.collect()].into_iter().chain(rows).collect())
}

pub fn wins_draws_losses(tally: &Tally) -> String {
    format!("{}-{}-{}", tally.wins, tally.draws, tally.losses)
}

pub fn elo(elo: f64) -> String {
    format!("{elo:+.1}")
}

pub fn interval(estimate: Estimate) -> String {
    format!("[{}, {}]", elo(estimate.elo_low), elo(estimate.elo_high))
}

/// The engines with their indexes, by their share of the points.
fn ranked(standings: &Standings) -> Vec<(usize, &Entrant)> {
    let score = |entrant: &Entrant| entrant.total().score().unwrap_or(f64::NEG_INFINITY);
    let mut ranked: Vec<_> = standings.entrants().iter().enumerate().collect();
    ranked.sort_by(|(_, first), (_, second)| score(second).total_cmp(&score(first)));
    ranked
}

fn tally_cells(tally: &Tally) -> [String; TALLY_HEADINGS.len()] {
    let percent = |share: f64| format!("{:.1}%", share * 100.0);
    let estimate = tally.estimate();
    [
        tally.games().to_string(),
        tally.wins.to_string(),
        tally.draws.to_string(),
        tally.losses.to_string(),
        cell(tally.score(), percent),
        cell(tally.margin(), |margin| format!("{margin:+.2}")),
        cell(estimate, |estimate| elo(estimate.elo)),
        cell(estimate, interval),
        cell(estimate, |estimate| percent(estimate.los)),
    ]
}

fn forfeits(entrant: &Entrant) -> String {
    let kinds: Vec<String> = entrant.forfeits.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    if kinds.is_empty() { "0".to_owned() } else { kinds.join(", ") }
}

fn cell<T>(figure: Option<T>, show: impl FnOnce(T) -> String) -> String {
    figure.map_or_else(|| BLANK.to_owned(), show)
}
