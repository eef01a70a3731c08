//! The output of `review`.

use serde::Serialize;

use super::{Number, Printer, Remarks, Row, Style, cell, csv_text, json_line};
use crate::analysis::review::{Review, Verdict};
use crate::board::{Color, Move, Position, Score};
use crate::engine::Certainty;
use crate::notation::{Record, color_word};

const CSV_COLUMNS: [&str; 18] = [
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
    final_board: Position,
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
    r#move: Move,
    best: Move,
    score: Number,
    best_score: Number,
    loss: Number,
    certainty: Certainty,
    decisive: bool,
    empties: usize,
    board: Position,
}

impl<'a> GameObject<'a> {
    pub(super) fn new(index: u64, record: &'a Record, review: &Review) -> Self {
        let decisive_ply = review.decisive().map(|index| index + 1);
        let (outcome, finished) = (record.outcome(), record.game.position().is_over());
        let move_object = |(ply, verdict): (usize, &Verdict)| MoveObject {
            ply,
            color: color_word(verdict.color()),
            r#move: verdict.played,
            best: verdict.best,
            score: Number(verdict.score),
            best_score: Number(verdict.best_score),
            loss: Number(verdict.loss()),
            certainty: verdict.certainty,
            decisive: Some(ply) == decisive_ply,
            empties: verdict.position.empties(),
            board: verdict.position,
        };
        Self {
            index,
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
                .perfect_play(record)
                .map(|(stored, found)| PerfectPlayObject { stored: Number(stored), found: Number(found) }),
            final_board: record.game.position(),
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
            let (board, played, best, certainty) = (turn.board, turn.r#move, turn.best, turn.certainty);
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
                turn.r#move,
                cell(is_mistake.then_some(turn.best)),
                turn.score.0,
                cell(is_mistake.then_some(turn.loss)),
                turn.certainty,
                if turn.decisive { "  <- decided the game" } else { "" },
            )
        };
        let total = format!("discs lost: {} by {black}, {} by {white}", self.black_loss, self.white_loss);
        let lines = [title].into_iter().chain(self.moves.iter().map(row)).chain([total]);
        lines.map(|line| format!("{:>6}  {line}\n", self.index)).collect()
    }
}

/// Prints reviews in a style.
pub struct ReviewPrinter(pub Style);

impl Printer for ReviewPrinter {
    type Answer = Review;
    const CSV_COLUMNS: &[&str] = &CSV_COLUMNS;

    fn style(&self) -> Style {
        self.0
    }

    fn table_header(&self) -> String {
        " index  ply  color  move  best   score   loss  certainty\n".to_owned()
    }

    fn text(&self, index: u64, record: &Record, review: &Review) -> String {
        let game = GameObject::new(index, record, review);
        match self.0 {
            Style::Table => game.table(),
            Style::Json => json_line(&game),
            Style::Csv => game.csv(),
        }
    }

    fn remarks(&self, record: &Record, review: &Review) -> Remarks {
        let perfect_play = review.perfect_play(record);
        // Databases hold a few wrong values, so a difference is worth a note but is no failure of ours.
        let difference = perfect_play.filter(|(stored, found)| stored != found).map(|(stored, found)| {
            format!("the file's perfect-play score for Black is {stored}, but the true one is {found}")
        });
        let agrees = perfect_play.map(|(stored, found)| stored == found);
        Remarks { error: None, notes: difference.into_iter().collect(), agrees, nodes: review.nodes }
    }

    fn is_one_line(&self) -> bool {
        self.0 == Style::Json
    }

    fn could_have_written(&self, row: &Row) -> bool {
        self.0 != Style::Json || row.final_board.is_some()
    }

    fn ends(&self, record: &Record, row: &Row) -> bool {
        match self.0 {
            Style::Json => row.final_board == Some(record.game.position()),
            _ => row.board == record.game.turns().next_back().map(|(position, _)| position),
        }
    }
}
