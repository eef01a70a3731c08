//! The work in hand, on the line of the progress bar.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

use crate::analysis::{Progress, best_so_far};
use crate::engine::StopSignal;

/// What each running job has last said, by its record's index and its part.
type Jobs = Mutex<BTreeMap<(u64, usize), String>>;

/// It does nothing unless stderr is a terminal.
pub struct Live(Option<Arc<Jobs>>);

impl Live {
    pub fn on(bar: &ProgressBar, stop: &StopSignal) -> Self {
        let Some(style) = ProgressStyle::with_template("{status}").ok().filter(|_| !bar.is_hidden()) else {
            return Self(None);
        };
        let jobs = Arc::new(Jobs::default());
        let (shown, stop) = (Arc::clone(&jobs), stop.clone());
        bar.set_style(style.with_key("status", move |state: &ProgressState, out: &mut dyn fmt::Write| {
            let oldest = shown.lock().unwrap_or_else(PoisonError::into_inner).values().next().cloned();
            let facts = [Some(format!("{} s", state.elapsed().as_secs())), count(state), oldest];
            let facts: Vec<String> = facts.into_iter().flatten().collect();
            let _ = write!(out, "{}, {} nodes", facts.join(", "), HumanCount(stop.nodes()));
        }));
        Self(Some(jobs))
    }

    /// Takes a job's news, or its end.
    pub fn show(&self, job: (u64, usize), progress: Option<Progress<'_>>) {
        let Some(jobs) = &self.0 else { return };
        let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
        match progress {
            Some(Progress::Search(report)) => jobs.insert(job, best_so_far(report)),
            Some(Progress::Share(done)) => jobs.insert(job, format!("game {} at {:.0}%", job.0, 100.0 * done)),
            None => jobs.remove(&job),
        };
    }
}

/// The records done. There is no guess at the time left until one is, and nothing to count if there is only one.
fn count(state: &ProgressState) -> Option<String> {
    match (state.pos(), state.len().filter(|&total| total != u64::MAX)) {
        (_, Some(1)) | (0, None) => None,
        (done, None) => Some(format!("{done} done")),
        (0, Some(total)) => Some(format!("0 of {total} done")),
        (done, Some(total)) => {
            Some(format!("{done} of {total} done, {:#} left", indicatif::HumanDuration(state.eta())))
        }
    }
}
