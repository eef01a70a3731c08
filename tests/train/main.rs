//! `outflank train` and weights files, through the program.

mod fixtures;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use outflank::batch::Shard;
use outflank::engine::{Evaluator, Options};
use outflank::eval::weights::Weights;
use outflank::files::{Outputs, Purpose};
use outflank::train::fit::{Fit, Kind, Start};
use outflank::train::games::{self, Part};
use outflank::train::samples::Samples;
use tempfile::TempDir;

const GAMES: &str = "games --depth 1 --exact 6 --eval squares";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn run(&self, words: &str) -> Assert {
        cargo_bin_cmd!().current_dir(self.0.path()).arg("train").args(words.split(' ')).assert()
    }

    fn train(&self, words: &str) -> String {
        String::from_utf8(self.run(words).success().get_output().stdout.clone()).unwrap()
    }

    fn refusal(&self, words: &str) -> String {
        String::from_utf8(self.run(words).code(1).get_output().stderr.clone()).unwrap()
    }

    fn error(&self, words: &str) -> f64 {
        let table = self.train(&format!("error a.games --all {words}"));
        table.lines().last().unwrap().split_whitespace().nth(2).unwrap().parse().unwrap()
    }
}

fn built_in_file() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/eval/built-in.weights")
}

fn games_in(paths: &[PathBuf]) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    games::read_each(paths, Part::All, |game| all.push(games::encode(game))).unwrap();
    all.sort();
    all
}

#[test]
fn games_are_the_same_whatever_the_threads_shards_and_kills() {
    let folder = Folder::new();
    folder.train(&format!("{GAMES} --games 41 --threads 1 --out whole"));
    let whole = folder.read("whole");
    fs::write(folder.path("killed"), &whole[..whole.len() / 2]).unwrap();
    folder.train(&format!("{GAMES} --games 41 --threads 3 --out killed"));
    assert!(folder.read("killed") == whole);

    folder.train(&format!("{GAMES} --games 41 --shard 1/2 --out one"));
    folder.train(&format!("{GAMES} --games 41 --shard 2/2 --out two"));
    let together = games_in(&[folder.path("one"), folder.path("two")]);
    assert!(together.len() == 41 && together == games_in(&[folder.path("whole")]));

    assert!(folder.refusal(&format!("{GAMES} --games 50 --seed 2 --out whole")).contains("other settings"));
    // The last game's length, made to look like that of a torn record.
    folder.train(&format!("{GAMES} --games 40 --out damaged"));
    let (mut damaged, last_record) = (whole.clone(), folder.read("damaged").len());
    damaged[last_record + 1] = 1;
    for bytes in [damaged, [whole.clone(), vec![0; 64]].concat()] {
        fs::write(folder.path("damaged"), &bytes).unwrap();
        assert!(folder.refusal(&format!("{GAMES} --games 45 --out damaged")).contains("is damaged"));
        assert!(folder.read("damaged") == bytes);
    }
    fs::write(folder.path("notes"), "precious").unwrap();
    assert!(folder.refusal(&format!("{GAMES} --games 5 --out notes")).contains("not the kind of file"));
    assert!(folder.read("whole") == whole && folder.read("notes") == b"precious");
}

#[test]
fn shards_share_out_the_samples() {
    let folder = Folder::new();
    folder.train(&format!("{GAMES} --games 20 --out a.games"));
    let samples = |shard: &str| {
        let all = Samples::load(&[folder.path("a.games")], &[], Part::All, 0.7, shard.parse().unwrap()).unwrap();
        let unpacked = all.of_games(0..all.games());
        assert_eq!(unpacked.len() as u64, all.positions());
        unpacked.iter().map(|sample| (sample.board, sample.label)).collect::<Vec<_>>()
    };
    assert_eq!(samples("2/3"), samples("1/1").into_iter().skip(1).step_by(3).collect::<Vec<_>>());
}

#[test]
fn both_kinds_of_model_learn_from_nothing_go_on_and_merge() {
    for kind in ["tables", "network"] {
        let folder = Folder::new();
        folder.train(&format!("{GAMES} --games 120 --out a.games"));
        folder.train(&format!("fit a.games --new {kind} --epochs 0 --out blank"));
        folder.train(&format!("fit a.games --new {kind} --epochs 2 --rate 0.1 --out first"));
        folder.train("fit a.games --weights first --epochs 2 --rate 1 --shard 1/2 --out one");
        folder.train("fit a.games --weights first --epochs 2 --rate 1 --shard 2/2 --out two");
        folder.train("merge one two --out merged");
        let errors = ["blank", "first", "merged"].map(|name| folder.error(&format!("--weights {name}")));
        assert!(errors[0] > errors[1] && errors[1] > errors[2], "{kind}: {errors:?}");
    }
}

