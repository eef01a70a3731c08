//! The current work, on the line of the progress bar.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use crate::analysis::{Progress, best_so_far};
use crate::engine::StopSignal;

#[derive(Default)]
struct Work {
    /// What each running job has last said, by its record's index and its part.
    jobs: BTreeMap<(u64, usize), String>,
    /// It counts the nodes of the searches, if there are any.
    stop: Option<StopSignal>,
}

/// It does nothing unless stderr is a terminal.
#[derive(Clone)]
pub struct Live(Option<Arc<Mutex<Work>>>);

impl Live {
    /// Takes over the bar's line.
    pub fn on(bar: &ProgressBar) -> Self {
        let Some(style) = ProgressStyle::with_template("{status}").ok().filter(|_| !bar.is_hidden()) else {
            return Self(None);
        };
        let live = Self(Some(Arc::default()));
        let shown = live.clone();
        bar.set_style(style.with_key("status", move |state: &ProgressState, out: &mut dyn fmt::Write| {
            let Some(work) = shown.work() else { return };
            let nodes = work.stop.as_ref().map(|stop| format!("{} nodes", HumanCount(stop.nodes())));
            let oldest = work.jobs.values().next().cloned();
            let facts = [Some(format!("{} s", state.elapsed().as_secs())), count(state), oldest, nodes];
            let _ = out.write_str(&facts.into_iter().flatten().collect::<Vec<_>>().join(", "));
        }));
        live
    }

    fn work(&self) -> Option<MutexGuard<'_, Work>> {
        self.0.as_ref().map(|work| work.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Shows the nodes of the searches that have this signal.
    pub fn count_nodes(&self, stop: &StopSignal) {
        if let Some(mut work) = self.work() {
            work.stop = Some(stop.clone());
        }
    }

    /// Takes a job's news, or its end.
    pub fn show(&self, job: (u64, usize), progress: Option<Progress<'_>>) {
        let Some(mut work) = self.work() else { return };
        match progress {
            Some(Progress::Search(report)) => work.jobs.insert(job, best_so_far(report)),
            Some(Progress::Share(done)) => work.jobs.insert(job, format!("game {} at {:.0}%", job.0, 100.0 * done)),
            None => work.jobs.remove(&job),
        };
    }
}

/// The records done. There is no guess at the time left until one is, and nothing to count if there is only one.
fn count(state: &ProgressState) -> Option<String> {
    match (state.pos(), state.len().filter(|&total| total != u64::MAX)) {
        (_, Some(1)) | (0, None) => None,
        (done, None) => Some(format!("{done} done")),
        (0, Some(total)) => Some(format!("0 of {total} done")),
        (done, Some(total)) => Some(format!("{done} of {total} done, {:#} left", HumanDuration(state.eta()))),
    }
}
