//! The output of `review`.

use super::{Printer, Remarks, Row, Style, cell, csv_text, json_line};
use crate::board::{Color, Move, Score};
use crate::book::opening_name;
use crate::notation::{Record, color_word};
use crate::review::json::GameObject;
use crate::review::{Review, Verdict, wording};
use crate::support::json::Number;

const CSV_COLUMNS: [&str; 22] = [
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
    "number",
    "forced",
    "line",
    "refutation",
];
/// The first layout's columns end with `error`.
const FIRST_CSV_COLUMNS: usize = 18;

/// Prints reviews.
#[derive(Clone, Copy)]
pub struct ReviewPrinter {
    /// How it writes.
    pub style: Style,
    /// To go on with a file from release 0.1.0, whose table counts plies and whose CSV has fewer columns.
    pub has_first_layout: bool,
}

impl Printer for ReviewPrinter {
    type Answer = Review;

    fn style(&self) -> Style {
        self.style
    }

    fn csv_columns(&self) -> &[&str] {
        if self.has_first_layout { &CSV_COLUMNS[..FIRST_CSV_COLUMNS] } else { &CSV_COLUMNS }
    }

    fn table_header(&self) -> String {
        let count = if self.has_first_layout { "ply" } else { "no." };
        format!(" index  {count}  color  move  best   score   loss  certainty\n")
    }

    fn text(&self, index: u64, record: &Record, review: &Review) -> String {
        match self.style {
            Style::Table => self.table(index, record, review),
            Style::Json => json_line(&GameObject::new(index, record, review)),
            Style::Csv => self.csv(index, record, review),
        }
    }

    fn remarks(&self, record: &Record, review: &Review) -> Remarks {
        let perfect_play = record
            .perfect_play
            .and_then(|stored| Some((Score::from(stored.lead), review.perfect_play(stored.empties)?)));
        // Databases hold a few wrong values, so a difference is worth a note but is no failure of ours.
        let difference = perfect_play.filter(|(stored, found)| stored != found).map(|(stored, found)| {
            format!("the file's perfect-play score for Black is {stored}, but the true one is {found}")
        });
        let agrees = perfect_play.map(|(stored, found)| stored == found);
        Remarks { error: None, notes: difference.into_iter().collect(), agrees, nodes: review.nodes }
    }

    fn is_one_line(&self) -> bool {
        self.style == Style::Json
    }

    fn could_have_written(&self, row: &Row) -> bool {
        self.style != Style::Json || row.final_board.is_some()
    }

    fn ends(&self, record: &Record, row: &Row) -> bool {
        match self.style {
            Style::Json => row.final_board == Some(record.game.position()),
            _ => row.board == record.game.turns().next_back().map(|(position, _)| position),
        }
    }
}

fn is_decisive(review: &Review, verdict: &Verdict) -> bool {
    review.decisive().is_some_and(|decisive| decisive.ply == verdict.ply)
}

fn number(score: Score) -> String {
    Number(score.discs()).to_string()
}

impl ReviewPrinter {
    /// A row for each move, or one row if there are none.
    fn csv(&self, index: u64, record: &Record, review: &Review) -> String {
        let game = [
            index.to_string(),
            cell(record.black.as_deref().map(csv_text)),
            cell(record.white.as_deref().map(csv_text)),
            cell(record.outcome().and_then(|outcome| Some(outcome.lead?.get()))),
            record.game.position().is_over().to_string(),
            number(review.loss(Color::Black)),
            number(review.loss(Color::White)),
        ];
        let row = |turn: &[String]| {
            let cells = game.iter().chain(turn).map(String::as_str).chain(std::iter::repeat(""));
            cells.take(self.csv_columns().len()).collect::<Vec<_>>().join(",") + "\n"
        };
        let turn = |verdict: &Verdict| {
            let moves = |line: &[Move]| line.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
            row(&[
                verdict.ply.to_string(),
                color_word(verdict.color()).to_owned(),
                verdict.position.to_string(),
                verdict.played.to_string(),
                verdict.best.to_string(),
                number(verdict.score),
                number(verdict.best_score),
                number(verdict.loss()),
                verdict.certainty.to_string(),
                is_decisive(review, verdict).to_string(),
                String::new(),
                cell(verdict.number),
                verdict.forced.to_string(),
                cell(verdict.is_mistake().then(|| moves(&verdict.line))),
                cell(verdict.is_mistake().then(|| moves(&verdict.refutation))),
            ])
        };
        if review.verdicts.is_empty() { row(&[]) } else { review.verdicts.iter().map(turn).collect() }
    }

    fn table(&self, index: u64, record: &Record, review: &Review) -> String {
        let (black, white) = (record.black.as_deref().unwrap_or("Black"), record.white.as_deref().unwrap_or("White"));
        let mut lines = vec![match record.black.as_ref().or(record.white.as_ref()) {
            Some(_) => format!("{black} (black) against {white} (white): {}", wording::status(record)),
            None => wording::status(record),
        }];
        lines.extend(opening_name(&record.game).map(|name| format!("opening: {name}")));
        for verdict in &review.verdicts {
            let has_loss = verdict.loss() > Score::ZERO;
            lines.push(format!(
                "{:>3}  {}  {:<4}  {:<4}  {:>6}  {:>5}  {}{}{}{}",
                cell(if self.has_first_layout { Some(verdict.ply) } else { verdict.number }),
                color_word(verdict.color()),
                verdict.played,
                cell(has_loss.then_some(verdict.best)),
                verdict.score,
                cell(has_loss.then(|| number(verdict.loss()))),
                verdict.certainty,
                if verdict.forced { "  (forced)" } else { "" },
                if review.first_out_of_book() == Some(verdict) { "  (left the book)" } else { "" },
                cell(is_decisive(review, verdict).then(|| format!("  <- {}", wording::decided(verdict)))),
            ));
            if verdict.is_mistake() {
                let (played, better) = (wording::line(&verdict.refutation), wording::line(&verdict.line));
                lines.push(format!("       played {played}; better {better}"));
            }
        }
        let [black_loss, white_loss] = [Color::Black, Color::White].map(|color| number(review.loss(color)));
        lines.push(format!("discs lost: {black_loss} by {black}, {white_loss} by {white}"));
        lines.push(wording::decision(review));
        lines.iter().map(|line| format!("{index:>6}  {line}\n")).collect()
    }
}
