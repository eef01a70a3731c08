//! What a review is asked to do.

use crate::engine::Depth;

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
    const USUAL_NODES: u64 = 700_000;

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
}

impl Default for Settings {
    fn default() -> Self {
        Self { effort: Effort::default(), exact_empties: Self::DEFAULT_EXACT_EMPTIES, skip: 0 }
    }
}
