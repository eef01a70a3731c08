//! Running the examples of the manual as they are written.

use std::path::Path;
use std::process::Command;

/// The code blocks under a heading of a page. Each starts with the name of its language.
pub fn blocks<'a>(page: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let section = page.split("\n## ").flat_map(|part| part.split("\n### ")).find(|part| part.starts_with(heading));
    section.unwrap().split("```").skip(1).step_by(2)
}

/// Runs a code block, which starts with the name of its language, and returns what it prints.
pub fn run_block(block: &str, folder: &Path) -> String {
    let search_path = format!(
        "{}:{}",
        Path::new(env!("CARGO_BIN_EXE_outflank")).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let (language, code) = block.split_once('\n').unwrap();
    let shell: &[&str] = if language == "python" { &["python3"] } else { &["bash", "-eo", "pipefail"] };
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).args(["-c", code]).env("PATH", &search_path).current_dir(folder);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{code}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
