//! What threads gain in one search, beside what the machine gives to as many separate searches at once.
//!
//! `cargo bench --bench threads -- positions.obf --depth 24 --threads 2`

use std::error::Error;
use std::fs::File;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use outflank::Position;
use outflank::engine::{Depth, Engine, Limits, Options};
use outflank::notation::Reader;

#[derive(Parser)]
struct Arguments {
    /// A file of positions
    file: Option<PathBuf>,
    /// The default solves
    #[arg(long, default_value = "60")]
    depth: Depth,
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// Each engine's table size in megabytes
    #[arg(long, default_value_t = 128)]
    hash: usize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Default)]
struct Work {
    seconds: f64,
    nodes: f64,
}

impl Work {
    /// Has all the engines search the position at once, each from an empty table, and adds their mean.
    fn add(&mut self, engines: &mut [Engine], position: Position, limits: &Limits) {
        let count = engines.len() as f64;
        engines.iter_mut().for_each(Engine::clear);
        std::thread::scope(|scope| {
            let search = |engine: &mut Engine| {
                let started = Instant::now();
                (engine.search(position, limits).nodes, started.elapsed())
            };
            let searches: Vec<_> = engines.iter_mut().map(|engine| scope.spawn(move || search(engine))).collect();
            for search in searches {
                let (nodes, time) = search.join().expect("a search does not panic");
                self.seconds += time.as_secs_f64() / count;
                self.nodes += nodes as f64 / count;
            }
        });
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { file, depth, threads, hash, .. } = Arguments::parse();
    let Some(file) = file else {
        eprintln!("nothing to measure: pass a file of positions");
        return Ok(());
    };
    let engine = |threads| {
        let mut options = Options::default();
        (options.threads, options.hash_mb) = (threads, hash);
        Engine::new(options).map(|mut engine| {
            engine.warm_up();
            engine
        })
    };
    let (mut shared, mut separate) =
        ([engine(threads)?], (0..threads).map(|_| engine(1)).collect::<Result<Vec<_>, _>>()?);
    let ([mut alone, mut together, mut apart], limits) = ([Work::default(); 3], Limits::to_depth(depth));
    // In turns for each position, since a machine's speed drifts.
    for record in Reader::new(File::open(file)?) {
        let position = record?.game.position();
        alone.add(&mut separate[..1], position, &limits);
        together.add(&mut shared, position, &limits);
        apart.add(&mut separate, position, &limits);
    }
    let (gain, ceiling) = (alone.seconds / together.seconds, threads as f64 * alone.seconds / apart.seconds);
    println!("one thread: {:.1} s, {:.0} nodes", alone.seconds, alone.nodes);
    println!("{threads} threads: {gain:.2} times as fast, {:+.1}% nodes", 100.0 * (together.nodes / alone.nodes - 1.0));
    println!(
        "{threads} separate searches: {ceiling:.2} times the work, of which the threads gain {:.2}",
        gain / ceiling
    );
    Ok(())
}
