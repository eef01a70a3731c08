//! The output of `review`.

use serde::Serialize;
use serde_json::{Value, json};

use super::Printer;
use crate::analysis::ReviewTask;
use crate::board::{Color, Score};
use crate::book::opening_name;
use crate::notation::{Record, color_word};
use crate::records::table::{self, Column, left, right};
use crate::records::{Layout, Rows, Style, cell, row};
use crate::review::json::GameObject;
use crate::review::{Review, wording};

const TABLE: [Column; 8] = [
    right("index", 6),
    right("no.", 3),
    left("color", 5),
    left("move", 4),
    left("best", 4),
    right("score", 6),
    right("loss", 5),
    left("certainty", 0),
];
const CSV: &str = "index,black,white,result,finished,black_loss,white_loss,ply,color,board,move,best,score,best_score,\
                   loss,certainty,decisive,error,number,forced,line,refutation";

impl Printer for ReviewTask {
    fn layout(&self, style: Style) -> Layout {
        Layout { style, table: TABLE.into(), csv: CSV }
    }

    fn rows<'a>(&'a self, index: u64, record: &'a Record, review: &'a Review) -> impl Rows {
        Reviewed { index, record, review }
    }
}

struct Reviewed<'a> {
    index: u64,
    record: &'a Record,
    review: &'a Review,
}

impl Rows for Reviewed<'_> {
    fn object(&self) -> impl Serialize {
        GameObject::new(self.index, self.record, self.review)
    }

    /// A row for each move, or one row if there are none.
    fn csv(&self) -> Vec<Value> {
        let mut game = json!(self.object());
        match game["moves"].take() {
            Value::Array(moves) if !moves.is_empty() => {
                moves.into_iter().map(|played| row([game.clone(), played])).collect()
            }
            _ => vec![game],
        }
    }

    fn table(&self, columns: &[Column]) -> String {
        let Self { index, record, review } = *self;
        let prose = |text: String| table::line(&columns[..1], &[index.to_string(), text]);
        let (black, white) = (record.black.as_deref().unwrap_or("Black"), record.white.as_deref().unwrap_or("White"));
        let mut text = prose(match record.black.as_ref().or(record.white.as_ref()) {
            Some(_) => format!("{black} (black) against {white} (white): {}", wording::status(record)),
            None => wording::status(record),
        });
        text.extend(opening_name(&record.game).map(|name| prose(format!("opening: {name}"))));
        for verdict in &review.verdicts {
            let has_loss = verdict.loss() > Score::ZERO;
            let mut cells = vec![
                index.to_string(),
                cell(verdict.number),
                color_word(verdict.color()).to_owned(),
                verdict.played.to_string(),
                cell(has_loss.then_some(verdict.best)),
                verdict.score.to_string(),
                cell(has_loss.then(|| verdict.loss().discs())),
                verdict.certainty.to_string(),
            ];
            cells.extend(verdict.forced.then(|| "(forced)".to_owned()));
            cells.extend((review.first_out_of_book() == Some(verdict)).then(|| "(left the book)".to_owned()));
            cells.extend((review.decisive() == Some(verdict)).then(|| format!("<- {}", wording::decided(verdict))));
            text += &table::line(columns, &cells);
            if verdict.is_mistake() {
                let (refutation, better) = (wording::line(&verdict.refutation), wording::line(&verdict.line));
                text += &prose(format!("       refutation {refutation}; better {better}"));
            }
        }
        let [black_loss, white_loss] = [Color::Black, Color::White].map(|color| review.loss(color).discs());
        text += &prose(format!("discs lost: {black_loss} by {black}, {white_loss} by {white}"));
        text + &prose(wording::decision(review))
    }
}
