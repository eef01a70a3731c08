//! The `solve`, `analyze`, `review`, `explore`, `scout`, `puzzles` and `convert` commands, through the binary.

mod batches;
mod choice;
mod convert;
mod explore;
mod interrupt;
mod page;
mod positions;
mod puzzles;
#[cfg(unix)]
#[path = "../support/recipes.rs"]
mod recipes;
mod resume;
mod review;
mod scout;
mod scripts;
mod studying;

use std::process::{Command, Stdio};

use outflank::Position;
use outflank::board::random;
use outflank::notation::transcript;
use serde_json::Value;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// White to move wins by 2 with d1, b3 or b1, and loses by 16 with h2.
const ENDING: &str = "X-X-OXXXOXXXXXX-O-XOXXXXOOOOXXOOOOOOXOOOOOOOXOOOOOOOXXXO-OOOXXXO O";
const WIPEOUT: &str = "f5d6c5f6e7f4g5e6e3";

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The objects without what differs from run to run.
    fn answers(&self) -> Vec<Value> {
        let mut objects = self.json();
        objects.iter_mut().for_each(|object| object["time_ms"] = Value::Null);
        objects
    }
}

/// Runs a command line, which is split as a shell would, with some text on stdin.
fn run(line: &str, stdin: &str) -> Run {
    let mut command = assert_cmd::Command::new(OUTFLANK);
    let output = command.args(shell_words::split(line).unwrap()).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Starts a command line with pipes on stdin and stdout.
fn start(line: &str) -> std::process::Child {
    let mut command = Command::new(OUTFLANK);
    command.args(shell_words::split(line).unwrap()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

/// Random boards, one a line.
fn boards(count: u64, empties: usize) -> String {
    (0..count).map(|seed| format!("{}\n", random::position(seed, empties))).collect()
}

/// Random whole games, one a line.
fn games(count: u64) -> String {
    (0..count).map(|seed| transcript(&random::game(&mut random::generator(seed), 0)) + "\n").collect()
}

/// The value of a position by plain minimax.
fn minimax(position: Position) -> i64 {
    let best = position.successors().map(|(_, next)| -minimax(next)).max();
    best.unwrap_or_else(|| position.result_for(position.side_to_move()).get().into())
}
