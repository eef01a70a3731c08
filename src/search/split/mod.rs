//! Young Brothers Wait: once a node's first move has failed to cut it off, idle threads may take its other moves.
//!
//! A large node offers its moves even while no thread is idle, so that a thread which runs out of work can choose
//! the largest job there is. An owner that waits for its helpers works only beneath its own node, and so is free the
//! moment that they are done.

mod points;
pub mod rules;
mod signal;
pub mod trace;

use std::sync::MutexGuard;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use super::moves::{Candidate, MoveList};
use super::node::{Aborted, Node, Searched, Window};
use super::pvs::Progress;
use super::worker::Worker;
use crate::board::{Score, SquareSet};
use crate::simd::Backend;
use points::{Point, Work, lock};
pub(super) use points::{STACK_POINTS, Splits};
use rules::is_worth_sharing;

/// What is asked of each move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// Whether it beats a null window.
    Test,
    /// Its value, if it is the best so far.
    Principal,
    /// Its value within the window, whatever the others are worth. Its priority is a guess at that.
    Value,
}

/// What the search of a split point's moves has found.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub progress: Progress,
    /// The moves that were finished.
    pub finished: SquareSet,
    /// Their scores, by square.
    pub scores: [Score; 64],
}

impl<'a, B: Backend> Worker<'a, B> {
    /// Whether a node is large enough to share, and there is another thread.
    #[inline(always)]
    pub(super) fn may_split(&self, node: &Node) -> bool {
        self.shared.splits.is_some_and(|splits| {
            is_worth_sharing(node.depth.plies(), node.reaches_end(), || splits.signal.is_awaited())
        }) && !self.free_points.is_empty()
    }

    /// Whether a split point that this thread works beneath has been cut off. It looks at them only if some point has
    /// been cut off since it last did.
    #[inline(always)]
    pub(super) fn is_needless(&mut self) -> bool {
        let Some((number, splits)) = self.split.zip(self.shared.splits) else { return false };
        let cuts = Some(splits.cuts());
        if cuts != self.checked_cuts && !splits.is_cut_off(number) {
            self.checked_cuts = cuts;
        }
        cuts != self.checked_cuts
    }

    /// Searches the rest of a node's moves together with any threads that join in. It [may](Self::may_split) do so.
    pub(super) fn split(
        &mut self,
        node: &Node,
        task: Task,
        progress: Progress,
        moves: &MoveList,
    ) -> Result<Outcome, Aborted> {
        // After a halt, the point that is next may still have a helper.
        self.poll()?;
        let (splits, number) = self.shared.splits.zip(self.free_points.next()).ok_or(Aborted)?;
        let outcome = Outcome { progress, finished: SquareSet::EMPTY, scores: [Score::ZERO; 64] };
        let work = Work { node: *node, task, moves: moves.clone(), outcome, running: 0, guessed: false };
        self.work_at(splits, number, splits.open(number, self.split, work));
        let work = &splits.point(number).work.0;
        self.help_until(splits, Some(number), || lock(work).as_ref().is_none_or(|work| work.running == 0));
        self.free_points.start = number;

        // A move that was abandoned has left the result incomplete. Unless this node's own cut-off was the
        // reason, the flag that caused it is still set, and the lock has made it visible here. The first poll after
        // work at a point always looks at the flags.
        let (outcome, guessed) = lock(work).as_ref().map(|work| (work.outcome, work.guessed)).ok_or(Aborted)?;
        self.poll()?;
        self.guesses += u64::from(guessed);
        Ok(outcome)
    }

    /// The life of a helper thread during one search.
    pub(super) fn help(&mut self) {
        if let Some(splits) = self.shared.splits {
            self.help_until(splits, None, || false);
        }
        self.total_nodes();
    }

