//! The explorer's records in the shape that `explore --format json` prints, for every front end to share. Unstable.

use serde::Serialize;

use super::{Continuation, Sighting};
use crate::board::{Move, Score};
use crate::engine::Certainty;
use crate::notation::{Format, Record, color_word};
use crate::support::json::Number;

/// A move that was played.
#[derive(Serialize)]
pub struct MoveObject<'a> {
    r#move: Move,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    mean: Option<Number>,
    score: Option<Score>,
    certainty: Option<Certainty>,
    depth: Option<usize>,
    opening: Option<&'static str>,
    equals: Vec<Move>,
    recent: Vec<GameObject<'a>>,
}

#[derive(Serialize)]
struct GameObject<'a> {
    #[serde(flatten)]
    heading: GameHeading<'a>,
    transcript: String,
}

/// The fields with which the object of a game starts.
#[derive(Serialize)]
pub(crate) struct GameHeading<'a> {
    index: u64,
    black: Option<&'a str>,
    white: Option<&'a str>,
    event: Option<&'a str>,
    date: Option<&'a str>,
    result: Option<i32>,
    winner: Option<&'static str>,
}

impl<'a> GameHeading<'a> {
    /// `index` is the record's number in its input.
    pub fn new(index: u64, record: &'a Record) -> Self {
        let outcome = record.outcome();
        Self {
            index,
            black: record.black.as_deref(),
            white: record.white.as_deref(),
            event: record.event.as_deref(),
            date: record.date.as_deref(),
            result: outcome.and_then(|outcome| Some(outcome.lead?.get())),
            winner: outcome.and_then(|outcome| outcome.winner).map(color_word),
        }
    }
}

impl<'a> MoveObject<'a> {
    /// `index_of` gives a game's number in the input, from its number in the database.
    pub fn new(continuation: &'a Continuation, index_of: impl Fn(usize) -> u64) -> Self {
        let Continuation { turn: mv, equals, tally, recent, value, opening } = continuation;
        let game_object = |Sighting { game, record }: &'a Sighting| GameObject {
            heading: GameHeading::new(index_of(*game), record),
            transcript: Format::Transcript.write(record),
        };
        Self {
            r#move: *mv,
            games: tally.games,
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            mean: tally.mean().map(Number::rounded),
            score: value.as_ref().map(|line| line.score),
            certainty: value.as_ref().map(|line| line.certainty),
            depth: value.as_ref().map(|line| line.depth.plies()),
            opening: *opening,
            equals: equals.to_vec(),
            recent: recent.iter().map(game_object).collect(),
        }
    }
}
