//! How a game ended.

use std::cmp::Ordering;
use std::fmt;

use super::side::side;
use super::text::{decimal, fold, words};
use crate::board::{Color, Discs};

/// The words of a result, besides numbers, sides and endings. A text with any other word is a name or a remark.
const FILLERS: [&str; 24] = [
    "win", "wins", "won", "lose", "loses", "lost", "by", "on", "of", "to", "the", "game", "ran", "out", "disc",
    "discs", "disk", "disks", "point", "points", "move", "r", "t", "f",
];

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
    /// The ending that words such as `time forfeit`, `resigned` or `DISCONNECT` speak of.
    pub(super) fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let signs: [(Self, &[&str]); 5] = [
            (Self::Resignation, &["resign", "投了"]),
            (Self::Time, &["time", "時間"]),
            (Self::Agreement, &["agree", "mutual"]),
            (Self::Forfeit, &["forfeit", "disconnect", "abandon", "illegal", "infraction", "crash", "default"]),
            (Self::Normal, &["normal"]),
        ];
        signs.iter().find(|(_, signs)| signs.iter().any(|sign| text.contains(sign))).map(|&(ending, _)| ending)
    }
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

    /// Reads `33-31`, `1-0` for a win by Black, `1/2-1/2`, `draw`, `B+12`, `W+R`, or words such as `White resigned`.
    pub(super) fn read(text: &str) -> Option<Self> {
        let text = fold(text);
        let text = text.trim();
        let counts = |text: &str| {
            let (black, white) = text.split_once(['-', '–', '—', '−', ':'])?;
            let sum = [black, white].iter().flat_map(|discs| discs.trim().parse::<u8>()).map(u32::from).sum::<u32>();
            // `10:30` is a time of day.
            Self::of_counts(black.trim(), white.trim()).filter(|_| sum == 64 || !text.contains(':'))
        };
        if let Some(outcome) = counts(text) {
            return Some(outcome);
        }
        let lower = text.to_lowercase();
        let (first, rest) = lower.split_at(lower.find(['+', ' ', ',', '(']).unwrap_or(lower.len()));
        let (first, rest) = (first.trim_end_matches(['.', '!', ':']), rest.trim_start());
        let is_filler = |word: &str| FILLERS.contains(&word) || word.parse::<u32>().is_ok() || side(word).is_some();
        words(rest).all(|word| is_filler(word) || Ending::read(word).is_some()).then_some(())?;
        let ending = match rest {
            "+r" => Ending::Resignation,
            "+t" => Ending::Time,
            "+f" => Ending::Forfeit,
            _ => Ending::read(rest).unwrap_or(Ending::Normal),
        };
        let is_draw = ["draw", "drawn", "tie", "jigo"].contains(&first);
        let by_counts = match words(&lower).collect::<Vec<_>>()[..] {
            ["black", black, "white", white] | ["white", white, "black", black] => Self::of_counts(black, white),
            _ => counts(first).or(is_draw.then(|| Self::by(Discs::new(0)))),
        };
        if let Some(outcome) = by_counts {
            return Some(Self { ending, ..outcome });
        }
        let starts = |verbs: &[&str]| verbs.iter().any(|verb| rest.starts_with(verb));
        let winner = match side(first)? {
            named if starts(&["+", "win", "won"]) => named,
            named if starts(&["los", "resign", "forfeit", "ran out", "timed", "timeout", "time out", "disconnect"]) => {
                !named
            }
            _ => return None,
        };
        let mut parts = rest.split([' ', '+', '(', ')']);
        let margin = parts.find_map(|part| decimal(part).and_then(Self::stated).or_else(|| counts(part)));
        let lead = margin.and_then(|margin| margin.lead).map(|lead| lead.get().abs()).filter(|&lead| lead > 0);
        let lead = lead.map(|lead| Discs::new(if winner == Color::Black { lead } else { -lead }));
        Some(Self { winner: Some(winner), lead, ending })
    }

    /// Also reads Black's lead as a bare number, with GGF's letter for the ending: `-12.000:r`.
    pub(super) fn read_with_lead(text: &str) -> Option<Self> {
        let (lead, ending) = match text.trim().split_once(':') {
            Some((lead, "r")) => (lead, Ending::Resignation),
            Some((lead, "t")) => (lead, Ending::Time),
            Some((lead, "s")) => (lead, Ending::Agreement),
            _ => (text, Ending::Normal),
        };
        decimal(lead).and_then(Self::stated).map(|outcome| Self { ending, ..outcome }).or_else(|| Self::read(text))
    }

    fn of_counts(black: &str, white: &str) -> Option<Self> {
        match (black, white) {
            ("1", "0") => Some(Self::won_by(Color::Black, Ending::Normal)),
            ("0", "1") => Some(Self::won_by(Color::White, Ending::Normal)),
            ("1/2", "1/2") | ("½", "½") | ("0.5", "0.5") => Some(Self::by(Discs::new(0))),
            _ => {
                let (black, white) = (i32::from(black.parse::<u8>().ok()?), i32::from(white.parse::<u8>().ok()?));
                let (lead, empties) = (black - white, 64 - black - white);
                (0..64).contains(&empties).then(|| Self::by(Discs::new(lead + lead.signum() * empties)))
            }
        }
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

/// The text before a closing result such as `33-31` or `*`, and that result.
pub(super) fn split_result(text: &str) -> (&str, Option<&str>) {
    if matches!(text.as_bytes(), [.., b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']) {
        return (text, None);
    }
    let (before, last) = text.trim_end().rsplit_once(char::is_whitespace).unwrap_or(("", text.trim_end()));
    let is_word = last.starts_with(char::is_alphabetic) && !last.contains('+');
    let is_result = last == "*" || !is_word && Outcome::read(last).is_some();
    if is_result { (before, Some(last)) } else { (text, None) }
}
