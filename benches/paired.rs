//! Compares two engines on the same solved problems: the discs that their moves give away, and their scores' errors.
//!
//! `cargo bench --bench paired -- 'target/release/outflank' 'old/outflank' --go 'movetime 10'`
//!
//! Each problem goes to both engines in turn, so that a hard problem or a busy moment touches both alike and the
//! interval is that of the differences.

mod statistics;

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use clap::Parser;
use outflank::notation::{Reader, Record, parse_move};
use outflank::train::tune::value_and_regret;
use statistics::mean;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Arguments {
    /// The commands of two engines that speak UGI
    #[arg(num_args = 2)]
    engines: Vec<String>,
    /// An OBF file with the exact values of each position's leading moves
    #[arg(long, default_value = "benches/problems/close.obf")]
    problems: PathBuf,
    /// Use only this many problems
    #[arg(long)]
    count: Option<usize>,
    /// What follows `go`: once for both engines, or once for each
    #[arg(long, num_args = 1..=2, default_value = "movetime 10")]
    go: Vec<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Player {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Player {
    fn start(command: &str) -> Fallible<Self> {
        let words = shell_words::split(command)?;
        let (program, words) = words.split_first().ok_or("the command is empty")?;
        let mut process = Command::new(program).args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) = process.stdin.take().zip(process.stdout.take()).ok_or("no pipes")?;
        writeln!(input, "ugi")?;
        Ok(Self { process, input, output: BufReader::new(output).lines() })
    }

    /// The discs given away, 100 or 0 for a best move or another, and the error of the score in discs.
    fn attempt(&mut self, problem: &Record, go: &str) -> Fallible<[f64; 3]> {
        writeln!(self.input, "uginewgame\nisready\nposition fen {}\ngo {go}", problem.game.position())?;
        let mut score = None;
        let chosen = loop {
            let line = self.output.next().ok_or("an engine ended")??;
            let after = |name| line.split(' ').skip_while(move |&word| word != name).nth(1);
            score = after("cp").map(str::parse::<f64>).transpose()?.or(score);
            if let Some(chosen) = after("bestmove") {
                break parse_move(chosen)?;
            }
        };
        let known = problem.scores.iter().filter_map(|known| Some((known.turn?, f64::from(known.score.get()))));
        let moves = Some(known.collect::<Vec<_>>()).filter(|moves| !moves.is_empty());
        let (best, loss) = value_and_regret(&moves.ok_or("a problem has no valued moves")?, Some(chosen));
        let error = (score.ok_or("an engine gave no score")? / 100.0 - best).abs();
        Ok([loss, if loss == 0.0 { 100.0 } else { 0.0 }, error])
    }
}

fn main() -> Fallible<()> {
    let arguments = Arguments::parse();
    let [first, second] = &arguments.engines[..] else {
        eprintln!("nothing to compare: pass the commands of two engines");
        return Ok(());
    };
    let (mut players, mut results) = ([Player::start(first)?, Player::start(second)?], Vec::new());
    let problems = Reader::new(File::open(&arguments.problems)?).take(arguments.count.unwrap_or(usize::MAX));
    for (number, problem) in problems.enumerate() {
        let (problem, mut pair) = (problem?, [[0.0; 3]; 2]);
        for side in [number % 2, 1 - number % 2] {
            pair[side] = players[side].attempt(&problem, &arguments.go[side % arguments.go.len()])?;
        }
        results.push(pair);
    }
    println!("| {} problems | First | Second | Difference, with its 95% interval |\n|---|--:|--:|--:|", results.len());
    for (measure, name) in ["Discs given away", "Best moves, %", "Mean error, discs"].into_iter().enumerate() {
        let column = |signs: [f64; 2]| {
            mean(&results.iter().map(|[a, b]| signs[0] * a[measure] + signs[1] * b[measure]).collect::<Vec<_>>())
        };
        let ((first, _), (second, _), (difference, reach)) =
            (column([1.0, 0.0]), column([0.0, 1.0]), column([1.0, -1.0]));
        println!("| {name} | {first:.3} | {second:.3} | {difference:+.3} ± {reach:.3} |");
    }
    for Player { mut process, input, .. } in players {
        drop(input);
        process.wait()?;
    }
    Ok(())
}
