//! The totals as a table, JSON, CSV or a page.

mod data;
mod html;
mod plot;
mod tables;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::results::{Ledger, Results};
use super::stats::{SprtRun, Verdict};
pub use data::{write_csv, write_json};
pub use html::write_html;

/// More runs of game numbers than this are not spelt out in a sentence.
const MAX_RUNS_SHOWN: usize = 12;

/// Writes the totals for a person to read.
pub fn write_table(results: &Results, out: &mut impl Write) -> io::Result<()> {
    let standings = results.standings();
    write!(out, "{}\n{}", tables::ranking(standings), tables::cross_table(standings))?;
    if standings.entrants().len() > 2 {
        write!(out, "\n{}", tables::pairings(standings))?;
    }
    sprt_lines(results).try_for_each(|line| writeln!(out, "\n{line}"))
}

/// The state of a running match in one line: the first engine's results, and the test's.
pub fn status(results: &Results) -> String {
    let Some(first) = results.standings().entrants().first() else { return String::new() };
    let tally = first.total();
    let mut line = format!("{} {}", first.name, tables::wins_draws_losses(&tally));
    if let Some(estimate) = tally.estimate() {
        line += &format!(", Elo {} {}", tables::elo(estimate.elo), tables::interval(estimate));
    }
    for sprt in results.ledgers().iter().filter_map(Ledger::sprt) {
        line += &format!(", {}", llr(sprt));
    }
    line
}

/// A sentence for each match with games that are missing, and for each with games that are doubled.
pub fn problems(results: &Results) -> Vec<String> {
    let mut sentences = Vec::new();
    for (ledger, number) in results.ledgers().iter().zip(1..) {
        let place = if results.ledgers().len() > 1 { format!("match {number}: ") } else { String::new() };
        for (kind, runs) in [("missing", ledger.missing()), ("doubled (counted once)", runs(ledger.doubled()))] {
            let count = count(&runs);
            if count > 0 {
                let games = if count == 1 { "game is" } else { "games are" };
                sentences.push(format!("{place}{count} {games} {kind}: {}", list(&runs)));
            }
        }
    }
    sentences
}

fn sprt_lines(results: &Results) -> impl Iterator<Item = String> + '_ {
    results.ledgers().iter().filter_map(Ledger::sprt).map(|sprt| {
        let verdict = match sprt.verdict {
            Some(Verdict::H0) => "H0 accepted",
            Some(Verdict::H1) => "H1 accepted",
            None => "undecided",
        };
        let (test, pairs) = (sprt.test, sprt.counts.pairs());
        let hypotheses = format!("elo0={} elo1={} alpha={} beta={}", test.elo0, test.elo1, test.alpha, test.beta);
        format!("SPRT {hypotheses}: {verdict} after {pairs} pairs, {}", llr(sprt))
    })
}

fn llr(sprt: &SprtRun) -> String {
    format!("LLR {:.2} ({:.2}, {:.2})", sprt.llr, sprt.lower, sprt.upper)
}

/// Joins ascending numbers into runs.
fn runs(numbers: impl Iterator<Item = u64>) -> Vec<RangeInclusive<u64>> {
    let mut runs: Vec<RangeInclusive<u64>> = Vec::new();
    for number in numbers {
        let first = runs.pop_if(|run| run.end() + 1 == number).map_or(number, |run| *run.start());
        runs.push(first..=number);
    }
    runs
}

fn count(runs: &[RangeInclusive<u64>]) -> u64 {
    runs.iter().map(|run| run.end() - run.start() + 1).sum()
}

fn list(runs: &[RangeInclusive<u64>]) -> String {
    let shown = runs.iter().take(MAX_RUNS_SHOWN).map(|run| match (run.start(), run.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    shown.chain((runs.len() > MAX_RUNS_SHOWN).then(|| "...".to_owned())).collect::<Vec<_>>().join(", ")
}
