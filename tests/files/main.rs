//! The rule for writing: every command that writes a file, against each kind of path that may be there.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// It ends in the way that `--annotate` needs. Nothing else goes by the name.
const OUT: &str = "out.pgn";
const GAME: &str = "f5d6c5f6e7f4g5e6e3\n";
/// Black misses the only move that wins.
const PUZZLE: &str = "XOOOOOOOOOOOOXXX-OXOXOXX-OOXOXXX--OOXOXX-OOOOXXO-OOOXXXOOOOXXXXX X a3\n";

/// What a command does with a file that it has written before.
#[derive(Clone, Copy, PartialEq)]
enum Own {
    Refuses,
    Replaces,
    Extends,
}

/// A command, the option that names its output, its other arguments, and what it does with its own file.
type Writer = (&'static str, &'static str, &'static str, Own);

const SEARCH: &str = "--threads 1 --hash 1 --eval squares";
const MATCH: &str = "--each cmd=OUTFLANK option.hash=1 depth=1 --engine name=a --engine name=b --games 1";
const RATE: &str = "--engine cmd=OUTFLANK option.hash=1 depth=1 --games 2";
const WRITERS: &[Writer] = &[
    ("solve", "out", "game SEARCH", Own::Refuses),
    ("solve", "out", "game --resume SEARCH", Own::Extends),
    ("analyze", "out", "game SEARCH", Own::Refuses),
    ("analyze", "out", "game --resume SEARCH", Own::Extends),
    ("review", "out", "game --depth 1 SEARCH", Own::Refuses),
    ("review", "out", "game --depth 1 --resume SEARCH", Own::Extends),
    ("review", "out", "game --depth 1 --summary SEARCH", Own::Refuses),
    ("review", "html", "game --depth 1 SEARCH", Own::Replaces),
    ("review", "annotate", "game --depth 1 SEARCH", Own::Refuses),
    ("scout", "html", "Ann --games named SEARCH", Own::Replaces),
    ("puzzles", "out", "ending SEARCH", Own::Refuses),
    ("convert", "out", "game --to ggf", Own::Refuses),
    ("match", "out", "MATCH", Own::Refuses),
    ("match", "out", "MATCH --resume", Own::Extends),
    ("match", "log", "MATCH", Own::Extends),
    ("rate", "out", "RATE", Own::Refuses),
    ("rate", "out", "RATE --resume", Own::Extends),
    ("rate", "log", "RATE", Own::Extends),
    ("book grow", "out", "--positions 3 --depth 1 SEARCH", Own::Extends),
    ("book learn", "out", "game --depth 1 SEARCH", Own::Extends),
    ("book merge", "out", "book", Own::Extends),
    ("book prune", "out", "book", Own::Refuses),
    ("book convert", "out", "book --to packed", Own::Refuses),
];
const TRAINING: &[Writer] = &[
    ("train games", "out", "--games 1 --depth 1 --exact 2 --eval squares", Own::Extends),
    ("train measure", "out", "games --positions 1 --depth 1 --exact 2 --eval squares", Own::Extends),
    ("train proofs", "out", "games --positions 1 --empties 8 --eval squares", Own::Extends),
    ("train fit", "out", "games --new tables --epochs 0.01", Own::Refuses),
    ("train merge", "out", "weights", Own::Refuses),
    ("train calibrate", "out", "depths --weights weights", Own::Refuses),
];
/// The arguments that name a file which is only read.
const INPUTS: &[&str] = &[
    "book",
    "books",
    "config",
    // A folder, in which `prove` only adds files. Its own tests try the one that it replaces.
    "dir",
    "files",
    "forced_openings",
    "from",
    "games",
    "measurements",
    "older",
    "openings",
    "parts",
    "problems",
    "proofs",
    "weights",
];

/// A temporary folder with the commands' inputs.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("game", GAME);
        folder.write("named", format!("Black: Ann\n{GAME}"));
        folder.write("ending", PUZZLE);
        folder.write("book", include_bytes!("../fixtures/book-v1.book"));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every name in it, with the contents of the files.
    fn contents(&self) -> BTreeSet<(PathBuf, Option<Vec<u8>>)> {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }

    /// Removes the output, and what lies beside it.
    fn clear(&self) {
        for name in [OUT, "out.pgn.resume"] {
            let _ = fs::remove_file(self.path(name)).or_else(|_| fs::remove_dir(self.path(name)));
        }
    }

    /// The exit status and the messages. The file `stdin` is on standard input, if there is one.
    fn run(&self, line: &str, stdin: Option<&str>) -> (i32, String) {
        let line = line.replace("SEARCH", SEARCH).replace("MATCH", MATCH).replace("RATE", RATE);
        let mut command = std::process::Command::new(OUTFLANK);
        command.args(line.split_whitespace().map(|word| word.replace("OUTFLANK", &shell_words::quote(OUTFLANK))));
        if let Some(name) = stdin {
            command.stdin(fs::File::open(self.path(name)).unwrap());
        }
        let output = command.current_dir(self.0.path()).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn succeeds(&self, line: &str) {
        let (status, messages) = self.run(line, None);
        assert_eq!(status, 0, "{line}: {messages}");
    }

    /// The command has to name the output in its refusal, and to leave every file as it was.
    #[track_caller]
    fn refuses(&self, line: &str, stdin: Option<&str>) {
        let (before, (status, messages)) = (self.contents(), self.run(line, stdin));
        assert!(status == 1 && messages.contains(OUT), "{line}: status {status}: {messages}");
        assert!(self.contents() == before, "{line} has changed a file");
    }

    fn try_each_kind_of_path(&self, &(command, option, arguments, own): &Writer) {
        let line = format!("{command} {arguments} --{option} {OUT}");
        // `--resume` and `--force` ask for opposite things.
        let forced = format!("{} --force", line.replace("--resume", ""));

        self.clear();
        self.write("out.pgn.part", "mine");
        self.succeeds(&line);
        let first = self.read(OUT);
        assert!(!first.is_empty() && self.read("out.pgn.part") == b"mine", "{line}");

        if own == Own::Refuses {
            self.refuses(&line, None);
        } else {
            self.succeeds(&line);
            assert!(own == Own::Replaces || self.read(OUT).starts_with(&first), "{line}");
        }

        self.clear();
        self.write(OUT, "");
        self.succeeds(&line);
        assert!(!self.read(OUT).is_empty(), "{line}");

        self.clear();
        for foreign in ["[Event \"Chess\"]\n\n1. e4 e5 *\n", "<!DOCTYPE html>\n<html>mine</html>\n", "{\"a\":1}", "\0"]
        {
            self.write(OUT, foreign);
            self.refuses(&line, None);
        }
        self.succeeds(&forced);
        assert!(self.read(OUT).len() > 1 && self.read(OUT)[0] != 0, "{forced}");

        self.clear();
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("game", self.path(OUT)).unwrap();
            self.refuses(&line, None);
            self.clear();
        }

        fs::create_dir(self.path(OUT)).unwrap();
        self.refuses(&forced, None);
        self.clear();
    }
}