#[test]
fn a_fit_ends_with_the_same_weights_whatever_the_threads_and_kills() {
    let with_threads = |threads| {
        let mut options = Options::default();
        options.threads = threads;
        options
    };
    let folder = Folder::new();
    folder.train(&format!("{GAMES} --games 60 --out a.games"));
    let samples = Samples::load(&[folder.path("a.games")], &[], Part::All, 0.7, Shard::WHOLE).unwrap();
    let fit = |out: &str, checkpoint_interval, threads| Fit {
        out: Outputs::default().claim(&folder.path(out), Purpose::Create).unwrap(),
        start: Start::Nothing(Kind::Network),
        epochs: 1.5,
        rate: 0.5,
        seed: 1,
        checkpoint_interval,
        options: with_threads(threads),
    };
    fit("whole", Duration::MAX, 1).run(&samples, &|_, _| {}, |_| Ok(())).unwrap();
    let kill = |step, _| assert!(step < 2, "stands in for a kill");
    let killed = std::thread::scope(|scope| {
        scope.spawn(|| fit("resumed", Duration::ZERO, 2).run(&samples, &kill, |_| Ok(()))).join()
    });
    assert!(killed.is_err() && !folder.path("resumed").exists());
    fit("resumed", Duration::MAX, 2)
        .run(&samples, &|step, _| assert!(step > 1, "it started afresh"), |_| Ok(()))
        .unwrap();
    assert!(folder.read("whole") == folder.read("resumed") && !folder.path("resumed.checkpoint").exists());
}

#[test]
fn quantising_loses_nothing_more_and_calibration_changes_only_the_margins() {
    let folder = Folder::new();
    folder.train(&format!("{GAMES} --games 100 --out a.games"));
    folder.train("fit a.games --epochs 0 --out copy");
    assert!(folder.read("copy") == Weights::read(&built_in_file()).unwrap().0.to_bytes());
    folder.train("measure a.games --positions 100 --depth 3 --exact 12 --out a.depths");
    folder.train("calibrate a.depths --weights copy --out calibrated");
    assert!(folder.read("copy") != folder.read("calibrated"));
    assert_eq!(folder.error("--weights copy"), folder.error("--weights calibrated"));

    folder.train("calibrate a.depths --weights calibrated --out again");
    assert!(folder.read("again") == folder.read("calibrated"));
    folder.train("calibrate a.depths --weights calibrated --stretch 60 --out stretched");
    // Training sees values as they are before the stretch, which would otherwise grow from round to round.
    assert_eq!(folder.error("--weights copy"), folder.error("--weights stretched"));
    let played_by = |name: &str| {
        folder.train(&format!("games --games 3 --depth 2 --exact 6 --weights {name} --out {name}.games"));
        games_in(&[folder.path(&format!("{name}.games"))])
    };
    assert!(played_by("calibrated") == played_by("stretched"));
    folder.run("calibrate a.depths --weights copy --stretch 101 --out never").code(2);
    // Measurements do not depend on the stretch that the weights had.
    folder.train("measure a.games --positions 100 --depth 3 --exact 12 --weights stretched --out b.depths");
    folder.train("calibrate a.depths --weights copy --stretch 60 --out direct");
    folder.train("calibrate b.depths --weights stretched --out again --force");
    let midgame = |name| Weights::read(&folder.path(name)).unwrap().0.calibration.deviation(30, 0, 2);
    assert_eq!(midgame("again"), midgame("direct"));
    assert!(midgame("direct") > midgame("calibrated"));

    folder.train("fit a.games --new network --epochs 0 --out other");
    let measure_other = "measure a.games --positions 100 --depth 3 --exact 12 --weights other --out";
    assert!(folder.refusal(&format!("{measure_other} a.depths")).contains("other settings"));
    folder.train(&format!("{measure_other} other.depths"));
    let mixed = folder.refusal("calibrate a.depths other.depths --weights copy --out mixed");
    assert!(mixed.contains("other.depths: it was measured with other weights") && !folder.path("mixed").exists());
}

#[test]
fn the_ordering_model_learns_that_replies_are_costly() {
    let folder = Folder::new();
    folder.train(&format!("{GAMES} --games 500 --out a.games"));
    folder.train("proofs a.games --positions 60 --empties 10 --out a.proofs");
    let source = folder.train("ordering a.proofs");
    assert!(source.lines().find(|line| line.starts_with("    [")).unwrap().starts_with("    [-"), "{source}");
}

