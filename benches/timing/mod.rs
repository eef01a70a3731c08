//! Times a piece of work repeatedly, for the benchmarks that are too short to time once.

use std::hint::black_box;
use std::time::{Duration, Instant};

const MIN_RUNS: usize = 9;
const MIN_TIME: Duration = Duration::from_secs(1);

/// Prints the median time for each of the `items` that one call of `work` handles, and the quartiles. A word on the
/// command line chooses the benchmarks that have it in their name.
pub fn report<T>(name: &str, items: u64, mut work: impl FnMut() -> T) {
    report_measured(name, items, || {
        let began = Instant::now();
        black_box(work());
        began.elapsed()
    });
}

/// As [`report`], for work that measures its own time.
pub fn report_measured(name: &str, items: u64, mut work: impl FnMut() -> Duration) {
    if std::env::args().skip(1).any(|word| !word.starts_with('-') && !name.contains(&word)) {
        return;
    }
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < MIN_RUNS || began.elapsed() < MIN_TIME {
        times.push(work());
    }
    times.sort();
    let [low, median, high] = [1, 2, 3].map(|quarter| times[times.len() * quarter / 4].as_secs_f64() / items as f64);
    let [low, nanoseconds, high] = [low, median, high].map(|seconds| seconds * 1e9);
    println!("{name:<32} {nanoseconds:>14.1} ns ({low:.1} to {high:.1}) {:>14.0} a second", 1.0 / median);
}
