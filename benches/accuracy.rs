//! How often a search to a fixed depth or with a budget finds the best move of solved problems, and how far its score is off.
//!
//! `cargo bench --bench accuracy -- problems.obf --depth 15 --rival 'engine that speaks NBoard' --rival-dir DIR`

mod statistics;

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use outflank::engine::{Depth, Engine, Evaluator, Limits, Options};
use outflank::notation::{Format, Reader, Record, ggf};
use outflank::{Move, Position, Score};
use statistics::mean;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Arguments {
    /// An OBF file with scores for the moves
    file: Option<PathBuf>,
    #[arg(long, default_value = "15")]
    depth: Depth,
    /// Budgets of nodes to measure in place of the depth, which a rival keeps
    #[arg(long, value_delimiter = ',')]
    nodes: Vec<u64>,
    /// Weights to use in place of the built-in ones
    #[arg(long)]
    weights: Option<PathBuf>,
    /// The command of an engine that speaks NBoard, to measure as well
    #[arg(long)]
    rival: Option<String>,
    /// The folder to run it in
    #[arg(long, default_value = ".")]
    rival_dir: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn measure(
    name: &str,
    problems: &[Record],
    mut answer: impl FnMut(Position) -> Fallible<(Move, Score)>,
) -> Fallible<()> {
    let (started, mut hits, mut errors) = (Instant::now(), Vec::new(), Vec::new());
    for problem in problems {
        let (mv, score) = answer(problem.game.position())?;
        let best = problem.scores.iter().map(|known| known.score).max().ok_or("a problem has no scores")?;
        let hit = problem.scores.iter().any(|known| (known.turn, known.score) == (Some(mv), best));
        hits.push(if hit { 100.0 } else { 0.0 });
        errors.push((score - best.into()).discs().abs());
    }
    let (seconds, hits, errors) = (started.elapsed().as_secs_f64(), mean(&hits), mean(&errors));
    println!("| {name} | {:.1}% ± {:.1} | {:.2} ± {:.2} | {seconds:.1} |", hits.0, hits.1, errors.0, errors.1);
    Ok(())
}

fn measure_rival(command: &str, arguments: &Arguments, problems: &[Record]) -> Fallible<()> {
    let words = shell_words::split(command)?;
    let (program, words) = words.split_first().ok_or("the command is empty")?;
    let mut child = Command::new(program)
        .args(words)
        .current_dir(&arguments.rival_dir)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    writeln!(input, "nboard 2\nset depth {}\nping 1", arguments.depth)?;
    lines.find(|line| line.starts_with("pong")).ok_or("the rival did not start")?;
    measure("Rival", problems, |position| {
        writeln!(input, "set game {}\ngo", Format::Ggf.write(&position.into()))?;
        let line = lines.find(|line| line.starts_with("===")).ok_or("the rival gave no move")?;
        let (mv, annotation) = ggf::read_move(line[3..].trim())?;
        Ok((mv, annotation.score.ok_or("the rival gave no score")?))
    })?;
    child.kill()?;
    Ok(child.wait().map(drop)?)
}

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    let Some(file) = &arguments.file else {
        eprintln!("nothing to measure: pass a problem file");
        return Ok(());
    };
    let problems: Vec<Record> = Reader::new(File::open(file)?).collect::<Result<_, _>>()?;
    let mut options = Options::default();
    options.evaluator = arguments.weights.as_deref().map_or(Ok(Evaluator::learned()), Evaluator::from_file)?;
    let mut engine = Engine::new(options)?;
    println!("| Engine | Best move | Mean error, discs | Seconds |\n|---|--:|--:|--:|");
    let budgets: Vec<_> = arguments.nodes.iter().copied().map(Some).collect();
    for nodes in if budgets.is_empty() { vec![None] } else { budgets } {
        let mut limits = Limits::to_depth(if nodes.is_some() { Depth::MAX } else { arguments.depth });
        limits.nodes = nodes;
        measure(&nodes.map_or("Outflank".to_owned(), |nodes| format!("{nodes} nodes")), &problems, |position| {
            engine.clear();
            let report = engine.search(position, &limits);
            Ok((report.best_move().ok_or("a problem is a finished game")?, report.best().score))
        })?;
    }
    arguments.rival.as_ref().map_or(Ok(()), |command| measure_rival(command, &arguments, &problems))
}