#[test]
fn every_command_follows_the_rule() {
    let folder = Folder::new();
    WRITERS.iter().for_each(|writer| folder.try_each_kind_of_path(writer));
}

#[test]
fn every_command_can_write_to_the_null_device() {
    let (folder, device) = (Folder::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    let before = folder.contents();
    // `--annotate` takes its format from the file's extension.
    for (command, option, arguments, _) in WRITERS.iter().filter(|writer| writer.1 != "annotate") {
        folder.succeeds(&format!("{command} {} --{option} {device}", arguments.replace("--resume", "")));
    }
    assert!(folder.contents() == before);
}

#[test]
fn every_step_of_training_follows_the_rule() {
    let folder = Folder::new();
    folder.succeeds("train games --games 200 --depth 1 --exact 2 --eval squares --out games");
    folder.succeeds("train fit games --new tables --epochs 0.01 --out weights");
    folder.succeeds("train measure games --positions 200 --depth 4 --exact 8 --weights weights --out depths");
    TRAINING.iter().for_each(|writer| folder.try_each_kind_of_path(writer));
}

#[test]
fn every_argument_that_names_a_file_is_an_input_or_is_tried_here() {
    fn check(command: &clap::Command, name: &str) {
        for argument in command.get_arguments() {
            let id = argument.get_id().as_str();
            let is_path = argument.get_value_parser().type_id() == clap::value_parser!(PathBuf).type_id();
            let is_tried = WRITERS.iter().chain(TRAINING).any(|writer| (writer.0, writer.1) == (name, id));
            assert!(!is_path || is_tried || INPUTS.contains(&id), "{name} {id}");
        }
        command.get_subcommands().for_each(|inner| check(inner, format!("{name} {}", inner.get_name()).trim()));
    }
    check(&outflank::cli::command(), "");
}

#[test]
fn only_a_book_in_the_format_being_written_is_reworked_in_place() {
    let folder = Folder::new();
    folder.write(OUT, folder.read("book"));
    folder.refuses("book convert out.pgn --to packed --out out.pgn", None);
    folder.succeeds("book convert ./out.pgn --to outflank --out out.pgn");
    folder.succeeds("book prune out.pgn --moves 1 --out out.pgn");
    assert!(folder.read(OUT).len() < folder.read("book").len());

    folder.write(OUT, GAME);
    for line in ["review - --annotate out.pgn", "convert - --to pgn --out out.pgn", "solve - --force --out out.pgn"] {
        folder.refuses(line, Some(OUT));
    }
}

#[test]
fn a_file_beside_the_output_is_under_the_same_rule() {
    let folder = Folder::new();
    for (name, line) in [("out.pgn.resume", "solve game"), ("out.pgn.journal", "book learn game --depth 1")] {
        folder.write(name, "mine");
        folder.refuses(&format!("{line} SEARCH --out out.pgn"), None);
    }
    folder.refuses("review game --html out.pgn --annotate ./out.pgn", None);
}
