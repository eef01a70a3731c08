//! The iterations of a search: ever deeper, then ever more certain searches to the end of the game.

use super::{Certainty, Confidence, Depth, Limits};

/// A search that will run to the end stops deepening this far short of it: further midgame searches save no nodes.
/// So does one that may be cut short but has no selectivity.
const SOLVE_GAP: usize = 13;
/// The same for one that may be cut short, and so needs the best move at every moment. Matches preferred it to 7 and 11.
const PLAY_GAP: usize = 4;
/// The same for a solve without selectivity, which makes deep midgame searches dear. Only two thirds of the rest is searched.
const UNSELECTIVE_GAP: usize = 14;
/// The levels before the last search, each with the empty squares from which it saves more than it costs.
const SELECTIVE_SOLVES: [(Confidence, usize); 4] =
    [(Confidence(0), 18), (Confidence(2), 18), (Confidence(3), 22), (Confidence(4), 24)];

/// How thorough one iteration is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iteration {
    pub depth: Depth,
    pub confidence: Confidence,
    pub certainty: Certainty,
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

/// The iterations for a position with this many empty squares. There is always at least one.
pub fn iterations(empties: usize, limits: &Limits, midgame_confidence: Confidence) -> Vec<Iteration> {
    let midgame =
        |plies| Iteration { depth: Depth::new(plies), confidence: midgame_confidence, certainty: Certainty::Estimate };
    let last_depth = limits.depth.plies().max(1);
    if last_depth < empties {
        return (1..=last_depth).map(midgame).collect();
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
    let levels = SELECTIVE_SOLVES
        .into_iter()
        .filter(|&(level, from)| selective && level < top && empties >= from)
        .map(|(level, _)| level);
    (1..=deepest.max(1)).filter(|&plies| plies < empties).map(midgame).chain(levels.chain([top]).map(to_end)).collect()
}
