//! Sharing jobs among threads.

use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::order::InOrder;
use crate::engine::{EngineError, StopSignal};

/// As much as a main thread has, since any thread may search.
const STACK_BYTES: usize = 8 << 20;

/// Threads that take jobs from one queue. The calling thread is one of them, and the others live as long as the runner.
pub struct Runner {
    helpers: Option<ThreadPool>,
    stop: StopSignal,
}

impl Runner {
    /// A runner with this many threads in all. Once `stop` is set it starts no job and delivers no result, since that
    /// may have been cut short. Give the jobs the same signal, so that they end early too.
    ///
    /// # Errors
    /// If the system refuses the threads.
    pub fn new(threads: usize, stop: StopSignal) -> Result<Self, EngineError> {
        let pool = || ThreadPoolBuilder::new().num_threads(threads - 1).stack_size(STACK_BYTES).build();
        let helpers = (threads > 1).then(pool).transpose();
        Ok(Self { helpers: helpers.map_err(|cause| EngineError::Threads(threads, cause.to_string()))?, stop })
    }

    /// How many threads it has, the calling one included.
    pub fn threads(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Has the workers do the jobs, and passes each result to `deliver` as it comes.
    ///
    /// Each worker stays on one thread, the first on the calling one. Workers beyond the number of threads are not
    /// used. `deliver` is called by one thread at a time, before that thread takes another job. It can end the run
    /// early by setting the stop signal.
    ///
    /// # Errors
    /// The first error of `deliver`, which also sets the stop signal. A run that was stopped is no error.
    pub fn run<W: Send, J, R, E: Send>(
        &self,
        workers: impl IntoIterator<Item = W>,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut W, J) -> R + Sync,
        deliver: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (queue, outlet) = (Mutex::new(jobs.fuse()), Mutex::new((deliver, Ok(()))));
        // A lock is poisoned only by a panic, which ends the run and then reaches the caller.
        let next_job = || queue.lock().ok().filter(|_| !self.stop.is_stopped())?.next();
        let serve = |mut worker: W| {
            let _guard = StopOnPanic(&self.stop);
            while let Some(job) = next_job() {
                let result = work(&mut worker, job);
                let Some(mut outlet) = outlet.lock().ok().filter(|_| !self.stop.is_stopped()) else { return };
                let (deliver, outcome) = &mut *outlet;
                *outcome = deliver(result).inspect_err(|_| self.stop.stop());
            }
        };
        let mut workers = workers.into_iter();
        let own = workers.next();
        match &self.helpers {
            Some(pool) => pool.in_place_scope(|scope| {
                workers.take(self.threads() - 1).for_each(|worker| scope.spawn(|_| serve(worker)));
                own.map(serve)
            }),
            None => own.map(serve),
        };
        outlet.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }

    /// Like [`run`](Self::run), but delivers the results in the order of their jobs. However the run ends, those
    /// delivered are the first ones with no gap, so a later run can skip that many jobs.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_in_order<W: Send, J, R: Send, E: Send>(
        &self,
        workers: impl IntoIterator<Item = W>,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut W, J) -> R + Sync,
        mut deliver: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut order = InOrder::default();
        self.run(
            workers,
            jobs.enumerate(),
            |worker, (number, job)| (number, work(worker, job)),
            |(number, result)| {
                order.accept(number, result).take_while(|_| !self.stop.is_stopped()).try_for_each(&mut deliver)
            },
        )
    }
}

/// Without it the other threads would do all the remaining jobs before a panic came to light.
struct StopOnPanic<'a>(&'a StopSignal);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_keep_their_order_when_the_first_job_ends_last() {
        let (meeting, mut results) = (Barrier::new(2), Vec::new());
        let work = |(): &mut (), job| {
            if job == 0 || job == 9 {
                meeting.wait();
            }
            job
        };
        let deliver = |result| {
            results.push(result);
            Ok::<(), Infallible>(())
        };
        Runner::new(2, StopSignal::new()).unwrap().run_in_order([(); 2], 0..10, work, deliver).unwrap();
        assert_eq!(results, Vec::from_iter(0..10));
    }

    #[test]
    fn an_error_or_a_stop_ends_endless_work_and_nothing_follows_it() {
        for (threads, outcome) in [(1, Err("full")), (3, Err("full")), (3, Ok(()))] {
            let (stop, mut last) = (StopSignal::new(), 0);
            let deliver = |result| {
                last = result;
                if result == 5 { outcome.map(|()| stop.stop()) } else { Ok(()) }
            };
            let runner = Runner::new(threads, stop.clone()).unwrap();
            assert_eq!(runner.run_in_order([(); 3], 0u64.., |(), job| job, deliver), outcome);
            assert!(stop.is_stopped() && last == 5);
        }
    }

    #[test]
    #[should_panic = "job 3"]
    fn a_panic_ends_endless_work_and_reaches_the_caller() {
        let work = |(): &mut (), job| assert!(job != 3, "job 3");
        let _ = Runner::new(2, StopSignal::new()).unwrap().run([(); 2], 0u64.., work, Ok::<(), Infallible>);
    }
}
