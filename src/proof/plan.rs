//! Choosing the jobs that would finish a proof, if each came out as expected.
//!
//! To show that a position reaches a threshold takes one move, and to show that it does not takes all of them. The
//! planner follows that tree down until the work below a position fits a job. It does so first for a selective search,
//! which corrects most wrong guesses cheaply, and then for the exact one.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::ProofError;
use super::graph::{Proof, key};
use super::job::{Bounds, Finding, Job, Question, STEP, Task, predicted_nodes, usual_nodes};
use crate::board::{Board, Discs, Move, Position};
use crate::engine::{Bound, Certainty, Confidence, Depth, Line, Report};

/// The confidence of the selective rounds, which take a few percent of the nodes of the exact ones.
const SELECTIVE_PERCENT: u8 = 99;

/// What a proof is to show, and in what pieces.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Whether it is enough to tell a win from a draw from a loss.
    pub win_draw_loss: bool,
    /// The nodes that a job should take.
    pub job_nodes: u64,
}

/// The state of a proof.
pub struct Plan {
    /// What is proven of the position.
    pub bounds: Bounds,
    /// The next round. Neighbours in it share the most work. It is empty just when the proof is finished.
    pub jobs: Vec<Job>,
    /// A rough guess at the nodes that the proof still needs.
    pub nodes_left: u64,
    /// The result of a finished proof.
    pub report: Option<Report>,
}

struct Planner<'a> {
    proof: &'a Proof,
    job_nodes: u64,
    opinions: HashMap<(Board, Discs), Option<bool>>,
    visited: HashSet<(Board, Question, Confidence)>,
    /// The moves to the current position.
    path: Vec<Move>,
    jobs: Vec<Job>,
    /// Where each position's job is among them.
    places: HashMap<(Board, Confidence), usize>,
    nodes: u64,
}

