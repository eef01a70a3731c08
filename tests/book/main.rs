//! Opening books: their files, their values, the commands that make them, and play from them.

mod commands;
mod external;
mod formats;
mod journal;
mod names;
mod play;
mod quality;
mod values;

use std::fs;
use std::path::PathBuf;

use outflank::board::random;
use outflank::book::entry::{BookEntry, Leaf, Value};
use outflank::book::{Book, Format, Graph};
use outflank::engine::Certainty;
use outflank::notation::{parse_game, parse_move};
use outflank::{Game, Move, Position, Score};
use serde_json::Value as Json;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// Black has to pass after these moves.
const FORCED_PASS: &str = "d3c3b3b2f5a3a1c1";
/// White has no disc left after these.
const WIPEOUT: &str = "f5d6c5f6e7f4g5e6e3";
/// Flags for searches that take no time.
const QUICK: &str = "--depth 2 --threads 1 --hash 1 --eval squares";

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// A temporary folder to run the program in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str, stdin: &str) -> Run {
        let mut command = assert_cmd::Command::new(OUTFLANK);
        command.current_dir(self.0.path()).args(shell_words::split(line).unwrap());
        let output = command.write_stdin(stdin).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Runs `outflank book`, which has to succeed.
    fn book(&self, line: &str) -> Run {
        let run = self.run(&format!("book {line}"), "");
        assert_eq!(run.status, 0, "{line}: {}{}", run.out, run.err);
        run
    }

    fn json(&self, line: &str) -> Vec<Json> {
        let out = self.book(&format!("{line} --format json")).out;
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn graph(&self, name: &str) -> Graph {
        Format::read(&self.bytes(name)[..]).unwrap().graph
    }

    /// Makes a book with transpositions, passes, finished games and exact values.
    fn varied_book(&self, name: &str) {
        let games = (0..4).map(|seed| outflank::notation::transcript(&game(seed)));
        self.write("games", games.chain([FORCED_PASS, WIPEOUT].map(str::to_owned)).collect::<Vec<_>>().join("\n"));
        self.book(&format!("grow --out {name} --positions 80 {QUICK}"));
        self.book(&format!("learn games --out {name} {QUICK}"));
    }
}

fn game(seed: u64) -> Game {
    random::game(&mut random::generator(seed), 0)
}

fn after(moves: &str) -> Position {
    if moves.is_empty() { Position::START } else { parse_game(moves).unwrap().position() }
}

fn named_move(name: &str) -> Move {
    parse_move(name).unwrap()
}

fn encoded(graph: &Graph, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(graph, &mut bytes).unwrap();
    bytes
}

/// A book of these positions, each with its leaf's move and score in hundredths, or no leaf for an empty move.
fn made_up(positions: &[(&str, &str, i32)]) -> Graph {
    let entry = |&(moves, leaf, score): &(&str, &str, i32)| {
        let value = Value::new(Score::from_centidiscs(score), 20, Certainty::Estimate);
        let leaf = (!leaf.is_empty()).then(|| Leaf { value, turn: named_move(leaf) });
        BookEntry::oriented(after(moves).board(), None, leaf).unwrap()
    };
    let mut graph = Graph::new(positions.iter().map(entry).collect());
    graph.negamax();
    graph
}

/// A position's book moves, as `d6 +1, f6 -0.50`.
fn listed(book: &Book, moves: &str) -> String {
    let moves = book.moves(after(moves)).unwrap();
    moves.iter().map(|found| format!("{} {}", found.turn, found.score)).collect::<Vec<_>>().join(", ")
}

/// A book of every position within some moves of the start, each with any leaf.
fn wide(moves: usize) -> Graph {
    let (mut graph, mut layer) = (Graph::default(), vec![Position::START]);
    for _ in 0..=moves {
        let entry = |position: &Position| {
            let score = Score::from_centidiscs((position.board().hash_key() % 1000) as i32 - 500);
            let value = Value::new(score, 10, Certainty::Estimate);
            let leaf = position.successors().next().map(|(mv, _)| Leaf { value, turn: mv });
            BookEntry::oriented(position.board(), Some(value), leaf).unwrap()
        };
        graph.extend(layer.iter().map(entry));
        layer = layer.iter().flat_map(|position| position.successors()).map(|(_, next)| next.canonical()).collect();
        layer.sort();
        layer.dedup();
    }
    graph
}
