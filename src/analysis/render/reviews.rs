//! The output of `review`.

use serde::Serialize;

use super::{Number, Style, Text, cell, csv_text, json_line};
use crate::analysis::review::{Review, Verdict};
use crate::board::{Color, Move, Position, Score};
use crate::engine::Certainty;
use crate::notation::color_word;

pub const CSV_COLUMNS: [&str; 18] = [
    "index",
    "black",
    "white",
    "result",
    "finished",
    "black_loss",
    "white_loss",
    "ply",
    "color",
    "board",
    "move",
    "best",
    "score",
    "best_score",
    "loss",
    "certainty",
    "decisive",
    "error",
];

#[derive(Serialize)]
pub(super) struct GameObject<'a> {
    index: u64,
    black: Option<&'a str>,
    white: Option<&'a str>,
    event: Option<&'a str>,
    date: Option<&'a str>,
    result: Option<i32>,
    winner: Option<&'static str>,
    finished: bool,
    status: String,
    black_loss: Number,
    white_loss: Number,
    decisive_ply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    perfect_play: Option<PerfectPlayObject>,
    final_board: Text<Position>,
    moves: Vec<MoveObject>,
}

#[derive(Serialize)]
struct PerfectPlayObject {
    stored: Number,
    found: Number,
}

#[derive(Serialize)]
struct MoveObject {
    ply: usize,
    color: &'static str,
    r#move: Text<Move>,
    best: Text<Move>,
    score: Number,
    best_score: Number,
    loss: Number,
    certainty: Text<Certainty>,
    decisive: bool,
    empties: usize,
    board: Text<Position>,
}

impl<'a> GameObject<'a> {
    pub(super) fn new(review: &Review<'a>) -> Self {
        let (record, decisive_ply) = (review.record, review.decisive().map(|index| index + 1));
        let (outcome, finished) = (record.outcome(), record.game.position().is_over());
        let move_object = |(ply, verdict): (usize, &Verdict)| MoveObject {
            ply,
            color: color_word(verdict.color()),
            r#move: Text(verdict.played),
            best: Text(verdict.best),
            score: Number(verdict.score),
            best_score: Number(verdict.best_score),
            loss: Number(verdict.loss()),
            certainty: Text(verdict.certainty),
            decisive: Some(ply) == decisive_ply,
            empties: verdict.position.empties(),
            board: Text(verdict.position),
        };
        Self {
            index: review.index,
            black: record.black.as_deref(),
            white: record.white.as_deref(),
            event: record.event.as_deref(),
            date: record.date.as_deref(),
            result: outcome.and_then(|outcome| Some(outcome.lead?.get())),
            winner: outcome.and_then(|outcome| outcome.winner).map(color_word),
            finished,
            status: match outcome {
                Some(outcome) if finished => outcome.to_string(),
                Some(outcome) => format!("unfinished, {outcome}"),
                None => "unfinished".to_owned(),
            },
            black_loss: Number(review.loss(Color::Black)),
            white_loss: Number(review.loss(Color::White)),
            decisive_ply,
            perfect_play: review
                .perfect_play()
                .map(|(stored, found)| PerfectPlayObject { stored: Number(stored), found: Number(found) }),
            final_board: Text(record.game.position()),
            moves: (1..).zip(&review.verdicts).map(move_object).collect(),
        }
    }

    /// A row for each move, or one row if there are none.
    fn csv(&self) -> String {
        let (black, white) = (cell(self.black.map(csv_text)), cell(self.white.map(csv_text)));
        let Self { index, finished, black_loss, white_loss, .. } = self;
        let game = format!("{index},{black},{white},{},{finished},{black_loss},{white_loss}", cell(self.result));
        if self.moves.is_empty() {
            return format!("{game},,,,,,,,,,,\n");
        }
        let row = |turn: &MoveObject| {
            let MoveObject { ply, color, score, best_score, loss, decisive, .. } = turn;
            let (board, played, best, certainty) = (turn.board.0, turn.r#move.0, turn.best.0, turn.certainty.0);
            format!(
                "{game},{ply},{color},{board},{played},{best},{score},{best_score},{loss},{certainty},{decisive},\n"
            )
        };
        self.moves.iter().map(row).collect()
    }

    fn table(&self) -> String {
        let (black, white) = (self.black.unwrap_or("Black"), self.white.unwrap_or("White"));
        let title = match self.black.or(self.white) {
            Some(_) => format!("{black} (black) against {white} (white): {}", self.status),
            None => self.status.clone(),
        };
        let row = |turn: &MoveObject| {
            let is_mistake = turn.loss.0 > Score::ZERO;
            format!(
                "{:>3}  {}  {:<4}  {:<4}  {:>6}  {:>5}  {}{}",
                turn.ply,
                turn.color,
                turn.r#move.0,
                cell(is_mistake.then_some(turn.best.0)),
                turn.score.0,
                cell(is_mistake.then_some(turn.loss)),
                turn.certainty.0,
                if turn.decisive { "  <- decided the game" } else { "" },
            )
        };
        let total = format!("discs lost: {} by {black}, {} by {white}", self.black_loss, self.white_loss);
        let lines = [title].into_iter().chain(self.moves.iter().map(row)).chain([total]);
        lines.map(|line| format!("{:>6}  {line}\n", self.index)).collect()
    }
}

pub fn header(style: Style) -> String {
    match style {
        Style::Table => " index  ply  color  move  best   score   loss  certainty\n".to_owned(),
        Style::Json => String::new(),
        Style::Csv => CSV_COLUMNS.join(",") + "\n",
    }
}

pub fn review(style: Style, review: &Review<'_>) -> String {
    let game = GameObject::new(review);
    match style {
        Style::Table => game.table(),
        Style::Json => json_line(&game),
        Style::Csv => game.csv(),
    }
}
