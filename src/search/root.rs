//! The root: iterative deepening and multi-PV.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::aspiration::aspire;
use super::clock::{Instability, TimePlan};
use super::moves::{Candidate, MoveList};
use super::node::{Aborted, INFINITY, Node, Searched, Window};
use super::pvs::Progress;
use super::schedule::{self, Iteration};
use super::split::trace::Event;
use super::split::{Outcome, Task};
use super::table::TableEntry;
use super::worker::Worker;
use super::{Bound, Certainty, Confidence, Limits, Line, Report};
use crate::board::{Move, Position, Score, Square, SquareSet};
use crate::simd::{Backend, Portable};
use crate::support::time::Instant;

struct RootMove {
    mv: Move,
    next: Position,
    /// Its latest score, which may be a bound.
    score: Score,
    /// Its score in the search that is under way, if that was found ahead of its turn.
    found: Option<Score>,
    /// Its value, once it is known to win or lose by 64. Nothing but a proof gives those scores.
    wipe_out: Option<Score>,
    /// How far it has been searched for one.
    safe_plies: usize,
    /// What it has cost in this iteration.
    nodes: u64,
}

impl RootMove {
    /// Looks again only if the search has become deeper, and at every line only once.
    fn allows_wipe_out(&mut self, worker: &mut Worker<impl Backend>, plies: usize) -> bool {
        let checked = std::mem::replace(&mut self.safe_plies, plies);
        self.wipe_out.is_none() && plies > checked && worker.wipes_out(self.next.board(), checked, plies)
    }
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
        let successors = position.successors().filter(|(mv, _)| mv.square().is_none_or(|at| wanted.contains(at)));
        let moves = successors
            .map(|(mv, next)| RootMove {
                mv,
                next,
                score: Score::ZERO,
                found: None,
                wipe_out: None,
                safe_plies: 0,
                nodes: 0,
            })
            .collect();
        Self { worker, position, limits, moves, complete: wanted == legal, leader: None, improvement: None }
    }

    /// Runs the iterations, for as long as the plan allows.
    pub fn run(mut self, started: Instant, plan: TimePlan, progress: &mut dyn FnMut(&Report)) -> Report {
        let mut report = Report { lines: Vec::new(), nodes: 0, time: Duration::ZERO };
        let mut publish = |report: &mut Report, worker: &mut Worker<B>, lines| {
            *report = Report { lines, nodes: worker.total_nodes(), time: started.elapsed() };
            progress(report);
        };
        if self.moves.is_empty() {
            let over = Iteration::exact(0);
            publish(
                &mut report,
                self.worker,
                vec![line(over, self.position.board().result().into(), None, Vec::new())],
            );
            return report;
        }
        let earlier = self.worker.shared.table.probe(self.position.board());
        let iterations =
            schedule::iterations(self.position.empties(), self.limits, self.worker.shared.midgame_confidence);
        let last = iterations[iterations.len() - 1];
        let (mut instability, mut solving, mut reached) = (Instability::default(), false, None);
        for iteration in iterations {
            let is_known = reached.is_some_and(|reached| iteration != last && !iteration.goes_beyond(reached));
            if is_known || solving && iteration.certainty == Certainty::Estimate {
                continue;
            }
            match self.iterate(iteration, report.lines.is_empty()) {
                Ok(lines) => {
                    let nodes = self.moves.iter().map(|root_move| root_move.nodes).sum();
                    instability =
                        instability.after_iteration(self.moves[0].nodes, nodes, Some(self.moves[0].mv) != self.leader);
                    solving = schedule::is_time_to_solve(self.position.empties(), self.limits, &lines[0], nodes);
                    publish(&mut report, self.worker, lines);
                }
                Err(Aborted) if reached.is_some_and(|reached| !iteration.goes_beyond(reached)) => break,
                Err(Aborted) => {
                    if let Some(line) = self.unfinished_line(iteration, report.best()) {
                        publish(&mut report, self.worker, vec![line]);
                    }
                    break;
                }
            }
            let proven = report.lines.iter().all(|line| line.certainty == Certainty::Exact);
            if let Some(earlier) = earlier.filter(|_| self.leader.is_none() && self.limits.lines <= 1 && !proven) {
                self.bring_forward(0, earlier.best);
                reached = self.resumable(earlier, iteration, last);
                if let Some(reached) = reached {
                    self.moves[0].score = earlier.lower;
                    let pv = self.worker.variation(self.position, self.moves[0].mv, reached.depth, None);
                    publish(&mut report, self.worker, vec![line(reached, earlier.lower, None, pv)]);
                }
            }
            self.leader = report.best_move();
            self.worker.shared.may_halt.store(true, Relaxed);
            self.worker.check_limits();
            if proven || self.worker.poll().is_err() || plan.is_spent(report.time, instability) {
                break;
            }
        }
        Report { nodes: self.worker.total_nodes(), time: started.elapsed(), ..report }
    }

    /// The iteration that an `earlier` search's entry stands for, if this search can go on from there, so that none
    /// of its own shallower iterations overrules that move. The entry's move has to be the first of the moves.
    fn resumable(&mut self, earlier: TableEntry, first: Iteration, last: Iteration) -> Option<Iteration> {
        let reached = Iteration::unproven(self.position.empties(), earlier.depth, earlier.confidence);
        let is_within_limits = reached.depth <= last.depth
            && (reached.certainty == Certainty::Estimate || reached.confidence <= last.confidence);
        let fits = self.complete
            && self.limits.window.is_none()
            && (earlier.lower, earlier.best) == (earlier.upper, self.moves[0].mv.square())
            && !earlier.is_wipe_out()
            && (reached.confidence >= first.confidence || reached.certainty == Certainty::Probable && first.prunes())
            && reached.goes_beyond(first)
            // A search with a budget may stop short of its last iteration, and the entry then stands.
            && (is_within_limits || self.limits.has_budget());
        // Only the root looks for every short wipe-out, and the entry may come from a node below one.
        let is_trap = fits && self.moves[0].allows_wipe_out(self.worker, reached.depth.plies() - 1);
        self.moves[0].wipe_out = self.moves[0].wipe_out.or(is_trap.then_some(-Score::MAX));
        (fits && !is_trap).then_some(reached)
    }

    /// Puts the move to this square in place `first`, if it is among the moves from there on.
    fn bring_forward(&mut self, first: usize, square: Option<Square>) {
        if let Some(index) = self.moves[first..].iter().position(|root_move| root_move.mv.square() == square) {
            self.moves[first..=first + index].rotate_right(1);
        }
    }

    fn iterate(&mut self, iteration: Iteration, is_first: bool) -> Result<Vec<Line>, Aborted> {
        let wanted = self.limits.lines.clamp(1, self.moves.len());
        let outer = self.outer_window();
        self.improvement = None;
        self.moves.iter_mut().for_each(|root_move| root_move.nodes = 0);
        if is_first {
            // One ply costs the same whatever the window, and values for all the moves put them in order.
            for index in 0..self.moves.len() {
                self.search_move(index, iteration, Window::FULL, 0)?;
            }
            sort_by_score(&mut self.moves);
        } else if wanted == self.moves.len() && wanted > 1 {
            self.value_all(iteration, outer)?;
        } else {
            for first in 0..wanted {
                self.find_best(first, iteration, outer)?;
            }
            sort_by_score(&mut self.moves[..wanted]);
        }
        if self.complete && !is_first {
            let RootMove { mv, score, .. } = self.moves[0];
            self.worker.remember(&self.node(iteration), outer, score, mv.square(), false);
        }
        let lines = self.moves[..wanted].iter().map(|root_move| {
            let bound = match root_move.score {
                score if score <= outer.alpha => Some(Bound::Upper),
                score if score >= outer.beta => Some(Bound::Lower),
                _ => None,
            };
            let iteration = if root_move.wipe_out == Some(root_move.score) {
                Iteration::exact(self.position.empties())
            } else {
                iteration
            };
            let proven = (iteration.certainty == Certainty::Exact && bound.is_none()).then_some(root_move.score);
            let pv = self.worker.variation(self.position, root_move.mv, iteration.depth, proven);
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

    /// What an iteration that was cut short adds to the `last` finished one. The table gets the better move too.
    fn unfinished_line(&mut self, iteration: Iteration, last: &Line) -> Option<Line> {
        let (mv, value) = self.improvement.filter(|_| self.limits.lines <= 1)?;
        if self.complete && last.bound.is_none() {
            let (lower, upper, best) = (last.score, last.score, mv.square());
            let entry = TableEntry { lower, upper, best, depth: last.depth, confidence: last.confidence };
            self.worker.shared.table.store(self.position.board(), entry);
        }
        let Some(score) = value else {
            // A bound is no value, so the position keeps the one it had, and only the move changes.
            return Some(Line { pv: self.worker.variation(self.position, mv, last.depth, None), ..last.clone() });
        };
        // The other moves have not all been refuted, so such a line is never exact.
        let iteration = match iteration.certainty {
            Certainty::Exact => {
                Iteration { certainty: Certainty::Probable, confidence: Confidence::LOWEST, ..iteration }
            }
            _ => iteration,
        };
        Some(line(iteration, score, None, self.worker.variation(self.position, mv, iteration.depth, None)))
    }

    fn child(&self, index: usize, iteration: Iteration) -> Node {
        let RootMove { mv, next, .. } = self.moves[index];
        let node = Node::new(next.board(), iteration.depth.less(u8::from(mv != Move::Pass)), iteration.confidence);
        Node { expects_cut: true, ..node }
    }

    fn node(&self, iteration: Iteration) -> Node {
        Node::new(self.position.board(), iteration.depth, iteration.confidence)
    }

    /// Brings the best of the moves from `first` on to that place, with its value or a bound outside `outer`.
    fn find_best(&mut self, first: usize, iteration: Iteration, outer: Window) -> Searched {
        let (node, tuning) = (self.node(iteration), self.worker.shared.tuning);
        aspire(&node, self.moves[first].score, outer, tuning, |window| self.search_moves(first, iteration, window))
    }

    /// Gives every move its value, or a bound outside `outer`. No move then has to wait for another.
    fn value_all(&mut self, iteration: Iteration, outer: Window) -> Result<(), Aborted> {
        let (node, progress) = (self.node(iteration), Progress::new(outer, None));
        let mut open = self.open_moves(0, iteration);
        if self.worker.may_split(&node) {
            let outcome = self.worker.split(&node, Task::Value, progress, &open)?;
            self.keep_scores(&outcome, outcome.finished);
        } else {
            while let Some(candidate) = open.take_best() {
                let score = self.worker.do_task(&node, Task::Value, candidate, &progress)?;
                let same = |root_move: &&mut RootMove| root_move.mv == Move::Play(candidate.square);
                self.moves.iter_mut().filter(same).for_each(|root_move| root_move.found = Some(score));
            }
        }
        for index in 0..self.moves.len() {
            self.search_move(index, iteration, outer, 0)?;
        }
        sort_by_score(&mut self.moves);
        Ok(())
    }

    /// Tests the moves from `first` on against `alpha` on all threads, until one beats it. That one comes next.
    fn test_together(&mut self, first: usize, iteration: Iteration, alpha: Score) -> Result<(), Aborted> {
        let (open, earlier_nodes) = (self.open_moves(first, iteration), self.worker.total_nodes());
        let progress = Progress { started: 1, ..Progress::new(Window::above(alpha), None) };
        let outcome = self.worker.split(&self.node(iteration), Task::Test, progress, &open)?;
        self.keep_scores(&outcome, outcome.finished.filter(|square| outcome.scores[square.index()] <= alpha).collect());
        self.moves[first].nodes += self.worker.total_nodes() - earlier_nodes;
        if outcome.progress.best.is_some() {
            self.bring_forward(first, outcome.progress.best);
            self.note_challenger(first, iteration);
        }
        Ok(())
    }

    /// The moves from `first` on that need a search. Their priorities are their last scores.
    fn open_moves(&mut self, first: usize, iteration: Iteration) -> MoveList {
        let mut open = MoveList::new();
        for index in first..self.moves.len() {
            let RootMove { mv, score, found, .. } = self.moves[index];
            if let (Move::Play(square), None, None) = (mv, found, self.proven_wipe_out(index, iteration)) {
                let mut candidate = Candidate::new(Portable, self.position.board(), square);
                candidate.priority = score.centidiscs();
                open.push(candidate);
            }
        }
        open
    }

    fn keep_scores(&mut self, outcome: &Outcome, squares: SquareSet) {
        for root_move in &mut self.moves {
            let square = root_move.mv.square().filter(|&square| squares.contains(square));
            root_move.found = root_move.found.or(square.map(|square| outcome.scores[square.index()]));
        }
    }

    /// The move's value, if it is known to be 64 either way or wins by a short forced line.
    fn proven_wipe_out(&mut self, index: usize, iteration: Iteration) -> Option<Score> {
        let child = self.child(index, iteration);
        let mut wins = || child.is_selective_midgame() && self.worker.is_wiped_out(child.board, child.depth.plies());
        self.moves[index].wipe_out.or_else(|| wins().then_some(Score::MAX))
    }

    /// A move has beaten the best one in a null window. If time runs out before it has a value, it is played.
    fn note_challenger(&mut self, index: usize, iteration: Iteration) {
        let (child, root_move) = (self.child(index, iteration), &mut self.moves[index]);
        if child.is_selective_midgame() && root_move.allows_wipe_out(self.worker, child.depth.plies()) {
            root_move.wipe_out = Some(-Score::MAX);
        } else {
            self.improvement = Some((root_move.mv, None));
        }
    }

    fn search_move(
        &mut self,
        index: usize,
        iteration: Iteration,
        window: Window,
        rank: usize,
    ) -> Result<Score, Aborted> {
        let (child, earlier_nodes) = (self.child(index, iteration), self.worker.total_nodes());
        let (may_hide_an_end, plies) = (child.is_selective_midgame(), child.depth.plies());
        let mut score = match self.moves[index].found.take().or_else(|| self.proven_wipe_out(index, iteration)) {
            Some(score) => score,
            None if rank == 0 => self.worker.search_pv_child(&child, window, 0)?,
            None => match self.worker.search_pv_child(&child, Window::above(window.alpha), rank)? {
                bound if bound <= window.alpha || bound >= window.beta => bound,
                _ => {
                    self.note_challenger(index, iteration);
                    self.worker.search_pv_child(&child, window, 0)?
                }
            },
        };
        if self.moves[index].wipe_out == Some(-Score::MAX)
            || may_hide_an_end && score > window.alpha && self.moves[index].allows_wipe_out(self.worker, plies)
        {
            score = -Score::MAX;
        }
        // No value lies beyond 64, so a bound of that is a value too, if it is the right kind.
        let is_proof = score == Score::MAX && score > window.alpha || score == -Score::MAX && score < window.beta;
        let root_move = &mut self.moves[index];
        root_move.nodes += self.worker.total_nodes() - earlier_nodes;
        (root_move.score, root_move.wipe_out) = (score, root_move.wipe_out.or(is_proof.then_some(score)));
        Ok(score)
    }

    fn search_moves(&mut self, first: usize, iteration: Iteration, window: Window) -> Result<Score, Aborted> {
        let (mut rest, mut best) = (window, -INFINITY);
        let (node, moves) = (self.node(iteration), self.moves.len() - first);
        self.worker.trace(&node, Event::open(&node, moves));
        for index in first..self.moves.len() {
            let confirmed = self.improvement;
            if index > first && self.moves[index].found.is_none() && self.worker.may_split(&node) {
                self.test_together(index, iteration, rest.alpha)?;
            }
            self.worker.trace(&node, Event::Move);
            let score = self.search_move(index, iteration, rest, index - first)?;
            (best, self.improvement) = (best.max(score), confirmed);
            if score > rest.alpha {
                let mv = self.moves[index].mv;
                if Some(mv) != self.leader || self.improvement.is_some() {
                    self.improvement = Some((mv, (score < window.beta).then_some(score)));
                }
                self.moves[first..=index].rotate_right(1);
                rest.alpha = score;
                if score >= window.beta {
                    break;
                }
            }
        }
        self.worker.trace(&node, Event::Close);
        self.moves.iter_mut().for_each(|root_move| root_move.found = None);
        // If every move failed low, the bound for them all is the highest one.
        self.moves[first].score = best;
        Ok(best)
    }
}

/// Best first. It stands apart from [`Root`], so that it is compiled once and not for each back end.
fn sort_by_score(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| -root_move.score);
}

fn line(iteration: Iteration, score: Score, bound: Option<Bound>, pv: Vec<Move>) -> Line {
    let Iteration { depth, confidence, certainty } = iteration;
    Line { score, bound, certainty, depth, confidence, pv }
}
