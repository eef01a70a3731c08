//! Appending to a record, and taking one up again.
//!
//! A line counts only once its line feed is there. A kill can therefore tear the last line, but nothing else.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use serde::Serialize;

use super::{GameRecord, Header, Reader, RecordLine};
use crate::files::{Log, Replacement, Target, about, split_at_last_line_end};
use crate::support::lines::MAX_LINE_BYTES;
use crate::tournament::RecordError;
use crate::tournament::results::{Added, Results};

/// A record that is open for appending, and locked against a second match. Its errors name the file.
#[derive(Debug)]
pub struct Writer {
    log: Log,
    /// The header that is in the file, if it has one yet.
    written: Option<Header>,
    /// Whether the file is several records, one after another. Its last header is then the one that counts.
    is_joined: bool,
}

impl Writer {
    /// Begins a record.
    pub fn create(target: &Target) -> io::Result<Self> {
        Ok(Self { log: target.log(|_| Ok(0))?, written: None, is_joined: false })
    }

    /// Takes up a record and adds its games to `results`. `header` comes as that of a new match, and leaves as the one
    /// to go on under. Unless all is well, the file is left as it was.
    pub fn resume(target: &Target, header: &mut Header, results: &mut Results) -> io::Result<Self> {
        let (mut written, mut is_joined) = (None, false);
        let log = target.log(|file| {
            let (whole_bytes, torn) = split_at_last_line_end(file)?;
            if whole_bytes > 0 {
                let (last, headers) = replay(file.take(whole_bytes), header, results).map_err(io::Error::other)?;
                (written, is_joined) = (Some(last), headers > 1);
            } else if !is_torn_header(&torn) {
                return Err(io::Error::other("not a record of this match"));
            }
            Ok(whole_bytes)
        })?;
        Ok(Self { log, written, is_joined })
    }

    /// Puts this header on the first line. If another is there, the file is replaced by a copy with the same games.
    /// Joined records get it at their end, since each of their headers numbers the games that follow it.
    pub fn with_header(mut self, header: &Header) -> io::Result<Self> {
        let path = &self.log.path().to_owned();
        let first_line = line(header).map_err(about(path))?;
        match &self.written {
            None => self.log.append(&first_line)?,
            Some(written) if written == header => {}
            Some(_) if self.is_joined => self.log.append(&first_line)?,
            Some(written) => {
                let mut copy = Replacement::begin(path)?;
                // Only the descriptor that holds the lock may read, so the log is opened anew.
                drop(self.log);
                let old = Log::resume(path, |file| {
                    copy.write_all(&first_line)?;
                    copy_games(file, written, &mut copy)
                })?;
                copy.commit()?;
                self.log = Log::resume(path, |file| Ok(file.metadata()?.len()))?;
                drop(old);
            }
        }
        Ok(Self { written: Some(header.clone()), ..self })
    }

    /// Adds a game, in one write.
    pub fn append(&mut self, game: &GameRecord) -> io::Result<()> {
        let line = line(game).map_err(about(self.log.path()))?;
        self.log.append(&line)
    }

    /// Waits for the disk, since some file systems report a failed write only then.
    pub fn finish(self) -> io::Result<()> {
        self.log.sync()
    }
}

fn line(entry: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(entry)?;
    if line.len() > MAX_LINE_BYTES {
        return Err(io::Error::other(format!("a line would be over {MAX_LINE_BYTES} bytes")));
    }
    line.push(b'\n');
    Ok(line)
}

/// Whether this is what a kill leaves of a first line. It holds no game, so its settings do not matter.
fn is_torn_header(torn: &[u8]) -> bool {
    let beginning = format!(r#"{{"format":"{}","version":{},"#, super::FORMAT, super::VERSION);
    torn.iter().zip(beginning.bytes()).all(|(&found, expected)| found == expected)
}

/// Returns the last header, and how many there are. Shards that were joined into one file go on as the whole match.
fn replay(record: impl Read, header: &mut Header, results: &mut Results) -> Result<(Header, usize), RecordError> {
    let mut reader = Reader::new(BufReader::new(record));
    let (mut last, mut headers) = (reader.header()?, 1);
    let mut id = results.open(last.clone())?;
    for line in reader {
        let (number, entry) = line?;
        let outcome = match entry {
            RecordLine::Game(game) => results.add(id, &game).and_then(|added| match added {
                Added::Doubled if headers == 1 => Err(RecordError::Doubled(game.game)),
                _ => Ok(()),
            }),
            RecordLine::Header(next) => {
                id = results.open(next.clone())?;
                (last, headers) = (next, headers + 1);
                if results.ledgers().len() > 1 {
                    return Err(RecordError::OtherMatch(number));
                }
                Ok(())
            }
            RecordLine::Damaged(cause) => Err(cause),
        };
        outcome.map_err(|cause| RecordError::Unresumable(number, cause.into()))?;
    }
    let recorded = if headers > 1 { results.seen_games(id).header().whole() } else { last.clone() };
    *header = recorded.resumed_as(header)?;
    Ok((last, headers))
}

/// Copies all that follows the header, which must still be the `expected` one. Returns the length of the file.
fn copy_games(mut file: &File, expected: &Header, copy: &mut impl Write) -> io::Result<u64> {
    let mut input = BufReader::new(file);
    if Reader::new(&mut input as &mut dyn BufRead).header().ok().as_ref() != Some(expected) {
        return Err(io::Error::other("another run has changed it"));
    }
    io::copy(&mut input, copy)?;
    file.stream_position()
}
