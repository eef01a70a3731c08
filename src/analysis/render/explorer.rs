//! The output of `explore`: one record for each move that was played.

use serde::Serialize;
use serde_json::{Value, json};

use crate::board::Color;
use crate::database::json::MoveObject;
use crate::database::{Continuation, Exploration, Sighting};
use crate::records::table::{self, Column, left, right};
use crate::records::{Layout, Rows, Style, cell, row};
use crate::review::wording;

const CSV: &str = "move,games,wins,draws,losses,mean,score,certainty,depth,equals,recent,opening";

/// The results are for the side to move, so its wins come first.
fn columns(mover: Color) -> Vec<Column> {
    let [wins, losses] = [mover, !mover].map(|color| if color == Color::Black { "Black wins" } else { "White wins" });
    vec![
        left("move", 4),
        right("games", 7),
        right(wins, 10),
        right("draws", 6),
        right(losses, 10),
        right("mean", 6),
        right("score", 6),
        left("certainty", 9),
        left("opening", 16),
        left("latest game", 0),
    ]
}

/// All the records. `indexes` has each game's number in the input, by its number in the database.
pub fn text(style: Style, exploration: &Exploration, indexes: &[u64]) -> String {
    let layout = Layout { style, table: columns(exploration.position.side_to_move()), csv: CSV };
    layout.all(exploration.moves.iter().map(|played| Played(played, indexes)))
}

struct Played<'a>(&'a Continuation, &'a [u64]);

impl Played<'_> {
    fn recent(&self) -> impl Iterator<Item = String> {
        self.0.recent.iter().map(|Sighting { game, record }| {
            let players =
                record.black.as_ref().zip(record.white.as_ref()).map(|(black, white)| format!("{black} - {white}"));
            let labels = [players, record.date.clone(), Some(wording::status(record))].into_iter().flatten();
            format!("{}: {}", self.1[*game], labels.collect::<Vec<_>>().join(", "))
        })
    }
}

impl Rows for Played<'_> {
    fn object(&self) -> impl Serialize {
        MoveObject::new(self.0, |game| self.1[game])
    }

    fn csv(&self) -> Vec<Value> {
        vec![row([json!(self.object()), json!({ "recent": self.recent().collect::<Vec<_>>().join("; ") })])]
    }

    fn table(&self, columns: &[Column]) -> String {
        let Continuation { turn: mv, tally, value, opening, .. } = self.0;
        let [games, wins, draws, losses] =
            [tally.games, tally.wins, tally.draws, tally.losses].map(|count| count.to_string());
        let (score, certainty) = value.as_ref().map(|line| (line.score, line.certainty)).unzip();
        let (mean, latest) = (cell(tally.mean().map(|mean| format!("{mean:+.2}"))), cell(self.recent().next()));
        let cells =
            [mv.to_string(), games, wins, draws, losses, mean, cell(score), cell(certainty), cell(*opening), latest];
        table::line(columns, &cells)
    }
}
