//! The totals as rows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::{Value, json};

use super::Report;
use super::gaps::{count, runs};
use crate::records::table::{Column, fitted};
use crate::records::{Layout, Rows, Style};
use crate::support::text::printable;
use crate::tournament::record::Reason;
use crate::tournament::results::SeenGames;
use crate::tournament::standings::Tally;
use crate::tournament::stats::ratings::Rating;
use crate::tournament::stats::{Estimate, Pentanomial, SprtRun};

const FORMAT: &str = "outflank-report";
const VERSION: u32 = 1;
const CSV: &str = "name,games,wins,draws,losses,score,margin,elo,elo_low,elo_high,los,time_ms,time_per_game_ms,forfeits,\
                   rating,rating_low,rating_high,group";

#[derive(Serialize)]
struct Totals<'a> {
    format: &'a str,
    version: u32,
    games: usize,
    missing: u64,
    doubled: usize,
    engines: Vec<EngineTotals<'a>>,
    pairings: Vec<PairingTotals<'a>>,
    matches: Vec<MatchTotals<'a>>,
    summary: String,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct EngineTotals<'a> {
    name: &'a str,
    #[serde(flatten)]
    figures: Figures,
    time_ms: f64,
    time_per_game_ms: Option<f64>,
    forfeits: u64,
    forfeits_by_reason: &'a BTreeMap<Reason, u64>,
    rating: Option<f64>,
    rating_low: Option<f64>,
    rating_high: Option<f64>,
    group: Option<usize>,
    limits: String,
}

#[derive(Serialize)]
struct PairingTotals<'a> {
    name: &'a str,
    opponent: &'a str,
    #[serde(flatten)]
    figures: Figures,
}

/// A figure that is unknown or infinite is absent.
#[derive(Serialize)]
struct Figures {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    score: Option<f64>,
    margin: Option<f64>,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    los: Option<f64>,
    pentanomial: Pentanomial,
    repeated: u64,
}

impl From<&Tally> for Figures {
    fn from(tally: &Tally) -> Self {
        let estimate = tally.estimate();
        let estimated = |figure: fn(Estimate) -> f64| estimate.map(figure).filter(|figure| figure.is_finite());
        Self {
            games: tally.games(),
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            score: tally.score(),
            margin: tally.margin(),
            elo: estimated(|estimate| estimate.elo),
            elo_low: estimated(|estimate| estimate.elo_low),
            elo_high: estimated(|estimate| estimate.elo_high),
            los: estimated(|estimate| estimate.los),
            pentanomial: tally.pairs.counts,
            repeated: 2 * tally.pairs.copies,
        }
    }
}

#[derive(Serialize)]
struct MatchTotals<'a> {
    games: usize,
    missing: Vec<(u64, u64)>,
    doubled: Vec<(u64, u64)>,
    sprt: Option<&'a SprtRun>,
}

impl<'a> From<&'a SeenGames> for MatchTotals<'a> {
    fn from(seen_games: &'a SeenGames) -> Self {
        let ends = |runs: Vec<RangeInclusive<u64>>| runs.into_iter().map(RangeInclusive::into_inner).collect();
        let (missing, doubled) = (ends(seen_games.missing()), ends(runs(seen_games.doubled())));
        Self { games: seen_games.played().len(), missing, doubled, sprt: seen_games.sprt() }
    }
}

impl Rows for &Report<'_> {
    /// All the totals.
    fn object(&self) -> impl Serialize {
        let ledgers = self.results.ledgers();
        let pairings = self.results.standings().pairings().map(|(engine, opponent, tally)| PairingTotals {
            name: &engine.name,
            opponent: &opponent.name,
            figures: tally.into(),
        });
        Totals {
            format: FORMAT,
            version: VERSION,
            games: ledgers.iter().map(|seen_games| seen_games.played().len()).sum(),
            missing: ledgers.iter().map(|seen_games| count(&seen_games.missing())).sum(),
            doubled: ledgers.iter().map(|seen_games| seen_games.doubled().count()).sum(),
            engines: self.engine_totals().collect(),
            pairings: pairings.collect(),
            matches: ledgers.iter().map(MatchTotals::from).collect(),
            summary: self.summary(),
            warnings: self.warnings(),
        }
    }

    /// A row for each engine.
    fn csv(&self) -> Vec<Value> {
        self.engine_totals().map(|engine| json!(engine)).collect()
    }

    fn table(&self, _: &[Column]) -> String {
        let mut parts = vec![format!("{}\n{}\n", printable(&self.summary()), printable(&self.limits()))];
        let pairings = (self.entrants().len() > 2).then(|| self.pairings_table());
        parts.extend(
            [self.ranking_table(), self.cross_table()].into_iter().chain(pairings).map(|table| fitted(&table.0)),
        );
        let warnings = self.warnings().into_iter().map(|warning| format!("warning: {}", printable(&warning)));
        let notes = self.sweep_note().map(|note| format!("note: {note}"));
        let remarks: String = self.sprt_lines().chain(notes).chain(warnings).map(|line| line + "\n").collect();
        parts.extend((!remarks.is_empty()).then_some(remarks));
        parts.join("\n")
    }
}

impl Report<'_> {
    /// The totals in a style.
    pub fn text(&self, style: Style) -> String {
        Layout { style, table: Vec::new(), csv: CSV }.all([self])
    }

    fn engine_totals(&self) -> impl Iterator<Item = EngineTotals<'_>> {
        self.ranks().map(|rank| {
            let (entrant, (group, rating)) = (rank.entrant, rank.rated.unzip());
            let rated = |figure: fn(Rating) -> f64| rating.map(figure).filter(|figure| figure.is_finite());
            EngineTotals {
                name: &entrant.name,
                figures: Figures::from(&entrant.total()),
                time_ms: entrant.time_ms(),
                time_per_game_ms: entrant.time_per_game_ms(),
                forfeits: entrant.forfeits.values().sum(),
                forfeits_by_reason: &entrant.forfeits,
                rating: rated(|rating| rating.elo),
                rating_low: rated(|rating| rating.low),
                rating_high: rated(|rating| rating.high),
                group,
                limits: self.limits_of(&entrant.name),
            }
        })
    }
}
