//! Watching and ending a search from outside.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

type Condition = Box<dyn Fn() -> bool + Send + Sync>;

#[derive(Default)]
struct State {
    stopped: AtomicBool,
    nodes: AtomicU64,
    /// A panic in it leaves nothing here half-changed.
    condition: Option<AssertUnwindSafe<Condition>>,
}

/// Ends searches from another thread. Clones share one flag, which stays set.
#[derive(Clone, Default)]
pub struct StopSignal(Arc<State>);

impl StopSignal {
    /// A signal that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// A signal that also sets itself once `condition` holds, for a caller that has no second thread.
    /// A search asks every thousand nodes or so, on each of its threads.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(State { condition: Some(AssertUnwindSafe(Box::new(condition))), ..State::default() }))
    }

    /// Ends every search that has, or is later given, this signal.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether the signal is set.
    pub fn is_stopped(&self) -> bool {
        if !self.0.stopped.load(Relaxed) && self.0.condition.as_ref().is_some_and(|holds| holds.0()) {
            self.stop();
        }
        self.0.stopped.load(Relaxed)
    }

    /// The nodes that all searches with this signal have visited so far. It rises while they run.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(super) fn count(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}

impl fmt::Debug for StopSignal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("StopSignal").field(&self.0.stopped).finish()
    }
}
