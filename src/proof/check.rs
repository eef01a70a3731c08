//! Solving some of a proof's jobs again.

use std::hash::{BuildHasher, RandomState};

use rand::seq::SliceRandom;

use super::job::{Bounds, Finding, Question, STEP};
use super::prover::MAX_OVERRUN;
use super::{Proof, ProofError, Prover};
use crate::board::random;
use crate::engine::Confidence;
use crate::search::solve_passes;

/// The sample takes this many times fewer nodes than the proof, or else [`MIN_NODES`], which is a few seconds.
const SAMPLE_DIVISOR: u64 = 20;
const MIN_NODES: u64 = 50_000_000;

/// How much of a proof has been solved again.
#[derive(Clone, Copy, Debug)]
pub struct Checked {
    /// The jobs that gave the same bounds again.
    pub confirmed: usize,
    /// All jobs that prove a bound.
    pub proofs: usize,
}

/// Solves a new random sample of the jobs that prove a bound, each from an empty table.
///
/// # Errors
/// If one of them comes out otherwise.
pub fn check(proof: &Proof, prover: &mut Prover<'_>, job_nodes: u64) -> Result<Checked, ProofError> {
    let mut proofs: Vec<&Finding> = proof.findings().filter(|finding| finding.is_proof()).collect();
    proofs.shuffle(&mut random::generator(RandomState::new().hash_one(())));
    let (end, mut confirmed) = (prover.stop.nodes() + MIN_NODES.max(proof.searched_nodes / SAMPLE_DIVISOR), 0);
    for Finding { job, bounds, nodes, .. } in &proofs {
        let Some(position) = job.position(proof.root()).filter(|_| prover.stop.nodes() < end) else { break };
        let questions = [(bounds.lower, true), (bounds.upper + STEP, false)]
            .map(|(threshold, expected)| Question { threshold, expected });
        let budget = job_nodes.max(*nodes).saturating_mul(MAX_OVERRUN);
        prover.engine.clear();
        let passes = solve_passes(position.empties());
        let last = passes
            .map_while(|confidence| Some((confidence, prover.pass(position, &questions, confidence, budget)?)))
            .last();
        if let Some((Confidence::FULL, (found, _))) = last {
            Bounds::and(*bounds, found, position)?;
            confirmed += 1;
        }
    }
    Ok(Checked { confirmed, proofs: proofs.len() })
}
