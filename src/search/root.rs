//! The root: iterative deepening, aspiration windows and multi-PV.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::node::{Aborted, INFINITY, Node, Window};
use super::schedule::{self, Iteration};
use super::worker::Worker;
use super::{Bound, Certainty, Confidence, Depth, Limits, Line, Report};
use crate::board::{Move, Position, Score};
use crate::simd::Backend;
use crate::support::time::Instant;

/// How far a midgame window first reaches on either side of the last score. It doubles with each failure.
const ASPIRATION_REACH: Score = Score::from_discs(3);

struct RootMove {
    turn: Move,
    next: Position,
    /// Its latest score, which may be a bound.
    score: Score,
}

/// The search of one position, as the main thread runs it.
pub struct Root<'a, 'b, B> {
    worker: &'b mut Worker<'a, B>,
    position: Position,
    limits: &'b Limits,
    /// Best first.
    moves: Vec<RootMove>,
    /// Whether `moves` has every legal move, so that the best score is the position's own.
    complete: bool,
    /// The best move of the last finished iteration.
    leader: Option<Move>,
    /// The best move of the unfinished one, once that has overtaken the leader, and its value if that is known.
    improvement: Option<(Move, Option<Score>)>,
}

impl<'a, 'b, B: Backend> Root<'a, 'b, B> {
    pub fn new(worker: &'b mut Worker<'a, B>, position: Position, limits: &'b Limits) -> Self {
        let legal = position.legal_moves();
        let wanted = if (legal & limits.moves).is_empty() { legal } else { legal & limits.moves };
        let successors = position.successors().filter(|(turn, _)| turn.square().is_none_or(|at| wanted.contains(at)));
        let moves = successors.map(|(turn, next)| RootMove { turn, next, score: Score::ZERO }).collect();
        Self { worker, position, limits, moves, complete: wanted == legal, leader: None, improvement: None }
    }

    /// Runs the iterations, starting none after `soft_limit`.
    pub fn run(mut self, started: Instant, soft_limit: Option<Duration>, progress: &mut dyn FnMut(&Report)) -> Report {
        let mut report = Report { lines: Vec::new(), nodes: 0, time: Duration::ZERO };
        let mut publish = |report: &mut Report, worker: &mut Worker<B>, lines| {
            *report = Report { lines, nodes: worker.total_nodes(), time: started.elapsed() };
            progress(report);
        };
        if self.moves.is_empty() {
            let over = Iteration { depth: Depth::new(0), confidence: Confidence::FULL, certainty: Certainty::Exact };
            publish(
                &mut report,
                self.worker,
                vec![line(over, self.position.board().result().into(), None, Vec::new())],
            );
            return report;
        }
        let hint = self.worker.shared.table.probe(self.position.board()).and_then(|entry| entry.best);
        let iterations =
            schedule::iterations(self.position.empties(), self.limits, self.worker.shared.midgame_confidence);
        for iteration in iterations {
            match self.iterate(iteration, report.lines.is_empty()) {
                Ok(lines) => {
                    self.leader = lines[0].pv.first().copied();
                    publish(&mut report, self.worker, lines);
                }
                Err(Aborted) => {
                    if let Some(line) = self.unfinished_line(iteration, report.best()) {
                        publish(&mut report, self.worker, vec![line]);
                    }
                    break;
                }
            }
            if iteration.depth.plies() == 1 && self.limits.lines <= 1 {
                // An earlier, deeper search knows better than this one.
                self.moves.sort_by_key(|root_move| root_move.turn.square() != hint);
            }
            self.worker.shared.may_halt.store(true, Relaxed);
            self.worker.check_limits();
            if self.worker.poll().is_err() || soft_limit.is_some_and(|limit| report.time >= limit) {
                break;
            }
        }
        Report { nodes: self.worker.total_nodes(), time: started.elapsed(), ..report }
    }

    fn iterate(&mut self, iteration: Iteration, is_first: bool) -> Result<Vec<Line>, Aborted> {
        let wanted = self.limits.lines.clamp(1, self.moves.len());
        let outer = self.outer_window();
        self.improvement = None;
        if is_first {
            // One ply costs the same whatever the window, and values for all the moves put them in order.
            for index in 0..self.moves.len() {
                self.moves[index].score = -self.worker.search::<true>(&self.child(index, iteration), Window::FULL)?;
            }
            self.moves.sort_by_key(|root_move| -root_move.score);
        } else {
            for first in 0..wanted {
                self.aspire(first, iteration, outer)?;
            }
            self.moves[..wanted].sort_by_key(|root_move| -root_move.score);
        }
        let lines = self.moves[..wanted].iter().map(|root_move| {
            let bound = match root_move.score {
                score if score <= outer.alpha => Some(Bound::Upper),
                score if score >= outer.beta => Some(Bound::Lower),
                _ => None,
            };
            let proven = (iteration.certainty == Certainty::Exact && bound.is_none()).then_some(root_move.score);
            let pv = self.worker.variation(self.position, root_move.turn, iteration.depth, proven);
            line(iteration, root_move.score, bound, pv)
        });
        Ok(lines.collect())
    }

