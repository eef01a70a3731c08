//! How a game ended.

use std::cmp::Ordering;
use std::fmt;

use crate::board::{Color, Discs};

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The last move, as far as the file says.
    Normal,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The players agreed on the result.
    Agreement,
    /// The loser broke a rule or failed to play on.
    Forfeit,
}

impl Ending {
    pub(super) const ALL: [Self; 5] = [Self::Normal, Self::Resignation, Self::Time, Self::Agreement, Self::Forfeit];
}

/// One lower-case word.
impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Normal => "normal",
            Self::Resignation => "resignation",
            Self::Time => "time",
            Self::Agreement => "agreement",
            Self::Forfeit => "forfeit",
        })
    }
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Nobody, in a draw.
    pub winner: Option<Color>,
    /// Black's lead, if it is known.
    pub lead: Option<Discs>,
    /// What ended the game.
    pub ending: Ending,
}

impl Outcome {
    /// A normal end with this lead for Black.
    pub fn by(lead: Discs) -> Self {
        let winner = match lead.get().cmp(&0) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Equal => None,
            Ordering::Less => Some(Color::White),
        };
        Self { winner, lead: Some(lead), ending: Ending::Normal }
    }

    /// A lead as a file states it, if a game can end so. Komi makes some fractional.
    pub(super) fn stated(lead: f64) -> Option<Self> {
        let whole = lead.abs().ceil().copysign(lead);
        (whole.abs() <= f64::from(Discs::MAX.get())).then(|| Self::by(Discs::new(whole as i32)))
    }

    /// A win by a margin that is not known.
    pub(super) fn won_by(winner: Color, ending: Ending) -> Self {
        Self { winner: Some(winner), lead: None, ending }
    }

    /// Black's discs and White's, with the empty squares given to the winner.
    pub(super) fn discs(self) -> Option<(i32, i32)> {
        let lead = self.lead?.get();
        (lead % 2 == 0).then_some((32 + lead / 2, 32 - lead / 2))
    }
}

/// `Black wins 64-0`, `draw 32-32` or `White wins by resignation`. The winner's discs come first.
impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(out, "{winner} wins")?,
            None => out.write_str("draw")?,
        }
        match (self.ending, self.discs()) {
            (Ending::Normal, Some((black, white))) => write!(out, " {}-{}", black.max(white), black.min(white)),
            (Ending::Normal, None) => Ok(()),
            (Ending::Time, _) => out.write_str(" on time"),
            (ending, _) => write!(out, " by {ending}"),
        }
    }
}
