//! The totals as a table, JSON, CSV or a page.

mod data;
mod gaps;
mod html;
mod plot;
mod prose;
mod tables;

use super::results::{Results, SeenGames};
use super::standings::EngineResults;
use super::stats::ratings::{Anchor, Group, Rating};
use crate::support::text::printable;
pub use gaps::problems;

/// Results, with the ratings fitted to them.
pub struct Report<'a> {
    results: &'a Results,
    anchor: Option<Anchor>,
    groups: Vec<Group>,
}

/// An engine's row in the ranking.
#[derive(Clone, Copy)]
struct Rank<'a> {
    engine: usize,
    entrant: &'a EngineResults,
    /// The number of its group, from 1, and its rating there.
    rated: Option<(usize, Rating)>,
}

impl<'a> Report<'a> {
    /// Fits the ratings.
    pub fn new(results: &'a Results, anchor: Option<Anchor>) -> Self {
        Self { results, anchor, groups: results.standings().ratings(anchor) }
    }

    fn entrants(&self) -> &'a [EngineResults] {
        self.results.standings().entrants()
    }

    /// Whether the one figure shown for an engine is its lead over the other, as in a match of two, and not its rating.
    fn shows_leads(&self) -> bool {
        self.entrants().len() == 2 && self.anchor.is_none()
    }

    /// Every engine, in the order in which they were named.
    fn ranks(&self) -> impl Iterator<Item = Rank<'a>> {
        self.entrants().iter().enumerate().map(|(engine, entrant)| {
            let mut groups = self.groups.iter().zip(1..);
            let rated = groups.find_map(|(group, number)| {
                group.ratings.iter().find(|rating| rating.engine == engine).map(|&rating| (number, rating))
            });
            Rank { engine, entrant, rated }
        })
    }

    /// Group by group, the highest rating first. Engines with no rating come last, by their share of the points.
    fn ranking(&self) -> Vec<Rank<'a>> {
        let key = |rank: &Rank<'_>| match rank.rated {
            Some((group, rating)) => (group, -rating.elo),
            None => (usize::MAX, -rank.entrant.total().score().unwrap_or(-1.0)),
        };
        let mut ranking: Vec<Rank<'a>> = self.ranks().collect();
        ranking.sort_by(|one, other| key(one).0.cmp(&key(other).0).then(key(one).1.total_cmp(&key(other).1)));
        ranking
    }
}

/// The state of a running match in one line: the first engine's results, and the test's.
pub fn status(results: &Results) -> String {
    let Some(first) = results.standings().entrants().first() else { return String::new() };
    let tally = first.total();
    let mut line = format!("{} {}", printable(&first.name), tables::wins_draws_losses(&tally));
    if let Some(estimate) = tally.estimate().filter(|_| results.standings().entrants().len() == 2) {
        line +=
            &format!(", Elo {} {}", tables::elo(estimate.elo), tables::interval(estimate.elo_low, estimate.elo_high));
    }
    for sprt in results.ledgers().iter().filter_map(SeenGames::sprt) {
        line += &format!(", {}", prose::llr(sprt));
    }
    line
}