impl Planner<'_> {
    /// The most careful of a position's own jobs that says whether it reaches the threshold.
    fn witness(&self, position: Position, threshold: Discs) -> Option<&Finding> {
        let telling = self.proof.node(position)?.findings.iter().filter(|own| own.bounds.reaches(threshold).is_some());
        telling.max_by_key(|own| (own.confidence, own.nodes))
    }

    /// Whether a position seems to reach the threshold. What is known of its moves overrules its own searches.
    fn opinion(&mut self, position: Position, threshold: Discs) -> Option<bool> {
        let proven = self.proof.bounds(position).reaches(threshold);
        if proven.is_some() || self.proof.node(position).is_none() {
            return proven;
        }
        if let Some(&known) = self.opinions.get(&(key(position), threshold)) {
            return known;
        }
        let replies: Vec<_> = position.successors().map(|(_, next)| self.opinion(next, STEP - threshold)).collect();
        let opinion = match (replies.contains(&Some(false)), replies.contains(&None)) {
            (false, true) => self.witness(position, threshold).and_then(|own| own.bounds.reaches(threshold)),
            (has_good_move, _) => Some(has_good_move),
        };
        self.opinions.insert((key(position), threshold), opinion);
        opinion
    }

    /// The most nodes that a position's own jobs predict for it.
    fn predicted(&self, position: Position, confidence: Confidence) -> Option<u64> {
        self.proof
            .node(position)?
            .findings
            .iter()
            .filter_map(|finding| finding.predicted_nodes(position, confidence))
            .max()
    }

    /// Adds the jobs that would answer the question as expected, which the position's opinion does not deny.
    /// `share` is the part of the parent's predicted nodes that falls to it.
    fn cover(&mut self, position: Position, question: Question, confidence: Confidence, share: u64) {
        let answers = |own: &Finding| {
            own.confidence >= Some(confidence) && own.bounds.reaches(question.threshold) == Some(question.expected)
        };
        if self.proof.bounds(position).reaches(question.threshold).is_some()
            || self.witness(position, question.threshold).is_some_and(answers)
            || !self.visited.insert((key(position), question, confidence))
        {
            return;
        }
        let (own, findings) =
            (self.predicted(position, confidence), self.proof.node(position).map(|node| &node.findings));
        let nodes = own.unwrap_or(share);
        // A job here has failed to settle it, or work below it has begun.
        let is_split = findings.is_some_and(|findings| {
            findings.is_empty()
                || findings.iter().any(|finding| finding.overran(confidence))
                || self.witness(position, question.threshold).is_some_and(|own| own.confidence >= Some(confidence))
        });
        // To choose a move takes a job's advice, but all moves can be taken without one.
        let is_new = |(_, next): (Move, Position)| self.proof.node(next).is_none() && !next.is_over();
        let is_large =
            nodes > self.job_nodes && (own.is_some() || !question.expected && position.successors().all(is_new));
        if !is_split && !is_large {
            return self.add_job(position, question, confidence, nodes);
        }
        let (moves, confidence, nodes) = match question.expected.then(|| self.choose(position, question)) {
            Some(Some(chosen)) => (vec![chosen], confidence, nodes),
            Some(None) => {
                let rehearsal = Confidence::at_least(SELECTIVE_PERCENT);
                let mut open: Vec<_> = position.successors().collect();
                open.retain(|&(_, next)| self.opinion(next, question.after_move().threshold).is_none());
                (open, rehearsal, nodes.min(self.job_nodes))
            }
            None => (position.successors().collect(), confidence, nodes),
        };
        for &(played, next) in &moves {
            self.path.push(played);
            self.cover(next, question.after_move(), confidence, nodes / moves.len() as u64);
            self.path.pop();
        }
    }

    /// The move by which to show that a position reaches a threshold: one that is known to seem good enough, or else
    /// the one that its own job advises. If that has failed, there is none until the others have been tried.
    fn choose(&mut self, position: Position, question: Question) -> Option<(Move, Position)> {
        let threshold = question.after_move().threshold;
        let advice = self.proof.node(position).into_iter().flat_map(|node| node.findings.iter().zip(&node.advice));
        let advice =
            advice.filter(|(own, advice)| advice.is_some() && own.bounds.reaches(question.threshold) == Some(true));
        let advised = advice.max_by_key(|(own, _)| own.confidence).and_then(|(_, advice)| *advice);
        let rank = |(played, next): (Move, Position)| {
            let is_advised = advised == Some(key(next));
            let opinion = self.opinion(next, threshold);
            // A move whose proof is under way is kept for as long as it seems good.
            let is_begun =
                self.proof.node(next).is_some() && next.successors().any(|(_, after)| self.proof.node(after).is_some());
            let order = (!is_begun, opinion.is_none(), self.predicted(next, Confidence::FULL).unwrap_or(0));
            (opinion == Some(false) || opinion.is_none() && is_advised).then_some((order, (played, next)))
        };
        position.successors().filter_map(rank).min_by_key(|&(order, _)| order).map(|(_, chosen)| chosen)
    }

    /// The two questions of a position on the principal variation share a job, which then also finds its line.
    fn add_job(&mut self, position: Position, question: Question, confidence: Confidence, nodes: u64) {
        self.nodes = self.nodes.saturating_add(nodes);
        let place = *self.places.entry((key(position), confidence)).or_insert(self.jobs.len());
        match self.jobs.get_mut(place).map(|job| &mut job.task) {
            Some(Task::Test { questions, .. }) => questions.push(question),
            _ => self
                .jobs
                .push(Job { path: self.path.clone(), task: Task::Test { questions: vec![question], confidence } }),
        }
    }

    /// The questions that would settle the root's value at what it seems to be. `guess` is where to start looking.
    fn root_questions(&mut self, guess: Discs, range: Bounds) -> Vec<Question> {
        let (root, mut value) = (self.proof.root(), guess.clamp(range.lower, range.upper));
        while value < range.upper && self.opinion(root, value + STEP) == Some(true) {
            value = value + STEP;
        }
        while value > range.lower && self.opinion(root, value) == Some(false) {
            value = value - STEP;
        }
        let at_least = (value > range.lower).then_some(Question { threshold: value, expected: true });
        let at_most = (value < range.upper).then_some(Question { threshold: value + STEP, expected: false });
        at_least.into_iter().chain(at_most).collect()
    }

    /// The jobs for these questions of the root, and their predicted nodes.
    fn round(&mut self, questions: &[Question], confidence: Confidence) -> (Vec<Job>, u64) {
        let root = self.proof.root();
        let share = predicted_nodes(root, usual_nodes(root), Confidence::FULL, confidence).min(self.job_nodes);
        questions.iter().for_each(|&question| self.cover(root, question, confidence, share));
        self.places.clear();
        self.visited.clear();
        (std::mem::take(&mut self.jobs), std::mem::take(&mut self.nodes))
    }
}

