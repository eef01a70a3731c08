//! The lines that wait their turn, and the means to reach the search in progress past them.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::output::Output;
use super::request::{Activity, GRACE, PAUSE, Request, Urgency};
use crate::engine::StopSignal;
use crate::support::time::Instant;

/// Reading pauses while waiting lines take this many bytes: some 100,000 pairs of `position` and `go`.
const CAPACITY: usize = 24 << 20;

/// The queue between the thread that reads lines and the one that carries them out.
pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
    output: Arc<Output>,
}

#[derive(Default)]
struct State {
    queue: VecDeque<QueuedLine>,
    queued_bytes: usize,
    queued_probes: usize,
    queued_searches: usize,
    /// Lines are numbered as they arrive, so that a stop can name all earlier ones without visiting them.
    next_number: u64,
    stopped_before: u64,
    in_grace_before: u64,
    last_search: Option<u64>,
    /// The last search was asked for while an earlier one was still wanted, which only a script does.
    searches_overlap: bool,
    quitting: bool,
    search: Option<Search>,
    pondering: Option<StopSignal>,
    closed: bool,
}

struct QueuedLine {
    number: u64,
    request: Request,
    urgency: Urgency,
}

impl QueuedLine {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.request.text.capacity()
    }

    fn is_probe(&self) -> bool {
        matches!(self.urgency, Urgency::Probe(_))
    }

    fn is_search(&self) -> bool {
        matches!(self.urgency, Urgency::Search { .. })
    }
}

/// The search request whose turn it is.
struct Search {
    stop: StopSignal,
    grace: Duration,
    /// It has a limit, but one that it will never reach.
    is_out_of_reach: bool,
    /// Unset until the request has proved valid and the engine is at work.
    started: Option<Instant>,
    nodes: u64,
    /// Its first output was held back for a pause.
    began_in_silence: bool,
    /// Dropping it ends the thread that waits out the grace.
    timer: Option<mpsc::Sender<()>>,
}

impl Search {
    fn new(stop: StopSignal, grace: Duration) -> Self {
        Self { stop, grace, is_out_of_reach: false, started: None, nodes: 0, began_in_silence: false, timer: None }
    }

    fn start_grace(&mut self) {
        if self.grace.is_zero() {
            self.stop.stop();
        } else if self.grace != Duration::MAX && self.timer.is_none() {
            let ((timer, cancelled), stop, grace) = (mpsc::channel(), self.stop.clone(), self.grace);
            self.timer = Some(timer);
            let wait = move || cancelled.recv_timeout(grace).unwrap_or_else(|_| stop.stop());
            if thread::Builder::new().spawn(wait).is_err() {
                self.stop.stop();
            }
        }
    }

    /// What to tell a probe. There is nothing once it is stopped: a probe after a stop waits for the result.
    fn activity(&self) -> Option<Activity> {
        let started = self.started.filter(|_| !self.stop.is_stopped())?;
        Some(Activity { nodes: self.nodes, time: started.elapsed() })
    }
}

impl State {
    fn start_grace(&mut self) {
        self.in_grace_before = self.next_number;
        self.search.iter_mut().for_each(Search::start_grace);
    }

    fn limit_unreachable_search(&mut self) {
        if let Some(search) = self.search.as_mut().filter(|search| self.quitting && search.is_out_of_reach) {
            search.grace = search.grace.min(GRACE);
            search.start_grace();
        }
    }

    fn push(&mut self, request: Request, urgency: Urgency) {
        let entry = QueuedLine { number: self.next_number, request, urgency };
        if entry.is_search() {
            let is_busy = self.search.is_some() || self.queued_searches > 0;
            self.searches_overlap = is_busy && self.last_search >= Some(self.stopped_before);
            self.last_search = Some(entry.number);
        }
        self.next_number += 1;
        self.queued_bytes += entry.bytes();
        self.queued_probes += usize::from(entry.is_probe());
        self.queued_searches += usize::from(entry.is_search());
        self.queue.push_back(entry);
    }

    fn forget(&mut self, entry: &QueuedLine) {
        self.queued_bytes -= entry.bytes();
        self.queued_probes -= usize::from(entry.is_probe());
        self.queued_searches -= usize::from(entry.is_search());
    }
}

/// The reading thread's side.
impl Inbox {
    pub fn new(output: Arc<Output>) -> Self {
        Self { state: Mutex::default(), changed: Condvar::new(), output }
    }

    /// Queues a line, or answers it if it is a probe during a search. False if no more lines are wanted.
    pub fn put(&self, request: Request, urgency: Urgency) -> bool {
        let mut state = self.state();
        if state.queued_bytes >= CAPACITY {
            // The line that would end an unbounded search may be among those that cannot be read now.
            state.start_grace();
            self.changed.notify_all();
            state = self.wait_until(state, |state| state.queued_bytes < CAPACITY || state.closed);
        }
        let activity = state.search.as_ref().and_then(Search::activity);
        if let (Urgency::Probe(answer), Some(activity)) = (urgency, activity) {
            // Under the lock, so that the answer cannot come after the search's result.
            self.output.send(answer(activity));
            return !self.output.has_failed();
        }
        state.push(request, urgency);
        state.quitting |= matches!(urgency, Urgency::Quit);
        state.limit_unreachable_search();
        state.pondering.take().inspect(StopSignal::stop);
        let wanted = !state.closed;
        drop(state);
        self.changed.notify_all();
        wanted
    }

    /// Whether the client asked for its last search without waiting for the one before.
    pub fn searches_overlap(&self) -> bool {
        self.state().searches_overlap
    }

