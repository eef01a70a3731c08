//! The iterations of a search: ever deeper, then up the ladder of ever more certain searches to the end of the game.

use super::tune::t;
use super::{Certainty, Confidence, Depth, Limits};

/// How thorough one iteration is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iteration {
    pub depth: Depth,
    pub confidence: Confidence,
    pub certainty: Certainty,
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
    let deepest =
        if selective { empties.saturating_sub(t(47, 12) as usize) } else { empties.saturating_sub(14) * 2 / 3 };
    // A rung is climbed from this many empty squares.
    let from = [t(48, 18), t(49, 99), t(50, 23), t(51, 99), t(52, 27)];
    let rungs = (0..top.0).filter(|&rung| selective && empties >= from[usize::from(rung)] as usize).map(Confidence);
    (1..=deepest.max(1)).filter(|&plies| plies < empties).map(midgame).chain(rungs.chain([top]).map(to_end)).collect()
}
