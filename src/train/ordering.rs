//! Fitting the solver's move ordering to what moves really cost to prove.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::jobs::Jobs;
use super::regression::least_squares;
use super::{Progress, TrainError, games, journal};
use crate::board::{Board, Discs};
use crate::engine::{Engine, Limits};
use crate::search::proof::{JUDGED_EMPTIES, SORTED_EMPTIES, TRAITS, Trial};

const KIND: journal::Kind = journal::Kind { name: "proofs", record_bytes: (0, 128 << 20) };
/// How many moves are followed where all of them fail. Small nodes are cheap, so there can be many more of them.
const BRANCHES: usize = 2;

/// How sharply a pair stops counting as its likelier move falls behind the likeliest.
const RELEVANCE_POWER: f64 = 2.0;
const NEWTON_STEPS: usize = 7;
/// Savings are softened by this power, so that a few huge nodes do not decide everything.
const SAVING_POWER: f64 = 0.9;
/// How far on either side, in empty squares, the nodes that a judged model is fitted to may be.
const POOLED: usize = 2;
/// The integer weight that stands for a factor of e in a move's odds of being tried first.
const WEIGHT_ONE: f32 = 512.0;

/// One move of a logged node.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Logged {
    empties: u8,
    /// How many more moves of the same node follow.
    siblings: u8,
    cuts: u16,
    nodes: u32,
    traits: [i16; TRAITS.next_multiple_of(2)],
}

/// Walks down the proofs of held-out positions, and logs the nodes at which the choice of move matters.
pub fn log_proofs(jobs: &Jobs, game_files: &[PathBuf], empties: usize, progress: Progress) -> Result<(), TrainError> {
    let positions = games::held_out_positions(game_files, empties - 1..=empties)?;
    jobs.run(KIND, &format!("empties={empties} positions={}", positions.len()), progress, |engine, generator| {
        let mut log = Vec::new();
        if let Some(&position) = positions.choose(generator) {
            // A solve proves both that the value can be reached and that it cannot be beaten.
            let value = engine.search(position, &Limits::solve()).best().score.result_at_most();
            for alpha in [value, value - Discs::new(2)] {
                walk(engine, generator, position.board(), alpha, &mut log);
            }
        }
        bytemuck::cast_slice(&log).to_vec()
    })
}

fn walk(engine: &mut Engine, generator: &mut impl Rng, board: Board, alpha: Discs, log: &mut Vec<Logged>) {
    let empties = board.empty().len();
    if empties < SORTED_EMPTIES {
        return;
    }
    let trials = engine.trials(board, alpha);
    let cutting: Vec<&Trial> = trials.iter().filter(|trial| trial.cuts).collect();
    let followed: Vec<&Trial> = if cutting.is_empty() {
        (0..BRANCHES).filter_map(|_| trials.choose_weighted(generator, |trial| trial.nodes as f64).ok()).collect()
    } else {
        log.extend(trials.iter().enumerate().filter(|_| trials.len() > 1).map(|(index, trial)| Logged {
            empties: empties as u8,
            siblings: (trials.len() - 1 - index) as u8,
            cuts: trial.cuts.into(),
            nodes: trial.nodes.try_into().unwrap_or(u32::MAX),
            traits: std::array::from_fn(|index| trial.traits.get(index).map_or(0, |&value| value as i16)),
        }));
        // As a good ordering would, prefer the cheap ones.
        cutting.choose_weighted(generator, |trial| (trial.nodes as f64).powi(-1)).into_iter().copied().collect()
    };
    for trial in followed {
        walk(engine, generator, trial.child, -alpha - Discs::new(2), log);
    }
}

/// A logged node. Its savings count by `weight`.
struct Choice {
    moves: Vec<Logged>,
    weight: f64,
}

