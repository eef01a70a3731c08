//! A review in the shape that `review --format json` prints, for every front end to share. Unstable.

use serde::Serialize;

use super::{Decision, Review, Verdict, wording};
use crate::board::{Color, Move, Position};
use crate::book::opening_name;
use crate::database::json::GameHeading;
use crate::engine::Certainty;
use crate::notation::{Record, color_word};
use crate::support::json::{Number, Text};

/// A reviewed game.
#[derive(Serialize)]
pub struct GameObject<'a> {
    #[serde(flatten)]
    heading: GameHeading<'a>,
    finished: bool,
    status: String,
    opening: Option<&'static str>,
    left_book_ply: Option<usize>,
    left_book_number: Option<usize>,
    black_loss: Number,
    white_loss: Number,
    decisive_ply: Option<usize>,
    decisive_number: Option<usize>,
    decided: &'static str,
    verdict: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    perfect_play: Option<PerfectPlayObject>,
    final_board: Text<Position>,
    moves: Vec<MoveObject>,
}

#[derive(Serialize)]
struct PerfectPlayObject {
    stored: i32,
    found: Number,
}

/// A verdict.
#[derive(Serialize)]
pub struct MoveObject {
    ply: usize,
    number: Option<usize>,
    color: &'static str,
    r#move: Text<Move>,
    best: Text<Move>,
    score: Number,
    best_score: Number,
    loss: Number,
    certainty: Text<Certainty>,
    mistake: bool,
    decisive: bool,
    forced: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    line: Vec<Text<Move>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refutation: Vec<Text<Move>>,
    empties: usize,
    board: Text<Position>,
}

impl MoveObject {
    /// Only a mistake carries its lines.
    pub fn new(verdict: &Verdict, decisive: bool) -> Self {
        let shown = |line: &[Move]| line.iter().filter(|_| verdict.is_mistake()).copied().map(Text).collect();
        Self {
            ply: verdict.ply,
            number: verdict.number,
            color: color_word(verdict.color()),
            r#move: Text(verdict.played),
            best: Text(verdict.best),
            score: Number(verdict.score.discs()),
            best_score: Number(verdict.best_score.discs()),
            loss: Number(verdict.loss().discs()),
            certainty: Text(verdict.certainty),
            mistake: verdict.is_mistake(),
            decisive,
            forced: verdict.forced,
            line: shown(&verdict.line),
            refutation: shown(&verdict.refutation),
            empties: verdict.position.empties(),
            board: Text(verdict.position),
        }
    }
}

impl<'a> GameObject<'a> {
    /// `index` is the record's number in its input.
    pub fn new(index: u64, record: &'a Record, review: &Review) -> Self {
        let decisive = review.decisive();
        let decisive_ply = decisive.map(|verdict| verdict.ply);
        let move_object = |verdict: &Verdict| MoveObject::new(verdict, Some(verdict.ply) == decisive_ply);
        Self {
            heading: GameHeading::new(index, record),
            finished: record.game.position().is_over(),
            status: wording::status(record),
            opening: opening_name(&record.game),
            left_book_ply: review.first_out_of_book().map(|verdict| verdict.ply),
            left_book_number: review.first_out_of_book().and_then(|verdict| verdict.number),
            black_loss: Number(review.loss(Color::Black).discs()),
            white_loss: Number(review.loss(Color::White).discs()),
            decisive_ply,
            decisive_number: decisive.and_then(|verdict| verdict.number),
            decided: match review.decision {
                Decision::Move(_) => "by a move",
                Decision::ByDegrees(_) => "by degrees",
                Decision::BehindFromTheStart(_) => "from the start",
                Decision::OffTheBoard(_) => "off the board",
                Decision::Drawn => "drawn",
                Decision::NoResult => "no result",
            },
            verdict: wording::decision(review),
            perfect_play: record.perfect_play.and_then(|stored| {
                let found = Number(review.perfect_play(stored.empties)?.discs());
                Some(PerfectPlayObject { stored: stored.lead.get(), found })
            }),
            final_board: Text(record.game.position()),
            moves: review.verdicts.iter().map(move_object).collect(),
        }
    }
}
