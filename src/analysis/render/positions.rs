//! The output of `solve` and `analyze`.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Number, Style, Text, cell, csv_text, json_line};
use crate::analysis::positions::{Finding, PositionTask};
use crate::board::{Color, Move, Position, Score};
use crate::engine::{Certainty, Line};
use crate::notation::Outcome;

pub const CSV_COLUMNS: [&str; 15] = [
    "index",
    "board",
    "move",
    "score",
    "certainty",
    "depth",
    "nodes",
    "time_ms",
    "pv",
    "ply",
    "rank",
    "outcome",
    "status",
    "mismatch",
    "error",
];

#[derive(Serialize)]
struct PositionObject<'a> {
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    board: Text<Position>,
    #[serde(flatten)]
    best: LineObject,
    nodes: u64,
    time_ms: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<LineObject>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    black: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mismatch: Option<&'a str>,
}

#[derive(Serialize)]
struct LineObject {
    r#move: Option<Text<Move>>,
    score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    certainty: Text<Certainty>,
    depth: usize,
    pv: Vec<Text<Move>>,
}

impl LineObject {
    fn new(task: &PositionTask, line: &Line) -> Self {
        Self {
            r#move: line.pv.first().copied().map(Text),
            score: value(line),
            outcome: task.is_win_draw_loss().then(|| outcome(line)),
            certainty: Text(line.certainty),
            depth: line.depth.plies(),
            pv: line.pv.iter().copied().map(Text).collect(),
        }
    }
}

/// The score, unless it is only a bound.
fn value(line: &Line) -> Option<Number> {
    line.bound.is_none().then_some(Number(line.score))
}

fn outcome(line: &Line) -> &'static str {
    match line.score.cmp(&Score::ZERO) {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    }
}

/// The score for a person. Of a bound, only the outcome that it proves is told.
pub fn value_text(line: &Line) -> String {
    value(line).map_or_else(|| outcome(line).to_owned(), |value| value.0.to_string())
}

fn status(finding: &Finding<'_>) -> Option<String> {
    if finding.position.is_over() {
        return Some(format!("game over, {}", Outcome::by(finding.position.result_for(Color::Black))));
    }
    (finding.ply > 0 && finding.ply == finding.record.game.moves().len()).then(|| "unfinished".to_owned())
}

fn variation(line: &Line) -> String {
    line.pv.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

pub fn header(task: &PositionTask) -> String {
    let ply = if task.every_position { "  ply" } else { "" };
    match task.style {
        Style::Table => format!(" index{ply}  side   move   score  certainty  depth         nodes   time_ms  pv\n"),
        Style::Json => String::new(),
        Style::Csv => CSV_COLUMNS.join(",") + "\n",
    }
}

pub fn finding(task: &PositionTask, finding: &Finding<'_>) -> String {
    let ranked = (1..).zip(&finding.report.lines);
    match task.style {
        Style::Table => ranked.map(|(rank, line)| table_row(task, finding, rank, line)).collect(),
        Style::Json => json_line(&object(task, finding)),
        Style::Csv => ranked.map(|(rank, line)| csv_row(task, finding, rank, line)).collect(),
    }
}

fn object<'a>(task: &PositionTask, finding: &'a Finding<'_>) -> PositionObject<'a> {
    let report = &finding.report;
    let lines = || report.lines.iter().filter(|line| !line.pv.is_empty()).map(|line| LineObject::new(task, line));
    PositionObject {
        index: finding.index,
        ply: task.every_position.then_some(finding.ply),
        board: Text(finding.position),
        best: LineObject::new(task, report.best()),
        nodes: report.nodes,
        time_ms: report.time.as_millis(),
        lines: (task.limits.lines > 1).then(|| lines().collect()),
        black: finding.record.black.as_deref(),
        white: finding.record.white.as_deref(),
        status: status(finding),
        mismatch: finding.mismatch.as_deref(),
    }
}

fn csv_row(task: &PositionTask, finding: &Finding<'_>, rank: usize, line: &Line) -> String {
    let cells: [String; CSV_COLUMNS.len()] = [
        finding.index.to_string(),
        finding.position.to_string(),
        cell(line.pv.first()),
        cell(value(line)),
        line.certainty.to_string(),
        line.depth.to_string(),
        finding.report.nodes.to_string(),
        finding.report.time.as_millis().to_string(),
        variation(line),
        finding.ply.to_string(),
        rank.to_string(),
        cell(task.is_win_draw_loss().then(|| outcome(line))),
        cell(status(finding).as_deref().map(csv_text)),
        cell(finding.mismatch.as_deref().map(csv_text)),
        String::new(),
    ];
    cells.join(",") + "\n"
}

/// What is said of the position as a whole stands only beside its best line.
fn table_row(task: &PositionTask, finding: &Finding<'_>, rank: usize, line: &Line) -> String {
    let once = |text: Option<String>| cell(text.filter(|_| rank == 1));
    let row = format!(
        "{:>6}{}  {:<5}  {:<4}  {:>6}  {:<9}  {:>5}  {:>12}  {:>8}  {}{}{}",
        finding.index,
        cell(task.every_position.then(|| format!("{:>5}", finding.ply))),
        finding.position.side_to_move(),
        line.pv.first().map_or("-".to_owned(), Move::to_string),
        if task.is_win_draw_loss() { outcome(line).to_owned() } else { value_text(line) },
        line.certainty,
        line.depth,
        once(Some(finding.report.nodes.to_string())),
        once(Some(finding.report.time.as_millis().to_string())),
        variation(line),
        once(status(finding).map(|status| if line.pv.is_empty() { status } else { format!("  ({status})") })),
        once(finding.mismatch.as_ref().map(|mismatch| format!("  (mismatch: {mismatch})"))),
    );
    row + "\n"
}
