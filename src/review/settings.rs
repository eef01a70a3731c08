//! What a review is asked to do.

use crate::engine::{Depth, Options};

/// A review's table has a megabyte for this many nodes a move: 16 MB at the usual effort.
const NODES_PER_TABLE_MB: u64 = 43_750;
/// A search to this depth, or a solve from two more empty squares, fills a megabyte. Two plies more fill twice that.
const ONE_MB_DEPTH: usize = 12;
/// A batch has a table for each core, so no effort gets more than this.
const MAX_TABLE_MB: usize = 64;

/// How hard a review searches the positions that it does not have to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// About this many nodes for each such move, on average. Most go to the moves on which a verdict hangs.
    Nodes(u64),
    /// This depth for every move, and one step deeper for a mistake.
    Depth(Depth),
}

impl Effort {
    /// With the solving, this makes about 3 s of one core for a whole game.
    pub(super) const USUAL_NODES: u64 = 700_000;

    /// A multiple of the usual effort, which takes about 3 s of one core for a game.
    pub fn times(factor: f64) -> Self {
        Self::Nodes((Self::USUAL_NODES as f64 * factor) as u64)
    }
}

/// The usual effort.
impl Default for Effort {
    fn default() -> Self {
        Self::Nodes(Self::USUAL_NODES)
    }
}

/// The settings of a [`review`](super::review).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// For the positions that need not be solved.
    pub effort: Effort,
    /// Positions with this many empty squares or fewer are solved, whatever that takes. Effort may solve more.
    pub exact_empties: usize,
    /// This many moves at the start, not counting passes, were dealt to the players, who get no blame for them.
    /// The record's own count is taken if it is higher.
    pub skip: usize,
}

impl Settings {
    /// The default of [`exact_empties`](Self::exact_empties).
    pub const DEFAULT_EXACT_EMPTIES: usize = 22;
    /// Someone who names a depth may want a review in a few milliseconds, which solving from 22 would spoil.
    const EXACT_EMPTIES_WITH_DEPTH: usize = 18;

    /// The settings for an effort. They solve from 22 empty squares, or from 18 if the effort is a depth.
    pub fn with_effort(effort: Effort) -> Self {
        let exact_empties = match effort {
            Effort::Nodes(_) => Self::DEFAULT_EXACT_EMPTIES,
            Effort::Depth(_) => Self::EXACT_EMPTIES_WITH_DEPTH,
        };
        Self { effort, exact_empties, skip: 0 }
    }

    /// The options with which such a review is the same everywhere: these, but with one thread and with a table whose
    /// size depends on the settings alone. That is 16 MB by default, and at most 64.
    pub fn engine_options(&self, options: &Options) -> Options {
        let for_depth = |plies: usize| 1 << (plies.saturating_sub(ONE_MB_DEPTH) / 2).min(MAX_TABLE_MB.ilog2() as usize);
        let to_search = match self.effort {
            Effort::Nodes(each) => each.div_ceil(NODES_PER_TABLE_MB).min(MAX_TABLE_MB as u64) as usize,
            Effort::Depth(depth) => for_depth(depth.plies()),
        };
        let hash_mb = to_search.max(for_depth(self.exact_empties.saturating_sub(2)));
        Options { threads: 1, hash_mb, ..options.clone() }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::with_effort(Effort::default())
    }
}
