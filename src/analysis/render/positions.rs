//! The output of `solve` and `analyze`.

use std::cmp::Ordering;

use serde::Serialize;
use serde_json::{Value, json};

use super::Printer;
use crate::analysis::positions::{Finding, Mismatch, PositionTask};
use crate::board::{Color, Move, Position, Score};
use crate::book::position_name;
use crate::engine::{Bound, Certainty, Line, Report};
use crate::notation::{Outcome, Record};
use crate::records::table::{self, Column, left, right};
use crate::records::{Layout, Rows, Style, Unread, cell, row, spaced};

const TABLE: [Column; 10] = [
    right("index", 6),
    right("ply", 3),
    left("side", 5),
    left("move", 4),
    right("score", 6),
    left("certainty", 9),
    right("depth", 5),
    right("nodes", 12),
    right("time_ms", 8),
    left("pv", 0),
];
const CSV: &str = "index,board,move,score,certainty,depth,nodes,time_ms,pv,ply,rank,outcome,status,mismatch,error";
const WINDOW_CSV: &str =
    "index,board,move,score,certainty,depth,nodes,time_ms,pv,ply,rank,lower,upper,status,mismatch,error";

impl Printer for PositionTask {
    fn layout(&self, style: Style) -> Layout {
        let table = TABLE.into_iter().filter(|column| self.every_position || column.heading != "ply").collect();
        Layout { style, table, csv: if self.shows_bounds() { WINDOW_CSV } else { CSV } }
    }

    fn rows<'a>(&'a self, index: u64, record: &'a Record, answer: &'a Self::Answer) -> impl Rows {
        let searched = answer.as_ref().map(|finding| Searched { task: self, index, record, finding });
        searched.map_err(|error| Unread { index, error: error.to_string() })
    }
}

impl PositionTask {
    /// Whether a score outside the window is given as a bound, and not as an outcome.
    fn shows_bounds(&self) -> bool {
        self.limits.window.is_some() && !self.is_win_draw_loss()
    }
}

#[derive(Serialize)]
struct PositionObject<'a> {
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    board: Position,
    #[serde(flatten)]
    best: LineObject<'a>,
    nodes: u64,
    time_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<LineObject<'a>>>,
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
struct LineObject<'a> {
    r#move: Option<Move>,
    /// Null if it is only a bound.
    score: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    upper: Option<Score>,
    /// Absent unless the search tells only who wins, and null if it did not get that far.
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Option<&'static str>>,
    certainty: Certainty,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<u8>,
    depth: usize,
    pv: &'a [Move],
}

/// The percentage of a probable score.
fn confidence(line: &Line) -> Option<u8> {
    (line.certainty == Certainty::Probable).then(|| line.confidence.percent())
}

/// How a probable score was pruned. A percentage would be read as the chance that the score is right.
fn pruning(line: &Line) -> Option<String> {
    let (level, levels) = line.confidence.place();
    (line.certainty == Certainty::Probable).then(|| format!("(selective, level {level} of {levels})"))
}

/// What a search has found so far, such as `g8 +12 estimate at depth 14`.
pub fn best_so_far(report: &Report) -> String {
    let line = report.best();
    let how_far = match pruning(line) {
        Some(text) => format!(" {text}"),
        None => cell((line.certainty == Certainty::Estimate).then(|| format!(" at depth {}", line.depth))),
    };
    format!("{} {} {}{how_far}", cell(line.pv.first()), value_text(line), line.certainty)
}

/// An estimate has not seen the end of the game, so it has none.
fn outcome(line: &Line) -> Option<&'static str> {
    (line.certainty != Certainty::Estimate).then(|| match line.score.cmp(&Score::ZERO) {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    })
}

/// The score for a person.
fn value_text(line: &Line) -> String {
    match line.bound {
        Some(Bound::Lower) => format!(">={}", line.score),
        Some(Bound::Upper) => format!("<={}", line.score),
        None => line.score.to_string(),
    }
}

impl Finding {
    /// How it differs from the file's scores, in words.
    pub(crate) fn mismatch(&self) -> Option<String> {
        Some(match self.check.as_ref()?.as_ref().err()? {
            Mismatch::IllegalMove(cause) => format!("expected scores for legal moves, but {cause}"),
            Mismatch::Score { turn: mv, expected, found } => {
                format!("expected {expected}{}, found {}", cell(mv.map(|mv| format!(" for {mv}"))), value_text(found))
            }
        })
    }
}

