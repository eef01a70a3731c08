//! Solves that are cut short, by the clock or by Ctrl-C.

use crate::{ENDING, boards, run};

#[test]
fn a_timed_solve_says_how_sure_it_is_and_checks_only_what_is_exact() {
    let problems = format!("{}; A1:+64;\n{ENDING}; D1:+2;\n", boards(1, 44).trim());
    let timed = run("solve - --movetime 1 --format json", &problems);
    assert_eq!((timed.status, &timed.json()[0]["certainty"]), (0, &"estimate".into()));
    let unhurried = run("solve - --movetime 600000 --format json", &format!("{ENDING}; D1:+4;"));
    assert_eq!((unhurried.status, &unhurried.json()[0]["certainty"]), (1, &"exact".into()));
}

#[test]
fn an_estimate_has_no_outcome() {
    let timed = run("solve - --wld --movetime 1 --format json", &boards(1, 50)).json().remove(0);
    assert_eq!((&timed["certainty"], timed.get("outcome")), (&"estimate".into(), Some(&serde_json::Value::Null)));
    let table = run("solve - --wld --movetime 1", &boards(1, 50)).out;
    assert!(table.contains("estimate") && ["win", "draw", "loss"].iter().all(|word| !table.contains(word)), "{table}");
}

#[cfg(target_os = "linux")]
mod signals {
    use std::io::Write;
    use std::process::{Child, Command};

    use crate::{Run, start};

    /// Sends Ctrl-C once the process has computed for half a second, by when only a search can be running.
    fn interrupt(mut child: Child) -> Run {
        let ticks = || {
            let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            status.rsplit_once(") ").unwrap().1.split(' ').nth(11).unwrap().parse::<u64>().unwrap()
        };
        while ticks() < 50 {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
        let _open = child.stdin.take();
        let output = child.wait_with_output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::new(),
        }
    }

    #[test]
    fn ctrl_c_prints_the_best_so_far_but_keeps_it_out_of_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("out.jsonl");
        let run = interrupt(start(&format!("solve f5d6c3 --threads 1 --out '{}'", file.display())));
        assert_eq!((run.status, &run.json()[0]["certainty"]), (130, &"estimate".into()));
        assert!(run.json()[0]["move"].is_string() && std::fs::read(file).unwrap().is_empty());
    }

    #[test]
    fn ctrl_c_keeps_the_old_page_and_the_transcript() {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("page.html");
        std::fs::write(&page, "old").unwrap();
        let run =
            interrupt(start(&format!("review f5d6c3 --depth 50 --threads 1 --force --html '{}'", page.display())));
        assert_eq!((run.status, std::fs::read_to_string(page).unwrap()), (130, "old".to_owned()));
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

        let mut game = start("play --from f5d6 --threads 1");
        game.stdin.as_mut().unwrap().write_all("hint\n".repeat(1000).as_bytes()).unwrap();
        assert!(interrupt(game).out.contains("\nTranscript: f5d6\n"));
    }
}
