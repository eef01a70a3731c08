//! Searching many positions: side by side, or one after another with all the threads.

use super::order::InOrder;
use super::plan::{self, Cost, choose_splits};
use super::runner::Runner;
use crate::board::Position;
use crate::engine::{Engine, EngineError, Limits, Options, Report, StopSignal};

/// Jobs are planned in rounds of this many for each thread, which bounds the memory.
/// Threads wait for each other at the end of a round, so a round has to be long.
const JOBS_PER_THREAD: usize = 512;

/// The engines of a batch. Either there is one for each thread with a share of the table, or one with
/// all the threads and the whole table. Each kind is kept for as long as the work suits it.
pub struct Engines {
    options: Options,
    engines: Vec<Engine>,
    /// It gets its threads only once searches run side by side.
    runner: Runner,
    stop: StopSignal,
}

/// An engine needs a megabyte of the table.
fn workers(options: &Options) -> usize {
    options.threads.min(options.hash_mb)
}

impl Engines {
    /// Engines that use these threads and this much table in all, and give up once `stop` is set.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn new(options: Options, stop: StopSignal) -> Result<Self, EngineError> {
        options.check()?;
        Ok(Self { runner: Runner::new(1, stop.clone())?, options, engines: Vec::new(), stop })
    }

    /// Searches each position, starting with an empty table, and passes the reports to `deliver` in order.
    ///
    /// This is how `outflank analyze` and `outflank solve` work through a file, and it gives their answers. A search
    /// to a depth or a node limit keeps to one thread, so its answer does not depend on the other positions.
    ///
    /// # Errors
    /// If the system refuses the memory or the threads, or `deliver` fails. A run that was stopped is no error.
    pub fn search<E: From<EngineError> + Send>(
        &mut self,
        positions: &[Position],
        limits: &Limits,
        mut deliver: impl FnMut(Report) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let stop = self.stop.clone();
        for round in positions.chunks(self.round_size()).take_while(|_| !stop.is_stopped()) {
            let costs: Vec<Cost> = round.iter().map(|&position| Cost::of_search(position, limits)).collect();
            let search = |engine: &mut Engine, job: usize| engine.search_with(round[job], limits, &stop, |_| {});
            self.run_round(&costs, plan::useful_table_mb(limits), false, search, &mut deliver)??;
        }
        Ok(())
    }

    /// How many jobs to plan at a time. Unstable.
    #[doc(hidden)]
    pub fn round_size(&self) -> usize {
        JOBS_PER_THREAD * workers(&self.options)
    }

    /// Does the jobs that have these costs, each on a cleared engine, and delivers the results in order.
    /// `alone` says that there is one job, with no neighbours anywhere. The inner error is `deliver`'s. Unstable.
    #[doc(hidden)]
    pub fn run_round<R: Send, E: Send>(
        &mut self,
        costs: &[Cost],
        useful_table_mb: usize,
        alone: bool,
        work: impl Fn(&mut Engine, usize) -> R + Sync,
        mut deliver: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<Result<(), E>, EngineError> {
        let split = choose_splits(costs, self.options.threads, alone);
        let (large, small): (Vec<usize>, Vec<usize>) = (0..costs.len()).partition(|&job| split[job]);
        let share = Options { threads: 1, hash_mb: self.share_mb(useful_table_mb), ..self.options.clone() };
        let mut order = InOrder::default();
        for (jobs, kind, count) in [(small, share, workers(&self.options)), (large, self.options.clone(), 1)] {
            if jobs.is_empty() || self.stop.is_stopped() {
                continue;
            }
            self.provide(&kind, count.min(jobs.len()))?;
            let outcome = self.runner.run(
                self.engines.iter_mut().take(jobs.len()),
                jobs.iter(),
                |engine, &job| {
                    engine.clear();
                    (job, work(engine, job))
                },
                |(job, result)| {
                    order.accept(job, result).take_while(|_| !self.stop.is_stopped()).try_for_each(&mut deliver)
                },
            );
            if outcome.is_err() {
                return Ok(outcome);
            }
        }
        Ok(Ok(()))
    }

    /// The table's size can change an answer. So it does not depend on how many engines are in use, and for a
    /// modest limit not on the number of threads either.
    fn share_mb(&self, useful_table_mb: usize) -> usize {
        let share = self.options.hash_mb / workers(&self.options);
        if self.options.selectivity { share.min(useful_table_mb) } else { share }
    }

    /// Sets up this many engines of one kind. Those of the other kind go first, so the tables never exceed the total.
    fn provide(&mut self, kind: &Options, count: usize) -> Result<(), EngineError> {
        let size = |options: &Options| (options.threads, options.hash_mb);
        self.engines.retain(|engine| size(engine.options()) == size(kind));
        if self.runner.threads() < count {
            self.runner = Runner::new(workers(&self.options), self.stop.clone())?;
        }
        while self.engines.len() < count {
            self.engines.push(Engine::new(kind.clone())?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;

    #[test]
    fn small_and_split_solves_come_back_in_order_with_a_lone_engines_scores() {
        let positions = [8, 18, 6, 1, 10].map(|empties| random::position(1, empties));
        let (options, mut scores) = (Options { threads: 2, hash_mb: 4, ..Options::default() }, Vec::new());
        let keep = |report: Report| {
            scores.push(report.best().score);
            Ok::<(), EngineError>(())
        };
        Engines::new(options, StopSignal::new()).unwrap().search(&positions, &Limits::solve(), keep).unwrap();
        let mut engine = Engine::new(Options::default()).unwrap();
        assert_eq!(scores, positions.map(|position| engine.search(position, &Limits::solve()).best().score));
    }
}
