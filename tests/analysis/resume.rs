//! Taking up the file of a run that was killed.

use std::fs;
use std::io::Write;
use std::time::Duration;

use crate::{ENDING, boards, games, run, start};

#[test]
fn a_file_cut_anywhere_is_completed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, input) = (folder.path().join("results"), games(2) + "z9\nf5d6\n");
    for format in ["table", "json", "csv"] {
        let line =
            format!("review - --depth 1 --exact 2 --hash 1 --format {format} --out '{}' --resume", path.display());
        let _ = fs::remove_file(&path);
        assert_eq!(run(&line, &input).status, 1);
        let whole = fs::read_to_string(&path).unwrap();
        let line_ends = whole.match_indices('\n').map(|(end, _)| end + 1).step_by(31);
        for cut in line_ends.chain([0, 4, whole.len() / 2, whole.len() - 1, whole.len()]) {
            fs::write(&path, &whole[..cut]).unwrap();
            assert_eq!(run(&line, &input).status, 1);
            assert_eq!(fs::read_to_string(&path).unwrap(), whole, "{format} cut at {cut}");
        }
    }
}

#[test]
fn a_killed_run_resumes_only_under_its_own_settings_and_input() {
    let folder = tempfile::tempdir().unwrap();
    let (path, input) = (folder.path().join("results.jsonl"), boards(9, 30));
    let line = |more: &str| format!("analyze - --eval squares --out '{}' {more}", path.display());
    let mut child = start(&line("--depth 2"));
    child.stdin.as_mut().unwrap().write_all(boards(4, 30).as_bytes()).unwrap();
    while fs::read_to_string(&path).unwrap_or_default().matches('\n').count() < 4 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    // From here on the settings are those that the first release wrote.
    fs::write(path.with_extension("jsonl.resume"), include_str!("../fixtures/results.resume")).unwrap();

    assert!(run(&line("--depth 2"), &input).err.contains("exists"));
    assert!(run(&line("--depth 3 --resume"), &input).err.contains("other settings"));
    assert!(run(&line("--depth 2 --resume"), &boards(9, 31)).err.contains("this input"));
    let resumed = run(&line("--depth 2 --resume"), &input);
    assert!(resumed.status == 0 && resumed.err.contains("keeping 3 records done before\n"), "{}", resumed.err);
    let written = crate::Run { out: fs::read_to_string(&path).unwrap(), ..resumed };
    assert_eq!(written.answers(), run("analyze - --eval squares --depth 2 --format json", &input).answers());
    assert!(run(&line("--depth 2 --resume"), &input).err.contains("keeping 9 records"));
}

#[test]
fn an_earlier_mismatch_still_fails_the_run_and_a_strange_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["results.csv", "results.json", "results"] {
        let path = folder.path().join(name);
        let line = format!("solve - --out '{}' --resume", path.display());
        let input = format!("{ENDING}; +4;\n{ENDING}; +2;");
        assert_eq!(run(&line, &input).status, 1);
        let again = run(&line, &input);
        assert!(again.status == 1 && again.err.contains("1 failed"), "{name}: {}", again.err);
        fs::write(&path, "my notes").unwrap();
        assert_eq!(run(&line, ENDING).status, 1);
        assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
    }
}

#[test]
fn a_finished_file_of_another_command_is_not_taken_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.json");
    let resume = |command| run(&format!("{command} --resume --out '{}'", path.display()), crate::ENDING);
    let commands = ["analyze - --depth 1", "analyze - --depth 1 --every-position", "review -", "solve -"];
    for first in &commands[..3] {
        assert_eq!([resume(first).status, resume(first).status], [0, 0]);
        for other in commands.iter().filter(|&other| other != first) {
            assert!(resume(other).err.contains("other settings"), "{first}, then {other}");
        }
        std::fs::remove_file(&path).unwrap();
    }
}

#[test]
fn a_name_does_not_pass_for_a_field_or_a_mismatch() {
    let folder = tempfile::tempdir().unwrap();
    let input = "(;GM[2]PB[a  (mismatch: expected ]PW[b, c];B[fe];W[df])\n".repeat(3);
    for (number, command) in ["analyze", "analyze --multipv 2", "review"].into_iter().enumerate() {
        for format in ["table", "json", "csv"] {
            let path = folder.path().join(format!("{number}{format}"));
            let line = format!("{command} - --depth 1 --format {format} --out '{}' --resume", path.display());
            assert_eq!(run(&line, &input).status, 0);
            let again = run(&line, &input);
            assert!(again.status == 0 && again.err.contains("keeping"), "{line}: {}", again.err);
        }
    }
}

#[test]
fn a_finished_file_is_taken_up_only_with_its_settings_its_input_and_its_contents() {
    let (folder, input) = (tempfile::tempdir().unwrap(), boards(3, 30));
    for name in ["table", "r.jsonl", "r.csv"] {
        let path = folder.path().join(name);
        let line = |depth: u8| format!("analyze - --eval squares --depth {depth} --out '{}' --resume", path.display());
        let is_refused = |depth, input: &str, cause: &str| {
            let (before, run) = (fs::read(&path).unwrap(), run(&line(depth), input));
            assert!(run.status == 1 && run.err.contains(cause), "{name}: {}", run.err);
            assert_eq!(fs::read(&path).unwrap(), before);
        };
        assert_eq!(run(&line(2), &input).status, 0);
        is_refused(3, &input, "other settings");
        is_refused(2, &boards(3, 31), "this input");
        is_refused(2, &boards(2, 30), "this input");
        assert!(run(&line(2), &boards(4, 30)).err.contains("keeping 3 records"));

        let whole = fs::read_to_string(&path).unwrap();
        fs::write(&path, whole.replacen("estimate", "probable", 1)).unwrap();
        is_refused(2, &boards(4, 30), "has been changed");
        fs::write(&path, whole).unwrap();
        fs::remove_file(folder.path().join(format!("{name}.resume"))).unwrap();
        is_refused(2, &boards(4, 30), "settings are not on record");
    }
}

#[test]
fn results_that_were_added_by_hand_or_answer_other_dealt_moves_are_not_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.jsonl");
    let line = format!("review - --depth 1 --exact 2 --out '{}' --resume", path.display());
    let game = "[Black \"Ann\"]\n1. f5 d6 *\n";
    assert_eq!(run(&line, game).status, 0);
    assert!(run(&line, &format!("[Dealt \"1\"]\n{game}")).err.contains("does not hold the results for this input"));
    let edited = fs::read_to_string(&path).unwrap() + "{\"index\":2,\"note\":\"mine\"}\n";
    fs::write(&path, &edited).unwrap();
    assert!(run(&line, &game.repeat(2)).err.contains("has been changed"));
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);
}
