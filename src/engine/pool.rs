//! Threads for tools that run several engines side by side.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::EngineError;

/// As much as a main thread has, since any thread may search.
const STACK_BYTES: usize = 8 << 20;

/// A pool of this many threads.
pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool, EngineError> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|cause| EngineError::Threads(threads, cause.to_string()))
}
