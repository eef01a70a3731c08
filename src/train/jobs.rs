//! Running numbered, independent jobs on every thread, resumably and in shards.

use std::path::PathBuf;

use rand_chacha::ChaCha8Rng;

use super::journal::{self, Kind};
use super::{Progress, TrainError};
use crate::batch::{Runner, Shard};
use crate::board::random;
use crate::engine::{Engine, Options, StopSignal};
use crate::files::Outputs;

/// Enough for the short searches of training. It is fixed because it affects their results.
const HASH_MB: usize = 4;

/// Jobs that each add one record to a journal. The file is the same whatever the threads and interruptions.
pub struct Jobs {
    /// The journal.
    pub out: PathBuf,
    /// What decides whether it may be written.
    pub outputs: Outputs,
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
        let mut done = 0;
        let mut log = journal::claim(&mut self.outputs.clone(), &self.out, kind)?.journal(kind, &settings, |_| {
            done += 1;
            Ok(())
        })?;
        let engine = |_| Engine::new(Options { threads: 1, hash_mb: HASH_MB, ..options.clone() });
        let engines: Vec<Engine> = (0..options.threads).map(engine).collect::<Result<_, _>>()?;
        let work = |engine: &mut Engine, number| {
            let mut generator = random::generator(*seed);
            generator.set_stream(number);
            engine.clear();
            journal::frame(&job(engine, &mut generator))
        };
        let numbers = shard.items(self.count).skip(done as usize);
        Runner::new(options.threads, StopSignal::new())?.run_in_order(engines, numbers, work, |record| {
            done += 1;
            log.append(&record)?;
            progress(done, shard.share_of(self.count));
            Ok(())
        })
    }
}
