//! Letting idle threads wait for a change. While none is idle, announcing one writes nothing.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Condvar, Mutex};

use super::points::lock;
use crate::search::worker::CachePadded;

/// How often an idle thread looks for a change before it sleeps: about a tenth of a millisecond.
const SPINS: u32 = 4000;

#[derive(Default)]
pub struct WorkSignal {
    /// Goes up whenever a waiting thread may have something to do.
    generation: CachePadded<AtomicU64>,
    waiting: CachePadded<AtomicUsize>,
    sleeping: AtomicUsize,
    mutex: Mutex<()>,
    /// Where the threads sleep that may take any job.
    helpers: Condvar,
    /// Where the threads sleep that wait at a node of their own, and take only jobs beneath it.
    owners: Condvar,
}

impl WorkSignal {
    /// Whether any thread is waiting.
    #[inline(always)]
    pub fn is_awaited(&self) -> bool {
        self.waiting.0.load(Relaxed) > 0
    }

    /// Announces a change that some thread must not miss.
    pub fn wake_all(&self) {
        self.announce(Condvar::notify_all);
    }

    /// Announces a job to one of the helpers, and to the owners, since it may lie beneath any of them.
    pub fn wake_one(&self) {
        self.announce(Condvar::notify_one);
    }

    /// Call it after the change, which must be sequentially consistent or under a lock that waiters take to see it.
    /// Then either the waiter sees the change, or this sees the waiter.
    fn announce(&self, notify_helpers: fn(&Condvar)) {
        if self.waiting.0.load(SeqCst) > 0 {
            self.generation.0.fetch_add(1, SeqCst);
            if self.sleeping.load(SeqCst) > 0 {
                drop(lock(&self.mutex));
                notify_helpers(&self.helpers);
                self.owners.notify_all();
            }
        }
    }

    /// Calls `look` now and after each announcement, until it finds something.
    pub fn wait_for<T>(&self, is_owner: bool, look: impl Fn() -> Option<T>) -> T {
        if let Some(found) = look() {
            return found;
        }
        self.waiting.0.fetch_add(1, SeqCst);
        loop {
            let seen = self.generation.0.load(SeqCst);
            if let Some(found) = look() {
                self.waiting.0.fetch_sub(1, SeqCst);
                return found;
            }
            self.await_generation_after(seen, if is_owner { &self.owners } else { &self.helpers });
        }
    }

    fn await_generation_after(&self, seen: u64, condvar: &Condvar) {
        for _ in 0..SPINS {
            if self.generation.0.load(Relaxed) != seen {
                return;
            }
            std::hint::spin_loop();
        }
        self.sleeping.fetch_add(1, SeqCst);
        drop(condvar.wait_while(lock(&self.mutex), |()| self.generation.0.load(SeqCst) == seen));
        self.sleeping.fetch_sub(1, SeqCst);
    }
}
