//! Principal-variation search: every node of the midgame, and the upper nodes of a solve.

use super::Confidence;
use super::endgame::{self, Stability, stability};
use super::moves::{Candidate, MoveList};
use super::node::{Aborted, INFINITY, Node, Searched, Window};
use super::split::Task;
use super::split::trace::Event;
use super::table::TableEntry;
use super::worker::Worker;
use crate::board::{Score, Square, SquareSet};
use crate::eval::estimate::Estimate;
use crate::simd::Backend;

/// From this depth a midgame node looks its children up in the table first. In a solve, any node whose children are there does.
const LOOK_UP_DEPTH: usize = 5;

/// Up to this depth the evaluation may settle a node before the table is asked, which would know little more.
const ESTIMATE_FIRST_DEPTH: usize = 3;

/// The best move so far at a node, and the window that is left.
#[derive(Clone, Copy)]
pub struct Progress {
    pub window: Window,
    pub score: Score,
    pub best: Option<Square>,
    /// How many moves have been started.
    pub started: usize,
    /// The node's evaluation, in a selective midgame search.
    pub estimate: Option<Estimate>,
}

impl Progress {
    #[inline(always)]
    pub fn new(window: Window, estimate: Option<Estimate>) -> Self {
        Self { window, score: -INFINITY, best: None, started: 0, estimate }
    }

    #[inline(always)]
    pub fn note(&mut self, square: Square, score: Score) {
        self.score = self.score.max(score);
        if score > self.window.alpha {
            self.window.alpha = score;
            self.best = Some(square);
        }
    }

    #[inline(always)]
    pub fn is_cut_off(&self) -> bool {
        self.score >= self.window.beta
    }
}