impl Proof {
    /// Backs the findings up, and plans the next round.
    ///
    /// # Errors
    /// If the findings contradict each other.
    pub fn plan(&mut self, Goal { win_draw_loss, job_nodes }: Goal) -> Result<Plan, ProofError> {
        self.back_up()?;
        let (root, bounds) = (self.root(), self.bounds(self.root()));
        let range = if win_draw_loss { Bounds { lower: -STEP, upper: STEP } } else { Bounds::WIDEST };
        let plan = |jobs, nodes_left, report| Ok(Plan { bounds, jobs, nodes_left, report });
        if bounds.lower == bounds.upper && (!win_draw_loss || bounds.lower == Discs::new(0) || root.is_over()) {
            return match self.principal_variation(bounds.lower)? {
                Ok(line) => plan(Vec::new(), 0, Some(self.report(bounds.lower, None, line))),
                Err(job) => plan(vec![job], 0, None),
            };
        }
        if bounds.lower >= range.upper || bounds.upper <= range.lower {
            let is_won = bounds.lower >= range.upper;
            let (score, bound) = if is_won { (bounds.lower, Bound::Lower) } else { (bounds.upper, Bound::Upper) };
            return plan(Vec::new(), 0, Some(self.report(score, Some(bound), self.move_for(bounds))));
        }
        let Some(guess) =
            self.node(root).and_then(|node| node.findings.iter().find(|own| own.job.task == Task::Estimate))
        else {
            return plan(vec![Job { path: Vec::new(), task: Task::Estimate }], usual_nodes(root), None);
        };
        let mut planner = Planner {
            proof: self,
            job_nodes,
            opinions: HashMap::new(),
            visited: HashSet::new(),
            path: Vec::new(),
            jobs: Vec::new(),
            places: HashMap::new(),
            nodes: 0,
        };
        let questions = planner.root_questions(guess.bounds.lower, range);
        let (rehearsal, _) = planner.round(&questions, Confidence::at_least(SELECTIVE_PERCENT));
        let (exact, nodes_left) = planner.round(&questions, Confidence::FULL);
        if rehearsal.is_empty() {
            plan(exact, nodes_left, None)
        } else {
            plan(rehearsal, nodes_left.max(usual_nodes(root).saturating_sub(self.searched_nodes)), None)
        }
    }

    /// The play that keeps the root's value to the end of the game, or else the job that will find the rest of it.
    /// That job solves its position again, so it starts as far down as the findings reach.
    fn principal_variation(&self, mut value: Discs) -> Result<Result<Vec<Move>, Job>, ProofError> {
        let (mut position, mut path) = (self.root(), Vec::new());
        while !position.is_over() {
            self.bounds(position).and(Bounds { lower: value, upper: value }, position)?;
            if let Some(rest) = self.stored_line(position) {
                return Ok(Ok([path, rest].concat()));
            }
            match self.move_reaching(position, value) {
                Some((played, next)) => (position, value, path) = (next, -value, [path, vec![played]].concat()),
                None => return Ok(Err(Job { path, task: Task::Line(value) })),
            }
        }
        Ok(Ok(path))
    }

    /// A move that keeps the root's lower bound. In a lost position any does, and it is the one that seems best.
    fn move_for(&self, bounds: Bounds) -> Vec<Move> {
        let root = self.root();
        let own = self.node(root).into_iter().flat_map(|node| &node.findings);
        let mut keeping = own.filter(|own| bounds.lower < STEP || own.is_proof() && own.bounds.lower >= STEP);
        let advised = keeping.find_map(|own| own.line.first().copied());
        advised.or_else(|| self.best_proven(root).map(|(played, _)| played)).into_iter().collect()
    }

    fn report(&self, score: Discs, bound: Option<Bound>, pv: Vec<Move>) -> Report {
        let depth = Depth::new(if self.root().is_over() { 0 } else { self.root().empties() });
        let line =
            Line { score: score.into(), bound, certainty: Certainty::Exact, depth, confidence: Confidence::FULL, pv };
        Report { lines: vec![line], nodes: self.searched_nodes, time: Duration::from_millis(self.time_ms) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;
    use crate::engine::{Engine, Limits, Options};

    #[test]
    fn the_job_that_finds_the_line_starts_below_the_moves_that_are_proven() {
        let (root, mut engine) = (random::position(1, 10), Engine::new(Options::default()).unwrap());
        let (mut proof, mut line) = (Proof::new(root), Vec::new());
        // Each job proves only a lower bound. Those after the root's moves add up to the root's upper bound.
        for (path, position) in [(vec![], root)].into_iter().chain(root.successors().map(|(mv, next)| (vec![mv], next)))
        {
            let best = engine.search(position, &Limits::solve()).lines.swap_remove(0);
            let questions = vec![Question { threshold: best.score.nearest_result(), expected: true }];
            line.extend((path == line).then_some(best.pv[0]));
            proof.add(Finding {
                bounds: Bounds { lower: questions[0].threshold, ..Bounds::WIDEST },
                job: Job { path, task: Task::Test { questions, confidence: Confidence::FULL } },
                confidence: Some(Confidence::FULL),
                pass_nodes: 0,
                line: vec![best.pv[0]],
                nodes: 0,
                time_ms: 0,
            });
        }
        let plan = proof.plan(Goal { win_draw_loss: false, job_nodes: 1000 }).unwrap();
        assert_eq!((line.len(), plan.jobs), (2, vec![Job { path: line, task: Task::Line(plan.bounds.lower) }]));
    }
}
