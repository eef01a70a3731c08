//! The tables that the terminal and the page share.

use super::Report;
use crate::support::text::printable;
use crate::tournament::standings::{EngineResults, Tally};

/// Stands where there is no figure yet.
const BLANK: &str = "-";
const COUNT_HEADINGS: [&str; 6] = ["Games", "Wins", "Draws", "Losses", "Score", "Discs"];
const LEAD_HEADINGS: [&str; 3] = ["Elo", "95% interval", "LOS"];
const RATING_HEADINGS: [&str; 2] = ["Rating", "95% interval"];

/// Rows of cells. The first row holds the headings, and the first column says what each row is about.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    fn new(headings: impl Iterator<Item: AsRef<str>>, rows: impl Iterator<Item = Vec<String>>) -> Self {
        let rows = rows.map(|row| row.iter().map(|cell| printable(cell)).collect());
        Self([headings.map(|heading| printable(heading.as_ref())).collect()].into_iter().chain(rows).collect())
    }
}

impl Report<'_> {
    /// Each engine's lead or rating, and its results against all its opponents, best first.
    pub(super) fn ranking_table(&self) -> Table {
        let has_groups = self.groups.len() > 1;
        let strength = if self.shows_leads() { &LEAD_HEADINGS[..] } else { &RATING_HEADINGS };
        let headings = ["Engine"].iter().chain(strength).chain(has_groups.then_some(&"Group"));
        let rows = self.ranking().into_iter().map(|rank| {
            let (mut row, total) = (vec![rank.entrant.name.clone()], rank.entrant.total());
            if self.shows_leads() {
                row.extend(lead_cells(&total));
            } else {
                row.push(cell(rank.rated, |(_, rating)| elo(rating.elo)));
                row.push(cell(rank.rated, |(_, rating)| interval(rating.low, rating.high)));
            }
            row.extend(has_groups.then(|| cell(rank.rated, |(group, _)| group.to_string())));
            row.extend(count_cells(&total));
            row.extend([cell(rank.entrant.time_per_game_ms(), |time| format!("{time:.1}")), forfeits(rank.entrant)]);
            row
        });
        Table::new(headings.chain(&COUNT_HEADINGS).chain(&["ms/game", "Forfeits"]), rows)
    }

    /// The wins, draws and losses of each row's engine against each column's.
    pub(super) fn cross_table(&self) -> Table {
        let ranking = self.ranking();
        let rows = ranking.iter().map(|rank| {
            let cells = ranking.iter().map(|them| cell(rank.entrant.against.get(&them.engine), wins_draws_losses));
            [rank.entrant.name.clone()].into_iter().chain(cells).collect()
        });
        Table::new(["Wins-draws-losses"].into_iter().chain(ranking.iter().map(|them| them.entrant.name.as_str())), rows)
    }

    /// Each two engines that met, from the side of the one that was named first.
    pub(super) fn pairings_table(&self) -> Table {
        let rows = self.results.standings().pairings().map(|(engine, opponent, tally)| {
            let pairing = format!("{} v {}", engine.name, opponent.name);
            [pairing].into_iter().chain(count_cells(tally)).chain(lead_cells(tally)).collect()
        });
        Table::new(["Pairing"].into_iter().chain(COUNT_HEADINGS).chain(LEAD_HEADINGS), rows)
    }
}

pub fn wins_draws_losses(tally: &Tally) -> String {
    format!("{}-{}-{}", tally.wins, tally.draws, tally.losses)
}

pub fn elo(elo: f64) -> String {
    format!("{elo:+.1}")
}

pub fn interval(low: f64, high: f64) -> String {
    format!("[{}, {}]", elo(low), elo(high))
}

/// Games never give certainty, so rounding must not.
pub fn likelihood(chance: f64) -> String {
    match chance {
        ..0.001 => "<0.1%".to_owned(),
        ..=0.999 => percent(chance),
        _ => ">99.9%".to_owned(),
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

fn count_cells(tally: &Tally) -> [String; COUNT_HEADINGS.len()] {
    [
        tally.games().to_string(),
        tally.wins.to_string(),
        tally.draws.to_string(),
        tally.losses.to_string(),
        cell(tally.score(), percent),
        cell(tally.margin(), |margin| format!("{margin:+.2}")),
    ]
}

fn lead_cells(tally: &Tally) -> [String; LEAD_HEADINGS.len()] {
    let estimate = tally.estimate();
    [
        cell(estimate, |estimate| elo(estimate.elo)),
        cell(estimate, |estimate| interval(estimate.elo_low, estimate.elo_high)),
        cell(estimate, |estimate| likelihood(estimate.los)),
    ]
}

fn forfeits(entrant: &EngineResults) -> String {
    let kinds: Vec<String> = entrant.forfeits.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    if kinds.is_empty() { "0".to_owned() } else { kinds.join(", ") }
}

fn cell<T>(figure: Option<T>, show: impl FnOnce(T) -> String) -> String {
    figure.map_or_else(|| BLANK.to_owned(), show)
}
