//! The example dialogues of `protocol.md`.

use crate::client::Client;

const REFERENCE: &str = include_str!("../../protocol.md");
const ANY: &str = "…";

fn fits(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once(ANY) else { return pattern == line };
    line.strip_prefix(head)
        .is_some_and(|rest| (0..=rest.len()).any(|cut| rest.get(cut..).is_some_and(|end| fits(tail, end))))
}

fn run(dialogue: &str) {
    let (mut client, mut skipping) = (Client::start(&[]), false);
    for step in dialogue.lines().filter(|step| !step.is_empty()) {
        match (&step[..1], step[1..].trim()) {
            (">", text) => client.send(text),
            ("<", ANY) => skipping = true,
            ("<", pattern) => {
                let mut line = client.line();
                while skipping && !fits(pattern, line.trim_end()) {
                    line = client.line();
                }
                assert!(fits(pattern, line.trim_end()), "expected {pattern:?}, found {line:?}");
                skipping = false;
            }
            _ => panic!("not a step of a dialogue: {step}"),
        }
    }
    assert_eq!(client.close(), [""; 0], "in {dialogue}");
}

#[test]
fn every_dialogue_runs_as_written() {
    let dialogues: Vec<&str> = REFERENCE.split("```").filter_map(|block| block.strip_prefix("dialogue")).collect();
    assert!(dialogues.len() >= 8);
    dialogues.into_iter().for_each(run);
}

#[test]
fn every_option_and_gtp_command_is_documented() {
    let ugi = crate::client::script(&[], "ugi\n");
    let options = crate::client::with_prefix(&ugi, "option name ").into_iter();
    let gtp = crate::client::script(&[], "list_commands\n");
    let commands = gtp.iter().map(|line| line.trim_start_matches("= ")).filter(|name| !name.is_empty());
    for name in options.filter_map(|option| option.split(' ').next()).chain(commands) {
        let short = name.trim_start_matches("gogui-rules");
        assert!(REFERENCE.contains(&format!("`{name}")) || REFERENCE.contains(&format!("`{short}")), "{name}");
    }
}
