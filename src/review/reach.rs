//! How thorough a search is, in terms that compare between the positions of a game.

use crate::board::Position;
use crate::engine::{Certainty, Confidence, Depth, Limits};

/// The first search of a position is this deep, or one ply deeper. Lesser ones cost nothing and tell nothing.
const FIRST_DEPTH: usize = 4;
/// A step deeper keeps the side that moves last, since odd and even depths disagree.
const STEP_PLIES: usize = 2;
/// A search that would stop this near the end costs about as much as the boldest one that gets there.
const NEAR_THE_END: usize = 10;
/// The percentages of the searches to the end that come before a proof.
const PERCENTS: [u8; 3] = [73, 95, 99];

/// How far a search sees. The greater of two is the one to believe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// It stops when this many discs are on the board.
    Discs(usize),
    /// It gets to the end of the game.
    End(Confidence),
}

fn discs(position: Position) -> usize {
    64 - position.empties()
}

impl Reach {
    pub const PROOF: Self = Self::End(Confidence::FULL);

    pub fn of_depth(position: Position, depth: Depth) -> Self {
        let plies = depth.plies().max(1);
        if plies >= position.empties() { Self::PROOF } else { Self::Discs(discs(position) + plies) }
    }

    /// Where deepening starts. All positions stop on an even number of discs, so that their values compare.
    pub fn first(position: Position) -> Self {
        Self::toward((discs(position) + FIRST_DEPTH).next_multiple_of(STEP_PLIES))
    }

    fn toward(discs: usize) -> Self {
        if discs + NEAR_THE_END >= 64 { Self::End(Confidence::at_least(PERCENTS[0])) } else { Self::Discs(discs) }
    }

    /// The next step, which costs about three times as much. A proof is on offer only if `may_prove`.
    pub fn deeper(self, may_prove: bool) -> Option<Self> {
        let confidence = match self {
            Self::Discs(discs) => return Some(Self::toward(discs + STEP_PLIES)),
            Self::End(confidence) => confidence,
        };
        let [bold, careful, last] = PERCENTS.map(Confidence::at_least);
        let steps = [bold, careful, if may_prove { Confidence::FULL } else { last }];
        steps.into_iter().find(|&step| step > confidence).map(Self::End)
    }

    pub fn is_end(self) -> bool {
        matches!(self, Self::End(_))
    }

    pub fn certainty(self) -> Certainty {
        match self {
            Self::Discs(_) => Certainty::Estimate,
            Self::PROOF => Certainty::Exact,
            Self::End(_) => Certainty::Probable,
        }
    }

    pub fn limits(self, position: Position) -> Limits {
        match self {
            Self::Discs(last) => Limits::to_depth(Depth::new(last - discs(position))),
            Self::End(confidence) => Limits { confidence, ..Limits::solve() },
        }
    }
}
