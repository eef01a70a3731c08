//! How long the explorer takes to load some games, and then to answer: `cargo bench --bench explorer -- FILE...`.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use outflank::database::Database;
use outflank::notation::Reader;

/// The positions come from this many games, spread over the input.
const SAMPLES: usize = 20;
/// The least time of this many tries is taken, which leaves out what else the machine did.
const TRIES: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let (started, mut database) = (Instant::now(), Database::default());
    for file in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        for record in Reader::open(file.as_ref())? {
            database.add(record?);
        }
    }
    println!("{} games loaded in {:.0?}", database.len(), started.elapsed());
    let records: Vec<_> =
        (0..SAMPLES).filter_map(|sample| database.record(sample * database.len() / SAMPLES)).collect();
    for ply in [0, 2, 5, 10, 20, 40, 55] {
        let time = |position| {
            let started = Instant::now();
            black_box(database.explore(position));
            started.elapsed()
        };
        let positions = records.iter().filter_map(|record| record.game.turns().nth(ply));
        let mut times: Vec<Duration> =
            positions.filter_map(|(position, _)| (0..TRIES).map(|_| time(position)).min()).collect();
        times.sort();
        if let Some(worst) = times.last() {
            println!("after {ply:>2} moves: median {:.1?}, worst {worst:.1?}", times[times.len() / 2]);
        }
    }
    Ok(())
}
