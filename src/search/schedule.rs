//! The iterations of a search: ever deeper, then ever more certain searches to the end of the game.

use super::{Certainty, Confidence, Depth, Limits, Line};
use crate::board::Score;

/// A search that will run to the end stops deepening this far short of it: further midgame searches save no nodes.
/// So does one that may be cut short but has no selectivity.
pub const SOLVE_GAP: usize = 13;
/// Plies short of the end at which a search with a budget stops deepening, unless [`is_time_to_solve`] comes first.
/// Such a search may be cut short, and so needs the best move at every moment.
const PLAY_GAP: usize = 2;
/// A solve without selectivity deepens to two thirds of the empty squares beyond this many, since deep midgame
/// searches are expensive for it.
const UNSELECTIVE_GAP: usize = 14;
/// The levels before the last search, each with the empty squares from which it saves more than it costs.
const SELECTIVE_SOLVES: [(Confidence, usize); 4] =
    [(Confidence(0), 18), (Confidence(2), 18), (Confidence(3), 22), (Confidence(4), 24)];

/// The levels before the last search when there is a budget, each with the empty squares from which it is used.
const SELECTIVE_PLAY: [(Confidence, usize); 3] = [(Confidence(0), 18), (Confidence(2), 20), (Confidence(4), 28)];

/// A search to the end that knows more than a midgame search takes about this many nodes at 22 empty squares, and 1.75
/// times as many for each one more.
const NODES_TO_END: f32 = 450_000.0;
/// How many nodes of a selective search to the end take the time of one in the midgame.
const SOLVER_SPEED: f32 = 3.0;
/// Beyond this lead the evaluation prunes little, and the solver's stable discs a lot.
const LOPSIDED_LEAD: Score = Score::from_discs(56);

/// How thorough one iteration is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iteration {
    pub depth: Depth,
    pub confidence: Confidence,
    pub certainty: Certainty,
}

impl Iteration {
    /// The one that proves a position with this many empty squares.
    pub fn exact(empties: usize) -> Self {
        Self { depth: Depth::new(empties), confidence: Confidence::FULL, certainty: Certainty::Exact }
    }

    /// The one that stored an entry of this depth and confidence. A proof counts as the level below it, since only a
    /// search that is run again gives a proven line.
    pub fn unproven(empties: usize, depth: Depth, confidence: Confidence) -> Self {
        if depth.plies() < empties {
            return Self { depth, confidence, certainty: Certainty::Estimate };
        }
        Self { depth, confidence: confidence.min(Confidence(Confidence::FULL.0 - 1)), certainty: Certainty::Probable }
    }

    /// Whether it is deeper than the other, or as deep and more careful.
    pub fn goes_beyond(self, other: Self) -> bool {
        (self.depth, self.confidence) > (other.depth, other.confidence)
    }

    /// Whether it may skip moves that look bad.
    pub fn prunes(self) -> bool {
        self.confidence < Confidence::FULL
    }
}

/// The confidence of the searches that stop short of the end of the game. Bold pruning turns time into depth, which
/// a search that must end at a set depth cannot use, so that one is more careful.
pub fn midgame_confidence(empties: usize, limits: &Limits, selective: bool) -> Confidence {
    match limits.confidence {
        _ if !selective => Confidence::FULL,
        _ if limits.depth.plies() >= empties => Confidence::LOWEST,
        Confidence::FULL if limits.has_budget() => Confidence::LOWEST,
        Confidence::FULL => Confidence(1),
        chosen => chosen,
    }
}

/// Every depth up to this one has an iteration. Beyond it a selective search takes two plies at a time, since one
/// more costs only about 1.4 times as much, and the sum of so many iterations would dwarf the last.
const SINGLE_STEP_PLIES: usize = 2;

fn depths(last: usize, confidence: Confidence) -> impl Iterator<Item = usize> {
    (1..=last).filter(move |plies| {
        *plies <= SINGLE_STEP_PLIES || confidence == Confidence::FULL || (last - plies).is_multiple_of(2)
    })
}

/// Whether a search should skip its remaining midgame iterations, after one that took `nodes` and gave `last`.
/// The next would take twice as much, and is pointless if a search to the end costs no more.
pub fn is_time_to_solve(empties: usize, limits: &Limits, last: &Line, nodes: u64) -> bool {
    let to_end = NODES_TO_END * libm::powf(1.75, empties as f32 - 22.0);
    let next = 2.0 * nodes as f32 * if limits.nodes.is_some() { 1.0 } else { SOLVER_SPEED };
    let lopsided = last.score.max(-last.score) >= LOPSIDED_LEAD && last.depth.plies() + SOLVE_GAP >= empties;
    limits.has_budget() && limits.depth.plies() >= empties && (next >= to_end || lopsided)
}

/// The confidence of each pass of a solve, up to the exact one.
pub fn solve_passes(empties: usize) -> impl Iterator<Item = Confidence> {
    let selective = SELECTIVE_SOLVES.into_iter().filter(move |&(_, from)| empties >= from);
    selective.map(|(level, _)| level).chain([Confidence::FULL])
}

/// The iterations for a position with this many empty squares. There is always at least one.
pub fn iterations(empties: usize, limits: &Limits, midgame_confidence: Confidence) -> Vec<Iteration> {
    let midgame =
        |plies| Iteration { depth: Depth::new(plies), confidence: midgame_confidence, certainty: Certainty::Estimate };
    let last_depth = limits.depth.plies().max(1);
    if last_depth < empties {
        return depths(last_depth, midgame_confidence).map(midgame).collect();
    }
    let to_end = |confidence| {
        let certainty = if confidence == Confidence::FULL { Certainty::Exact } else { Certainty::Probable };
        Iteration { depth: Depth::new(empties), confidence, certainty }
    };
    let selective = midgame_confidence < Confidence::FULL;
    let top = if selective { limits.confidence } else { Confidence::FULL };
    let deepest = match (selective, limits.has_budget()) {
        (true, true) => empties.saturating_sub(PLAY_GAP),
        (true, false) | (false, true) => empties.saturating_sub(SOLVE_GAP),
        (false, false) => empties.saturating_sub(UNSELECTIVE_GAP) * 2 / 3,
    };
    let levels = if limits.has_budget() { &SELECTIVE_PLAY[..] } else { &SELECTIVE_SOLVES };
    let levels =
        levels.iter().filter(|&&(level, from)| selective && level < top && empties >= from).map(|&(level, _)| level);
    depths(deepest.max(1), midgame_confidence)
        .filter(|&plies| plies < empties)
        .map(midgame)
        .chain(levels.chain([top]).map(to_end))
        .collect()
}
