//! Appending to a record, and taking one up again.
//!
//! A line counts only once its line feed is there. A kill can therefore tear the last line, but nothing else.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Entry, GameRecord, Header, Reader};
use crate::support::files::claim;
use crate::support::lines::MAX_LINE_BYTES;

/// A record that is open for appending, and locked against a second match. Its errors name the file.
#[derive(Debug)]
pub struct Writer {
    path: PathBuf,
    file: File,
}

impl Writer {
    /// Begins a record where no file is yet.
    pub fn create(path: &Path, header: &Header) -> Result<Self, String> {
        let mut writer = Self::open(path, true)?;
        writer.append(header)?;
        Ok(writer)
    }

    /// Takes up a record and shows `earlier` each game in it. Unless all is well, the file is left as it was.
    pub fn resume(
        path: &Path,
        header: &Header,
        earlier: impl FnMut(GameRecord) -> Result<(), String>,
    ) -> Result<Self, String> {
        let mut writer = Self::open(path, false)?;
        let (whole_bytes, torn) = writer.torn_line().map_err(|error| writer.blame(error))?;
        if whole_bytes > 0 {
            writer.replay(whole_bytes, header, earlier).map_err(|cause| writer.blame(cause))?;
        } else if !writer.line(header)?.starts_with(&torn) {
            return Err(writer.blame("not a record of this match"));
        }
        // Windows cannot shorten a file through a handle that appends.
        let cut = File::options().write(true).open(path).and_then(|file| file.set_len(whole_bytes));
        cut.map_err(|error| writer.blame(error))?;
        if whole_bytes == 0 {
            writer.append(header)?;
        }
        Ok(writer)
    }

    /// Adds a line, in one write.
    pub fn append(&mut self, entry: &impl Serialize) -> Result<(), String> {
        let line = self.line(entry)?;
        self.file.write_all(&line).map_err(|error| self.blame(error))
    }

    /// Waits for the disk, since some file systems report a failed write only then.
    pub fn finish(self) -> Result<(), String> {
        self.file.sync_data().map_err(|error| self.blame(error))
    }

    fn open(path: &Path, is_new: bool) -> Result<Self, String> {
        let file = File::options().read(true).append(true).create_new(is_new).open(path);
        let file = file.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Self::refusal_to_overwrite(path),
            _ => format!("{}: {error}", path.display()),
        })?;
        let writer = Self { path: path.to_owned(), file };
        if !writer.file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            return Err(writer.blame("a record has to be an ordinary file"));
        }
        claim(&writer.file).map_err(|error| writer.blame(error))?;
        Ok(writer)
    }

    /// The message for a file that is in the way of a new record.
    pub fn refusal_to_overwrite(path: &Path) -> String {
        format!("{} exists already; add --resume to go on with it, or choose another name", path.display())
    }

    fn line(&self, entry: &impl Serialize) -> Result<Vec<u8>, String> {
        let mut line = serde_json::to_vec(entry).map_err(|error| self.blame(error))?;
        if line.len() > MAX_LINE_BYTES {
            return Err(self.blame(format_args!("a line would be over {MAX_LINE_BYTES} bytes")));
        }
        line.push(b'\n');
        Ok(line)
    }

    /// The length of the whole lines, and what follows them.
    fn torn_line(&mut self) -> io::Result<(u64, Vec<u8>)> {
        let from = self.file.metadata()?.len().saturating_sub(MAX_LINE_BYTES as u64 + 1);
        let mut tail = Vec::new();
        self.file.seek(SeekFrom::Start(from))?;
        self.file.read_to_end(&mut tail)?;
        self.file.rewind()?;
        match tail.iter().rposition(|&byte| byte == b'\n') {
            Some(end) => Ok((from + end as u64 + 1, tail.split_off(end + 1))),
            None if from == 0 => Ok((0, tail)),
            None => Err(io::Error::other(format!("the last line is over {MAX_LINE_BYTES} bytes"))),
        }
    }

    fn replay(
        &self,
        bytes: u64,
        header: &Header,
        mut earlier: impl FnMut(GameRecord) -> Result<(), String>,
    ) -> Result<(), String> {
        let mut reader = Reader::new(BufReader::new((&self.file).take(bytes)));
        if let Some(difference) = reader.header()?.difference(header) {
            return Err(format!("cannot resume under other settings: {difference}"));
        }
        reader.try_for_each(|line| {
            let (number, entry) = line.map_err(|error| error.to_string())?;
            let outcome = match entry {
                Entry::Game(game) => earlier(game),
                Entry::Header(_) => Err("a second header".to_owned()),
                Entry::Damaged(cause) => Err(cause),
            };
            outcome.map_err(|cause| format!("line {number}: {cause}; remove that line to resume"))
        })
    }

    fn blame(&self, cause: impl std::fmt::Display) -> String {
        format!("{}: {cause}", self.path.display())
    }
}
