//! Which nodes offer their moves, and which offer an idle thread takes. `benches/splits` replays solves by these rules.

/// The smallest nodes that offer their moves: in a solve, and in the midgame.
const SPLIT_EMPTIES: usize = 14;
const SPLIT_DEPTH: usize = 5;
/// Making an offer takes time, so a node has to be this many plies larger to make one while no thread is idle.
const BUSY_PLIES: usize = 3;
/// A node that was expected to cut off still may, until this many of its moves have failed.
const DOUBTED_MOVES: usize = 3;
/// For each of those moves still to come, it counts as this many plies smaller.
const DOUBT_PLIES: usize = 2;

/// Whether a node of this depth is large enough to offer its moves.
#[inline(always)]
pub fn is_worth_sharing(plies: usize, reaches_end: bool, any_idle: impl FnOnce() -> bool) -> bool {
    let least = if reaches_end { SPLIT_EMPTIES } else { SPLIT_DEPTH };
    plies >= least + BUSY_PLIES || plies >= least && any_idle()
}

/// How far the search of a node's moves has come. The first has failed to cut it off.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// The node's depth.
    pub plies: usize,
    /// Whether its parent expected it to cut off.
    pub expects_cut: bool,
    /// Moves that are finished.
    pub failed: usize,
    /// Moves that are being searched.
    pub running: usize,
    /// Moves that are not yet started.
    pub left: usize,
}

impl Offer {
    /// How good a job the next move is: large, and unlikely to be wasted by a cut-off. Zero if it is none.
    #[inline(always)]
    pub fn appeal(self) -> usize {
        let doubted = if self.expects_cut { DOUBTED_MOVES.saturating_sub(self.failed) } else { 0 };
        // Such a node gets one more thread for each failure. With no limit, 16 threads waste twice as much.
        let is_crowded = self.expects_cut && self.running > self.failed;
        if self.left == 0 || is_crowded { 0 } else { self.plies.saturating_sub(DOUBT_PLIES * doubted).max(1) }
    }
}
