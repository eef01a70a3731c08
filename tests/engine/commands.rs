//! `perft`, `--version`, `--help` and `completions`.

use assert_cmd::cargo::cargo_bin_cmd;
use outflank::engine::Evaluator;
use outflank::simd::AnyBackend;

fn output(arguments: &[&str]) -> String {
    String::from_utf8(cargo_bin_cmd!().args(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn perft_counts_a_pass_as_a_turn() {
    assert_eq!(output(&["perft", "9", "--backend", "portable"]), "3005288\n");
    assert_eq!(output(&["perft", "2", "--position", "f5f6d3g5h5h4f7h6"]), "2\n");
    cargo_bin_cmd!().args(["perft", "3", "--backend", "abacus"]).assert().code(2);
}

#[test]
fn the_version_names_the_back_end_and_the_weights() {
    let version = output(&["--version"]);
    assert!(
        version.contains(&AnyBackend::best().to_string()) && version.contains(&Evaluator::learned().name()),
        "{version}"
    );
}

#[test]
fn every_help_has_an_example_and_every_command_a_completion() {
    let (completions, mut pending, mut seen) = (output(&["completions", "bash"]), vec![Vec::<String>::new()], 0);
    while let Some(path) = pending.pop() {
        let help = output(&path.iter().map(String::as_str).chain(["--help"]).collect::<Vec<_>>());
        assert!(help.contains("Example") && path.iter().all(|name| completions.contains(name)), "{path:?}");
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        pending.extend(names.map(|name| [path.clone(), vec![name.to_owned()]].concat()));
        seen += 1;
    }
    assert!(seen > 15, "only {seen} commands were found");
}

#[test]
fn a_negative_number_is_refused_by_the_option_that_got_it() {
    for line in ["--hash -1", "solve f5 --threads -1", "openings --within -1", "train games --out a --games -1"] {
        let words: Vec<&str> = line.split(' ').collect();
        let message = String::from_utf8(cargo_bin_cmd!().args(&words).assert().code(2).get_output().stderr.clone());
        let expected = format!("invalid value '-1' for '{}", words[words.len() - 2]);
        assert!(message.as_ref().unwrap().contains(&expected), "{message:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_a_failure() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
    let output = command.arg("--help").stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error() {
    let run = |megabytes: u32| {
        let script = format!("ulimit -v {}; exec \"$0\" analyze f5 --depth 1 --threads 1", megabytes << 10);
        let output = std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_outflank")]).output();
        String::from_utf8_lossy(&output.unwrap().stderr).into_owned()
    };
    let messages: Vec<String> = (10..40).map(|step| run(2 * step)).collect();
    assert!(messages.iter().any(|message| message.contains("cannot load the weights")), "{messages:?}");
    assert!(!messages.iter().any(|message| message.contains("panicked")), "{messages:?}");
}
