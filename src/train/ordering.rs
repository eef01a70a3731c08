//! Fitting the solver's move ordering to what moves really cost to prove.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::jobs::Jobs;
use super::{Progress, TrainError, games, journal};
use crate::board::{Board, Discs, random};
use crate::engine::{Engine, Limits};
use crate::search::cost_model::{EVALUATED_EMPTIES, SORTED_EMPTIES, TRAITS, Trial};

const KIND: journal::Kind = journal::Kind { name: "proofs", record_bytes: (0, 128 << 20) };
/// How many moves are followed where all of them fail. Small nodes are cheap, so there can be many more of them.
const BRANCHES: usize = 2;
/// How far from a position's value the bounds that are proved for it may be.
const MAX_SPARE_DISCS: i32 = 24;

/// Costs are softened by this power, so that a few unlucky nodes do not decide everything.
const COST_POWER: f64 = 0.3;
/// Sharper odds always look better on the logged nodes. This price on the weights' squares keeps them finite.
const WEIGHT_DECAY: f64 = 2e-3;
const STEPS: usize = 3000;
const BATCH: usize = 256;
const FIRST_RATE: f64 = 0.1;
/// How far on either side, in empty squares, the nodes that a evaluated model is fitted to may be.
const POOLED: usize = 2;
/// The integer weight that stands for a factor of e in a move's odds of being tried first.
const WEIGHT_ONE: f64 = 100.0;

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
            // A solve proves both that the value can be reached and that it cannot be beaten. Deep in a larger
            // solve, one side has mostly made mistakes on the way, and the other has discs to spare.
            let value = engine.search(position, &Limits::solve()).best().score.result_at_most();
            let mut spare = || Discs::new(2 * generator.random_range(0..=MAX_SPARE_DISCS / 2));
            for alpha in [value + spare(), value - Discs::new(2) - spare()] {
                let alpha = alpha.clamp(-Discs::MAX, Discs::MAX - Discs::new(2));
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

type Weights = [f64; TRAITS];

impl Logged {
    fn traits(&self) -> impl Iterator<Item = f64> {
        self.traits[..TRAITS].iter().map(|&value| f64::from(value))
    }
}

/// The nodes that a node is expected to take if its moves are drawn by the odds that `weights` give them until one
/// cuts, and how that changes with each weight.
fn expected_cost(moves: &[Logged], weights: &Weights) -> (f64, Weights) {
    let priority = |logged: &Logged| logged.traits().zip(weights).map(|(value, weight)| value * weight).sum::<f64>();
    let cutting = || moves.iter().filter(|logged| logged.cuts != 0);
    let top = cutting().map(priority).fold(f64::MIN, f64::max);
    let odds = |logged: &Logged| libm::exp((priority(logged) - top).min(50.0));
    let cutting_odds: f64 = cutting().map(odds).sum();
    // A move that fails is tried if it is drawn before all that cut. Of those, just one is tried.
    let chance = |logged: &Logged| odds(logged) / (cutting_odds + if logged.cuts == 0 { odds(logged) } else { 0.0 });
    let (mut cost, mut slope, mut cutting_traits, mut total_pull) = (0.0, [0.0; TRAITS], [0.0; TRAITS], 0.0);
    for logged in moves {
        let chance = chance(logged);
        let share = chance * f64::from(logged.nodes);
        let (pull, cutting_chance) = if logged.cuts == 0 { (share * (1.0 - chance), 0.0) } else { (share, chance) };
        (cost, total_pull) = (cost + share, total_pull + pull);
        for (index, value) in logged.traits().enumerate() {
            slope[index] += pull * value;
            cutting_traits[index] += cutting_chance * value;
        }
    }
    (cost, std::array::from_fn(|index| slope[index] - total_pull * cutting_traits[index]))
}

/// Lowers the nodes' expected costs, each relative to its cheapest proof, by gradient descent with Adam's steps.
fn fit_weights(nodes: &[&Vec<Logged>]) -> Weights {
    let all_moves = || nodes.iter().copied().flatten();
    let largest = |index: usize| all_moves().map(|logged| f64::from(logged.traits[index]).abs()).fold(1.0, f64::max);
    // A trait with a wide range takes smaller steps, and pays more for its weight.
    let ranges: Weights = std::array::from_fn(|index| (largest(index) / 16.0).max(1.0));
    let (mut weights, mut mean, mut mean_square) = ([0.0; TRAITS], [0.0; TRAITS], [0.0; TRAITS]);
    let mut generator = random::generator(0);
    for step in 0..STEPS {
        let mut gradient: Weights = std::array::from_fn(|index| WEIGHT_DECAY * ranges[index] * weights[index]);
        for moves in (0..BATCH).filter_map(|_| nodes.choose(&mut generator)) {
            let cutting = moves.iter().filter(|logged| logged.cuts != 0);
            let Some(cheapest) = cutting.map(|logged| logged.nodes).min().filter(|&nodes| nodes > 0) else { continue };
            let (cost, slope) = expected_cost(moves, &weights);
            let factor = libm::pow(cost / f64::from(cheapest), COST_POWER) / cost / BATCH as f64;
            gradient.iter_mut().zip(slope).for_each(|(sum, slope)| *sum += factor * slope);
        }
        let rate = FIRST_RATE * (1.0 - step as f64 / STEPS as f64);
        for index in 0..TRAITS {
            mean[index] += (gradient[index] - mean[index]) * 0.1;
            mean_square[index] += (gradient[index].powi(2) - mean_square[index]) / (step + 1).min(200) as f64;
            weights[index] -= rate / ranges[index] * mean[index] / (mean_square[index].sqrt() + 1e-12);
        }
    }
    weights
}

/// The source of `src/search/cost_model/weights.rs`.
pub fn fit(proof_files: &[PathBuf]) -> Result<String, TrainError> {
    let mut by_empties = BTreeMap::<usize, Vec<Vec<Logged>>>::new();
    for path in proof_files {
        journal::read_each(path, KIND, |_, record| {
            let log: Vec<Logged> = record.chunks_exact(size_of::<Logged>()).map(bytemuck::pod_read_unaligned).collect();
            for moves in log.split_inclusive(|logged| logged.siblings == 0) {
                by_empties.entry(moves[0].empties.into()).or_default().push(moves.to_vec());
            }
            true
        })?;
    }
    let (mut rows, mut count) = (String::new(), 0);
    while by_empties.contains_key(&(SORTED_EMPTIES + count)) {
        // Large nodes are scarce, so they borrow from their neighbours.
        let empties = SORTED_EMPTIES + count;
        let pooled = if empties < EVALUATED_EMPTIES {
            empties..=empties
        } else {
            EVALUATED_EMPTIES.max(empties - POOLED)..=empties + POOLED
        };
        let weights = fit_weights(&by_empties.range(pooled).flat_map(|(_, nodes)| nodes).collect::<Vec<_>>());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expected_cost_counts_failures_and_its_slope_matches_it() {
        let logged = |cuts, nodes, value| Logged {
            empties: 6,
            siblings: 0,
            cuts,
            nodes,
            traits: [value; TRAITS.next_multiple_of(2)],
        };
        let moves = [logged(1, 10, 1), logged(0, 60, 3), logged(1, 30, -2)];
        let cost = |weight| expected_cost(&moves, &std::array::from_fn(|index| if index == 0 { weight } else { 0.0 }));
        // With even odds the failing move is first one time in three.
        assert!((cost(0.0).0 - (20.0 + 60.0 / 3.0)).abs() < 1e-9);
        let difference = (cost(0.3001).0 - cost(0.2999).0) / 0.0002;
        assert!((cost(0.3).1[0] - difference).abs() < 1e-4, "{difference}");
    }
}
