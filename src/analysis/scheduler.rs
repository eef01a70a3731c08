//! Answering a stream of records: reading ahead, and cutting it into rounds of jobs.

use std::collections::BTreeMap;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::task::{Progress, Remarks, Task, Tools};
use crate::batch::Engines;
use crate::batch::plan::Cost;
use crate::engine::{Engine, EngineError, Options, StopSignal};
use crate::notation::Record;
use crate::records::{InputEntry, InputError};

/// A round starts with what has arrived by then, because the writer of a pipe may be waiting for answers.
const GATHERING_TIME: Duration = Duration::from_millis(10);
/// How often a run that waits for input looks at its stop signal.
const STOP_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// A part of a record, answered.
pub struct Done<'a, A> {
    /// The record with its number.
    pub entry: &'a InputEntry,
    /// The record with this part's answer, or why the record could not be read.
    pub outcome: Result<(&'a Record, A), &'a InputError>,
    /// Whether this is the record's first part.
    pub starts_record: bool,
    /// Whether it is the last.
    pub ends_record: bool,
    /// Whether the run was stopped during the work, so that the answer is only the best so far.
    pub is_cut_short: bool,
}

impl<A> Done<'_, A> {
    /// The remarks of the task and of the reader, with the file and the line in front of each message.
    pub fn remarks(&self, task: &impl Task<Answer = A>) -> Remarks {
        let (entry, remarks) = match &self.outcome {
            Ok((record, answer)) => (self.entry, task.remarks(record, answer)),
            Err(error) => return Remarks { error: Some(error.to_string()), ..Remarks::default() },
        };
        let notes = remarks.notes.iter().map(|note| entry.message(note));
        let notes = notes.chain(entry.notes().filter(|_| self.starts_record)).collect();
        Remarks { error: remarks.error.map(|error| entry.message(&error)), notes, ..remarks }
    }
}

/// Hears of the work on a record's index and part as it goes, and then once with nothing when it has ended.
pub type Watcher<'a> = &'a (dyn Fn((u64, usize), Option<Progress<'_>>) + Sync);

/// One part of one record.
struct Job<'a> {
    entry: &'a InputEntry,
    part: usize,
    starts_record: bool,
    ends_record: bool,
}

impl<'a> Job<'a> {
    fn all_of<T: Task>(entry: &'a InputEntry, task: &T) -> impl Iterator<Item = Self> + use<'a, T> {
        let parts = entry.record.as_ref().map_or(0..1, |record| task.parts(record));
        let (first, end) = (parts.start, parts.end);
        parts.map(move |part| Self { entry, part, starts_record: part == first, ends_record: part + 1 == end })
    }

    fn cost(&self, task: &impl Task) -> Cost {
        self.entry.record.as_ref().map_or(Cost::default(), |record| task.cost(record, self.part))
    }

    fn answer<T: Task>(
        &self,
        task: &T,
        engine: &mut Engine,
        stop: &StopSignal,
        watcher: Watcher<'_>,
    ) -> Option<Done<'a, T::Answer>> {
        let Self { entry, part, starts_record, ends_record } = *self;
        let tools = Tools { engine, stop, progress: &|progress| watcher((entry.index, part), Some(progress)) };
        let outcome = entry.record.as_ref().map(|record| Some((record, task.answer(record, part, tools)?)));
        watcher((entry.index, part), None);
        let outcome = outcome.transpose()?;
        Some(Done { entry, outcome, starts_record, ends_record, is_cut_short: stop.is_stopped() })
    }
}

/// Shares the records of a run among its engines.
pub struct Scheduler {
    options: Options,
    stop: StopSignal,
}

impl Scheduler {
    /// A scheduler that uses these threads and this much table in all, and gives up once `stop` is set.
    pub fn new(options: Options, stop: StopSignal) -> Self {
        Self { options, stop }
    }

    /// Answers every entry, and passes the answers to `deliver` in order, as soon as they are known.
    /// After a stop come those that it cut short, which may leave a gap.
    /// `is_whole` says that the entries are all of the input, and not a shard or a remainder.
    ///
    /// # Errors
    /// If an engine cannot be set up, or `deliver` fails. A run that was stopped is no error.
    pub fn run<T: Task, E: From<EngineError> + From<io::Error>>(
        &mut self,
        task: &T,
        entries: impl Iterator<Item = InputEntry> + Send + 'static,
        mut is_whole: bool,
        watcher: Watcher<'_>,
        mut deliver: impl FnMut(Done<'_, T::Answer>) -> io::Result<()> + Send,
    ) -> Result<(), E> {
        let (mut engines, stop) = (Engines::new(self.options.clone(), self.stop.clone())?, &self.stop);
        let (arrivals, reader) = read_ahead(entries, engines.round_size())?;
        while let Some((round, is_last)) = next_round(&arrivals, engines.round_size(), stop) {
            let jobs: Vec<Job<'_>> = round.iter().flat_map(|entry| Job::all_of(entry, task)).collect();
            let costs: Vec<Cost> = jobs.iter().map(|job| job.cost(task)).collect();
            let alone = std::mem::take(&mut is_whole) && is_last && jobs.len() == 1;
            let (set_aside, cut_short) = channel();
            let answer = |engine: &mut Engine, job: usize| match jobs[job].answer(task, engine, stop, watcher)? {
                done if done.is_cut_short => set_aside.send((job, done)).ok().and(None),
                done => Some(done),
            };
            engines
                .run_round(&costs, task.useful_table_mb(), alone, answer, |done| done.map_or(Ok(()), &mut deliver))??;
            cut_short.try_iter().collect::<BTreeMap<_, _>>().into_values().try_for_each(&mut deliver)?;
        }
        if !stop.is_stopped() {
            // A reader that died must not pass for the end of the input.
            reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        Ok(())
    }
}

/// Reads on a thread of its own. A run that fails must not wait for that thread, which may be stuck on a silent pipe.
fn read_ahead(
    mut entries: impl Iterator<Item = InputEntry> + Send + 'static,
    most: usize,
) -> io::Result<(Receiver<InputEntry>, JoinHandle<bool>)> {
    let (sender, receiver) = sync_channel(most);
    let reader = std::thread::Builder::new()
        .name("reader".to_owned())
        .spawn(move || entries.all(|entry| sender.send(entry).is_ok()))
        .map_err(|error| io::Error::other(format!("cannot start a thread to read the input: {error}")))?;
    Ok((receiver, reader))
}

/// The next entries, and whether the input is known to end with them.
fn next_round(arrivals: &Receiver<InputEntry>, most: usize, stop: &StopSignal) -> Option<(Vec<InputEntry>, bool)> {
    let mut waits = std::iter::from_fn(|| (!stop.is_stopped()).then(|| arrivals.recv_timeout(STOP_CHECK_INTERVAL)));
    let mut round = vec![waits.find(|wait| !matches!(wait, Err(RecvTimeoutError::Timeout)))?.ok()?];
    let deadline = Instant::now() + GATHERING_TIME;
    while round.len() < most {
        match arrivals.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(entry) => round.push(entry),
            Err(cause) => return Some((round, cause == RecvTimeoutError::Disconnected)),
        }
    }
    Some((round, false))
}
