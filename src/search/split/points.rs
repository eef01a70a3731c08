//! The split points of all threads. Each thread has a fixed stack of them, which the others read with no lock.
//!
//! An owner reuses a point only when no thread is at work on it, unless the whole search has halted. So while a
//! point has moves to give or a move is being searched, it and all the points above it stay as they are.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::rules::Offer;
use super::signal::WorkSignal;
use super::{Outcome, Task};
use crate::search::moves::MoveList;
use crate::search::node::Node;
use crate::search::worker::CachePadded;

/// How many points a thread can own at once. Beyond that it searches alone.
pub const STACK_POINTS: usize = 24;

/// A panic in one thread halts the search and resurfaces when the threads are joined, so poisoning adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The moves of a node, which any thread may search.
pub struct Work {
    pub node: Node,
    pub task: Task,
    pub moves: MoveList,
    pub outcome: Outcome,
    /// Moves that are being searched.
    pub running: usize,
    pub guessed: bool,
}

impl Work {
    pub fn appeal(&self) -> usize {
        let Self { node, running, .. } = *self;
        let offer = Offer {
            plies: node.depth.plies(),
            expects_cut: node.expects_cut,
            failed: self.outcome.progress.started - running,
            running,
            left: self.moves.len(),
        };
        // No move makes another's value needless.
        if self.task == Task::Value { offer.plies * offer.left.min(1) } else { offer.appeal() }
    }
}

#[derive(Default)]
pub struct Point {
    /// The number of the point above it, or its own.
    parent: AtomicUsize,
    cut_off: AtomicBool,
    pub work: CachePadded<Mutex<Option<Work>>>,
}

/// Points are numbered by their thread, then by their place in its stack.
pub struct Splits {
    points: Vec<Point>,
    /// Each point's [`Work::appeal`]. They lie together, so that a thread's can be read in one go.
    appeals: Vec<CachePadded<[AtomicU8; STACK_POINTS]>>,
    /// How many points have been cut off.
    cuts: CachePadded<AtomicU64>,
    pub signal: WorkSignal,
}

impl Splits {
    pub fn new(threads: usize) -> Self {
        Self {
            points: std::iter::repeat_with(Point::default).take(threads * STACK_POINTS).collect(),
            appeals: std::iter::repeat_with(CachePadded::default).take(threads).collect(),
            cuts: CachePadded::default(),
            signal: WorkSignal::default(),
        }
    }

    #[inline(always)]
    pub fn point(&self, number: usize) -> &Point {
        &self.points[number]
    }

    /// Fills a point that is not in use.
    pub fn open(&self, number: usize, parent: Option<usize>, work: Work) -> MutexGuard<'_, Option<Work>> {
        let point = self.point(number);
        let mut guard = lock(&point.work.0);
        point.parent.store(parent.unwrap_or(number), Relaxed);
        point.cut_off.store(false, Relaxed);
        *guard = Some(work);
        guard
    }

    /// Call it with the point's lock held. Returns whether the point has come on offer.
    pub fn set_appeal(&self, number: usize, appeal: usize) -> bool {
        self.appeals[number / STACK_POINTS].0[number % STACK_POINTS].swap(appeal as u8, SeqCst) == 0 && appeal > 0
    }

    /// Tells the threads beneath a point that their work is needless.
    pub fn cut_off(&self, number: usize) {
        self.point(number).cut_off.store(true, Relaxed);
        self.cuts.0.fetch_add(1, Release);
    }

    /// A count of the cut-offs, all of which [`is_cut_off`](Self::is_cut_off) will see from now on.
    #[inline(always)]
    pub fn cuts(&self) -> u64 {
        self.cuts.0.load(Acquire)
    }

    /// A point and those above it. For one that is being reused meanwhile this is nonsense, but it ends.
    #[inline(always)]
    fn chain(&self, number: usize) -> impl Iterator<Item = usize> {
        let parent = |&number: &usize| Some(self.point(number).parent.load(Relaxed)).filter(|&parent| parent != number);
        std::iter::successors(Some(number), parent).take(self.points.len())
    }

    /// Whether this point or one above it has been settled.
    #[inline(always)]
    pub fn is_cut_off(&self, number: usize) -> bool {
        self.chain(number).any(|link| self.point(link).cut_off.load(Relaxed))
    }

    /// Whether a point is still wanted and lies beneath `top`. Only with the point's lock held is that certain.
    pub fn is_wanted(&self, number: usize, top: Option<usize>) -> bool {
        top.is_none_or(|top| self.chain(number).any(|link| link == top)) && !self.is_cut_off(number)
    }

    /// The point that seems to offer the best job beneath `top`.
    pub fn best_offer(&self, top: Option<usize>) -> Option<usize> {
        let (mut best, mut most) = (None, 0);
        for (number, appeal) in self.appeals.iter().flat_map(|stack| &stack.0).enumerate() {
            let appeal = appeal.load(SeqCst);
            if appeal > most && self.is_wanted(number, top) {
                (best, most) = (Some(number), appeal);
            }
        }
        best
    }
}
