//! Long work without the GIL, which Ctrl-C can end.
//!
//! Python's signal handlers only run when the main thread asks for them, so the calling thread keeps asking.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use outflank::engine::StopSignal;
use pyo3::prelude::*;

/// Well within a tenth of a second, and long enough that taking the GIL costs little.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What Python has to say about work in progress. Only the calling thread uses it.
struct Watch {
    last_check: Instant,
    exception: Option<PyErr>,
}

impl Watch {
    fn call(&mut self, python_code: impl FnOnce(Python<'_>) -> PyResult<()>) {
        if self.exception.is_none() {
            // A daemon thread may still be searching while the interpreter shuts down.
            self.exception = Python::try_attach(python_code).and_then(Result::err);
        }
    }

    fn should_stop(&mut self) -> bool {
        if self.last_check.elapsed() >= CHECK_INTERVAL {
            self.call(|py| py.check_signals());
            self.last_check = Instant::now();
        }
        self.exception.is_some()
    }
}

/// Does work that uses this many threads. What it reports reaches `progress` on the calling thread. An exception from
/// there or from a signal handler sets the work's stop signal, and is raised once the work has ended.
pub fn run_with_progress<T: Send, P: Send>(
    py: Python<'_>,
    threads: usize,
    progress: impl Fn(Python<'_>, P) -> PyResult<()> + Sync,
    work: impl FnOnce(&StopSignal, &mut dyn FnMut(P)) -> T + Send,
) -> PyResult<T> {
    let shared = Arc::new(Mutex::new(Watch { last_check: Instant::now(), exception: None }));
    let watch = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut show = |report| watch().call(|py| progress(py, report));
    let result = py.detach(|| {
        if threads == 1 {
            // Starting a thread would cost more than a shallow search does.
            let shared = Arc::clone(&shared);
            let stop = StopSignal::when(move || shared.lock().is_ok_and(|mut watch| watch.should_stop()));
            return Ok(work(&stop, &mut show));
        }
        // Among several threads any one may sit idle, so the calling thread only watches.
        let (stop, (sender, reports)) = (&StopSignal::new(), channel());
        thread::scope(|scope| {
            let work = move || work(stop, &mut |report| drop(sender.send(report)));
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            loop {
                let wait = CHECK_INTERVAL.saturating_sub(watch().last_check.elapsed());
                match reports.recv_timeout(wait) {
                    Ok(report) => show(report),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                if watch().should_stop() {
                    stop.stop();
                }
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    });
    watch().exception.take().map_or(result, Err)
}

/// Like [`run_with_progress`], for work that reports nothing.
pub fn run<T: Send>(py: Python<'_>, threads: usize, work: impl FnOnce(&StopSignal) -> T + Send) -> PyResult<T> {
    run_with_progress(py, threads, |_, ()| Ok(()), |stop, _| work(stop))
}
