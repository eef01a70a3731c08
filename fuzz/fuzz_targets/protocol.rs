//! The line loop. A first byte from 1 to 5 forces a dialect; otherwise it is left to be detected.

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
        [5, rest @ ..] => (Some(Protocol::Xboard), rest),
        _ => (None, bytes),
    };
    let mut options = Options::default();
    options.hash_mb = 1;
    let settings = Settings { protocol, confined: true, most_nodes: Some(MOST_NODES), ..Settings::default() };
    protocol::serve(Engine::new(options).unwrap(), settings, Cursor::new(bytes.to_vec()), io::sink()).unwrap();
});
