//! Games that are missing or doubled.

use std::ops::RangeInclusive;

use crate::tournament::results::Results;

/// More runs of game numbers than this are not spelt out in a sentence.
const MAX_RUNS_SHOWN: usize = 12;

/// A sentence for each match with games that are missing, and for each with games that are doubled.
pub fn problems(results: &Results) -> Vec<String> {
    let mut sentences = Vec::new();
    for (seen_games, number) in results.ledgers().iter().zip(1..) {
        let place = if results.ledgers().len() > 1 { format!("match {number}: ") } else { String::new() };
        for (kind, runs) in [("missing", seen_games.missing()), ("doubled (counted once)", runs(seen_games.doubled()))]
        {
            let count = count(&runs);
            if count > 0 {
                let games = if count == 1 { "game is" } else { "games are" };
                sentences.push(format!("{place}{count} {games} {kind}: {}", list(&runs)));
            }
        }
    }
    sentences
}

/// Joins ascending numbers into runs.
pub(super) fn runs(numbers: impl Iterator<Item = u64>) -> Vec<RangeInclusive<u64>> {
    let mut runs: Vec<RangeInclusive<u64>> = Vec::new();
    for number in numbers {
        let first = runs.pop_if(|run| run.end() + 1 == number).map_or(number, |run| *run.start());
        runs.push(first..=number);
    }
    runs
}

pub(super) fn count(runs: &[RangeInclusive<u64>]) -> u64 {
    runs.iter().map(|run| run.end() - run.start() + 1).sum()
}

fn list(runs: &[RangeInclusive<u64>]) -> String {
    let shown = runs.iter().take(MAX_RUNS_SHOWN).map(|run| match (run.start(), run.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    });
    shown.chain((runs.len() > MAX_RUNS_SHOWN).then(|| "...".to_owned())).collect::<Vec<_>>().join(", ")
}
