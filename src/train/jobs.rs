//! Running numbered, independent jobs on every thread, resumably and in shards.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::journal::{Kind, Writer};
use super::{Progress, TrainError};
use crate::board::random;
use crate::engine::{Engine, Options, thread_pool};
use crate::support::shard::Shard;

/// Enough for the short searches of training. It is fixed because it affects their results.
const HASH_MB: usize = 4;
/// How many jobs each thread does between writes, and so about the most that a kill loses.
const JOBS_PER_WRITE: u64 = 32;

/// Jobs that each add one record to a journal. The file is the same whatever the threads and interruptions.
pub struct Jobs {
    /// The journal.
    pub out: PathBuf,
    /// How many jobs there are over all shards. A later run may raise it.
    pub count: u64,
    /// The part to do.
    pub shard: Shard,
    /// With a job's number, it decides all that is random in the job.
    pub seed: u64,
    /// The threads to use, and the settings of each one's engine.
    pub options: Options,
}

impl Jobs {
    /// Does the jobs that the journal does not have yet. Each gets a cleared engine and its own generator.
    pub(super) fn run(
        &self,
        kind: Kind,
        settings: &str,
        progress: Progress,
        job: impl Fn(&mut Engine, &mut ChaCha8Rng) -> Vec<u8> + Sync,
    ) -> Result<(), TrainError> {
        let Self { shard, seed, options, .. } = self;
        let settings = format!(
            "{settings} seed={seed} shard={shard} eval={} selectivity={}",
            options.evaluator.name(),
            options.selectivity
        );
        let mut journal = Writer::open(&self.out, kind, &settings)?;
        let engine = |_| Engine::new(Options { threads: 1, hash_mb: HASH_MB, ..options.clone() });
        let mut engines: Vec<Engine> = (0..options.threads).map(engine).collect::<Result<_, _>>()?;
        let pool = thread_pool(options.threads)?;

        let total = self.count.saturating_sub(shard.part() - 1).div_ceil(shard.parts());
        let mut done = journal.found;
        while done < total {
            let (next, end) = (AtomicU64::new(done), total.min(done + JOBS_PER_WRITE * options.threads as u64));
            let work = |engine: &mut Engine| {
                let indexes =
                    std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < end);
                let record = |index| {
                    let mut generator = random::generator(*seed);
                    generator.set_stream(index * shard.parts() + shard.part() - 1);
                    engine.clear();
                    (index, job(engine, &mut generator))
                };
                indexes.map(record).collect::<Vec<_>>()
            };
            let mut records: Vec<(u64, Vec<u8>)> =
                pool.install(|| engines.par_iter_mut().flat_map_iter(work).collect());
            records.sort_unstable_by_key(|&(index, _)| index);
            journal.append(&records.into_iter().map(|(_, record)| record).collect::<Vec<_>>())?;
            done = end;
            progress(done, total);
        }
        Ok(())
    }
}
