//! Sharing a stream of records among threads, and putting the answers back in order.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::plan::{Cost, choose_splits};
use super::task::Searcher;
use super::{Answer, Entry, Task};
use crate::engine::{Engine, EngineError, Options, StopSignal, thread_pool};

/// Records are planned in rounds of this many for each thread, which bounds the memory.
/// Threads wait for each other at the end of a round, so a round has to be long.
const RECORDS_PER_THREAD: usize = 512;
/// A round starts with what has arrived by then, because the writer of a pipe may be waiting for answers.
const PATIENCE: Duration = Duration::from_millis(10);

/// The engines of a run. Either there is one for each thread with a share of the table, or one with
/// all the threads and the whole table. Each kind is kept for as long as the work suits it.
pub struct Batch {
    options: Options,
    side_by_side: Vec<Engine>,
    team: Option<Engine>,
    pool: Option<ThreadPool>,
}

/// One part of one record.
struct Job<'a> {
    entry: &'a Entry,
    part: usize,
    ends_record: bool,
    is_first: bool,
}

impl Batch {
    /// A batch that uses these threads and this much table in all.
    pub fn new(options: Options) -> Self {
        Self { options, side_by_side: Vec::new(), team: None, pool: None }
    }

    /// Answers every entry, and passes the answers to `deliver` in order, as soon as they are known.
    /// `is_whole` says that the entries are all of the input, and not a shard or a remainder.
    ///
    /// # Errors
    /// If an engine cannot be set up, or `deliver` fails. Searches in progress are then stopped.
    pub fn run<E: From<EngineError> + From<io::Error>>(
        &mut self,
        task: &dyn Task,
        entries: impl Iterator<Item = Entry> + Send + 'static,
        mut is_whole: bool,
        deliver: &mut (dyn FnMut(Answer) -> io::Result<()> + Send),
    ) -> Result<(), E> {
        let round_size = RECORDS_PER_THREAD * self.workers();
        let (arrivals, reader) = read_ahead(entries, round_size)?;
        while let Some((round, is_last)) = next_round(&arrivals, round_size) {
            let jobs: Vec<Job<'_>> = round.iter().flat_map(|entry| jobs_of(task, entry)).collect();
            let cost =
                |job: &Job<'_>| job.entry.record.as_ref().map_or(Cost::default(), |record| task.cost(record, job.part));
            let alone = std::mem::take(&mut is_whole) && is_last && jobs.len() == 1;
            let split = choose_splits(&jobs.iter().map(cost).collect::<Vec<_>>(), self.options.threads, alone);
            let (large, small): (Vec<usize>, Vec<usize>) = (0..jobs.len()).partition(|&job| split[job]);

            let order = Order { next: 0, early: BTreeMap::new(), deliver: &mut *deliver, failure: None };
            let round = Round { task, jobs, stop: StopSignal::new(), order: Mutex::new(order) };
            self.run_side_by_side(&round, &small)?;
            self.run_split(&round, &large)?;
            round.order.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)?;
        }
        // A reader that died must not pass for the end of the input.
        reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(())
    }

    /// An engine needs a megabyte of the table.
    fn workers(&self) -> usize {
        self.options.threads.min(self.options.hash_mb)
    }

    /// The table's size can change an answer. So it does not depend on how many engines are in use, and for a
    /// modest limit not on the number of threads either.
    fn share_mb(&self, task: &dyn Task) -> usize {
        let share = self.options.hash_mb / self.workers();
        if self.options.selectivity { share.min(task.useful_table_mb()) } else { share }
    }

    fn run_side_by_side(&mut self, round: &Round<'_>, jobs: &[usize]) -> Result<(), EngineError> {
        if jobs.is_empty() {
            return Ok(());
        }
        self.team = None;
        let share = Options { threads: 1, hash_mb: self.share_mb(round.task), ..self.options.clone() };
        self.side_by_side.retain(|engine| engine.options().hash_mb == share.hash_mb);
        while self.side_by_side.len() < self.workers().min(jobs.len()) {
            self.side_by_side.push(Engine::new(share.clone())?);
        }
        if self.side_by_side.len() > 1 && self.pool.is_none() {
            self.pool = Some(thread_pool(self.workers() - 1)?);
        }
        let taken = AtomicUsize::new(0);
        let work = |engine: &mut Engine| {
            // The counter only hands out numbers, so it needs no ordering.
            round.work(engine, std::iter::from_fn(|| jobs.get(taken.fetch_add(1, Ordering::Relaxed))));
        };
        let (own, others) = self.side_by_side.split_at_mut(1);
        match &self.pool {
            Some(pool) => pool.in_place_scope(|scope| {
                others.iter_mut().for_each(|engine| scope.spawn(|_| work(engine)));
                work(&mut own[0]);
            }),
            None => work(&mut own[0]),
        }
        Ok(())
    }

    fn run_split(&mut self, round: &Round<'_>, jobs: &[usize]) -> Result<(), EngineError> {
        if jobs.is_empty() {
            return Ok(());
        }
        self.side_by_side.clear();
        let team = self.team.take().map_or_else(|| Engine::new(self.options.clone()), Ok)?;
        round.work(self.team.insert(team), jobs.iter());
        Ok(())
    }
}

