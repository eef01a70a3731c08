//! A scratch folder to run the program in.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Command, Stdio};

use outflank::notation::parse_game;
use outflank::{Color, Game};
use serde_json::Value;
use tempfile::TempDir;

/// Two quick engines that always play the same moves.
pub const QUICK_MATCH: &str = "match --each cmd=OUTFLANK option.hash=1 --engine name=a depth=2 --engine name=b depth=1";

pub struct Sandbox(TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The arguments are split as by a shell. `OUTFLANK` in them stands for the program under test.
    pub fn command(&self, arguments: &str) -> Command {
        let program = env!("CARGO_BIN_EXE_outflank");
        let words = shell_words::split(arguments).unwrap();
        let mut command = Command::new(program);
        command.args(words.iter().map(|word| word.replace("OUTFLANK", &shell_words::quote(program))));
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Run {
        self.expect(arguments, 0, "")
    }

    /// Runs the program, which has to end with this status and to have this in its stderr.
    #[track_caller]
    pub fn expect(&self, arguments: &str, status: i32, message: &str) -> Run {
        let run = self.run(arguments);
        assert!(
            run.status == Some(status) && run.stderr.contains(message),
            "{arguments}: {:?} {}",
            run.status,
            run.stderr
        );
        run
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A record's games, by number.
    pub fn games(&self, name: &str) -> Vec<Value> {
        let mut games: Vec<Value> =
            self.read(name).lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

/// Starts a match, and follows its dialogues until they have held this text so many times.
pub fn spawn_until(sandbox: &Sandbox, arguments: &str, text: &str, times: usize) -> (Child, BufReader<ChildStderr>) {
    let mut command = sandbox.command(arguments);
    command.env("RUST_LOG", "outflank::tournament=trace").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut referee = command.spawn().unwrap();
    let mut stderr = BufReader::new(referee.stderr.take().unwrap());
    let seen = (&mut stderr).lines().map(Result::unwrap).filter(|line| line.contains(text)).take(times).count();
    assert_eq!(seen, times, "the match ended first");
    (referee, stderr)
}

/// One field of each object.
pub fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

/// Checks that a game's line tells of a legal game, played to its end and rightly scored.
#[track_caller]
pub fn replay(line: &Value) -> Game {
    assert_eq!(line["reason"], "normal", "{line}");
    let (start, moves) = (line["start"].as_str().unwrap_or_default(), line["moves"].as_str().unwrap());
    let game = parse_game(&format!("{start} {moves}")).unwrap();
    assert!(game.position().is_over());
    let score = game.position().result_for(Color::Black).get();
    assert_eq!(line["score"], score);
    assert_eq!(&line["winner"], [&line["white"], &Value::Null, &line["black"]][(score.signum() + 1) as usize]);
    let engine_moves = moves.len() / 2 - line["opening_moves"].as_u64().unwrap() as usize;
    assert_eq!(["times_ms", "evals"].map(|list| line[list].as_array().unwrap().len()), [engine_moves; 2]);
    game
}

/// Openings that put each dialect to the test: a pass is due, a pass lies behind, and White starts from a board.
pub const AWKWARD_OPENINGS: &str = "f5f6d3g5h5h4f7h6\nf5f6d3g5h5h4f7h6c5\n\
    ------------------X--------XX------OXX-----O-------------------- O; c5:+0;\n";
