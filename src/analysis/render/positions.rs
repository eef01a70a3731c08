//! The output of `solve` and `analyze`.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Printer, Remarks, Row, Style, cell, csv_text, json_line};
use crate::analysis::positions::{Finding, Mismatch, PositionTask};
use crate::board::{Color, Move, Position, Score};
use crate::book::position_name;
use crate::engine::{Certainty, Line, Report};
use crate::notation::{Outcome, Record};
use crate::support::json::Number;

const CSV_COLUMNS: [&str; 15] = [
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

/// In a table, a mismatch is the last thing in a row, in brackets that open so.
const TABLE_MISMATCH: &str = "  (mismatch: ";

/// Prints what a [`PositionTask`] finds.
pub struct PositionPrinter<'a> {
    /// The task, whose settings decide the columns.
    pub task: &'a PositionTask,
    /// How it writes.
    pub style: Style,
}

impl Printer for PositionPrinter<'_> {
    type Answer = Finding;

    fn csv_columns(&self) -> &[&str] {
        &CSV_COLUMNS
    }

    fn style(&self) -> Style {
        self.style
    }

    fn table_header(&self) -> String {
        let ply = if self.task.every_position { "  ply" } else { "" };
        format!(" index{ply}  side   move   score  certainty  depth         nodes   time_ms  pv\n")
    }

    fn text(&self, index: u64, record: &Record, finding: &Finding) -> String {
        let (subject, ranked) = (Subject { task: self.task, index, record, finding }, (1..).zip(&finding.report.lines));
        match self.style {
            Style::Table => ranked.map(|ranked| table_row(subject, ranked)).collect(),
            Style::Json => json_line(&object(subject)),
            Style::Csv => ranked.map(|ranked| csv_row(subject, ranked)).collect(),
        }
    }

    fn remarks(&self, _: &Record, finding: &Finding) -> Remarks {
        Remarks {
            error: mismatch(finding).map(|mismatch| format!("mismatch: {mismatch}")),
            agrees: finding.check.as_ref().map(Result::is_ok),
            nodes: finding.nodes,
            notes: Vec::new(),
        }
    }

    fn is_one_line(&self) -> bool {
        !self.task.every_position && (self.style == Style::Json || self.task.limits.lines == 1)
    }

    fn read_table_row(&self, line: &str) -> Option<Row> {
        // No cell is empty up to the certainty, so the words of the header and of the row pair up.
        let header = self.table_header();
        let (_, word) =
            header.split_whitespace().zip(line.split_whitespace()).find(|&(name, _)| name == "certainty").unzip();
        Some(Row {
            certainty: word.and_then(|word| serde_json::from_value(word.into()).ok()),
            mismatch: line.split_once(TABLE_MISMATCH).map(|(_, mismatch)| mismatch.to_owned()),
            ..Row::with_index_of(line)?
        })
    }

    fn could_have_written(&self, row: &Row) -> bool {
        // JSON has no header to tell the commands apart by.
        let has_fields = self.style != Style::Json || row.ply.is_some() == self.task.every_position;
        let is_solve = self.task.check && self.task.limits.move_time.is_none();
        has_fields && row.certainty.is_some_and(|certainty| !is_solve || certainty == Certainty::Exact)
    }

    fn ends(&self, record: &Record, row: &Row) -> bool {
        row.board == Some(record.game.position())
    }
}

#[derive(Serialize)]
struct PositionObject<'a> {
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    board: Position,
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
    opening: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mismatch: Option<String>,
}

#[derive(Serialize)]
struct LineObject {
    r#move: Option<Move>,
    score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    certainty: Certainty,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<u8>,
    depth: usize,
    pv: Vec<Move>,
}

impl LineObject {
    fn new(task: &PositionTask, line: &Line) -> Self {
        Self {
            r#move: line.pv.first().copied(),
            score: value(line),
            outcome: task.is_win_draw_loss().then(|| outcome(line)),
            certainty: line.certainty,
            confidence: confidence(line),
            depth: line.depth.plies(),
            pv: line.pv.clone(),
        }
    }
}

/// The percentage of a probable score.
fn confidence(line: &Line) -> Option<u8> {
    (line.certainty == Certainty::Probable).then(|| line.confidence.percent())
}

/// What a search has found so far, such as `g8 +12 probable 95%`.
pub fn best_so_far(report: &Report) -> String {
    let line = report.best();
    let how_far = match confidence(line) {
        Some(percent) => format!(" {percent}%"),
        None => cell((line.certainty == Certainty::Estimate).then(|| format!(" at depth {}", line.depth))),
    };
    format!("{} {} {}{how_far}", cell(line.pv.first()), value_text(line), line.certainty)
}

