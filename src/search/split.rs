//! Young Brothers Wait: once a node's first move has failed to cut it off, idle threads may take its other moves.
//!
//! Every node that is large enough offers its moves, whether or not a thread is idle, so that a thread which runs
//! out of work can choose the largest job there is. An owner that waits for its helpers works only beneath its own
//! node, and so is free the moment that they are done.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::moves::MoveList;
use super::node::{Aborted, Node};
use super::pvs::Progress;
use super::worker::{CachePadded, Worker};
use crate::simd::Backend;

/// The smallest nodes that offer their moves: in a solve, and in the midgame.
const SPLIT_EMPTIES: usize = 14;
const SPLIT_DEPTH: usize = 5;
/// A node that was expected to cut off still may, until this many of its moves have been started.
const DOUBTED_MOVES: usize = 3;
/// For each of those moves still to come, it counts as this many plies smaller when a thread chooses a job.
const DOUBT_PLIES: usize = 2;

/// How often an idle thread looks for news before it sleeps: about a tenth of a millisecond.
const SPINS: u32 = 4000;

/// A panic in one thread halts the search and resurfaces when the threads are joined, so poisoning adds nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A node whose remaining moves any thread may search.
pub struct SplitPoint {
    parent: Option<Arc<SplitPoint>>,
    node: Node,
    pv: bool,
    cut_off: AtomicBool,
    state: CachePadded<Mutex<SplitState>>,
}

struct SplitState {
    moves: MoveList,
    progress: Progress,
    /// Moves that are being searched.
    running: usize,
    guessed: bool,
}

impl SplitPoint {
    #[inline(always)]
    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |point| point.parent.as_deref())
    }

    /// Whether this node or one above it has been settled.
    #[inline(always)]
    pub fn is_cut_off(&self) -> bool {
        self.chain().any(|point| point.cut_off.load(Relaxed))
    }

    /// How good a job this is, if it has moves left: large, and unlikely to be cut off.
    fn appeal(&self) -> Option<i32> {
        let state = lock(&self.state.0);
        let doubt =
            DOUBT_PLIES * usize::from(self.node.expects_cut) * DOUBTED_MOVES.saturating_sub(state.progress.started);
        (state.moves.len() > 0 && !self.is_cut_off()).then(|| self.node.depth.plies() as i32 - doubt as i32)
    }
}

/// The split points on offer, and the means to wait for a change in them.
#[derive(Default)]
pub struct Splits {
    open: Mutex<Vec<Arc<SplitPoint>>>,
    /// Goes up whenever a waiting thread may have something to do.
    news: CachePadded<AtomicU64>,
    sleepers: AtomicUsize,
    wake: Condvar,
    closed: AtomicBool,
}

impl Splits {
    fn announce(&self) {
        // With the sequentially consistent pair in `await_news`, either the sleeper sees the news or we see it.
        self.news.0.fetch_add(1, SeqCst);
        if self.sleepers.load(SeqCst) > 0 {
            drop(lock(&self.open));
            self.wake.notify_all();
        }
    }

    fn await_news(&self, seen: u64) {
        for _ in 0..SPINS {
            if self.news.0.load(Relaxed) != seen {
                return;
            }
            std::hint::spin_loop();
        }
        self.sleepers.fetch_add(1, SeqCst);
        drop(self.wake.wait_while(lock(&self.open), |_| self.news.0.load(SeqCst) == seen));
        self.sleepers.fetch_sub(1, SeqCst);
    }

    fn best_job(&self, beneath: Option<&SplitPoint>) -> Option<Arc<SplitPoint>> {
        let allowed = |point: &SplitPoint| beneath.is_none_or(|top| point.chain().any(|link| std::ptr::eq(link, top)));
        let open = lock(&self.open);
        let jobs = open.iter().filter(|point| allowed(point)).filter_map(|point| Some((point.appeal()?, point)));
        jobs.max_by_key(|&(appeal, _)| appeal).map(|(_, point)| Arc::clone(point))
    }

    /// Sends the helper threads home.
    pub fn close(&self) {
        self.closed.store(true, SeqCst);
        self.announce();
    }
}

impl<B: Backend> Worker<'_, B> {
    #[inline(always)]
    pub fn should_split(&self, node: &Node, progress: &Progress, moves: &MoveList) -> bool {
        self.shared.splits.is_some()
            && node.depth.plies() >= if node.reaches_end() { SPLIT_EMPTIES } else { SPLIT_DEPTH }
            && progress.started > 0
            && moves.len() > 1
    }

    /// Searches the rest of a node's moves together with any threads that join in.
    pub fn split(&mut self, node: &Node, pv: bool, progress: Progress, moves: &MoveList) -> Result<Progress, Aborted> {
        let splits = self.shared.splits.as_ref().ok_or(Aborted)?;
        let state = SplitState { moves: moves.clone(), progress, running: 0, guessed: false };
        let point = Arc::new(SplitPoint {
            parent: self.split.clone(),
            node: *node,
            pv,
            cut_off: AtomicBool::new(false),
            state: CachePadded(Mutex::new(state)),
        });
        lock(&splits.open).push(Arc::clone(&point));
        splits.announce();
        self.work_at(&point);
        lock(&splits.open).retain(|open| !Arc::ptr_eq(open, &point));
        let halted = &self.shared.halted.0;
        let settled = || point.cut_off.load(Relaxed) || halted.load(Relaxed) || lock(&point.state.0).running == 0;
        self.help_until(splits, Some(&point), settled);

        // A move that was abandoned has left the result incomplete. Unless this node's own cut-off was the
        // reason, the flag that caused it is still set, and the state's lock has made it visible here.
        self.poll()?;
        let state = lock(&point.state.0);
        self.guesses += u64::from(state.guessed);
        Ok(state.progress)
    }

    /// The life of a helper thread during one search.
    pub fn help(&mut self) {
        if let Some(splits) = &self.shared.splits {
            self.help_until(splits, None, || splits.closed.load(SeqCst));
        }
        self.total_nodes();
    }

    fn help_until(&mut self, splits: &Splits, beneath: Option<&SplitPoint>, done: impl Fn() -> bool) {
        loop {
            let seen = splits.news.0.load(SeqCst);
            if done() {
                return;
            }
            match splits.best_job(beneath).filter(|_| !self.shared.halted.0.load(Relaxed)) {
                Some(job) => {
                    self.work_at(&job);
                    splits.announce();
                }
                None => splits.await_news(seen),
            }
        }
    }

    /// Takes moves from a split point until it has none left or they are no longer wanted.
    fn work_at(&mut self, point: &Arc<SplitPoint>) {
        let (outer, guesses) = (self.split.replace(Arc::clone(point)), self.guesses);
        let mut state = lock(&point.state.0);
        while !point.is_cut_off()
            && let Some(candidate) = state.moves.take_best()
        {
            let progress = state.progress;
            state.progress.started += 1;
            state.running += 1;
            drop(state);
            let searched = self.backend.enter(
                #[inline(always)]
                |this: &mut Self, node, pv| match pv {
                    true => this.search_move::<true>(node, candidate, &progress),
                    false => this.search_move::<false>(node, candidate, &progress),
                },
                &mut *self,
                &point.node,
                point.pv,
            );
            state = lock(&point.state.0);
            state.running -= 1;
            let Ok(score) = searched else { break };
            state.guessed |= self.guesses != guesses;
            state.progress.note(candidate.square, score);
            if state.progress.is_cut_off() {
                point.cut_off.store(true, Relaxed);
            }
        }
        drop(state);
        (self.split, self.guesses) = (outer, guesses);
    }
}
