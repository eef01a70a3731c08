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
use crate::search::proof::{JUDGED_EMPTIES, TRAITS, Trial};

const KIND: &str = "proofs";
/// The solver sorts no moves with fewer empty squares.
const FEWEST_EMPTIES: usize = 6;
/// How many moves are followed where all of them fail. Small nodes are cheap, so there can be many more of them.
const BRANCHES: usize = 2;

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
    if empties < FEWEST_EMPTIES {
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

/// Two moves of one node: how the better one's traits differ from the other's, and the nodes saved by trying it first.
struct Pair {
    difference: [f32; TRAITS],
    saving: f64,
}

fn pairs(moves: &[Logged]) -> impl Iterator<Item = Pair> {
    let cost = |first: &Logged, second: &Logged| {
        f64::from(first.nodes) + if first.cuts != 0 { 0.0 } else { f64::from(second.nodes) }
    };
    let both_orders = moves.iter().flat_map(|first| moves.iter().map(move |second| (first, second)));
    both_orders.filter(move |(first, second)| cost(first, second) < cost(second, first)).map(move |(first, second)| {
        Pair {
            difference: std::array::from_fn(|index| f32::from(first.traits[index]) - f32::from(second.traits[index])),
            saving: (cost(second, first) - cost(first, second)).powf(SAVING_POWER),
        }
    })
}

/// Logistic regression on which move of a pair should go first, each pair counting by its saving.
fn fit_weights(pairs: &[&Pair]) -> [f32; TRAITS] {
    let mut weights = [0.0; TRAITS];
    for _ in 0..NEWTON_STEPS {
        weights = least_squares(pairs.iter().map(|pair| {
            let margin = f64::from(pair.difference.iter().zip(&weights).map(|(a, b)| a * b).sum::<f32>());
            let chance = (1.0 / (1.0 + (-margin).exp())).clamp(1e-3, 1.0 - 1e-6);
            (pair.difference, margin + 1.0 / chance, pair.saving * chance * (1.0 - chance))
        }));
    }
    weights
}

/// The source of `src/search/proof/weights.rs`.
pub fn fit(proof_files: &[PathBuf]) -> Result<String, TrainError> {
    let mut by_empties = BTreeMap::<usize, Vec<Pair>>::new();
    for path in proof_files {
        journal::read_each(path, KIND, |_, record| {
            let log: Vec<Logged> = record.chunks_exact(size_of::<Logged>()).map(bytemuck::pod_read_unaligned).collect();
            for moves in log.split_inclusive(|logged| logged.siblings == 0) {
                by_empties.entry(moves[0].empties.into()).or_default().extend(pairs(moves));
            }
            true
        })?;
    }
    // With a mean saving of 1 at each size, nodes of different sizes can be fitted together.
    for pairs in by_empties.values_mut() {
        let mean = pairs.iter().map(|pair| pair.saving).sum::<f64>() / pairs.len() as f64;
        pairs.iter_mut().for_each(|pair| pair.saving /= mean);
    }
    let (mut rows, mut count) = (String::new(), 0);
    while by_empties.contains_key(&(FEWEST_EMPTIES + count)) {
        // Large nodes are scarce, so they borrow from their neighbours.
        let empties = FEWEST_EMPTIES + count;
        let pooled = if empties < JUDGED_EMPTIES {
            empties..=empties
        } else {
            JUDGED_EMPTIES.max(empties - POOLED)..=empties + POOLED
        };
        let weights = fit_weights(&by_empties.range(pooled).flat_map(|(_, pairs)| pairs).collect::<Vec<_>>());
        let _ = writeln!(rows, "    {:?},", weights.map(|weight| (weight * WEIGHT_ONE).round() as i16));
        count += 1;
    }
    if count == 0 {
        return Err(TrainError::Unusable("the files hold too few proofs".to_owned()));
    }
    Ok(format!(
        "//! Written by `outflank train ordering`.\n\n/// The number of empty squares that the first row is for.\n\
         pub const FEWEST_EMPTIES: usize = {FEWEST_EMPTIES};\n\n/// A weight for each trait, and a row for each number of empty squares.\n\
         #[rustfmt::skip]\npub const WEIGHTS: [[i16; super::TRAITS]; {count}] = [\n{rows}];\n"
    ))
}
