//! Weights files, journals, and the games, measurements and proofs in them.
//!
//! A fuzzer cannot guess a checksum, so the input is also tried as the contents of a file with a right one.

#![no_main]

use std::path::PathBuf;
use std::{env, fs, process};

use libfuzzer_sys::fuzz_target;
use outflank::eval::weights::Weights;
use outflank::train::{calibrate, games, journal, ordering};

const BUILT_IN: &[u8] = include_bytes!("../../src/eval/built-in.weights");
/// The magic word and the version. The checksum of all the rest follows.
const WEIGHTS_HEADER_BYTES: usize = 20;

fuzz_target!(|bytes: &[u8]| {
    let _ = Weights::from_bytes(bytes);
    let checksum = crc32fast::hash(bytes).to_le_bytes();
    let _ = Weights::from_bytes(&[&BUILT_IN[..WEIGHTS_HEADER_BYTES], &checksum, bytes].concat());

    let header = journal::header(games::KIND, "");
    read_games(bytes);
    read_games(&[&header, bytes].concat());
    read_games(&[header, journal::frame(bytes)].concat());

    if let Ok(spread) = with_journal("depths", bytes, |paths| calibrate::fit(paths, 19)) {
        assert!(spread.midgame.iter().chain(&spread.endgame).all(|coefficient| coefficient.is_finite()));
    }
    let _ = with_journal("proofs", bytes, ordering::fit);
});

/// Gives `read` a file of this kind with one record.
fn with_journal<T>(name: &'static str, record: &[u8], read: impl Fn(&[PathBuf]) -> T) -> T {
    let paths = [env::temp_dir().join(format!("outflank-fuzz-{}.{name}", process::id()))];
    let header = journal::header(journal::Kind { name, ..games::KIND }, "");
    fs::write(&paths[0], [header, journal::frame(record)].concat()).unwrap();
    let outcome = read(&paths);
    fs::remove_file(&paths[0]).unwrap();
    outcome
}

fn read_games(file: &[u8]) {
    let Ok(mut reader) = journal::Reader::new(file, games::KIND) else { return };
    while let Ok(Some(record)) = reader.next_record() {
        if let Some(game) = games::decode(record) {
            assert_eq!(games::decode(&games::encode(&game)), Some(game));
        }
    }
}
