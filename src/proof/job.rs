//! What a job asks, and what it finds.

use serde::{Deserialize, Serialize};

use super::ProofError;
use crate::batch::plan::solve_nodes;
use crate::board::{Discs, Move, Position};
use crate::engine::Confidence;

/// Results are even numbers of discs.
pub const STEP: Discs = Discs::new(2);

/// For each selective pass, about how many times its nodes the exact one adds, with [`USUAL_EMPTIES`] empty squares.
/// Single positions differ tenfold.
const EXACT_COST: [(u8, f64); 4] = [(73, 95.0), (95, 22.0), (98, 11.0), (99, 7.0)];
const USUAL_EMPTIES: f64 = 24.0;
/// Each further empty square multiplies those figures by this.
const EXACT_COST_GROWTH: f64 = 1.33;

/// The nodes that a search of a position at the confidence `wanted` is likely to take, if one at `reached` took `nodes`.
pub fn predicted_nodes(position: Position, nodes: u64, reached: Confidence, wanted: Confidence) -> u64 {
    let growth = libm::pow(EXACT_COST_GROWTH, position.empties() as f64 - USUAL_EMPTIES);
    let cost = |level: Confidence| {
        1.0 + EXACT_COST.iter().find(|known| known.0 >= level.percent()).map_or(0.0, |known| known.1 * growth)
    };
    (nodes as f64 * cost(reached) / cost(wanted)) as u64
}

/// About the nodes of a solve of a close position.
pub fn usual_nodes(position: Position) -> u64 {
    solve_nodes(position.empties())
}

/// The least and the most that a position can be worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The least.
    pub lower: Discs,
    /// The most.
    pub upper: Discs,
}

impl Bounds {
    /// Those of any position.
    pub const WIDEST: Self = Self { lower: Discs::new(-64), upper: Discs::MAX };

    /// What both say of a position.
    pub(super) fn and(self, other: Self, board: Position) -> Result<Self, ProofError> {
        let (lower, upper) = (self.lower.max(other.lower), self.upper.min(other.upper));
        if lower > upper { Err(ProofError::Contradiction { board, lower, upper }) } else { Ok(Self { lower, upper }) }
    }

    /// Whether the value is at least `threshold`, if they tell.
    pub(super) fn reaches(self, threshold: Discs) -> Option<bool> {
        (self.lower >= threshold || self.upper < threshold).then_some(self.lower >= threshold)
    }
}

/// Whether a position's value is at least a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Question {
    pub threshold: Discs,
    /// The answer that the proof counts on.
    pub expected: bool,
}

impl Question {
    /// What the position after a move is asked. Its answer is no just when the move reaches the threshold.
    pub fn after_move(self) -> Self {
        Self { threshold: STEP - self.threshold, expected: !self.expected }
    }
}

/// What is to be done with a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// A short search, for a first guess at the value.
    Estimate,
    /// Answering questions at this confidence, unless that turns out to be more than a job's worth.
    Test { questions: Vec<Question>, confidence: Confidence },
    /// Finding the line of play that keeps this value, which is known.
    Line(Discs),
}

/// A piece of a proof that one engine does in one go.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Job {
    /// The moves that lead to its position from the one that is being proved.
    pub(super) path: Vec<Move>,
    pub(super) task: Task,
}

impl Job {
    /// Its position, unless its path is no legal line from this one.
    pub(super) fn position(&self, root: Position) -> Option<Position> {
        self.path.iter().try_fold(root, |position, &played| position.play(played).ok())
    }
}

/// What a job found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub job: Job,
    /// They are proven only at full confidence.
    pub bounds: Bounds,
    /// That of the last pass that was finished. With none, both bounds are the estimate of a short search.
    pub confidence: Option<Confidence>,
    /// The nodes up to the end of that pass.
    pub pass_nodes: u64,
    /// The move that seems best, or cheapest to prove. For an exact value, the play to the end of the game.
    pub line: Vec<Move>,
    pub nodes: u64,
    pub time_ms: u64,
}

impl Finding {
    pub fn is_proof(&self) -> bool {
        self.confidence == Some(Confidence::FULL)
    }

    /// Whether the job was given up as too large, and a search at this confidence would be too.
    pub fn overran(&self, wanted: Confidence) -> bool {
        matches!(self.job.task, Task::Test { .. }) && self.confidence < Some(wanted) && !self.is_finished()
    }

    fn is_finished(&self) -> bool {
        !matches!(self.job.task, Task::Test { confidence, .. } if self.confidence < Some(confidence))
    }

    /// Whether the jobs that were planned with this one are still the ones to do next.
    pub fn is_as_planned(&self) -> bool {
        let Task::Test { questions, .. } = &self.job.task else { return true };
        self.is_finished() && questions.iter().all(|asked| self.bounds.reaches(asked.threshold) == Some(asked.expected))
    }

    /// The nodes that a search of its position at this confidence is likely to take, if the job shows that.
    pub fn predicted_nodes(&self, position: Position, wanted: Confidence) -> Option<u64> {
        let by_pass = self.confidence.map_or(0, |reached| predicted_nodes(position, self.pass_nodes, reached, wanted));
        let at_least = if self.overran(wanted) { self.nodes.saturating_mul(2) } else { 0 };
        matches!(self.job.task, Task::Test { .. }).then_some(by_pass.max(at_least))
    }
}
