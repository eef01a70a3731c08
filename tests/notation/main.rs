//! Reading and writing positions and games.

mod around;
mod diagrams;
mod encodings;
mod formats;
mod json;
mod lists;
mod pipes;
mod questions;
mod round_trips;
mod sheets;
mod tables;
mod trees;
mod typed;
mod writing;
mod wthor;

use outflank::Position;
use outflank::notation::{Format, ReadError, ReadOptions, Reader, Record, parse_game};

const START: &str = "---------------------------OX------XO--------------------------- X";
/// Black has to pass after these moves.
const BEFORE_PASS: &str = "f5f6d3g5h5h4f7h6";
/// The shortest game: Black wins 64-0.
const WIPEOUT: &str = "f5d6c5f6e7f4g5e6e3";

/// Each record of a file as a transcript, or as its error.
fn read(file: impl AsRef<[u8]>) -> Vec<String> {
    read_with(ReadOptions::default(), file)
}

fn read_with(options: ReadOptions, file: impl AsRef<[u8]>) -> Vec<String> {
    let shown = |item: Result<Record, ReadError>| item.map(|record| Format::Transcript.write(&record));
    Reader::new(file.as_ref()).with(options).map(|item| shown(item).unwrap_or_else(|error| error.to_string())).collect()
}

fn option(name: &str, value: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.set(name, value).unwrap();
    options
}

/// The one record of a sound file.
fn only(file: impl AsRef<[u8]>) -> Record {
    let mut items: Vec<_> = Reader::new(file.as_ref()).collect();
    assert!(matches!(items[..], [Ok(_)]), "{} gives {:?}", String::from_utf8_lossy(file.as_ref()), read(&file));
    items.remove(0).unwrap()
}

/// The one message that a file gets.
fn refusal(file: impl AsRef<[u8]>) -> String {
    let mut items: Vec<_> = Reader::new(file.as_ref()).collect();
    assert!(matches!(items[..], [Err(_)]), "{:?} gives {:?}", String::from_utf8_lossy(file.as_ref()), read(&file));
    items.remove(0).unwrap_err().to_string()
}

/// The position after Black's pass and White's e7, in which the parity of the discs gives the wrong side.
fn after_pass() -> Position {
    parse_game(&format!("{BEFORE_PASS}e7")).unwrap().position()
}
