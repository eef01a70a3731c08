//! Book moves and statistics as text.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::analysis::Style;
use crate::board::{Game, Move, Score};
use crate::book::{BookMove, Format, opening_name};
use crate::book_tools::Statistics;
use crate::engine::Certainty;

#[derive(Serialize)]
struct MoveRecord {
    r#move: Move,
    score: Score,
    certainty: Certainty,
    depth: usize,
    opening: Option<&'static str>,
}

pub fn lines(lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    lines.into_iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

pub fn moves(game: &Game, moves: &[BookMove], style: Style) -> io::Result<()> {
    let row = |&BookMove { turn, score, depth, certainty, .. }: &BookMove| {
        let mut after = game.clone();
        let opening = after.play(turn).ok().and_then(|()| opening_name(&after));
        let name = opening.unwrap_or_default();
        Ok(match style {
            Style::Table => format!("{turn:<4} {score:>6}  {certainty:<9} {:>5}  {name}", depth.plies()),
            Style::Csv => format!("{turn},{},{certainty},{depth},{name}", score.discs()),
            Style::Json => {
                serde_json::to_string(&MoveRecord { r#move: turn, score, certainty, depth: depth.plies(), opening })?
            }
        })
    };
    let header = match style {
        Style::Table => (!moves.is_empty()).then_some("move  score  certainty depth  opening"),
        Style::Csv => Some("move,score,certainty,depth,opening"),
        Style::Json => None,
    };
    lines(header.map(str::to_owned).into_iter().chain(moves.iter().map(row).collect::<io::Result<Vec<_>>>()?))
}

pub fn statistics(format: Format, statistics: &Statistics, style: Style) -> io::Result<()> {
    let Statistics { positions, unreachable, exact, unsearched, links, score, leaves_by_depth, positions_by_move } =
        statistics;
    let figures = [
        ("format", json!(format.name())),
        ("positions", json!(positions)),
        ("links", json!(links)),
        ("leaves", json!(leaves_by_depth.values().sum::<usize>())),
        ("exact", json!(exact)),
        ("unsearched", json!(unsearched)),
        ("unreachable", json!(unreachable)),
        ("score", json!(score)),
    ];
    let cells = figures.each_ref().map(|(_, figure)| match figure {
        serde_json::Value::Null => String::new(),
        figure => figure.as_str().map_or_else(|| figure.to_string(), str::to_owned),
    });
    let names = figures.each_ref().map(|&(name, _)| name);
    match style {
        Style::Csv => lines([names.join(","), cells.join(",")]),
        Style::Json => {
            let counts = [("leaves_by_depth", json!(leaves_by_depth)), ("positions_by_move", json!(positions_by_move))];
            lines([json!(figures.into_iter().chain(counts).collect::<BTreeMap<_, _>>()).to_string()])
        }
        Style::Table => {
            lines(names.iter().zip(cells).map(|(name, cell)| format!("{name:<11} {cell:>9}")))?;
            lines(["\ndepth          leaves".to_owned()])?;
            lines(leaves_by_depth.iter().map(|(depth, count)| format!("{depth:>5} {count:>15}")))?;
            lines(["\nmoves       positions".to_owned()])?;
            lines(positions_by_move.iter().map(|(moves, count)| format!("{moves:>5} {count:>15}")))
        }
    }
}
