//! The time from writing `stop` to reading `bestmove`, through the real program's pipes.
//!
//! The promise is about the slowest answer, so this prints the distribution's tail and not a mean.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use outflank::board::random;

const SAMPLES: u64 = 100;

fn latencies(threads: usize) -> io::Result<Vec<Duration>> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_outflank"));
    let mut engine =
        program.arg(format!("--threads={threads}")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
    let mut lines = BufReader::new(output).lines();
    let mut latencies = Vec::new();
    for sample in 0..SAMPLES {
        // From endgames too deep to solve in the time, to openings; stopped at moments all through the iterations.
        let position = random::position(sample, 24 + sample as usize % 33);
        input.write_all(format!("position fen {position}\ngo infinite\n").as_bytes())?;
        thread::sleep(Duration::from_millis(5 + sample * 7 % 40));
        let asked = Instant::now();
        input.write_all(b"stop\n")?;
        while !lines.next().ok_or(io::ErrorKind::UnexpectedEof)??.starts_with("bestmove") {}
        latencies.push(asked.elapsed());
    }
    drop(input);
    engine.wait()?;
    latencies.sort();
    Ok(latencies)
}

fn main() -> io::Result<()> {
    for threads in [1, 2] {
        let sorted = latencies(threads)?;
        let [median, high, worst] = [50, 95, 100].map(|percent| sorted[(sorted.len() - 1) * percent / 100]);
        writeln!(
            io::stdout(),
            "{threads} thread(s), {SAMPLES} stops: median {median:.2?}, 95% {high:.2?}, worst {worst:.2?}"
        )?;
    }
    Ok(())
}
