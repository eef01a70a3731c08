//! What lasts from one search to the next, and the start of each search on its threads.

use std::sync::mpsc;
use std::{io, thread};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use super::clock::{Speed, TimePlan};
use super::cost_model::Trial;
use super::root::Root;
use super::schedule::midgame_confidence;
use super::split::Splits;
use super::split::trace::{Event, Trace};
use super::table::{Table, TableEntry};
use super::tuning::Tuning;
use super::worker::{Heuristics, Shared, ThreadData, Worker};
use super::{Confidence, Limits, Report, StopSignal, Test};
use crate::board::{Board, Discs, Position, Square};
use crate::eval::Evaluator;
use crate::simd::Backend;
use crate::support::pages::Pages;
use crate::support::time::Instant;

/// Several times what the deepest line needs, even with a split point at every ply.
const STACK_BYTES: usize = 4 << 20;
/// What has to be free besides, for a helper's own tables and for the program to go on.
const SPARE_BYTES: usize = 4 << 20;

/// The threads of a search: the caller's own, and a pool of helpers.
pub struct Threads {
    own: ThreadData,
    helpers: Vec<ThreadData>,
    pool: Option<(ThreadPool, Box<Splits>)>,
    speed: Speed,
}

impl Threads {
    pub fn new(threads: usize) -> io::Result<Self> {
        let (own, mut helpers) = (ThreadData::new()?, Vec::new());
        // A thread that runs out of memory while it starts aborts the process. So they start one at a time,
        // and each only after a trial has shown that there is room.
        let start = |helper: ThreadBuilder| {
            Pages::<u8>::zeroed(STACK_BYTES + SPARE_BYTES)?;
            helpers.push(ThreadData::new()?);
            let (started, has_started) = mpsc::channel::<()>();
            let builder = thread::Builder::new().stack_size(STACK_BYTES).name(format!("search-{}", helper.index()));
            builder.spawn(move || {
                drop(started);
                helper.run();
            })?;
            let _ = has_started.recv();
            Ok(())
        };
        let builder = ThreadPoolBuilder::new().spawn_handler(start);
        let pool =
            (threads > 1).then(|| builder.num_threads(threads - 1).build()).transpose().map_err(io::Error::other)?;
        Ok(Self {
            own,
            helpers,
            speed: Speed::of_threads(threads),
            pool: pool.map(|pool| (pool, Box::new(Splits::new(threads)))),
        })
    }

    /// Calls `lead` on this thread, while the others help with whatever it offers.
    fn run<B: Backend, R>(&mut self, backend: B, shared: Shared<'_>, lead: impl FnOnce(&mut Worker<'_, B>) -> R) -> R {
        let Self { own, helpers, pool, .. } = self;
        let shared = &Shared { splits: pool.as_ref().map(|(_, splits)| &**splits), ..shared };
        let lead = || {
            let _halt = HaltOnDrop(shared);
            lead(&mut Worker::new(backend, shared, own, 0))
        };
        let Some((pool, _)) = &*pool else { return lead() };
        pool.in_place_scope(|scope| {
            for (thread, local) in (1..).zip(helpers) {
                scope.spawn(move |_| {
                    let _halt = HaltOnDrop(shared);
                    Worker::new(backend, shared, local, thread).help();
                });
            }
            lead()
        })
    }

    fn all_data(&mut self) -> impl Iterator<Item = &mut ThreadData> {
        self.helpers.iter_mut().chain([&mut self.own])
    }
}

/// Ends the search for every thread when one leaves it: the main thread at the end, or any by a panic.
struct HaltOnDrop<'a>(&'a Shared<'a>);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

/// A table, the threads, and how they value positions and prune.
pub struct SearchState {
    pub table: Table,
    pub threads: Threads,
    heuristics: Heuristics,
}

impl SearchState {
    pub fn new(table: Table, threads: Threads, evaluator: Evaluator, selective: bool) -> Self {
        Self { table, threads, heuristics: Heuristics::new(evaluator, selective, Tuning::SHIPPED) }
    }

    /// Changes how positions are valued, and forgets what was found the old way.
    pub fn set_heuristics(&mut self, evaluator: &Evaluator, selective: bool) {
        if (evaluator, selective) != (&self.heuristics.evaluator, self.heuristics.selective) {
            self.heuristics = Heuristics::new(evaluator.clone(), selective, self.heuristics.tuning);
            self.threads.all_data().for_each(ThreadData::forget_estimates);
            self.clear();
        }
    }

    /// Changes the constants of selective search.
    #[cfg(feature = "tools")]
    pub fn tune(&mut self, tuning: Tuning) {
        if tuning != self.heuristics.tuning {
            self.heuristics = Heuristics::new(self.heuristics.evaluator.clone(), self.heuristics.selective, tuning);
        }
    }

    /// Tries every move of a board on its own, to see what each costs to settle against `alpha`.
    pub fn trials(&mut self, backend: impl Backend, board: Board, alpha: Discs) -> Vec<Trial> {
        let trial = |square| {
            self.clear();
            let never = StopSignal::new();
            Worker::new(backend, &Shared::new(&self.table, &self.heuristics, &never), &mut self.threads.own, 0)
                .trial(board, square, alpha)
        };
        backend.moves(board).map(trial).collect()
    }

    /// Solves a position on one thread, and tells what happened at each node that could have been split.
    pub fn traced_solve(&mut self, backend: impl Backend, position: Position) -> Vec<(u64, Event)> {
        self.clear();
        let (never, trace, limits) = (StopSignal::new(), Trace::default(), Limits::solve());
        let shared = Shared { trace: Some(&trace), ..Shared::new(&self.table, &self.heuristics, &never) };
        let mut worker = Worker::new(backend, &shared, &mut self.threads.own, 0);
        Root::new(&mut worker, position, &limits).run(Instant::now(), TimePlan::default(), &mut |_| {});
        trace.into_inner().unwrap_or_default()
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.threads.all_data().for_each(ThreadData::clear);
    }

    pub fn suggest(&mut self, position: Position, square: Square) {
        self.table.store(position.board(), TableEntry::move_only(square));
    }

    pub fn search(
        &mut self,
        backend: impl Backend,
        position: Position,
        limits: &Limits,
        stop: &StopSignal,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (started, plan) = (Instant::now(), TimePlan::new(position, limits, self.threads.speed));
        self.table.age();
        let shared = Shared {
            midgame_confidence: midgame_confidence(position.empties(), limits, self.heuristics.selective),
            deadline: plan.hard.and_then(|time| started.checked_add(time)),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            ..Shared::new(&self.table, &self.heuristics, stop)
        };
        let report = self
            .threads
            .run(backend, shared, |worker| Root::new(worker, position, limits).run(started, plan, progress));
        self.threads.speed = self.threads.speed.after(&report);
        report
    }

    /// One null-window search to the end of the game.
    pub fn test(
        &mut self,
        backend: impl Backend,
        mut test: Test,
        stop: &StopSignal,
    ) -> Option<(Discs, Option<Square>)> {
        if test.ages_table {
            self.table.age();
        }
        if !self.heuristics.selective {
            test.confidence = Confidence::FULL;
        }
        let shared = Shared {
            node_limit: test.nodes,
            may_halt: true.into(),
            ..Shared::new(&self.table, &self.heuristics, stop)
        };
        self.threads.run(backend, shared, |worker| worker.test(test))
    }
}
