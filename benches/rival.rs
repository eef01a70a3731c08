//! Times `outflank solve` and another solver in turns, as whole processes, and prints a table.
//!
//! `cargo bench --bench rival -- --rival 'solver -n {threads} -solve {file}' --threads 1,2 problems.obf`

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// Problem files
    files: Vec<PathBuf>,
    /// The rival's command, in which {file} and {threads} are filled in
    #[arg(long)]
    rival: Option<String>,
    /// The thread counts to try
    #[arg(long, value_delimiter = ',', default_value = "1")]
    threads: Vec<usize>,
    /// Our table size in megabytes
    #[arg(long, default_value_t = 128)]
    hash: usize,
    /// Our back end
    #[arg(long, default_value = "auto")]
    backend: String,
    /// How many times each side runs; the median counts
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// Another build of Outflank to time
    #[arg(long, default_value = env!("CARGO_BIN_EXE_outflank"))]
    ours: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn seconds(words: &[String], file: &Path, threads: usize) -> Result<f64, Box<dyn Error>> {
    let fill =
        |word: &String| word.replace("{file}", &file.to_string_lossy()).replace("{threads}", &threads.to_string());
    let (program, arguments) = words.split_first().ok_or("the command is empty")?;
    let started = Instant::now();
    let status = Command::new(program)
        .args(arguments.iter().map(fill))
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    if status.success() {
        Ok(started.elapsed().as_secs_f64())
    } else {
        Err(format!("{program} failed: {status}").into())
    }
}

/// The lowest, the median and the highest.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[0], values[last / 2].midpoint(values[last.div_ceil(2)]), values[last]]
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let Some(rival) = &arguments.rival else {
        eprintln!("nothing to compare with: pass --rival and some problem files");
        return Ok(());
    };
    let (rival, hash) = (shell_words::split(rival)?, arguments.hash.to_string());
    let (program, backend) = (arguments.ours.to_string_lossy(), &arguments.backend);
    let ours = [&program, "solve", "{file}", "--threads", "{threads}", "--hash", &hash, "--backend", backend]
        .map(String::from);
    println!("| Problems | Threads | Rival, s | Outflank, s | Ratio | Range of ratios |\n|---|--:|--:|--:|--:|--:|");
    for file in &arguments.files {
        for &threads in &arguments.threads {
            let round = |_| Ok((seconds(&rival, file, threads)?, seconds(&ours, file, threads)?));
            let rounds: Vec<(f64, f64)> =
                (0..arguments.rounds.max(1)).map(round).collect::<Result<_, Box<dyn Error>>>()?;
            let column = |value: fn(&(f64, f64)) -> f64| spread(rounds.iter().map(value).collect());
            let ([_, theirs, _], [_, own, _]) = (column(|round| round.0), column(|round| round.1));
            let [low, ratio, high] = column(|round| round.0 / round.1);
            let name = file.file_stem().unwrap_or_default().display();
            println!("| {name} | {threads} | {theirs:.1} | {own:.1} | {ratio:.2} | {low:.2} to {high:.2} |");
        }
    }
    Ok(())
}