/// A position of a record, and what was found for it.
struct Searched<'a> {
    task: &'a PositionTask,
    index: u64,
    record: &'a Record,
    finding: &'a Finding,
}

impl Searched<'_> {
    fn line<'a>(&self, line: &'a Line) -> LineObject<'a> {
        let bound = |side| (self.task.shows_bounds() && line.bound == Some(side)).then_some(line.score);
        LineObject {
            lower: bound(Bound::Lower),
            upper: bound(Bound::Upper),
            r#move: line.pv.first().copied(),
            score: line.bound.is_none().then_some(line.score),
            outcome: self.task.is_win_draw_loss().then(|| outcome(line)),
            certainty: line.certainty,
            confidence: confidence(line),
            depth: line.depth.plies(),
            pv: &line.pv,
        }
    }

    fn status(&self) -> Option<String> {
        let Finding { ply, position, .. } = *self.finding;
        if position.is_over() {
            return Some(format!("game over, {}", Outcome::by(position.result_for(Color::Black))));
        }
        (ply > 0 && ply == self.record.game.moves().len()).then(|| "unfinished".to_owned())
    }

    /// The latest name that the game has reached by this position.
    fn opening(&self) -> Option<&'static str> {
        let earlier = self.record.game.turns().take(self.finding.ply).map(|(position, _)| position);
        earlier.chain([self.finding.position]).rev().find_map(position_name)
    }
}

impl Rows for Searched<'_> {
    fn object(&self) -> impl Serialize {
        let (Self { task, index, record, finding }, report) = (self, &self.finding.report);
        let lines = || report.lines.iter().filter(|line| !line.pv.is_empty()).map(|line| self.line(line));
        PositionObject {
            index: *index,
            ply: task.every_position.then_some(finding.ply),
            board: finding.position,
            best: self.line(report.best()),
            nodes: report.nodes,
            time_ms: report.time.as_millis() as u64,
            lines: (task.limits.lines > 1).then(|| lines().collect()),
            black: record.black.as_deref(),
            white: record.white.as_deref(),
            opening: self.opening(),
            status: self.status(),
            mismatch: finding.mismatch(),
        }
    }

    /// A row for each line.
    fn csv(&self) -> Vec<Value> {
        let position = json!(self.object());
        let ranked = |(rank, line)| {
            row([position.clone(), json!(self.line(line)), json!({ "ply": self.finding.ply, "rank": rank })])
        };
        (1..).zip(&self.finding.report.lines).map(ranked).collect()
    }

    /// What is said of the position as a whole stands only beside its best line.
    fn table(&self, columns: &[Column]) -> String {
        let Finding { ply, position, report, .. } = self.finding;
        let ranked = |(rank, line): (usize, &Line)| {
            let once = |text: Option<String>| text.filter(|_| rank == 1);
            let outcome = outcome(line).or(line.bound.map(|_| "-")).filter(|_| self.task.is_win_draw_loss());
            let is_over = line.pv.is_empty();
            let cells = [
                Some(self.index.to_string()),
                self.task.every_position.then(|| ply.to_string()),
                Some(position.side_to_move().to_string()),
                Some(line.pv.first().map_or("-".to_owned(), Move::to_string)),
                Some(outcome.map_or_else(|| value_text(line), str::to_owned)),
                Some(line.certainty.to_string()),
                Some(line.depth.to_string()),
                Some(cell((rank == 1).then_some(report.nodes))),
                Some(cell((rank == 1).then_some(report.time.as_millis()))),
                (!is_over).then(|| spaced(&line.pv)),
                pruning(line),
                once(self.opening().filter(|_| !is_over).map(|name| format!("({name})"))),
                once(self.status().map(|status| if is_over { status } else { format!("({status})") })),
                once(self.finding.mismatch().map(|mismatch| format!("(mismatch: {mismatch})"))),
            ];
            table::line(columns, &cells.into_iter().flatten().collect::<Vec<_>>())
        };
        (1..).zip(&report.lines).map(ranked).collect()
    }
}