    /// Takes jobs beneath `top` until `done` holds or the search halts.
    fn help_until(&mut self, splits: &'a Splits, top: Option<usize>, done: impl Fn() -> bool) {
        let halted = &self.shared.halted.0;
        let look = || if halted.load(SeqCst) || done() { Some(None) } else { splits.best_offer(top).map(Some) };
        while let Some(number) = splits.signal.wait_for(top.is_some(), look) {
            let guard = lock(&splits.point(number).work.0);
            let is_open = guard.as_ref().is_some_and(|work| work.appeal() > 0) && splits.is_wanted(number, top);
            if is_open && self.work_at(splits, number, guard) {
                splits.signal.wake_all();
            }
        }
    }

    /// Takes moves from a split point until it has none left or they are no longer wanted. Returns whether this
    /// thread was the last to leave it.
    fn work_at(&mut self, splits: &'a Splits, number: usize, mut guard: MutexGuard<'a, Option<Work>>) -> bool {
        self.checked_cuts = None;
        let (point, outer, guesses) = (splits.point(number), self.split.replace(number), self.guesses);
        let mut has_joined = true;
        while let Some(work) = guard.as_mut() {
            let wanted = !splits.is_cut_off(number) && !self.shared.halted.0.load(Relaxed);
            let Some(candidate) = work.moves.take_best().filter(|_| wanted) else {
                work.moves = MoveList::new();
                splits.set_appeal(number, 0);
                break;
            };
            let (node, task, progress) = (work.node, work.task, work.outcome.progress);
            work.outcome.progress.started += 1;
            work.running += 1;
            // A new offer wakes one helper, and each thread that joins wakes the next.
            let appeal = work.appeal();
            let wants_help = splits.set_appeal(number, appeal) | std::mem::take(&mut has_joined) && appeal > 0;
            drop(guard);
            if wants_help {
                splits.signal.wake_one();
            }
            let searched = match task {
                Task::Principal => self.challenge(point, &node, candidate, progress),
                _ => self.do_task(&node, task, candidate, &progress),
            };
            guard = lock(&point.work.0);
            let Some(work) = guard.as_mut() else { break };
            work.running -= 1;
            // An abandoned move means a cut-off or a halt, which the next round finds.
            let Ok(score) = searched else { continue };
            let Outcome { progress, finished, scores } = &mut work.outcome;
            (*finished, scores[candidate.square.index()]) = (*finished | candidate.square.into(), score);
            work.guessed |= self.guesses != guesses;
            if task != Task::Value {
                progress.note(candidate.square, score);
                if progress.is_cut_off() {
                    splits.cut_off(number);
                }
            }
        }
        (self.split, self.checked_cuts, self.guesses) = (outer, None, guesses);
        guard.as_ref().is_none_or(|work| work.running == 0)
    }

    /// Searches a later move of a principal node. While it is tested, another thread may raise `alpha`; it then has to
    /// beat the new one too before it gets the costlier search for its value.
    fn challenge(&mut self, point: &Point, node: &Node, candidate: Candidate, mut progress: Progress) -> Searched {
        loop {
            let test = Progress { window: Window::above(progress.window.alpha), ..progress };
            let bound = self.do_task(node, Task::Test, candidate, &test)?;
            if bound <= progress.window.alpha || bound >= progress.window.beta {
                return Ok(bound);
            }
            let latest = lock(&point.work.0).as_ref().map(|work| work.outcome.progress);
            progress.window = latest.filter(|latest| !latest.is_cut_off()).ok_or(Aborted)?.window;
            if bound > progress.window.alpha {
                return self.do_task(node, Task::Principal, candidate, &Progress { started: 0, ..progress });
            }
        }
    }

    pub(super) fn do_task(&mut self, node: &Node, task: Task, candidate: Candidate, progress: &Progress) -> Searched {
        self.backend.enter(
            #[inline(always)]
            |this: &mut Self, node: &Node, task| match task {
                Task::Test => this.search_move::<false>(node, candidate, progress),
                Task::Principal => this.search_move::<true>(node, candidate, progress),
                Task::Value => this.value_of_move(node, candidate, progress.window),
            },
            self,
            node,
            task,
        )
    }
}
