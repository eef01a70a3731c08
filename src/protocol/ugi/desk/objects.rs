//! A game as JSON.

use serde::{Deserialize, Serialize};

use crate::board::{Color, Discs, Game, Move, Position};
use crate::book::position_name;
use crate::notation::{Ending, Format, Outcome, Record};
use crate::review::wording;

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
    winner: Option<Winner>,
    /// Only for a game that did not end on the board.
    ending: Option<OffTheBoard>,
    /// How many of the first moves were dealt, if any were.
    #[serde(skip_serializing_if = "Option::is_none")]
    dealt: Option<usize>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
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
        Self {
            black: black.clone(),
            white: white.clone(),
            event: event.clone(),
            date: date.clone(),
            dealt: Some(record.dealt).filter(|&dealt| dealt > 0),
            result: outcome.and_then(|outcome| outcome.lead?.get().try_into().ok()),
            winner: winner.map(|color| if color == Color::Black { Winner::Black } else { Winner::White }),
            ending: OffTheBoard::ALL
                .into_iter()
                .find(|off| outcome.is_some_and(|outcome| outcome.ending == off.ending())),
        }
    }

    pub fn record(&self, game: &Game) -> Record {
        let Self { black, white, event, date, result, winner, ending, dealt } = self.clone();
        let winner = winner.map(|winner| if matches!(winner, Winner::Black) { Color::Black } else { Color::White });
        let ending = ending.map_or(Ending::Normal, OffTheBoard::ending);
        let stated = match result.map(|lead| Discs::new(lead.into()).clamp(-Discs::MAX, Discs::MAX)) {
            Some(lead) => Some(Outcome { ending, ..Outcome::by(lead) }),
            None => (winner.is_some() || ending == Ending::Agreement).then_some(Outcome { winner, lead: None, ending }),
        };
        Record { black, white, event, date, stated, dealt: dealt.unwrap_or(0), ..game.clone().into() }
    }
}

/// A game with all that a front end would need the rules for.
#[derive(Serialize)]
pub struct GameObject {
    tags: Tags,
    status: String,
    transcript: String,
    /// There is none for the usual one.
    start: Option<Position>,
    moves: Vec<Move>,
    /// The one before each move, and the last.
    positions: Vec<PositionObject>,
}

#[derive(Serialize)]
struct PositionObject {
    board: Position,
    black: usize,
    white: usize,
    legal: Vec<Move>,
    /// The latest name reached.
    opening: Option<&'static str>,
    /// Black's lead, once the game is over.
    result: Option<i32>,
}

impl GameObject {
    pub fn new(record: &Record) -> Self {
        let (game, mut opening) = (&record.game, None);
        let object = |position: Position| {
            opening = position_name(position).or(opening);
            PositionObject {
                board: position,
                black: position.discs(Color::Black).len(),
                white: position.discs(Color::White).len(),
                legal: position.successors().map(|(turn, _)| turn).collect(),
                opening,
                result: position.is_over().then(|| position.result_for(Color::Black).get()),
            }
        };
        Self {
            tags: Tags::of(record),
            status: wording::status(record),
            transcript: Format::Transcript.write(record),
            start: (game.start() != Position::START).then(|| game.start()),
            moves: game.moves().to_vec(),
            positions: game.turns().map(|(position, _)| position).chain([game.position()]).map(object).collect(),
        }
    }
}