impl Choice {
    /// Each pair of moves whose order matters, the better first, with the nodes that this order saves.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let cost = |first: usize, second: usize| {
            let (first, second) = (&self.moves[first], &self.moves[second]);
            f64::from(first.nodes) + if first.cuts != 0 { 0.0 } else { f64::from(second.nodes) }
        };
        let count = self.moves.len();
        let savings = (0..count).flat_map(move |a| (0..count).map(move |b| (a, b, cost(b, a) - cost(a, b))));
        savings
            .filter(|&(.., saving)| saving > 0.0)
            .map(|(a, b, saving)| (a, b, saving.powf(SAVING_POWER) * self.weight))
    }

    /// The rows of a Newton step of logistic regression on which move of a pair should go first. A pair counts by its
    /// saving, and by how likely one of them is to be tried first, since the order of two hopeless moves is of no use.
    fn rows(&self, weights: &[f32; TRAITS]) -> impl Iterator<Item = ([f32; TRAITS], f64, f64)> {
        let priority =
            |logged: &Logged| logged.traits.iter().zip(weights).map(|(&a, b)| f64::from(f32::from(a) * b)).sum();
        let priorities: Vec<f64> = self.moves.iter().map(priority).collect();
        let top = priorities.iter().copied().fold(f64::MIN, f64::max);
        self.pairs().map(move |(a, b, saving)| {
            let difference = std::array::from_fn(|index| {
                f32::from(self.moves[a].traits[index]) - f32::from(self.moves[b].traits[index])
            });
            let margin = priorities[a] - priorities[b];
            let chance = (1.0 / (1.0 + (-margin).exp())).clamp(1e-3, 1.0 - 1e-6);
            let relevance = (RELEVANCE_POWER * (priorities[a].max(priorities[b]) - top)).exp();
            (difference, margin + 1.0 / chance, saving * relevance * chance * (1.0 - chance))
        })
    }
}

fn fit_weights(choices: &[&Choice]) -> [f32; TRAITS] {
    (0..NEWTON_STEPS)
        .fold([0.0; TRAITS], |weights, _| least_squares(choices.iter().flat_map(|choice| choice.rows(&weights))))
}

/// The source of `src/search/proof/weights.rs`.
pub fn fit(proof_files: &[PathBuf]) -> Result<String, TrainError> {
    let mut by_empties = BTreeMap::<usize, Vec<Choice>>::new();
    for path in proof_files {
        journal::read_each(path, KIND, |_, record| {
            let log: Vec<Logged> = record.chunks_exact(size_of::<Logged>()).map(bytemuck::pod_read_unaligned).collect();
            for moves in log.split_inclusive(|logged| logged.siblings == 0) {
                by_empties
                    .entry(moves[0].empties.into())
                    .or_default()
                    .push(Choice { moves: moves.to_vec(), weight: 1.0 });
            }
            true
        })?;
    }
    // With a mean saving of 1 at each size, nodes of different sizes can be fitted together.
    for choices in by_empties.values_mut() {
        let total: f64 = choices.iter().flat_map(Choice::pairs).map(|(.., saving)| saving).sum();
        let weight = choices.len() as f64 / total;
        choices.iter_mut().for_each(|choice| choice.weight = weight);
    }
    let (mut rows, mut count) = (String::new(), 0);
    while by_empties.contains_key(&(SORTED_EMPTIES + count)) {
        // Large nodes are scarce, so they borrow from their neighbours.
        let empties = SORTED_EMPTIES + count;
        let pooled = if empties < JUDGED_EMPTIES {
            empties..=empties
        } else {
            JUDGED_EMPTIES.max(empties - POOLED)..=empties + POOLED
        };
        let weights = fit_weights(&by_empties.range(pooled).flat_map(|(_, choices)| choices).collect::<Vec<_>>());
        let _ = writeln!(rows, "    {:?},", weights.map(|weight| (weight * WEIGHT_ONE).round() as i16));
        count += 1;
    }
    if count == 0 {
        return Err(TrainError::Unusable("the files hold too few proofs".to_owned()));
    }
    Ok(format!(
        "//! Written by `outflank train ordering`.\n\n\
         /// A weight for each trait, and a row for each number of empty squares from {SORTED_EMPTIES} up.\n\
         #[rustfmt::skip]\npub const WEIGHTS: [[i16; super::TRAITS]; {count}] = [\n{rows}];\n"
    ))
}
