//! The levels of strength, and what holds each one back.

use std::fmt;
use std::str::FromStr;

use rand::Rng;

use super::SkillError;
use crate::board::Score;

/// Playing strength: 0 plays at random, 1 is for a beginner, and 10 is full strength.
///
/// A level between two whole ones mixes them: `"2.3".parse()` plays each move at level 3 with a chance of three in ten,
/// and otherwise at level 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    whole: u8,
    tenths: u8,
}

/// How much a move may give away, by the engine's own count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slack {
    UpTo(Score),
    /// Every move is as likely as any other.
    Any,
}

impl Slack {
    pub const NONE: Self = Self::discs(0);

    const fn discs(discs: i32) -> Self {
        Self::UpTo(Score::from_discs(discs))
    }
}

/// What holds a level back.
pub(super) struct Handicap {
    /// How many plies it looks ahead.
    pub depth: usize,
    /// With this many squares empty it looks to the end of the game.
    pub solves_from: usize,
    pub slack: Slack,
}

/// Levels 0 to 9. After a change, measure the ladder again, as docs/rating.md says.
pub(super) const HANDICAPS: [Handicap; 10] = [
    Handicap { depth: 1, solves_from: 0, slack: Slack::Any },
    Handicap { depth: 1, solves_from: 0, slack: Slack::discs(24) },
    Handicap { depth: 1, solves_from: 2, slack: Slack::discs(13) },
    Handicap { depth: 2, solves_from: 4, slack: Slack::discs(9) },
    Handicap { depth: 2, solves_from: 6, slack: Slack::discs(5) },
    Handicap { depth: 3, solves_from: 8, slack: Slack::discs(3) },
    Handicap { depth: 4, solves_from: 10, slack: Slack::discs(2) },
    Handicap { depth: 5, solves_from: 12, slack: Slack::discs(1) },
    Handicap { depth: 7, solves_from: 14, slack: Slack::NONE },
    Handicap { depth: 10, solves_from: 16, slack: Slack::NONE },
];

impl Level {
    /// An opponent that a casual player can hope to beat.
    pub const CASUAL: Self = Self { whole: 3, tenths: 0 };
    /// Full strength.
    pub const FULL: Self = Self { whole: 10, tenths: 0 };

    /// The level with this number.
    ///
    /// # Errors
    /// If it is above 10.
    pub fn new(number: u8) -> Result<Self, SkillError> {
        Self::with_tenths(number, 0)
    }

    pub(crate) fn with_tenths(whole: u8, tenths: u8) -> Result<Self, SkillError> {
        Some(Self { whole, tenths }).filter(|&level| tenths < 10 && level <= Self::FULL).ok_or(SkillError::Level)
    }

    /// The number, from 0 to 10, rounded down.
    pub fn get(self) -> u8 {
        self.whole
    }

    /// The digit after the decimal point.
    pub fn tenths(self) -> u8 {
        self.tenths
    }

    /// There is none at full strength. A whole level takes nothing from the generator.
    pub(super) fn handicap_for_a_move(self, generator: &mut impl Rng) -> Option<&'static Handicap> {
        let is_raised = self.tenths > 0 && generator.random_ratio(self.tenths.into(), 10);
        HANDICAPS.get(usize::from(self.whole) + usize::from(is_raised))
    }
}

/// `3` or `2.5`.
impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.tenths == 0 { self.whole.fmt(out) } else { out.pad(&format!("{}.{}", self.whole, self.tenths)) }
    }
}

impl FromStr for Level {
    type Err = SkillError;

    fn from_str(text: &str) -> Result<Self, SkillError> {
        match text.split_once('.').unwrap_or((text, "0")) {
            (whole, tenths) if tenths.len() == 1 => {
                let number = |digits: &str| digits.parse().map_err(|_| SkillError::Level);
                Self::with_tenths(number(whole)?, number(tenths)?)
            }
            _ => Err(SkillError::Level),
        }
    }
}
