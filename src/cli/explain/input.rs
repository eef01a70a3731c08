//! What is to be explained: written in place, in a file, or on stdin.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Failure;
use crate::board::Position;
use crate::cli::failure::note;
use crate::notation::Reader;
use crate::support::lines::MAX_LINE_BYTES;

/// The position at the end of the first record.
pub fn position(argument: &OsStr) -> Result<Position, Failure> {
    if argument == "startpos" {
        return Ok(Position::START);
    }
    let (input, origin) = open(argument)?;
    let fail = |cause: &dyn Display| match &origin {
        Some(origin) => Failure::run(format_args!("{origin}: {cause}")),
        None => Failure::run(format_args!("the argument is neither a file nor a position: {cause}")),
    };
    let mut records = Reader::new(input);
    let record = records.next().ok_or_else(|| fail(&"it is empty"))?;
    let record = record.map_err(|error| if origin.is_some() { fail(&error) } else { fail(&error.cause) })?;
    record.notes.iter().for_each(|guess| note(format_args!("note: {guess}")));
    if records.next().is_some() {
        note("note: the input has more than one record; explaining the first");
    }
    Ok(record.game.position())
}

/// The text of a tree. Invalid UTF-8 is left for the parser to point at.
pub fn lists(argument: &OsStr) -> Result<String, Failure> {
    let (input, origin) = open(argument)?;
    let origin = origin.as_deref().unwrap_or("--tree");
    let bytes = read_limited(input).map_err(|error| Failure::run(format_args!("{origin}: {error}")))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The bytes that an argument stands for, and the name of their origin unless that is the argument itself.
fn open(argument: &OsStr) -> Result<(Box<dyn Read + Send + '_>, Option<String>), Failure> {
    let path = Path::new(argument);
    if argument == "-" {
        Ok((Box::new(io::stdin()), Some("stdin".to_owned())))
    } else if path.exists() {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Failure::run(format_args!("{name}: {error}")))?;
        Ok((Box::new(file), Some(name)))
    } else {
        Ok((Box::new(argument.as_encoded_bytes()), None))
    }
}

fn read_limited(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_LINE_BYTES {
        return Err(io::Error::other(format!("too long; the limit is {MAX_LINE_BYTES} bytes")));
    }
    Ok(bytes)
}
