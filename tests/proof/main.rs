//! `outflank prove`, through the program.

mod recipes;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use outflank::board::random;
use outflank::engine::{Engine, Limits, Options};
use outflank::notation::{parse_move, parse_position};
use outflank::support::journal::{self, Kind};
use outflank::{Position, Score};
use serde_json::Value;

const FINDINGS: Kind = Kind { name: "proof-findings-1", record_bytes: (2, 4096) };

struct Proving {
    position: Position,
    folder: tempfile::TempDir,
}

impl Proving {
    fn new(position: Position) -> Self {
        Self { position, folder: tempfile::tempdir().unwrap() }
    }

    fn run(&self, words: &str) -> Assert {
        let mut command = cargo_bin_cmd!();
        command.args(["prove", &self.position.to_string(), "--format", "json", "--hash", "1", "--dir"]);
        command.arg(self.folder.path()).args(words.split_whitespace()).assert()
    }

    fn json(&self, words: &str) -> Value {
        serde_json::from_slice(&self.run(words).success().get_output().stdout).unwrap()
    }

    fn refusal(&self, words: &str) -> String {
        String::from_utf8(self.run(words).code(1).get_output().stderr.clone()).unwrap()
    }

    fn logs(&self) -> Vec<PathBuf> {
        let all = fs::read_dir(self.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        all.filter(|path| path.extension().is_some_and(|extension| extension == "findings")).collect()
    }

    fn value(&self) -> i64 {
        let mut engine = Engine::new(Options::default()).unwrap();
        engine.search(self.position, &Limits::solve()).best().score.discs() as i64
    }

    /// The record has the solver's score, and a line that ends the game with it.
    fn assert_solved(&self, record: &Value) {
        assert_eq!((record["score"].as_i64(), &record["certainty"]), (Some(self.value()), &"exact".into()), "{record}");
        let moves = record["pv"].as_array().unwrap().iter().map(|played| parse_move(played.as_str().unwrap()).unwrap());
        let end = moves.fold(self.position, |position, played| position.play(played).unwrap());
        assert!(end.is_over(), "{record}");
        assert_eq!(Score::from(end.result_for(self.position.side_to_move())).discs() as i64, self.value(), "{record}");
    }
}

#[test]
fn a_proof_gives_the_solvers_answer_whatever_the_size_of_its_jobs() {
    let with_pass = (0..)
        .map(|seed| random::position(seed, 15))
        .find_map(|position| position.successors().map(|(_, next)| next).find(|next| next.must_pass()));
    let sizes =
        [0, 1, 9, 14, 16, 17, 18, 19].into_iter().zip(0..).map(|(empties, seed)| random::position(seed, empties));
    for (position, threads) in sizes.chain(with_pass).zip([1, 3].into_iter().cycle()) {
        for job_nodes in [2000, 100_000_000] {
            let proving = Proving::new(position);
            let record = proving.json(&format!("--job-nodes {job_nodes} --threads {threads}"));
            proving.assert_solved(&record);
            assert_eq!(proving.json("--threads 1"), record, "a finished proof does no more work");
        }
    }
}

#[test]
fn a_proof_of_who_wins_has_a_winning_move_and_can_go_on_to_the_score() {
    for seed in 0..6 {
        let proving = Proving::new(random::position(seed, 16));
        let (record, value) = (proving.json("--wld --job-nodes 3000"), proving.value());
        assert_eq!(record["outcome"], ["loss", "draw", "win"][(value.signum() + 1) as usize]);
        let played = parse_move(record["move"].as_str().unwrap()).unwrap();
        assert_eq!(-Proving::new(proving.position.play(played).unwrap()).value().signum(), value.signum());
        proving.assert_solved(&proving.json(""));
    }
}

#[test]
fn lost_repeated_and_torn_shards_are_harmless() {
    let proving = Proving::new(random::position(3, 18));
    let (value, mut most_jobs) = (proving.value(), 0);
    assert!(proving.refusal("--shard 1/2").contains("run --plan first"));
    for round in 0.. {
        let plan = proving.json("--plan --job-nodes 20000");
        assert!((plan["lower"].as_i64().unwrap()..=plan["upper"].as_i64().unwrap()).contains(&value), "{plan}");
        most_jobs = most_jobs.max(plan["jobs"].as_u64().unwrap());
        if plan["jobs"] == 0 {
            break;
        }
        assert!(round < 100);
        if round == 1 {
            assert!(proving.refusal("--check").contains("not finished"));
        }
        let parts: &[u32] = if round % 3 == 2 { &[2, 2] } else { &[1, 2] };
        parts.iter().for_each(|part| _ = proving.run(&format!("--shard {part}/2 --threads 1")).success());
        if round == 5 {
            for (log, cut) in proving.logs().iter().zip([0, 10, 200]) {
                let bytes = fs::read(log).unwrap();
                fs::write(log, [&bytes[..cut], &[0; 9][..cut % 9]].concat()).unwrap();
            }
            fs::copy(&proving.logs()[3], proving.folder.path().join("copy.findings")).unwrap();
        }
    }
    assert!(most_jobs > 4);
    proving.assert_solved(&proving.json("--check"));
}

#[test]
fn a_folder_of_another_position_or_program_is_refused() {
    let mut proving = Proving::new(random::position(1, 10));
    proving.json("");
    proving.position = random::position(2, 10);
    for _ in 0..2 {
        assert!(
            ["", "--plan", "--shard 1/1", "--check"]
                .iter()
                .all(|step| proving.refusal(step).contains("another position"))
        );
        // The findings tell too.
        let _ = fs::remove_file(proving.folder.path().join("round"));
    }
    let proving = Proving::new(proving.position);
    fs::write(proving.folder.path().join("round"), "precious").unwrap();
    assert!(proving.refusal("").contains("not an Outflank"));
    assert_eq!(fs::read(proving.folder.path().join("round")).unwrap(), b"precious");
}

#[test]
fn a_false_proof_is_found_out() {
    let proving = Proving::new(random::position(1, 14));
    proving.json("--threads 1");
    let (log, mut forged) = (proving.logs().remove(0), journal::header(FINDINGS, &proving.position.to_string()));
    let mut reader = journal::Reader::new(fs::File::open(&log).unwrap(), FINDINGS).unwrap();
    while let Some(record) = reader.next_record().unwrap() {
        let mut finding: Value = serde_json::from_slice(record).unwrap();
        finding["bounds"] = serde_json::json!({"lower": proving.value() + 2, "upper": 64});
        forged.extend(journal::frame(finding.to_string().as_bytes()));
    }
    fs::write(proving.folder.path().join("forged.findings"), forged).unwrap();
    assert!(["", "--plan", "--check"].iter().all(|step| proving.refusal(step).contains("contradiction")));
    // With nothing stored to contradict it, only solving it again shows the fault.
    fs::remove_file(log).unwrap();
    assert!(proving.refusal("--check").contains("contradiction"));
}

#[test]
fn a_folder_of_version_1_opens_and_is_finished() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/proof-v1");
    let proving = Proving::new(parse_position(&fs::read_to_string(fixture.join("position.txt")).unwrap()).unwrap());
    for entry in fs::read_dir(fixture).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), proving.folder.path().join(entry.file_name())).unwrap();
    }
    let stored = proving.logs();
    proving.run("--shard 1/1").success();
    fs::remove_file(proving.logs().into_iter().find(|log| !stored.contains(log)).expect("the round has jobs")).unwrap();
    let plan = proving.json("--plan");
    assert_eq!((plan["lower"].as_i64(), plan["nodes"].as_i64()), (Some(-12), Some(794474)));
    proving.assert_solved(&proving.json(""));
}
