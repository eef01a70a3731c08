//! Reading and writing positions and games.

mod formats;
mod lists;
mod round_trips;
mod tables;
mod typed;
mod writing;
mod wthor;

use outflank::notation::{Format, ReadError, Reader, Record};

const START: &str = "---------------------------OX------XO--------------------------- X";
/// Black has to pass after these moves.
const BEFORE_PASS: &str = "f5f6d3g5h5h4f7h6";
/// The shortest game: Black wins 64-0.
const WIPEOUT: &str = "f5d6c5f6e7f4g5e6e3";

/// Each record of a file as a transcript, or as its error.
fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    let shown = |item: Result<Record, ReadError>| item.map(|record| Format::Transcript.write(&record));
    Reader::new(file.as_ref()).map(|item| shown(item).unwrap_or_else(|error| error.to_string())).collect()
}

/// The one record of a sound file.
fn only(file: impl AsRef<[u8]>) -> Record {
    let mut records: Vec<Record> = Reader::new(file.as_ref()).map(Result::unwrap).collect();
    assert_eq!(records.len(), 1);
    records.remove(0)
}
