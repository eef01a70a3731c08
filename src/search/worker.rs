//! The state of a search: what its threads share, and what each has to itself.

use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::endgame::Cache;
use super::history::History;
use super::killers::Killers;
use super::node::{Aborted, Node};
use super::probcut::Margins;
use super::split::trace::Trace;
use super::split::{STACK_POINTS, Splits};
use super::table::Table;
use super::tuning::Tuning;
use super::{Confidence, StopSignal};
use crate::board::{Board, Score};
use crate::eval::Evaluator;
use crate::eval::estimate::{Estimate, Uncertainty};
use crate::simd::Backend;
use crate::support::pages::zeroed_box;
use crate::support::time::Instant;

/// The most nodes that a thread visits between looks at the clock: some tens of microseconds. Early in a search it
/// looks more often, since the first touch of each page of a new table can take milliseconds.
const POLL_NODES: u64 = 1024;

/// How positions are valued, and how far that is trusted.
pub struct Heuristics {
    pub evaluator: Evaluator,
    pub selective: bool,
    pub tuning: Tuning,
    margins: Margins,
}

impl Heuristics {
    pub fn new(evaluator: Evaluator, selective: bool, tuning: Tuning) -> Self {
        Self { margins: Margins::new(&evaluator.calibration(), &tuning), evaluator, selective, tuning }
    }
}

/// What the threads of one search share.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub evaluator: &'a Evaluator,
    pub margins: &'a Margins,
    pub tuning: &'a Tuning,
    /// The confidence of searches that stop short of the end of the game.
    pub midgame_confidence: Confidence,
    /// None on one thread.
    pub splits: Option<&'a Splits>,
    pub trace: Option<&'a Trace>,
    pub stop: &'a StopSignal,
    pub deadline: Option<Instant>,
    pub node_limit: u64,
    /// False during the first iteration, which always finishes.
    pub may_halt: AtomicBool,
    /// Once set it stays set.
    pub halted: CachePadded<AtomicBool>,
    pub nodes: CachePadded<AtomicU64>,
}

impl<'a> Shared<'a> {
    /// For one thread, with no limit.
    pub fn new(table: &'a Table, heuristics: &'a Heuristics, stop: &'a StopSignal) -> Self {
        Self {
            table,
            evaluator: &heuristics.evaluator,
            margins: &heuristics.margins,
            tuning: &heuristics.tuning,
            midgame_confidence: if heuristics.selective { Confidence::LOWEST } else { Confidence::FULL },
            splits: None,
            trace: None,
            stop,
            deadline: None,
            node_limit: u64::MAX,
            may_halt: AtomicBool::new(false),
            halted: CachePadded::default(),
            nodes: CachePadded::default(),
        }
    }

    /// Ends the search for every thread.
    pub fn halt(&self) {
        self.halted.0.store(true, SeqCst);
        self.splits.iter().for_each(|splits| splits.signal.wake_all());
    }
}

/// Keeps a value off its neighbours' cache lines.
#[derive(Default)]
#[repr(align(128))]
pub struct CachePadded<T>(pub T);

const ESTIMATE_SLOTS: usize = 1 << 16;

/// What a thread keeps from one search to the next.
pub struct ThreadData {
    pub(super) cache: Cache,
    /// By the number of empty squares.
    pub(super) killers: [Killers; 65],
    pub(super) history: History,
    /// Recent evaluations: 40 bits of the board's hash, 8 of uncertainty and 16 of value. They only ever guide a search.
    estimates: Box<[u64; ESTIMATE_SLOTS]>,
}

impl ThreadData {
    pub fn new() -> io::Result<Self> {
        let killers = [Killers::default(); 65];
        Ok(Self { cache: Cache::new()?, history: History::new()?, killers, estimates: zeroed_box()? })
    }

    /// Forgets all that could change the course of a search. Cached evaluations only save time, so they stay.
    pub fn clear(&mut self) {
        self.cache.clear();
        self.history.clear();
        self.killers.fill(Killers::default());
    }

    pub fn forget_estimates(&mut self) {
        self.estimates.fill(0);
    }
}

/// One thread of a search.
pub struct Worker<'a, B> {
    pub backend: B,
    pub shared: &'a Shared<'a>,
    pub local: &'a mut ThreadData,
    /// Nodes visited and not yet added to the shared count.
    pub nodes: u64,
    poll_nodes: u64,
    /// Counts each use of an unproven bound. A subtree that leaves it unchanged was searched in full.
    pub guesses: u64,
    /// The innermost split point that this thread is working under.
    pub split: Option<usize>,
    /// The count of cut-offs at which that point was last found to be wanted.
    pub checked_cuts: Option<u64>,
    /// The numbers of its own split points that are not in use.
    pub free_points: Range<usize>,
}

impl<'a, B: Backend> Worker<'a, B> {
    pub fn new(backend: B, shared: &'a Shared<'a>, local: &'a mut ThreadData, thread: usize) -> Self {
        let free_points = thread * STACK_POINTS..(thread + 1) * STACK_POINTS;
        Self {
            backend,
            shared,
            local,
            nodes: 0,
            poll_nodes: 0,
            guesses: 0,
            split: None,
            checked_cuts: None,
            free_points,
        }
    }

    /// Adds this thread's nodes to the shared count, and returns the total.
    pub fn total_nodes(&mut self) -> u64 {
        let own = std::mem::take(&mut self.nodes);
        self.shared.stop.count(own);
        self.shared.nodes.0.fetch_add(own, Relaxed) + own
    }

    /// Halts the whole search if one of its limits has been reached.
    #[cold]
    pub fn check_limits(&mut self) {
        let (shared, nodes) = (self.shared, self.total_nodes());
        self.poll_nodes = (nodes / 16).min(POLL_NODES);
        let spent = nodes >= shared.node_limit
            || shared.stop.is_stopped()
            || shared.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if spent && shared.may_halt.load(Relaxed) {
            shared.halt();
        }
    }

    /// Fails if the current work is no longer wanted.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.poll_nodes {
            self.check_limits();
        }
        if self.is_needless() || self.shared.halted.0.load(Relaxed) { Err(Aborted) } else { Ok(()) }
    }

    /// Starts loading what [`estimate`](Self::estimate) will look at first.
    #[inline(always)]
    pub fn prefetch_estimate(&self, board: Board) {
        self.backend.prefetch(&self.local.estimates[board.hash_key() as usize % ESTIMATE_SLOTS]);
    }

    /// The node's value without search.
    #[inline(always)]
    pub fn estimate(&mut self, node: &Node) -> Estimate {
        if let Some(estimate) = node.estimate {
            return estimate;
        }
        self.nodes += 1;
        let key = node.board.hash_key();
        let slot = &mut self.local.estimates[key as usize % ESTIMATE_SLOTS];
        if (*slot ^ key) >> 24 == 0 && *slot != 0 {
            let value = Score::from_centidiscs(i32::from(*slot as i16));
            return Estimate { value, uncertainty: Uncertainty((*slot >> 16) as u8) };
        }
        let estimate = self.shared.evaluator.estimate(self.backend, node.board, &node.patterns);
        let Estimate { value, uncertainty } = estimate;
        // A score of 64 counts as a proof, so it never comes from here.
        if value.max(-value) < Score::MAX {
            *slot = key >> 24 << 24 | u64::from(uncertainty.0) << 16 | u64::from(value.centidiscs() as u16);
        }
        estimate
    }
}
