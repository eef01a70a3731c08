//! How an engine is set up.

use super::{Evaluator, WeightsError};
use crate::simd::AnyBackend;

/// The settings of an [`Engine`](super::Engine).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Search threads, from 1 to [`MAX_THREADS`](Self::MAX_THREADS). The default is 1.
    pub threads: usize,
    /// The size of the transposition table in megabytes, from 1 to [`MAX_HASH_MB`](Self::MAX_HASH_MB).
    pub hash_mb: usize,
    /// How positions are valued. The default is the learned model.
    pub evaluator: Evaluator,
    /// Whether the search may prune forward. On by default; exact scores never depend on it.
    pub selectivity: bool,
    /// The kernels to run on. Unstable.
    #[doc(hidden)]
    pub backend: AnyBackend,
}

impl Options {
    /// The most threads that an engine takes.
    pub const MAX_THREADS: usize = 512;
    /// The largest table that an engine takes: one terabyte.
    pub const MAX_HASH_MB: usize = 1 << 20;
    /// The default table size.
    pub const DEFAULT_HASH_MB: usize = 64;

    /// One thread for each core that this process may use.
    pub fn every_core() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from).min(Self::MAX_THREADS)
    }

    pub(crate) fn check(&self) -> Result<(), EngineError> {
        if !(1..=Self::MAX_THREADS).contains(&self.threads) {
            return Err(EngineError::ThreadCount(self.threads));
        }
        if !(1..=Self::MAX_HASH_MB).contains(&self.hash_mb) {
            return Err(EngineError::HashSize(self.hash_mb));
        }
        self.evaluator.load().map_err(EngineError::Weights)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mb: Self::DEFAULT_HASH_MB,
            evaluator: Evaluator::learned(),
            selectivity: true,
            backend: AnyBackend::best(),
        }
    }
}

/// Why an engine could not be set up.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The number of threads is out of range.
    #[error("threads must be from 1 to {max}, not {0}", max = Options::MAX_THREADS)]
    ThreadCount(usize),
    /// The table size is out of range.
    #[error("hash must be from 1 to {max} MB, not {0}", max = Options::MAX_HASH_MB)]
    HashSize(usize),
    /// The system refused this many megabytes.
    #[error("cannot allocate a table of {0} MB: {1}")]
    Memory(usize, #[source] std::io::Error),
    /// The system refused the memory for the built-in weights.
    #[error("cannot load the weights: {0}")]
    Weights(#[source] WeightsError),
    /// The system refused this many threads.
    #[error("cannot start {0} threads: {1}")]
    Threads(usize, String),
}
