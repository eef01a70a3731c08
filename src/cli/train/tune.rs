//! `outflank train tune`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use crate::cli::Failure;
use crate::cli::failure::note;
use crate::cli::shared_args::{EvalArgs, ThreadArgs};
use crate::engine::Options;
use crate::search::tuning::Tuning;
use crate::train::tune::{Bench, Performance, read_problems};

/// A constant is refused beyond this, so that no sum of margins overflows.
const MAX_CONSTANT: i32 = 2000;

#[derive(clap::Args)]
pub struct TuneArgs {
    /// Output of `solve` or `analyze` with --multipv 3 --format json, from searches far longer than --nodes
    #[arg(required = true)]
    problems: Vec<PathBuf>,
    /// Node limit for each search
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    nodes: u64,
    /// Start from these values of the constants instead of the built-in ones
    #[arg(long, value_name = "NAME=VALUE,...", value_parser = parse_tuning)]
    set: Option<Tuning>,
    /// The number of SPSA steps, of 64 searches each; 0 measures without tuning
    #[arg(long, value_name = "N", default_value_t = 0)]
    steps: u64,
    /// Do not tune the constants with these names
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = parse_name)]
    keep: Vec<String>,
    /// The seed for all random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    eval: EvalArgs,
    #[command(flatten)]
    cores: ThreadArgs,
}

fn parse_name(name: &str) -> Result<String, String> {
    let known = { Tuning::SHIPPED }.constants().any(|(known, ..)| known == name);
    known.then(|| name.to_owned()).ok_or_else(|| format!("the constants are {}", spelled(Tuning::SHIPPED)))
}

fn parse_tuning(text: &str) -> Result<Tuning, String> {
    let mut tuning = Tuning::SHIPPED;
    for setting in text.split(',') {
        let (name, number) = setting.split_once('=').ok_or("expected NAME=VALUE")?;
        let number = crate::support::numbers::whole(number, -MAX_CONSTANT..=MAX_CONSTANT)?;
        let name = parse_name(name)?;
        tuning.constants().filter(|(known, ..)| *known == name).for_each(|(_, value, _)| *value = number);
    }
    Ok(tuning)
}

/// As `--set` takes it.
fn spelled(mut tuning: Tuning) -> String {
    tuning.constants().map(|(name, value, _)| format!("{name}={value}")).collect::<Vec<_>>().join(",")
}

pub fn run(arguments: TuneArgs) -> Result<(), Failure> {
    let TuneArgs { problems, nodes, set, steps, keep, seed, eval, cores } = arguments;
    let problems = read_problems(&problems)?;
    let options = Options { threads: cores.count(), evaluator: eval.evaluator()?, ..Options::default() };
    let mut bench = Bench::new(&options, nodes)?;
    let chosen = |name: &str| !keep.iter().any(|kept| kept == name);
    // A run that is killed can go on from the last of these lines.
    let tuning = bench.tune(&problems, set.unwrap_or(Tuning::SHIPPED), chosen, (steps, seed), |done, tuning| {
        if done % steps.div_ceil(10) == 0 {
            note(format_args!("step {done}: --set {}", spelled(tuning)));
        }
    });
    let (started, mut out) = (Instant::now(), io::stdout().lock());
    let performance @ Performance { regret, error, hits, depth, .. } =
        bench.measure(&Vec::from_iter(&problems), tuning);
    if steps > 0 {
        writeln!(out, "--set {}", spelled(tuning))?;
    }
    let (loss, hits, seconds) = (performance.loss(), 100.0 * hits, started.elapsed().as_secs_f64());
    let stretch = performance.missing_stretch();
    writeln!(
        out,
        "loss {loss:.4}  regret {regret:.4}  error {error:.3}  best {hits:.1}%  depth {depth:.1}  {seconds:.1} s  stretch {stretch:+.0}"
    )?;
    Ok(())
}
