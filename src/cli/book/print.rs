//! Book moves and statistics as rows.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::board::{Game, Move, Score};
use crate::book::{BookMove, Format, opening_name};
use crate::book_tools::Statistics;
use crate::engine::{Certainty, Depth};
use crate::records::table::{self, Column, left, right};
use crate::records::{Layout, Rows, Style, cell, plain};

const MOVES: [Column; 6] = [
    left("move", 4),
    right("score", 6),
    left("certainty", 9),
    right("depth", 5),
    right("lines", 5),
    left("opening", 0),
];
const FIGURES: &str = "format,positions,links,leaves,exact,unsearched,unreachable,score";

#[derive(Serialize)]
struct MoveObject {
    r#move: Move,
    score: Score,
    certainty: Certainty,
    depth: Depth,
    opening: Option<&'static str>,
    lines: Option<u64>,
}

impl Rows for MoveObject {
    fn object(&self) -> impl Serialize {
        self
    }

    fn table(&self, columns: &[Column]) -> String {
        let Self { r#move, score, certainty, depth, opening, lines } = self;
        table::line(
            columns,
            &[
                r#move.to_string(),
                score.to_string(),
                certainty.to_string(),
                depth.to_string(),
                cell(*lines),
                cell(*opening),
            ],
        )
    }
}

/// Each move comes with its count of lines to learn.
pub fn moves(game: &Game, moves: &[(BookMove, Option<u64>)], style: Style) -> io::Result<()> {
    let object = |&(BookMove { turn: mv, score, depth, certainty, .. }, lines): &(BookMove, _)| {
        let mut after = game.clone();
        MoveObject {
            r#move: mv,
            score,
            certainty,
            depth,
            lines,
            opening: after.play(mv).ok().and_then(|()| opening_name(&after)),
        }
    };
    let table = if moves.is_empty() { Vec::new() } else { MOVES.into() };
    let layout = Layout { style, table, csv: "move,score,certainty,depth,opening,lines" };
    io::stdout().write_all(layout.all(moves.iter().map(object)).as_bytes())
}

#[derive(Serialize)]
struct Figures<'a> {
    format: &'static str,
    leaves: usize,
    #[serde(flatten)]
    statistics: &'a Statistics,
}

impl Rows for Figures<'_> {
    fn object(&self) -> impl Serialize {
        self
    }

    fn table(&self, _: &[Column]) -> String {
        fn counts(headings: [&str; 2], counts: &BTreeMap<impl ToString, usize>) -> String {
            let rows = counts.iter().map(|(key, count)| vec![key.to_string(), count.to_string()]);
            table::fitted(&[headings.map(String::from).into()].into_iter().chain(rows).collect::<Vec<_>>())
        }
        let (object, Statistics { leaves_by_depth, positions_by_move, .. }) = (json!(self), self.statistics);
        let figures: Vec<_> = FIGURES.split(',').map(|name| vec![name.to_owned(), plain(&object[name])]).collect();
        let (leaves, positions) =
            (counts(["depth", "leaves"], leaves_by_depth), counts(["moves", "positions"], positions_by_move));
        [table::fitted(&figures), leaves, positions].join("\n")
    }
}

pub fn statistics(format: Format, statistics: &Statistics, style: Style) -> io::Result<()> {
    let figures = Figures { format: format.name(), leaves: statistics.leaves_by_depth.values().sum(), statistics };
    io::stdout().write_all(Layout { style, table: Vec::new(), csv: FIGURES }.all([figures]).as_bytes())
}
