//! Doing jobs, one after another on one engine, so that each finds in the table what its neighbours left there.

use std::time::Instant;

use super::job::{Bounds, Finding, Job, Question, STEP, Task, predicted_nodes, usual_nodes};
use super::{Folder, Goal, Plan, Proof, ProofError, Round};
use crate::batch::Shard;
use crate::board::{Discs, Move, Position};
use crate::engine::{Confidence, Engine, Limits, StopSignal};
use crate::search::{Test, solve_passes};

/// A job is given up once it has taken this many times its nodes.
pub(super) const MAX_OVERRUN: u64 = 5;
/// A search for a guess or for advice takes this many times fewer nodes than a job, or than a solve if that is less.
const ESTIMATE_DIVISOR: u64 = 50;
/// The most neighbouring jobs that go to one shard together.
const MAX_RUN: usize = 8;
/// Planning takes about as long as this many nodes of search, for each position of the proof.
const PLANNING_NODES: u64 = 200;

/// An engine at work on a proof.
pub struct Prover<'a> {
    /// It uses all its threads on each job.
    pub engine: Engine,
    /// Ends the work. The current job is lost.
    pub stop: &'a StopSignal,
}

impl Prover<'_> {
    /// Plans and works until the proof is finished or the run is stopped. `watch` sees each plan, and the nodes that
    /// have been searched since it was made.
    ///
    /// # Errors
    /// If a finding cannot be stored, or contradicts another.
    pub fn finish(
        &mut self,
        folder: &mut Folder,
        proof: &mut Proof,
        goal: Goal,
        mut watch: impl FnMut(&Plan, u64),
    ) -> Result<Plan, ProofError> {
        loop {
            let (plan, before) = (proof.plan(goal)?, proof.searched_nodes);
            if plan.jobs.is_empty() || self.stop.is_stopped() {
                return Ok(plan);
            }
            let mut is_as_planned = true;
            for job in &plan.jobs {
                let spent = proof.searched_nodes - before;
                watch(&plan, spent);
                if !is_as_planned && spent >= PLANNING_NODES * proof.positions() as u64 {
                    break;
                }
                let Some(finding) = self.work(proof.root(), job, goal.job_nodes) else { break };
                is_as_planned &= finding.is_as_planned();
                folder.store(&finding)?;
                proof.add(finding);
            }
        }
    }

    /// Does those of a shard's jobs that are not yet done. `watch` sees how many of how many it has done.
    ///
    /// # Errors
    /// If a finding cannot be stored.
    pub fn work_on_shard(
        &mut self,
        folder: &mut Folder,
        proof: &Proof,
        (round, shard): (&Round, Shard),
        mut watch: impl FnMut(usize, usize),
    ) -> Result<(), ProofError> {
        // Runs are short enough that each shard gets several, which evens out their sizes.
        let run = (round.jobs.len() / shard.parts().saturating_mul(3) as usize).clamp(1, MAX_RUN);
        let own = (0..).zip(round.jobs.chunks(run)).filter(|&(number, _)| shard.owns(number));
        let jobs: Vec<&Job> = own.flat_map(|(_, jobs)| jobs).filter(|job| !proof.has(job)).collect();
        watch(0, jobs.len());
        for (done, job) in (1..).zip(&jobs) {
            let Some(finding) = self.work(proof.root(), job, round.job_nodes) else { break };
            folder.store(&finding)?;
            watch(done, jobs.len());
        }
        Ok(())
    }

    /// There is no finding if the run was stopped.
    fn work(&mut self, root: Position, job: &Job, job_nodes: u64) -> Option<Finding> {
        let (position, began, before) = (job.position(root)?, Instant::now(), self.stop.nodes());
        let mut finding = Finding {
            job: job.clone(),
            bounds: Bounds::WIDEST,
            confidence: None,
            pass_nodes: 0,
            line: Vec::new(),
            nodes: 0,
            time_ms: 0,
        };
        match job.task {
            Task::Estimate => {}
            Task::Test { ref questions, confidence } => {
                self.test(position, questions, confidence, job_nodes, &mut finding)
            }
            Task::Line(value) => {
                (finding.bounds, finding.confidence) = (Bounds { lower: value, upper: value }, Some(Confidence::FULL))
            }
        }
        finding.nodes = self.stop.nodes() - before;
        let Bounds { lower, upper } = finding.bounds;
        let lacks_move = finding.line.is_empty() && (lower > -Discs::MAX || finding.confidence.is_none());
        if finding.is_proof() && lower == upper {
            (finding.bounds, finding.line) = self.line(position, lower);
        } else if lacks_move && finding.is_proof() && lower >= STEP && job.path.is_empty() {
            // A proof of a win has to name the winning move, which the table need not hold.
            let report = self.engine.search_with(position, &Limits::win_draw_loss(), self.stop, |_| {});
            finding.line = report.best_move().into_iter().collect();
        } else if lacks_move
            && !finding.is_proof()
            && finding.predicted_nodes(position, Confidence::FULL).is_none_or(|nodes| nodes > job_nodes)
        {
            self.estimate(position, job_nodes, &mut finding);
        }
        (finding.nodes, finding.time_ms) = (self.stop.nodes() - before, began.elapsed().as_millis() as u64);
        (!self.stop.is_stopped()).then_some(finding)
    }

    /// Runs ever more careful passes, for as long as the last one is likely to fit the job.
    fn test(
        &mut self,
        position: Position,
        questions: &[Question],
        wanted: Confidence,
        job_nodes: u64,
        finding: &mut Finding,
    ) {
        let before = self.stop.nodes();
        for confidence in solve_passes(position.empties()) {
            let budget = job_nodes.saturating_mul(MAX_OVERRUN).saturating_sub(self.stop.nodes() - before);
            let Some((bounds, best)) = self.pass(position, questions, confidence, budget) else { return };
            (finding.bounds, finding.confidence, finding.pass_nodes) =
                (bounds, Some(confidence), self.stop.nodes() - before);
            finding.line = best.into_iter().collect();
            if confidence >= wanted || predicted_nodes(position, finding.pass_nodes, confidence, wanted) > job_nodes {
                return;
            }
        }
    }

    /// Answers the questions at one confidence. The move is the one that reaches the lower bound, if that is known.
    pub(super) fn pass(
        &mut self,
        position: Position,
        questions: &[Question],
        confidence: Confidence,
        budget: u64,
    ) -> Option<(Bounds, Option<Move>)> {
        let (mut bounds, mut best, before) = (Bounds::WIDEST, None, self.stop.nodes());
        for &Question { threshold, expected } in questions {
            if bounds.reaches(threshold).is_some() {
                continue;
            }
            let nodes = budget.saturating_sub(self.stop.nodes() - before);
            // A job's passes start at the lowest confidence, and the later ones build on its entries.
            let ages_table = confidence == Confidence::LOWEST;
            let test =
                Test { board: position.board(), threshold, expects_cut: expected, confidence, nodes, ages_table };
            let (bound, square) = self.engine.test(test, self.stop)?;
            // Selective searches can disagree, and the earlier answer then stands.
            if bound >= threshold {
                (bounds.lower, best) = (bound.min(bounds.upper), square.map(Move::Play));
            } else {
                bounds.upper = bound.max(bounds.lower);
            }
        }
        Some((bounds, best))
    }

    /// Searches for a value that is already known, to get its line. Any other result shows as a contradiction.
    fn line(&mut self, position: Position, value: Discs) -> (Bounds, Vec<Move>) {
        let limits = Limits::solve_around(value.into());
        let best = self.engine.search_with(position, &limits, self.stop, |_| {}).lines.swap_remove(0);
        let found = best.score.nearest_result();
        (Bounds { lower: found, upper: found }, best.pv)
    }

    /// Gives the finding a short search's move, and its value unless a pass has given a better one.
    fn estimate(&mut self, position: Position, job_nodes: u64, finding: &mut Finding) {
        let limits =
            Limits { nodes: Some(job_nodes.min(usual_nodes(position)) / ESTIMATE_DIVISOR), ..Limits::default() };
        let report = self.engine.search_with(position, &limits, self.stop, |_| {});
        finding.line = report.best_move().into_iter().collect();
        if finding.confidence.is_none() {
            let value = report.best().score.nearest_result();
            finding.bounds = Bounds { lower: value, upper: value };
        }
    }
}