    /// The caller's window, made sane.
    fn outer_window(&self) -> Window {
        self.limits.window.map_or(Window::FULL, |(low, high)| {
            let alpha = low.clamp(-INFINITY, Score::MAX);
            Window { alpha, beta: high.clamp(alpha + Score::STEP, INFINITY) }
        })
    }

    /// What an iteration that was cut short adds to the `last` finished one.
    fn unfinished_line(&mut self, iteration: Iteration, last: &Line) -> Option<Line> {
        let (turn, value) = self.improvement.filter(|_| self.limits.lines <= 1)?;
        let Some(score) = value else {
            // A bound is no value, so the position keeps the one it had, and only the move changes.
            return Some(Line { pv: self.worker.variation(self.position, turn, last.depth, None), ..last.clone() });
        };
        // The other moves have not all been refuted, so such a line is never exact.
        let iteration = match iteration.certainty {
            Certainty::Exact => {
                Iteration { certainty: Certainty::Probable, confidence: Confidence::LOWEST, ..iteration }
            }
            _ => iteration,
        };
        Some(line(iteration, score, None, self.worker.variation(self.position, turn, iteration.depth, None)))
    }

    fn child(&self, index: usize, iteration: Iteration) -> Node {
        let RootMove { turn, next, .. } = self.moves[index];
        let node = Node::new(next.board(), iteration.depth.less(u8::from(turn != Move::Pass)), iteration.confidence);
        Node { expects_cut: true, ..node }
    }

    /// Brings the best of the moves from `first` on to that place, with its value or a bound outside `outer`.
    /// The window starts narrow around the last score, and moves until it holds the new one.
    fn aspire(&mut self, first: usize, iteration: Iteration, outer: Window) -> Result<(), Aborted> {
        let last = self.moves[first].score;
        let (guess, mut reach) = if iteration.certainty == Certainty::Estimate {
            (last, ASPIRATION_REACH)
        } else {
            (last.nearest_result().into(), Score::from_discs(1))
        };
        let mut window = Window { alpha: guess - reach, beta: guess + reach };
        // A failure settles one side, so the window leaves that behind. Inexact searches can contradict each other
        // for ever, so after their first failure it only grows.
        let mut may_shrink = true;
        loop {
            window.alpha = window.alpha.clamp(outer.alpha, outer.beta - Score::STEP);
            window.beta = window.beta.clamp(window.alpha + Score::STEP, outer.beta);
            let score = self.search_moves(first, iteration, window)?;
            if score <= window.alpha && score > outer.alpha {
                window =
                    Window { alpha: score - reach, beta: if may_shrink { score + Score::STEP } else { window.beta } };
            } else if score >= window.beta && score < outer.beta {
                window =
                    Window { alpha: if may_shrink { score - Score::STEP } else { window.alpha }, beta: score + reach };
            } else {
                return Ok(());
            }
            may_shrink = iteration.certainty == Certainty::Exact;
            reach = (reach + reach).min(INFINITY + INFINITY);
        }
    }

    fn search_moves(&mut self, first: usize, iteration: Iteration, window: Window) -> Result<Score, Aborted> {
        let (mut rest, mut best) = (window, -INFINITY);
        for index in first..self.moves.len() {
            let score = self.worker.search_pv_child(&self.child(index, iteration), rest, index - first)?;
            self.moves[index].score = score;
            best = best.max(score);
            if score > rest.alpha {
                let turn = self.moves[index].turn;
                if Some(turn) != self.leader || self.improvement.is_some() {
                    self.improvement = Some((turn, (score < window.beta).then_some(score)));
                }
                self.moves[first..=index].rotate_right(1);
                rest.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        // If every move failed low, the bound for them all is the highest one.
        self.moves[first].score = best;
        if first == 0 && self.complete {
            let node = Node::new(self.position.board(), iteration.depth, iteration.confidence);
            self.worker.remember(&node, window, best, self.moves[0].turn.square(), false);
        }
        Ok(best)
    }
}

fn line(iteration: Iteration, score: Score, bound: Option<Bound>, pv: Vec<Move>) -> Line {
    let Iteration { depth, confidence, certainty } = iteration;
    Line { score, bound, certainty, depth, confidence, pv }
}
