//! The findings of a proof as a graph of positions, merged by symmetry, and the bounds that follow from them.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::ProofError;
use super::job::{Bounds, Finding, Job};
use crate::board::{Board, Discs, Move, Position};

/// What is known of a position on the way to a job's.
pub(super) struct Node {
    position: Position,
    pub findings: Vec<Finding>,
    /// The [`key`]s of the positions after the moves that its jobs recommend, in the order of `findings`.
    pub advice: Vec<Option<Board>>,
    /// Proven by its own jobs, or by those after its moves.
    bounds: Bounds,
}

/// All that has been found about one position. The order in which findings are added changes no bound.
pub struct Proof {
    root: Position,
    nodes: HashMap<Board, Node>,
    done: HashSet<Job>,
    /// Over all jobs.
    pub searched_nodes: u64,
    /// The sum of the jobs' times.
    pub time_ms: u64,
}

/// What a position shares with its rotations and reflections.
pub(super) fn key(position: Position) -> Board {
    position.canonical().board()
}

impl Proof {
    /// A proof that has found nothing yet.
    pub fn new(root: Position) -> Self {
        Self { root, nodes: HashMap::new(), done: HashSet::new(), searched_nodes: 0, time_ms: 0 }
    }

    /// The position that is being proved.
    pub fn root(&self) -> Position {
        self.root
    }

    /// Whether this job has been done.
    pub fn has(&self, job: &Job) -> bool {
        self.done.contains(job)
    }

    /// How many positions it holds.
    pub fn positions(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn node(&self, position: Position) -> Option<&Node> {
        self.nodes.get(&key(position))
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.nodes.values().flat_map(|node| &node.findings)
    }

    /// Returns whether the finding makes sense. One that does not is left out.
    pub(super) fn add(&mut self, finding: Finding) -> bool {
        let Some(position) = finding.job.position(self.root) else { return false };
        let mut at = self.root;
        for &played in &finding.job.path {
            self.insert(at);
            at = at.play(played).unwrap_or(at);
        }
        self.searched_nodes = self.searched_nodes.saturating_add(finding.nodes);
        self.time_ms = self.time_ms.saturating_add(finding.time_ms);
        self.done.insert(finding.job.clone());
        let node = self.insert(position);
        node.advice.push(finding.line.first().and_then(|&played| position.play(played).ok()).map(key));
        node.findings.push(finding);
        true
    }

    fn insert(&mut self, position: Position) -> &mut Node {
        let new = || Node { position, findings: Vec::new(), advice: Vec::new(), bounds: Bounds::WIDEST };
        self.nodes.entry(key(position)).or_insert_with(new)
    }

    /// What is proven of a position, as of the last [`back_up`](Self::back_up).
    pub fn bounds(&self, position: Position) -> Bounds {
        if position.is_over() {
            let result = position.board().result();
            return Bounds { lower: result, upper: result };
        }
        self.node(position).map_or(Bounds::WIDEST, |node| node.bounds)
    }

    /// Carries the proven bounds up to the root.
    ///
    /// # Errors
    /// If they contradict each other.
    pub fn back_up(&mut self) -> Result<(), ProofError> {
        let mut order: Vec<Position> = self.nodes.values().map(|node| node.position).collect();
        order.sort_by_cached_key(|&position| (position.empties(), position.must_pass()));
        for position in order {
            let after = position.successors().map(|(_, next)| self.bounds(next));
            let best = after.reduce(|a, b| Bounds { lower: a.lower.min(b.lower), upper: a.upper.min(b.upper) });
            let mut bounds =
                best.map_or(self.bounds(position), |best| Bounds { lower: -best.upper, upper: -best.lower });
            let node = self.insert(position);
            for finding in node.findings.iter().filter(|finding| finding.is_proof()) {
                bounds = bounds.and(finding.bounds, position)?;
            }
            node.bounds = bounds;
        }
        Ok(())
    }

    /// The move with the highest proven value, and the position after it.
    pub(super) fn best_proven(&self, position: Position) -> Option<(Move, Position)> {
        position.successors().min_by_key(|&(_, next)| (self.bounds(next).upper, Reverse(self.node(next).is_some())))
    }

    /// A move that is proven to reach this value, by the jobs after it or by the position's own.
    pub(super) fn move_reaching(&self, position: Position, value: Discs) -> Option<(Move, Position)> {
        self.best_proven(position).filter(|&(_, next)| self.bounds(next).upper <= -value).or_else(|| {
            let node = self.node(position)?;
            let reaches = |own: &Finding| own.is_proof() && own.bounds.lower >= value;
            let advised =
                node.findings.iter().zip(&node.advice).find_map(|(own, advice)| advice.filter(|_| reaches(own)))?;
            position.successors().find(|&(_, next)| key(next) == advised)
        })
    }

    /// A job's line from this position to the end of the game that keeps its value, turned to fit the position.
    pub(super) fn stored_line(&self, position: Position) -> Option<Vec<Move>> {
        let is_whole = |finding: &&Finding| finding.is_proof() && finding.bounds.lower == finding.bounds.upper;
        self.node(position)?.findings.iter().filter(is_whole).find_map(|finding| {
            let (_, to_form) = finding.job.position(self.root)?.canonical_with_symmetry();
            let from_form = position.canonical_with_symmetry().1.inverse();
            let line: Vec<Move> =
                finding.line.iter().map(|played| played.transformed(to_form).transformed(from_form)).collect();
            let end = line.iter().try_fold(position, |position, &played| position.play(played).ok())?;
            (end.is_over() && end.result_for(position.side_to_move()) == finding.bounds.lower).then_some(line)
        })
    }
}
