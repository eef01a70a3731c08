//! A review in the shape that `review --format json` prints, for every front end to share. Unstable.

use serde::Serialize;

use super::{Decision, Review, Verdict, wording};
use crate::board::{Color, Move, Position, Score};
use crate::book::opening_name;
use crate::database::json::GameHeading;
use crate::engine::Certainty;
use crate::notation::{Record, color_word};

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
    black_loss: Score,
    white_loss: Score,
    decisive_ply: Option<usize>,
    decisive_number: Option<usize>,
    decided: &'static str,
    verdict: String,
    headline: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    perfect_play: Option<PerfectPlayObject>,
    final_board: Position,
    moves: Vec<MoveObject>,
}

#[derive(Serialize)]
struct PerfectPlayObject {
    stored: i32,
    found: Score,
}

/// A verdict.
#[derive(Serialize)]
pub struct MoveObject {
    ply: usize,
    number: Option<usize>,
    color: &'static str,
    r#move: Move,
    best: Move,
    score: Score,
    best_score: Score,
    loss: Score,
    certainty: Certainty,
    mistake: bool,
    decisive: bool,
    forced: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    line: Vec<Move>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refutation: Vec<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comparison: Option<String>,
    empties: usize,
    board: Position,
}

impl MoveObject {
    /// Only a mistake carries its lines and its sentences.
    pub fn new(verdict: &Verdict, decisive: bool) -> Self {
        let shown = |line: &[Move]| line.iter().filter(|_| verdict.is_mistake()).copied().collect();
        Self {
            ply: verdict.ply,
            number: verdict.number,
            color: color_word(verdict.color()),
            r#move: verdict.played,
            best: verdict.best,
            score: verdict.score,
            best_score: verdict.best_score,
            loss: verdict.loss(),
            certainty: verdict.certainty,
            mistake: verdict.is_mistake(),
            decisive,
            forced: verdict.forced,
            line: shown(&verdict.line),
            refutation: shown(&verdict.refutation),
            blame: verdict.is_mistake().then(|| wording::blame(verdict)),
            comparison: verdict.is_mistake().then(|| wording::comparison(verdict)),
            empties: verdict.position.empties(),
            board: verdict.position,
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
            black_loss: review.loss(Color::Black),
            white_loss: review.loss(Color::White),
            decisive_ply,
            decisive_number: decisive.and_then(|verdict| verdict.number),
            decided: match review.decision {
                Decision::Move(_) => "by a move",
                Decision::Unclear(_) => "unclear",
                Decision::ByDegrees(_) => "by degrees",
                Decision::BehindFromTheStart(_) => "from the start",
                Decision::OffTheBoard(_) => "off the board",
                Decision::Drawn => "drawn",
                Decision::NoResult => "no result",
            },
            verdict: wording::decision(review),
            headline: wording::headline(review),
            perfect_play: record.perfect_play.and_then(|stored| {
                let found = review.perfect_play(stored.empties)?;
                Some(PerfectPlayObject { stored: stored.lead.get(), found })
            }),
            final_board: record.game.position(),
            moves: review.verdicts.iter().map(move_object).collect(),
        }
    }
}