/// The score, unless it is only a bound.
fn value(line: &Line) -> Option<Number> {
    line.bound.is_none().then_some(Number(line.score.discs()))
}

fn outcome(line: &Line) -> &'static str {
    match line.score.cmp(&Score::ZERO) {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    }
}

/// The score for a person. Of a bound, only the outcome that it proves is told.
fn value_text(line: &Line) -> String {
    if line.bound.is_some() { outcome(line).to_owned() } else { line.score.to_string() }
}

fn mismatch(finding: &Finding) -> Option<String> {
    Some(match finding.check.as_ref()?.as_ref().err()? {
        Mismatch::IllegalMove(cause) => format!("expected scores for legal moves, but {cause}"),
        Mismatch::Score { turn, expected, found } => {
            format!("expected {expected}{}, found {}", cell(turn.map(|turn| format!(" for {turn}"))), value_text(found))
        }
    })
}

fn status(record: &Record, finding: &Finding) -> Option<String> {
    if finding.position.is_over() {
        return Some(format!("game over, {}", Outcome::by(finding.position.result_for(Color::Black))));
    }
    (finding.ply > 0 && finding.ply == record.game.moves().len()).then(|| "unfinished".to_owned())
}

/// The latest name that the game has reached by this position.
fn opening(record: &Record, finding: &Finding) -> Option<&'static str> {
    let earlier = record.game.turns().take(finding.ply).map(|(position, _)| position);
    earlier.chain([finding.position]).rev().find_map(position_name)
}

fn variation(line: &Line) -> String {
    line.pv.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// A position of a record, and what was found for it.
#[derive(Clone, Copy)]
struct Subject<'a> {
    task: &'a PositionTask,
    index: u64,
    record: &'a Record,
    finding: &'a Finding,
}

fn object(Subject { task, index, record, finding }: Subject<'_>) -> PositionObject<'_> {
    let report = &finding.report;
    let lines = || report.lines.iter().filter(|line| !line.pv.is_empty()).map(|line| LineObject::new(task, line));
    PositionObject {
        index,
        ply: task.every_position.then_some(finding.ply),
        board: finding.position,
        best: LineObject::new(task, report.best()),
        nodes: report.nodes,
        time_ms: report.time.as_millis(),
        lines: (task.limits.lines > 1).then(|| lines().collect()),
        black: record.black.as_deref(),
        white: record.white.as_deref(),
        opening: opening(record, finding),
        status: status(record, finding),
        mismatch: mismatch(finding),
    }
}

fn csv_row(Subject { task, index, record, finding }: Subject<'_>, (rank, line): (usize, &Line)) -> String {
    let cells: [String; CSV_COLUMNS.len()] = [
        index.to_string(),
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
        cell(status(record, finding).as_deref().map(csv_text)),
        cell(mismatch(finding).as_deref().map(csv_text)),
        String::new(),
    ];
    cells.join(",") + "\n"
}

/// What is said of the position as a whole stands only beside its best line.
fn table_row(Subject { task, index, record, finding }: Subject<'_>, (rank, line): (usize, &Line)) -> String {
    let once = |text: Option<String>| cell(text.filter(|_| rank == 1));
    let row = format!(
        "{:>6}{}  {:<5}  {:<4}  {:>6}  {:<9}  {:>5}  {:>12}  {:>8}  {}{}{}{}{}",
        index,
        cell(task.every_position.then(|| format!("{:>5}", finding.ply))),
        finding.position.side_to_move(),
        line.pv.first().map_or("-".to_owned(), Move::to_string),
        if task.is_win_draw_loss() { outcome(line).to_owned() } else { value_text(line) },
        line.certainty,
        line.depth,
        once(Some(finding.report.nodes.to_string())),
        once(Some(finding.report.time.as_millis().to_string())),
        variation(line),
        cell(confidence(line).map(|percent| format!("  (at {percent}%)"))),
        once(opening(record, finding).filter(|_| !line.pv.is_empty()).map(|name| format!("  ({name})"))),
        once(status(record, finding).map(|status| if line.pv.is_empty() { status } else { format!("  ({status})") })),
        once(mismatch(finding).map(|mismatch| format!("{TABLE_MISMATCH}{mismatch})"))),
    );
    row + "\n"
}