    /// Whether the last search asked for has said something, which it does only after a pause.
    pub fn has_broken_silence(&self) -> bool {
        let state = self.state();
        let began_in_silence = state.search.as_ref().is_some_and(|search| search.began_in_silence);
        began_in_silence && state.queued_searches == 0 && !self.output.is_silent()
    }

    /// Stops every search asked for so far, running or waiting.
    pub fn stop_searches(&self) {
        self.change(|state| {
            state.stopped_before = state.next_number;
            state.search.iter().for_each(|search| search.stop.stop());
        });
    }

    /// Leaves every search asked for so far only its grace.
    pub fn start_grace(&self) {
        self.change(State::start_grace);
    }

    /// Stops the first search that is still wanted, and drops the lines after it. False if there is none.
    pub fn abort_search(&self) -> bool {
        let mut state = self.state();
        let mut kept = 0;
        if state.search.as_ref().is_none_or(|search| search.stop.is_stopped()) {
            let is_wanted_search = |entry: &QueuedLine| entry.is_search() && entry.number >= state.stopped_before;
            let Some(index) = state.queue.iter().position(is_wanted_search) else { return false };
            kept = index + 1;
        }
        for entry in state.queue.split_off(kept) {
            state.forget(&entry);
        }
        drop(state);
        self.stop_searches();
        true
    }

    /// No more lines will come.
    pub fn close(&self) {
        if self.output.has_failed() {
            self.stop_searches();
        }
        self.change(|state| {
            state.closed = true;
            state.start_grace();
            state.pondering.take().inspect(StopSignal::stop);
        });
    }
}

/// The working thread's side.
impl Inbox {
    /// Waits for the next line. There is none once the inbox is closed and empty.
    pub fn take(&self) -> Option<Request> {
        let mut state = self.wait_until(self.state(), |state| !state.queue.is_empty() || state.closed);
        let was_full = state.queued_bytes >= CAPACITY;
        let entry = state.queue.pop_front()?;
        state.forget(&entry);
        if let Urgency::Search { grace } = entry.urgency {
            let mut search = Search::new(StopSignal::new(), grace);
            if entry.number < state.stopped_before {
                search.stop.stop();
            } else if entry.number < state.in_grace_before {
                search.start_grace();
            }
            state.search = Some(search);
        }
        if was_full {
            self.changed.notify_all();
        }
        Some(entry.request)
    }

    /// Gives the turn to a line that did not come through the queue.
    pub fn skip_queue(&self, stop: StopSignal) {
        self.state().search = Some(Search::new(stop, Duration::MAX));
    }

    /// Holds back the first output of the line last taken, so that a line that answers it cannot pass for a script's.
    pub fn begin_in_silence(&self) {
        let mut state = self.state();
        if !state.closed {
            self.output.keep_silence(PAUSE);
            state.search.iter_mut().for_each(|search| search.began_in_silence = true);
        }
    }

    /// Notes that the engine is starting on the line last taken, answers the probes that were waiting behind
    /// that line, and returns the signal that ends its searches.
    pub fn begin_search(&self) -> StopSignal {
        let mut state = self.state();
        let Some(search) = &mut state.search else { return StopSignal::new() };
        let activity =
            Activity { nodes: search.nodes, time: search.started.get_or_insert_with(Instant::now).elapsed() };
        let stop = search.stop.clone();
        let mut index = 0;
        while state.queued_probes > 0 {
            match state.queue.get(index).map(|entry| entry.urgency) {
                None | Some(Urgency::Stop | Urgency::Abort) => break,
                Some(Urgency::Probe(answer)) => {
                    state.queue.remove(index).inspect(|entry| state.forget(entry));
                    self.output.send(answer(activity));
                    self.changed.notify_all();
                }
                Some(_) => index += 1,
            }
        }
        stop
    }

    /// Notes that the search of the line last taken will never reach its limit, so that `quit` need not wait for it.
    pub fn mark_out_of_reach(&self) {
        let mut state = self.state();
        state.search.iter_mut().for_each(|search| search.is_out_of_reach = true);
        state.limit_unreachable_search();
    }

    pub fn has_waiting_search(&self) -> bool {
        self.state().queued_searches > 0
    }

    pub fn count_nodes(&self, nodes: u64) {
        self.state().search.iter_mut().for_each(|search| search.nodes = nodes);
    }

    /// Waits until the current search, which has to be one without grace, is stopped. False if no line can come to do it.
    pub fn await_stop(&self) -> bool {
        let is_stopped = |state: &State| state.search.as_ref().is_none_or(|search| search.stop.is_stopped());
        is_stopped(&self.wait_until(self.state(), |state| is_stopped(state) || state.closed))
    }

    /// Notes that no search is running.
    pub fn finish(&self) {
        self.state().search = None;
        self.output.end_silence();
    }

    /// A signal that the next line will set, unless there is one already or there will be none.
    pub fn until_next_line(&self) -> Option<StopSignal> {
        let mut state = self.state();
        (state.queue.is_empty() && !state.closed).then(|| state.pondering.insert(StopSignal::new()).clone())
    }

    /// No more lines will be taken from the queue.
    pub fn abandon(&self) {
        self.change(|state| state.closed = true);
    }
}

impl Inbox {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.changed.notify_all();
    }

    fn wait_until<'a>(&self, state: MutexGuard<'a, State>, done: impl Fn(&State) -> bool) -> MutexGuard<'a, State> {
        self.changed.wait_while(state, |state| !done(state)).unwrap_or_else(PoisonError::into_inner)
    }
}
