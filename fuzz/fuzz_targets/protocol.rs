//! The line loop. A first byte from 1 to 4 forces a dialect; otherwise it is left to be detected.

#![no_main]

use std::io::{self, Cursor};

use libfuzzer_sys::fuzz_target;
use outflank::engine::{Engine, Options};
use outflank::protocol::{self, Protocol, Settings};

const MOST_NODES: u64 = 200;

fuzz_target!(|bytes: &[u8]| {
    // Setting up an engine costs more than a short dialogue, so each input gets one dialect.
    let (protocol, bytes) = match bytes {
        [1, rest @ ..] => (Some(Protocol::Ugi), rest),
        [2, rest @ ..] => (Some(Protocol::Nboard), rest),
        [3, rest @ ..] => (Some(Protocol::Gtp), rest),
        [4, rest @ ..] => (Some(Protocol::Cassio), rest),
        _ => (None, bytes),
    };
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let input: Vec<u8> = lines.filter(|line| is_harmless(line)).flatten().copied().collect();
    let mut options = Options::default();
    options.hash_mb = 1;
    let settings = Settings { protocol, most_nodes: Some(MOST_NODES), ..Settings::default() };
    protocol::serve(Engine::new(options).unwrap(), settings, Cursor::new(input), io::sink()).unwrap();
});

/// Whether the line names no file, and asks for fewer than ten megabytes or threads.
fn is_harmless(line: &[u8]) -> bool {
    // GTP drops control characters, so they could hide a word.
    let text = String::from_utf8_lossy(line).to_lowercase().replace(char::is_control, "");
    let has_any = |words: [&str; 2]| words.iter().any(|word| text.contains(word));
    let is_large = text.matches(|character: char| character.is_ascii_digit()).count() > 1;
    !(has_any(["loadsgf", "weights"]) || has_any(["hash", "threads"]) && is_large)
}
