//! Searching the positions of each record, and checking them against a problem file's scores.

use std::ops::Range;

use super::task::{Progress, Remarks, Task, Tools};
use crate::batch::plan::{self, Cost};
use crate::board::{Discs, IllegalMove, Move, Position, Score, SquareSet};
use crate::engine::{Bound, Certainty, Limits, Line, Report};
use crate::notation::{KnownScore, Record};

/// The work of `solve` and `analyze`.
pub struct PositionTask {
    /// For each search.
    pub limits: Limits,
    /// Search every position of a game, and not only its last.
    pub every_position: bool,
    /// Compare exact answers with any scores in the file.
    pub check: bool,
}

/// A searched position.
pub struct Finding {
    /// How many moves of the record's game, passes included, lead to the position.
    pub ply: usize,
    pub position: Position,
    pub report: Report,
    /// How the answer compares with the file's scores, if it was checked.
    pub check: Option<Result<(), Mismatch>>,
    /// Those of the report, and any that the check took.
    pub nodes: u64,
}

/// A position in which none of the moves that were asked for can be played.
#[derive(Debug, thiserror::Error)]
#[error("none of the moves after --moves is legal here")]
pub struct NoLegalMove;

/// How an answer differs from a file's.
pub enum Mismatch {
    /// The file gives a score to a move that cannot be played.
    IllegalMove(IllegalMove),
    /// The position, or this move, has another value.
    Score { turn: Option<Move>, expected: Discs, found: Line },
}

fn position_after(record: &Record, ply: usize) -> Position {
    record.game.turns().nth(ply).map_or(record.game.position(), |(position, _)| position)
}

impl Task for PositionTask {
    type Answer = Result<Finding, NoLegalMove>;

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

    fn answer(&self, record: &Record, ply: usize, Tools { engine, stop, progress }: Tools<'_>) -> Option<Self::Answer> {
        let (position, mut nodes) = (position_after(record, ply), 0);
        if self.limits.moves != SquareSet::ALL && (position.legal_moves() & self.limits.moves).is_empty() {
            return Some(Err(NoLegalMove));
        }
        let mut search = |limits: &Limits| {
            let report = engine.search_with(position, limits, stop, |report| progress(Progress::Search(report)));
            nodes += report.nodes;
            report
        };
        let report = search(&self.limits);
        let is_exact = report.lines.iter().all(|line| line.certainty == Certainty::Exact);
        let is_checked = self.check && is_exact && !record.scores.is_empty() && ply == record.game.moves().len();
        let check = is_checked.then(|| self.mismatch(position, &report, &record.scores, search).map_or(Ok(()), Err));
        Some(Ok(Finding { ply, position, report, check, nodes }))
    }

    fn remarks(&self, _: &Record, answer: &Self::Answer) -> Remarks {
        let Ok(finding) = answer else { return Remarks { error: Some(NoLegalMove.to_string()), ..Remarks::default() } };
        let error = finding.mismatch().map(|mismatch| format!("mismatch: {mismatch}"));
        let left_out =
            (self.limits.moves & !finding.position.legal_moves()).filter(|_| self.limits.moves != SquareSet::ALL);
        let notes = left_out.map(|square| format!("{square}, after --moves, is not legal here")).collect();
        Remarks { error, notes, agrees: finding.check.as_ref().map(Result::is_ok), nodes: finding.nodes }
    }
}

impl PositionTask {
    /// Whether the search tells only who wins.
    pub(super) fn is_win_draw_loss(&self) -> bool {
        self.limits.window == Limits::win_draw_loss().window
    }

    /// Any move with the top score is right, and the file's list need not be complete or in order.
    fn mismatch(
        &self,
        position: Position,
        report: &Report,
        known: &[KnownScore],
        search: impl FnOnce(&Limits) -> Report,
    ) -> Option<Mismatch> {
        if let Some(cause) = known.iter().find_map(|known| position.play(known.turn?).err()) {
            return Some(Mismatch::IllegalMove(cause));
        }
        let top = known.iter().max_by_key(|known| known.score)?;
        if !self.allows(report.best(), top.score.into()) {
            return Some(Mismatch::Score { turn: None, expected: top.score, found: report.best().clone() });
        }
        let listed = |line: &Line| known.iter().find(|known| known.turn == line.pv.first().copied());
        let differs = |line: &Line| {
            let known = listed(line).filter(|known| !self.allows(line, known.score.into()))?;
            Some(Mismatch::Score { turn: Some(known.turn?), expected: known.score, found: line.clone() })
        };
        report.lines.iter().find_map(differs).or_else(|| {
            // If the file does not list our move, that may tie with its own, or it may credit the wrong one.
            let credited = top.turn?.square().filter(|_| listed(report.best()).is_none())?;
            let report = search(&Limits { moves: credited.into(), ..self.limits.clone() });
            differs(Some(report.best()).filter(|line| line.certainty == Certainty::Exact)?)
        })
    }

    /// A bound is checked only for its side of the window, so that the verdict does not depend on how tight it is.
    fn allows(&self, line: &Line, value: Score) -> bool {
        let (low, high) = self.limits.window.unwrap_or((-Score::MAX, Score::MAX));
        match line.bound {
            Some(Bound::Lower) => value >= high,
            Some(Bound::Upper) => value <= low,
            None if self.is_win_draw_loss() => value.cmp(&Score::ZERO) == line.score.cmp(&Score::ZERO),
            None => value == line.score,
        }
    }
}