#[test]
fn damaged_and_foreign_weights_are_refused_with_the_reason() {
    let folder = Folder::new();
    let sound = Weights::read(&built_in_file()).unwrap().0.to_bytes();
    let restated = |dimension: usize, value: u8| {
        let mut file = sound.clone();
        file[80 + 4 * dimension] = value;
        let checksum = crc32fast::hash(&file[24..]);
        file[20..24].copy_from_slice(&checksum.to_le_bytes());
        file
    };
    let altered = |index: usize| [&sound[..index], &[sound[index] ^ 4], &sound[index + 1..]].concat();
    let cases = [
        (Vec::new(), "not an Outflank weights file"),
        (altered(0), "not an Outflank weights file"),
        ([&sound[..16], &[0], &sound[17..]].concat(), "version 0 is not supported"),
        (restated(0, 12), "other dimensions than this release runs: 12 tables, 64 lanes"),
        (restated(1, 128), "128 lanes, 32 hidden units and 14 phases, and not 9 to 11 tables, 64 lanes"),
        (restated(0, 10), "it is too"),
        (restated(4, 3), "its kind of pooling is unknown"),
        (altered(1 << 20), "checksum"),
        (sound[..1000].to_vec(), "checksum"),
        (sound[..18].to_vec(), "too short"),
    ];
    for (bytes, reason) in cases {
        fs::write(folder.path("bad"), bytes).unwrap();
        let message = Evaluator::from_file(&folder.path("bad")).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn new_weights_never_replace_games_and_a_harmful_fit_never_replaces_its_start() {
    let folder = Folder::new();
    folder.train("games --depth 1 --exact 6 --games 100 --out a.games");
    let games = folder.read("a.games");
    let fit = folder.run("fit a.games --rate 10 --epochs 20 --out a.weights").success();
    assert!(String::from_utf8_lossy(&fit.get_output().stderr).contains("has made the weights worse"));
    for step in ["fit a.games --out a.games", "fit a.games --out a.weights", "merge a.weights --out a.games"] {
        assert!(folder.refusal(step).contains("it exists"), "{step}");
    }
    fs::copy(built_in_file(), folder.path("w")).unwrap();
    let in_place = "fit a.games --rate 10 --epochs 20 --weights w --out w";
    assert!(folder.refusal(in_place).contains("worse") && folder.read("w") == fs::read(built_in_file()).unwrap());
    assert!(folder.refusal(&in_place.replace("10", "1")).contains("remove that file to start a new fit"));
    folder.train(&format!("{in_place} --force"));
    assert!(folder.read("w") == folder.read("a.weights") && !folder.path("w.checkpoint").exists());
    assert!(folder.read("a.games") == games);

    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/train-v1.games");
    fs::copy(games, folder.path("few.games")).unwrap();
    assert!(folder.refusal("fit few.games --weights w --out w").contains("too few games to judge"));
    assert!(folder.read("w") == folder.read("a.weights"));
}

#[test]
fn tuning_measures_what_a_search_gives_away_and_moves_only_the_chosen_constants() {
    let folder = Folder::new();
    let boards: Vec<String> = (0..40).map(|seed| outflank::board::random::position(seed, 13).to_string()).collect();
    let mut solve = cargo_bin_cmd!();
    let solved = solve.args(["solve", "-", "--multipv", "all", "--format", "json"]).write_stdin(boards.join("\n"));
    fs::write(folder.path("a.json"), &solved.assert().success().get_output().stdout).unwrap();
    let regret = |nodes: u32| {
        let line = folder.train(&format!("tune a.json --nodes {nodes}"));
        line.split_whitespace().nth(3).unwrap().parse::<f64>().unwrap()
    };
    assert!(regret(10) > 0.2);
    assert_eq!(regret(100_000_000), 0.0);

    let tuned_with = |seed: u32| {
        let words = format!("tune a.json --nodes 300 --steps 8 --seed {seed} --set aspiration=77 --keep aspiration");
        folder.train(&words).lines().find(|line| line.starts_with("--set ")).unwrap().to_owned()
    };
    let (one, other) = (tuned_with(1), tuned_with(2));
    assert!(one.contains("aspiration=77") && other.contains("aspiration=77") && one != other, "{one}\n{other}");

    folder.train(&format!("{GAMES} --games 100 --out a.games"));
    folder.train("measure a.games --positions 100 --depth 3 --exact 12 --out a.depths");
    fs::copy(built_in_file(), folder.path("weights")).unwrap();
    let missing_at = |stretch: u32| {
        folder.train(&format!("calibrate a.depths --weights weights --stretch {stretch} --out weights"));
        let line = folder.train("tune a.json --nodes 10 --weights weights");
        line.split_whitespace().last().unwrap().parse::<i32>().unwrap()
    };
    let (without, with) = (missing_at(0), missing_at(80));
    assert!(with < 0 && (55..=105).contains(&(without - with)), "{without} {with}");
    folder.run("tune a.json --set mragin=1").code(2);
    fs::write(folder.path("empty.json"), "").unwrap();
    assert!(folder.refusal("tune empty.json").contains("no position"));
}
