//! Judging every move of a game.

use std::cmp::Ordering;

use super::plan::{self, Cost};
use super::task::Task;
use crate::board::{Color, Game, Move, Position, Score, SquareSet};
use crate::engine::{Certainty, Depth, Engine, Limits, Report, StopSignal};
use crate::notation::Record;

/// Above every score, so that a window that ends here is open at the top.
const BEYOND_ANY_SCORE: Score = Score::from_discs(65);

/// The work of `review`.
pub struct ReviewTask {
    /// For positions that are not solved.
    pub depth: Depth,
    /// Positions with this many empty squares or fewer are solved.
    pub exact_empties: usize,
}

/// One move, judged. Scores are for the side that played it.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub position: Position,
    pub played: Move,
    pub score: Score,
    /// The move played, unless another is strictly better.
    pub best: Move,
    pub best_score: Score,
    pub certainty: Certainty,
}

impl Verdict {
    pub fn color(&self) -> Color {
        self.position.side_to_move()
    }

    pub fn loss(&self) -> Score {
        self.best_score - self.score
    }

    fn for_black(&self, score: Score) -> Score {
        if self.color() == Color::Black { score } else { -score }
    }

    /// Who is ahead after the move, with `Greater` for Black.
    fn leader(&self) -> Ordering {
        self.for_black(self.score).cmp(&Score::ZERO)
    }
}

/// A game with a verdict on each move, passes included.
pub struct Review {
    pub verdicts: Vec<Verdict>,
    pub nodes: u64,
}

impl Review {
    pub fn loss(&self, color: Color) -> Score {
        let own = self.verdicts.iter().filter(|verdict| verdict.color() == color);
        own.fold(Score::ZERO, |sum, verdict| sum + verdict.loss())
    }

    /// The index of the last move that gave away a win or a draw, if the lead never changed after it.
    /// Estimates can drift across zero with no such move, and then it is the loser's worst estimated one.
    pub fn decisive(&self) -> Option<usize> {
        let leader = self.verdicts.last()?.leader();
        let turns_game = |verdict: &Verdict| {
            verdict.leader() == leader && verdict.for_black(verdict.best_score).cmp(&Score::ZERO) != leader
        };
        let loser = match leader {
            Ordering::Greater => Some(Color::White),
            Ordering::Equal => None,
            Ordering::Less => Some(Color::Black),
        };
        let settled = self.verdicts.iter().rposition(|verdict| verdict.leader() != leader).map_or(0, |last| last + 1);
        self.verdicts.iter().rposition(turns_game).filter(|&index| index >= settled).or_else(|| {
            let is_suspect = |verdict: &Verdict| {
                Some(verdict.color()) == loser && verdict.certainty != Certainty::Exact && verdict.loss() > Score::ZERO
            };
            let suspects = self.verdicts.iter().enumerate().filter(|(_, verdict)| is_suspect(verdict));
            suspects.max_by_key(|(_, verdict)| verdict.loss()).map(|(index, _)| index)
        })
    }

    /// Black's lead under perfect play as the file gives it and as it was found, if both are known.
    pub fn perfect_play(&self, record: &Record) -> Option<(Score, Score)> {
        let stored = record.perfect_play?;
        let verdict = self.verdicts.iter().find(|verdict| verdict.position.empties() == stored.empties)?;
        (verdict.certainty == Certainty::Exact).then(|| (stored.lead.into(), verdict.for_black(verdict.best_score)))
    }
}

impl ReviewTask {
    fn limits(&self, position: Position) -> Limits {
        if position.empties() <= self.exact_empties { Limits::solve() } else { Limits::to_depth(self.depth) }
    }

    /// Works from the last move back. An exact value then serves the move before it, and the table the rest.
    fn judge_game(&self, game: &Game, search: &mut impl FnMut(Position, &Limits) -> Report) -> Vec<Verdict> {
        let end = game.position();
        let mut next = end.is_over().then(|| (end.result_for(end.side_to_move()).into(), Certainty::Exact));
        let judge = |(position, played)| {
            let verdict = self.judge_move(position, played, next, search);
            next = Some((verdict.best_score, verdict.certainty));
            verdict
        };
        let mut verdicts: Vec<Verdict> = game.turns().rev().map(judge).collect();
        verdicts.reverse();
        verdicts
    }

    /// `next` is the value of the position that the move led to, for the other side, if that is known.
    fn judge_move(
        &self,
        position: Position,
        played: Move,
        next: Option<(Score, Certainty)>,
        search: &mut impl FnMut(Position, &Limits) -> Report,
    ) -> Verdict {
        let limits = self.limits(position);
        let own = played.square().map_or(SquareSet::EMPTY, SquareSet::from);
        let others = position.legal_moves() & !own;
        let is_solved = limits.depth.plies() >= position.empties();
        // Estimates from different depths do not compare, so the move played is searched as its rivals are.
        // A proven wipe-out needs no comparing.
        let reusable = next.filter(|&(score, certainty)| {
            others.is_empty() || certainty == Certainty::Exact && (is_solved || -score == Score::MAX)
        });
        let (score, certainty) = reusable.map(|(score, certainty)| (-score, certainty)).unwrap_or_else(|| {
            let report = search(position, &Limits { moves: own, ..limits.clone() });
            (report.best().score, report.best().certainty)
        });
        let verdict = Verdict { position, played, score, best: played, best_score: score, certainty };
        if others.is_empty() || score == Score::MAX {
            return verdict;
        }
        let report = search(position, &Limits { moves: others, window: Some((score, BEYOND_ANY_SCORE)), ..limits });
        let (rival, certainty) = (report.best(), certainty.min(report.best().certainty));
        match report.best_move().filter(|_| rival.bound.is_none() && rival.score > score) {
            Some(best) => Verdict { best, best_score: rival.score, certainty, ..verdict },
            None => Verdict { certainty, ..verdict },
        }
    }
}

impl Task for ReviewTask {
    type Answer = Review;

    fn cost(&self, record: &Record, _: usize) -> Cost {
        let searches = record.game.turns().map(|(position, _)| Cost::of_search(position, &self.limits(position)));
        searches.fold(Cost::default(), Cost::and)
    }

    fn useful_table_mb(&self) -> usize {
        plan::useful_table_mb(&Limits::to_depth(self.depth)).max(plan::solve_table_mb(self.exact_empties))
    }

    fn answer(&self, record: &Record, _: usize, engine: &mut Engine, stop: &StopSignal) -> Review {
        let mut nodes = 0;
        let verdicts = self.judge_game(&record.game, &mut |position, limits| {
            let report = engine.search_with(position, limits, stop, |_| {});
            nodes += report.nodes;
            report
        });
        Review { verdicts, nodes }
    }
}
