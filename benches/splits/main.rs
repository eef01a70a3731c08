//! Simulated speed-ups of a solve on many threads: `cargo bench --bench splits [-- EMPTIES [POSITIONS]]`.

mod replay;
mod steps;

use std::error::Error;

use outflank::board::random;
use outflank::engine::{Depth, Engine, Limits, Options};

const THREADS: [usize; 5] = [1, 2, 8, 16, 32];
/// How many random moves open each game. A shallow search plays the rest.
const RANDOM_MOVES: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let mut numbers = std::env::args().skip(1).filter(|argument| argument != "--bench").map(|text| text.parse());
    let (empties, positions) = (numbers.next().unwrap_or(Ok(28))?, numbers.next().unwrap_or(Ok(6))?);
    let mut options = Options::default();
    (options.threads, options.hash_mb) = (1, 256);
    let mut engine = Engine::new(options)?;
    let mut totals = [(0, 0); THREADS.len()];
    for seed in 0..positions as u64 {
        let mut position = random::position(seed, 60 - RANDOM_MOVES);
        while position.empties() > empties
            && let Some(mv) = engine.search(position, &Limits::to_depth(Depth::new(6))).best_move()
        {
            position = position.play(mv)?;
        }
        let steps = steps::steps(&engine.traced_solve(position));
        for (total, threads) in totals.iter_mut().zip(THREADS) {
            let (time, nodes) = replay::replay(&steps, threads);
            *total = (total.0 + time, total.1 + nodes);
        }
    }
    let alone = totals[0].1 as f64;
    println!("simulated, from {positions} solves of {empties} empty squares and {alone} nodes");
    for ((time, nodes), threads) in totals.into_iter().zip(THREADS) {
        let (speed_up, extra) = (alone / time as f64, 100.0 * (nodes as f64 / alone - 1.0));
        println!("{threads:>2} threads: {speed_up:5.2} times as fast, {extra:4.1}% more nodes");
    }
    Ok(())
}