/// Reads on a thread of its own. A run that fails must not wait for that thread, which may be stuck on a silent pipe.
fn read_ahead(
    mut entries: impl Iterator<Item = Entry> + Send + 'static,
    most: usize,
) -> io::Result<(Receiver<Entry>, JoinHandle<bool>)> {
    let (sender, receiver) = sync_channel(most);
    let reader = std::thread::Builder::new()
        .name("reader".to_owned())
        .spawn(move || entries.all(|entry| sender.send(entry).is_ok()))
        .map_err(|error| io::Error::other(format!("cannot start a thread to read the input: {error}")))?;
    Ok((receiver, reader))
}

/// The next entries, and whether the input is known to end with them.
fn next_round(arrivals: &Receiver<Entry>, most: usize) -> Option<(Vec<Entry>, bool)> {
    let mut round = vec![arrivals.recv().ok()?];
    let deadline = Instant::now() + PATIENCE;
    while round.len() < most {
        match arrivals.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(entry) => round.push(entry),
            Err(cause) => return Some((round, cause == RecvTimeoutError::Disconnected)),
        }
    }
    Some((round, false))
}

fn jobs_of<'a>(task: &dyn Task, entry: &'a Entry) -> impl Iterator<Item = Job<'a>> + use<'a> {
    let parts = entry.record.as_ref().map_or(0..1, |record| task.parts(record));
    parts.clone().map(move |part| Job {
        entry,
        part,
        is_first: part == parts.start,
        ends_record: part + 1 == parts.end,
    })
}

/// The jobs that the threads are sharing.
struct Round<'a> {
    task: &'a dyn Task,
    jobs: Vec<Job<'a>>,
    /// Set once answers can no longer be delivered.
    stop: StopSignal,
    order: Mutex<Order<'a>>,
}

impl Round<'_> {
    fn work<'a>(&self, engine: &mut Engine, numbers: impl Iterator<Item = &'a usize>) {
        for &number in numbers.take_while(|_| !self.stop.is_stopped()) {
            let answer = self.answer(&self.jobs[number], engine);
            let mut order = self.order.lock().unwrap_or_else(PoisonError::into_inner);
            order.accept(number, answer);
            if order.failure.is_some() {
                self.stop.stop();
            }
        }
    }

    fn answer(&self, job: &Job<'_>, engine: &mut Engine) -> Answer {
        let mut searcher = Searcher::new(engine, &self.stop);
        let mut answer = match &job.entry.record {
            Ok(record) => self.task.answer(job.entry, record, job.part, &mut searcher),
            Err(message) => Answer {
                text: self.task.refusal(job.entry.index, message),
                error: Some(message.clone()),
                ..Answer::default()
            },
        };
        answer.notes.extend(job.entry.notes().filter(|_| job.is_first));
        Answer { nodes: searcher.nodes(), ends_record: job.ends_record, ..answer }
    }
}

/// Holds answers back until all those before them have been delivered.
struct Order<'a> {
    next: usize,
    early: BTreeMap<usize, Answer>,
    deliver: &'a mut (dyn FnMut(Answer) -> io::Result<()> + Send),
    failure: Option<io::Error>,
}

impl Order<'_> {
    fn accept(&mut self, number: usize, answer: Answer) {
        self.early.insert(number, answer);
        while let Some(answer) = self.early.remove(&self.next).filter(|_| self.failure.is_none()) {
            self.next += 1;
            self.failure = (self.deliver)(answer).err();
        }
    }
}
