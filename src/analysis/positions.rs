//! Searching the positions of each record, and checking them against a problem file's scores.

use std::ops::Range;

use super::plan::{self, Cost};
use super::render::{self, Style};
use super::task::Searcher;
use super::{Answer, Entry, Task};
use crate::board::{Position, Score};
use crate::engine::{Bound, Limits, Line, Report};
use crate::notation::{KnownScore, Record};

/// Every message about a difference from the file starts so.
const MISMATCH_START: &str = "expected ";

/// The work of `solve` and `analyze`.
pub struct PositionTask {
    /// For each search.
    pub limits: Limits,
    /// Search every position of a game, and not only its last.
    pub every_position: bool,
    /// Compare the answers with any scores in the file. The limits must ask for exact ones.
    pub check: bool,
    /// How answers are written.
    pub style: Style,
}

/// A searched position.
pub(super) struct Finding<'a> {
    pub index: u64,
    pub record: &'a Record,
    /// How many moves of the record's game, passes included, lead to the position.
    pub ply: usize,
    pub position: Position,
    pub report: Report,
    /// How the answer differs from the file's.
    pub mismatch: Option<String>,
}

fn position_after(record: &Record, ply: usize) -> Position {
    record.game.turns().nth(ply).map_or(record.game.position(), |(position, _)| position)
}

impl Task for PositionTask {
    fn parts(&self, record: &Record) -> Range<usize> {
        let last = record.game.moves().len();
        (if self.every_position { 0 } else { last })..last + 1
    }

    fn cost(&self, record: &Record, ply: usize) -> Cost {
        Cost::of_search(position_after(record, ply), &self.limits)
    }

    fn useful_table_mb(&self) -> usize {
        plan::useful_table_mb(&self.limits)
    }

    fn answer(&self, entry: &Entry, record: &Record, ply: usize, searcher: &mut Searcher<'_>) -> Answer {
        let position = position_after(record, ply);
        let report = searcher.search(position, &self.limits);
        let checked = self.check && !record.scores.is_empty() && ply == record.game.moves().len();
        let mismatch = checked.then(|| self.mismatch(position, &report, &record.scores, searcher)).flatten();
        let finding = Finding { index: entry.index, record, ply, position, report, mismatch };
        Answer {
            text: render::positions::finding(self, &finding),
            error: finding.mismatch.as_ref().map(|mismatch| entry.message(&format!("mismatch: {mismatch}"))),
            agrees: checked.then_some(finding.mismatch.is_none()),
            ..Answer::default()
        }
    }

    fn header(&self) -> String {
        render::positions::header(self)
    }

    fn refusal(&self, index: u64, message: &str) -> String {
        self.style.refusal(index, message, render::positions::CSV_COLUMNS.len())
    }

    fn fingerprint(&self, record: &Record) -> String {
        if self.style == Style::Table { String::new() } else { record.game.position().to_string() }
    }

    fn could_have_written(&self, line: &str) -> bool {
        // JSON has no header to tell the commands apart by.
        let has_fields = line.contains("\"pv\":") && line.contains("\"ply\":") == self.every_position;
        (self.style != Style::Json || has_fields) && (!self.check || line.contains("exact"))
    }

    fn shows_failure(&self, record: &Record, text: &str) -> bool {
        !record.scores.is_empty() && text.contains(MISMATCH_START)
    }

    fn is_one_line(&self) -> bool {
        !self.every_position && (self.style == Style::Json || self.limits.lines == 1)
    }
}

impl PositionTask {
    /// Whether the search tells only who wins.
    pub(super) fn is_win_draw_loss(&self) -> bool {
        self.limits.window.is_some()
    }

    /// Any move with the top score is right, and the file's list need not be complete or in order.
    fn mismatch(
        &self,
        position: Position,
        report: &Report,
        known: &[KnownScore],
        searcher: &mut Searcher<'_>,
    ) -> Option<String> {
        if let Some(cause) = known.iter().find_map(|known| position.play(known.turn?).err()) {
            return Some(format!("{MISMATCH_START}scores for legal moves, but {cause}"));
        }
        let top = known.iter().max_by_key(|known| known.score)?;
        if !self.allows(report.best(), top.score.into()) {
            return Some(format!(
                "{MISMATCH_START}{}, found {}",
                top.score,
                render::positions::value_text(report.best())
            ));
        }
        let listed = |line: &Line| known.iter().find(|known| known.turn == line.pv.first().copied());
        let differs = |line: &Line| {
            let known = listed(line).filter(|known| !self.allows(line, known.score.into()))?;
            Some(format!(
                "{MISMATCH_START}{} for {}, found {}",
                known.score,
                known.turn?,
                render::positions::value_text(line)
            ))
        };
        report.lines.iter().find_map(differs).or_else(|| {
            // If the file does not list our move, that may tie with its own, or it may credit the wrong one.
            let credited = top.turn?.square().filter(|_| listed(report.best()).is_none())?;
            differs(searcher.search(position, &Limits { moves: credited.into(), ..self.limits.clone() }).best())
        })
    }

    /// A bound is checked only for its side of a draw, so that the verdict does not depend on how tight it is.
    fn allows(&self, line: &Line, value: Score) -> bool {
        match line.bound {
            Some(Bound::Lower) => value > Score::ZERO,
            Some(Bound::Upper) => value < Score::ZERO,
            None if self.is_win_draw_loss() => value.cmp(&Score::ZERO) == line.score.cmp(&Score::ZERO),
            None => value == line.score,
        }
    }
}
