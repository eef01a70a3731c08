//! Reading a record, line by line.

use std::io::{self, BufRead};

use serde::Deserialize;

use super::{FORMAT, GameRecord, Header, VERSION};
use crate::support::lines::{LineRead, read_line};
use crate::tournament::RecordError;

/// A line of a record.
#[derive(Debug)]
pub enum RecordLine {
    /// The first line. There are more where records were joined into one file.
    Header(Header),
    /// A game.
    Game(GameRecord),
    /// A line that is neither, and why.
    Damaged(RecordError),
}

/// The fields that every version of the header will have.
#[derive(Deserialize)]
struct Signature {
    format: String,
    version: u64,
}

/// Gives each line that is not blank, with its number.
pub struct Reader<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
}

impl<R: BufRead> Reader<R> {
    /// Reads from the beginning of a record.
    pub fn new(input: R) -> Self {
        Self { input, line: Vec::new(), number: 0 }
    }

    /// Reads the first line, which has to be a header.
    pub fn header(&mut self) -> Result<Header, RecordError> {
        // Another kind of file may have no line end to read up to.
        let beginning = self.input.fill_buf()?;
        if beginning.trim_ascii_start().first().is_some_and(|&byte| byte != b'{') {
            return Err(RecordError::Foreign);
        }
        match self.next().transpose()? {
            Some((_, RecordLine::Header(header))) => Ok(header),
            Some((_, RecordLine::Damaged(cause))) if signature(&self.line).is_some() => Err(cause),
            _ => Err(RecordError::Foreign),
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = io::Result<(u64, RecordLine)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.number += 1;
            let entry = match read_line(&mut self.input, &mut self.line) {
                Err(error) => return Some(Err(error)),
                Ok(LineRead::End) => return None,
                Ok(LineRead::TooLong) => Err(RecordError::TooLong),
                Ok(LineRead::Line) if self.line.trim_ascii().is_empty() => continue,
                Ok(LineRead::Line) => parse(&self.line),
            };
            return Some(Ok((self.number, entry.unwrap_or_else(RecordLine::Damaged))));
        }
    }
}

fn signature(line: &[u8]) -> Option<Signature> {
    serde_json::from_slice(line).ok().filter(|signature: &Signature| signature.format == FORMAT)
}

fn parse(line: &[u8]) -> Result<RecordLine, RecordError> {
    let describe = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        if error.is_eof() { RecordError::CutShort } else { RecordError::Syntax(cause.to_owned()) }
    };
    serde_json::from_slice(line).map(RecordLine::Game).or_else(|error| match signature(line) {
        None => Err(describe(error)),
        Some(Signature { version: VERSION, .. }) => {
            let header: Header = serde_json::from_slice(line).map_err(describe)?;
            header.check().map(|()| RecordLine::Header(header))
        }
        Some(Signature { version, .. }) => Err(RecordError::Version(version)),
    })
}