impl<B: Backend> Worker<'_, B> {
    /// Searches a node. Unless `PV` is set, the window must be a null one.
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, node: &Node, window: Window) -> Searched {
        if !PV && node.reaches_end() && node.empties() <= endgame::MAX_EMPTIES {
            return Ok(self.solve(node.board, window.alpha.result_at_most()).into());
        }
        if node.depth.plies() == 0 {
            // A result never comes from the cache of estimates, whose keys can collide.
            return Ok(if node.reaches_end() { node.board.result().into() } else { self.estimate(node).value });
        }
        if !PV
            && node.depth.plies() <= ESTIMATE_FIRST_DEPTH
            && let Some(estimate) = node.estimate.filter(|_| node.is_selective_midgame())
            && let Some(score) = self.cut_by_estimate(node, estimate, window.alpha)
        {
            return Ok(score);
        }
        self.backend.enter(
            #[inline(always)]
            |this: &mut Self, node, window| this.expand::<PV>(node, window),
            self,
            node,
            window,
        )
    }

    #[inline(always)]
    fn expand<const PV: bool>(&mut self, node: &Node, window: Window) -> Searched {
        if window.alpha >= Score::MAX || window.beta <= -Score::MAX {
            return Ok(window.alpha.clamp(-Score::MAX, Score::MAX));
        }
        let uses_table = PV || node.depth.plies() > 1;
        if uses_table {
            self.shared.table.prefetch(self.backend, node.board);
            self.prefetch_estimate(node.board);
            self.poll()?;
        }
        self.nodes += 1;
        let moves = self.backend.moves(node.board);
        if node.reaches_end()
            && let Stability::CutOff(bound) =
                stability(self.backend, node.board, moves, (window.beta - Score::STEP).result_at_most())
        {
            return Ok(bound.into());
        }
        if moves.is_empty() {
            if self.backend.moves(node.board.passed()).is_empty() {
                return Ok(node.board.result().into());
            }
            return Ok(-self.search::<PV>(&node.passed(), -window)?);
        }
        if !uses_table {
            return Ok(self.best_leaf(node, moves, window));
        }

        let entry = self.shared.table.probe(node.board);
        if let Some(entry) = entry
            && (!PV || node.reaches_end() || entry.is_wipe_out())
            && let Some(score) = self.settled_by(entry, node, window)
        {
            return Ok(score);
        }
        let mut progress = Progress::new(window, None);
        if node.is_selective_midgame() || !PV && node.confidence < Confidence::FULL {
            let estimate = self.estimate(node);
            if !PV && let Some(score) = self.probcut(node, estimate, window.alpha, entry)? {
                return Ok(score);
            }
            progress.estimate = Some(estimate).filter(|_| !node.reaches_end());
        }

        let guesses = self.guesses;
        // A shallow search keeps the first move that was good enough for it, which in a solve can be expensive to prove.
        let trusted = entry.filter(|entry| PV || !node.reaches_end() || entry.depth == node.depth);
        let first = trusted.and_then(|entry| entry.best).filter(|&square| moves.contains(square));
        let progress = self.search_moves::<PV>(node, progress, moves, first)?;
        self.remember(node, window, progress.score, progress.best, self.guesses == guesses);
        Ok(progress.score)
    }

    /// A node one ply above the leaves.
    #[inline(always)]
    fn best_leaf(&mut self, node: &Node, moves: SquareSet, window: Window) -> Score {
        let estimate = if node.is_selective_midgame() { Some(self.estimate(node)) } else { None };
        let (mut progress, mut list) = (Progress::new(window, estimate), MoveList::new());
        self.list_moves(node, moves, &mut progress, &mut list);
        self.rank_cheaply(node, &mut list);
        let mut best = progress.score;
        while let Some(candidate) = list.take_best() {
            let child = node.child(candidate.square, candidate.flips);
            best = best.max(-self.evaluate_move(node, estimate, &candidate, &child).value);
            if best >= window.beta {
                self.local.killers[node.empties()].record(candidate.square);
                break;
            }
        }
        best
    }

    /// The evaluation of a move's `child`. If the node's own is given, the difference goes into the history.
    #[inline(always)]
    pub fn evaluate_move(
        &mut self,
        node: &Node,
        own: Option<Estimate>,
        candidate: &Candidate,
        child: &Node,
    ) -> Estimate {
        let estimate = self.estimate(child);
        if let Some(own) = own {
            self.local.history.record(node, candidate, -estimate.value - own.value, self.shared.tuning.history_rate);
        }
        estimate
    }

    /// The node's score, if a table entry is thorough enough to give it.
    #[inline(always)]
    fn settled_by(&mut self, entry: TableEntry, node: &Node, window: Window) -> Option<Score> {
        if entry.is_wipe_out() {
            return Some(if entry.lower >= Score::MAX { Score::MAX } else { -Score::MAX });
        }
        if entry.depth < node.depth || entry.confidence < node.confidence {
            return None;
        }
        let score = match entry {
            TableEntry { lower, upper, .. } if lower >= window.beta || lower == upper => lower,
            TableEntry { upper, .. } if upper <= window.alpha => upper,
            _ => return None,
        };
        self.guesses += u64::from(entry.confidence < Confidence::FULL);
        Some(score)
    }

    /// Stores a node's result. A `proven` one serves every confidence.
    #[inline(always)]
    pub fn remember(&self, node: &Node, window: Window, score: Score, best: Option<Square>, proven: bool) {
        let entry = TableEntry {
            lower: if score > window.alpha { score } else { -INFINITY },
            upper: if score < window.beta { score } else { INFINITY },
            depth: node.depth,
            confidence: if proven { Confidence::FULL } else { node.confidence },
            best,
        };
        self.shared.table.store(node.board, entry);
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(
        &mut self,
        node: &Node,
        mut progress: Progress,
        mut moves: SquareSet,
        first: Option<Square>,
    ) -> Result<Progress, Aborted> {
        self.trace(node, Event::open(node, moves.len()));
        // The table's move usually settles the node, so the others are not even ranked until it has failed.
        if let Some(square) = first {
            let candidate = Candidate::new(self.backend, node.board, square);
            self.prefetch_estimate(node.board.after(square, candidate.flips));
            self.trace(node, Event::Move);
            progress.note(square, self.search_move::<PV>(node, candidate, &progress)?);
            progress.started = 1;
            moves = moves ^ square.into();
        }
        if !progress.is_cut_off() {
            let mut list = MoveList::new();
            self.list_moves(node, moves, &mut progress, &mut list);
            if !PV && node.depth.plies() >= if node.reaches_end() { endgame::MAX_EMPTIES + 2 } else { LOOK_UP_DEPTH } {
                self.look_up_children(node, &list, &mut progress);
            }
            if !progress.is_cut_off() {
                self.rank::<PV>(node, &mut list, &progress)?;
            }
            while !progress.is_cut_off() {
                if progress.started > 0 && list.len() > 1 && self.may_split(node) {
                    progress =
                        self.split(node, if PV { Task::Principal } else { Task::Test }, progress, &list)?.progress;
                    break;
                }
                let Some(candidate) = list.take_best() else { break };
                self.trace(node, Event::Move);
                let score = self.search_move::<PV>(node, candidate, &progress)?;
                progress.note(candidate.square, score);
                progress.started += 1;
            }
        }
        self.trace(node, Event::Close);
        if let Some(square) = progress.best.filter(|_| progress.is_cut_off()) {
            self.local.killers[node.empties()].record(square);
        }
        Ok(progress)
    }

    /// Enhanced transposition cut-off: a child that the table already refutes settles a null-window node.
    #[inline(always)]
    fn look_up_children(&mut self, node: &Node, list: &MoveList, progress: &mut Progress) {
        for candidate in list.iter() {
            self.shared.table.prefetch(self.backend, node.board.after(candidate.square, candidate.flips));
        }
        for candidate in list.iter() {
            if let Some(entry) = self.shared.table.probe(node.board.after(candidate.square, candidate.flips))
                && entry.depth >= node.depth.less(1)
                && entry.confidence >= node.confidence
                && -entry.upper >= progress.window.beta
            {
                self.guesses += u64::from(entry.confidence < Confidence::FULL);
                return progress.note(candidate.square, -entry.upper);
            }
        }
    }

    /// The score of the next move of a node.
    #[inline(always)]
    pub fn search_move<const PV: bool>(&mut self, node: &Node, candidate: Candidate, progress: &Progress) -> Searched {
        let Progress { window, started: rank, estimate, .. } = *progress;
        let mut child = node.child(candidate.square, candidate.flips);
        if child.depth.plies() > 1 {
            self.shared.table.prefetch(self.backend, child.board);
        }
        child.expects_cut |= rank > 0;
        if estimate.is_some() {
            let value = match candidate.estimate() {
                Some(value) => value,
                None => self.evaluate_move(node, estimate, &candidate, &child),
            };
            child.estimate = Some(value);
            let reduction = if rank > 0 { self.reduction(node, window.alpha, value) } else { 0 };
            if reduction > 0 {
                let reduced = Node { depth: child.depth.less(reduction), ..child };
                let score = -self.search::<false>(&reduced, -Window::above(window.alpha))?;
                if score <= window.alpha {
                    self.guesses += 1;
                    return Ok(score);
                }
            }
        }
        if PV {
            return self.search_pv_child(&child, window, rank);
        }
        Ok(-self.search::<false>(&child, -window)?)
    }

    /// The parent's score for a child of a principal-variation node. All but the first are expected to be worse,
    /// which a null window shows more cheaply.
    #[inline(always)]
    pub fn search_pv_child(&mut self, child: &Node, window: Window, rank: usize) -> Searched {
        if rank > 0 {
            let score = -self.search::<false>(child, -Window::above(window.alpha))?;
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        Ok(-self.search::<true>(&Node { expects_cut: false, ..*child }, -window)?)
    }
}
