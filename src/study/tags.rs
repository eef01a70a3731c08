//! What is known of a game besides its moves, as JSON.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::board::{Color, Discs};
use crate::notation::{Ending, Outcome, Record, TimeControl};

/// What is known of a game besides its moves. The fields are named as in a review.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Tags {
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    /// Black's lead.
    result: Option<i8>,
    winner: Option<Side>,
    /// Only for a game that did not end on the board.
    ending: Option<OffTheBoard>,
    /// How many of the first moves were dealt, if any were.
    #[serde(skip_serializing_if = "Option::is_none")]
    dealt: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    /// Every other tag, as a name and a value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    details: Vec<(String, String)>,
    /// The main time, the increment and the extra time, in milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    black_clock: Option<[u64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white_clock: Option<[u64; 3]>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    Black,
    White,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum OffTheBoard {
    Resignation,
    Time,
    Agreement,
    Forfeit,
}

impl OffTheBoard {
    const ALL: [Self; 4] = [Self::Resignation, Self::Time, Self::Agreement, Self::Forfeit];

    fn ending(self) -> Ending {
        match self {
            Self::Resignation => Ending::Resignation,
            Self::Time => Ending::Time,
            Self::Agreement => Ending::Agreement,
            Self::Forfeit => Ending::Forfeit,
        }
    }
}

impl Tags {
    pub fn of(record: &Record) -> Self {
        let (Record { black, white, event, date, .. }, outcome) = (record, record.outcome());
        let winner = outcome.and_then(|outcome| outcome.winner);
        let milliseconds =
            |clock: TimeControl| [clock.main, clock.increment, clock.extra].map(|time| time.as_millis() as u64);
        Self {
            title: record.title.clone(),
            details: record.details.clone(),
            black_clock: record.black_clock.map(milliseconds),
            white_clock: record.white_clock.map(milliseconds),
            black: black.clone(),
            white: white.clone(),
            event: event.clone(),
            date: date.clone(),
            dealt: Some(record.dealt).filter(|&dealt| dealt > 0),
            result: outcome.and_then(|outcome| outcome.lead?.get().try_into().ok()),
            winner: winner.map(|color| if color == Color::Black { Side::Black } else { Side::White }),
            ending: OffTheBoard::ALL
                .into_iter()
                .find(|off| outcome.is_some_and(|outcome| outcome.ending == off.ending())),
        }
    }

    /// The record with these tags in place of its own.
    pub fn put_on(self, record: Record) -> Record {
        let Self { black, white, event, date, result, winner, ending, dealt, title, details, .. } = self;
        let [black_clock, white_clock] = [self.black_clock, self.white_clock].map(|clock| {
            let [main, increment, extra] = clock?.map(Duration::from_millis);
            Some(TimeControl { main, increment, extra })
        });
        let winner = winner.map(|winner| if matches!(winner, Side::Black) { Color::Black } else { Color::White });
        let ending = ending.map_or(Ending::Normal, OffTheBoard::ending);
        let stated = match result.map(|lead| Discs::new(lead.into()).clamp(-Discs::MAX, Discs::MAX)) {
            Some(lead) => Some(Outcome { ending, ..Outcome::by(lead) }),
            None => (winner.is_some() || ending == Ending::Agreement).then_some(Outcome { winner, lead: None, ending }),
        };
        let dealt = dealt.unwrap_or(0);
        Record { black, white, event, date, stated, dealt, title, details, black_clock, white_clock, ..record }
    }
}
