//! Many records at once: order, independence, shards and pipes.

use std::io::{BufRead, BufReader, Write};

use crate::{ENDING, boards, games, run, start};

#[test]
fn answers_keep_their_order_and_a_bad_record_costs_only_itself() {
    let input = format!("{0}f5f5\n{0}", boards(1100, 40));
    let batch = run("analyze - --depth 1 --threads 2 --format json", &input);
    assert_eq!(batch.status, 1);
    assert_eq!(batch.json().len(), 2201);
    for ((index, answer), line) in (1..).zip(batch.json()).zip(input.lines()) {
        assert_eq!(answer["index"], index);
        match index {
            1101 => assert_eq!(answer["error"], "stdin: line 1101: move 2: f5 is occupied"),
            _ => assert_eq!(answer["board"], line),
        }
    }
}

#[test]
fn an_answer_does_not_depend_on_its_neighbours() {
    let input = boards(6, 40).repeat(2);
    for limit in ["--depth 4", "--nodes 3000"] {
        let line = format!("analyze - {limit} --threads 3 --format json");
        let together = run(&line, &input).answers();
        for index in [3, 11] {
            let mut alone = run(&line, input.lines().nth(index).unwrap()).answers().remove(0);
            alone["index"] = (index + 1).into();
            assert_eq!(alone, together[index]);
        }
    }
}

#[test]
fn an_answer_to_a_modest_limit_does_not_depend_on_the_threads() {
    let (boards, games) = (boards(8, 40), games(2));
    let runs = [
        ("analyze - --depth 12", &boards),
        ("analyze - --nodes 20000", &boards),
        ("review - --depth 6 --exact 12", &games),
    ];
    for (command, input) in runs {
        let answers = |threads| run(&format!("{command} --hash 64 --threads {threads} --format json"), input).answers();
        let expected = answers(1);
        assert_eq!(expected.len(), input.lines().count());
        assert_eq!(answers(64), expected, "{command}");
    }
}

#[test]
fn the_page_and_the_results_cannot_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    let refused = run(&format!("review f5 --out '{0}/both' --html '{0}/inner/../both'", folder.path().display()), "");
    assert_eq!(refused.status, 1);
    assert!(refused.err.contains("named for two outputs"), "{}", refused.err);
}

#[test]
fn a_negative_limit_is_refused_by_name() {
    for option in ["analyze --depth", "analyze --nodes", "analyze --movetime", "solve --multipv", "review --exact"] {
        let refused = run(&format!("{option} -1 f5"), "");
        assert_eq!(refused.status, 2);
        assert!(refused.err.contains("invalid value '-1' for"), "{}", refused.err);
    }
}

#[test]
fn large_and_small_solves_mix() {
    let input = [boards(3, 8), boards(1, 18), boards(3, 9)].concat();
    let scores = |options: &str| -> Vec<_> {
        let answers = run(&format!("solve - {options} --format json"), &input).json();
        answers.iter().map(|answer| (answer["board"].clone(), answer["score"].clone())).collect()
    };
    let expected = scores("--threads 1");
    assert_eq!(expected.len(), 7);
    assert_eq!(scores("--threads 3 --hash 2"), expected);
}

#[test]
fn shards_together_equal_one_run() {
    let input = boards(10, 30) + "z9\n";
    let answers = |shard: &str| run(&format!("analyze - --depth 3 --format json --shard {shard}"), &input).answers();
    let mut together = ["1/3", "2/3", "3/3"].map(answers).concat();
    together.sort_by_key(|answer| answer["index"].as_u64());
    assert_eq!(together, answers("1/1"));
    assert_eq!(run("solve - --shard 2/2", ENDING).status, 0);
}

#[test]
fn a_board_is_answered_while_the_pipe_stays_open_and_a_closed_pipe_ends_the_run() {
    let mut child = start("solve - --format json");
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for index in 1..=2 {
        writeln!(stdin, "{ENDING}").unwrap();
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        assert!(line.starts_with(&format!("{{\"index\":{index},")));
    }
    drop(stdout);
    writeln!(stdin, "{ENDING}").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for command in ["solve - --out", "convert - --to sgf --out", "review - --html"] {
        let failed = run(&format!("{command} /dev/full"), ENDING);
        assert_eq!(failed.status, 1, "{command}");
        assert!(failed.err.contains("/dev/full: No space"), "{}", failed.err);
    }
}
