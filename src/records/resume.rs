//! A file of results that a later run can take up.
//!
//! Beside it lies `FILE.resume`, a journal with the run's settings and a checksum record for each piece of the results.
//! That has the checksums of the piece and of the input record that it answers, so results are never parsed, and every
//! style is checked alike.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::iter::Peekable;
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use serde::Deserialize;

use super::{InputEntry, Layout};
use crate::board::{Game, Position};
use crate::files::{Log, Old, Outputs, Purpose, Replacement, about, beside, is_special};
use crate::notation::Format;
use crate::review::wording;
use crate::support::journal::{self, Kind};
use crate::support::lines::MAX_LINE_BYTES;

const KIND: Kind =
    Kind { name: "resume", record_bytes: (size_of::<ChecksumRecord>() as u32, size_of::<ChecksumRecord>() as u32) };
/// The first version of `FILE.resume` is a line of JSON with only the settings.
const FIRST_VERSION_START: &[u8] = br#"{"format":"outflank-resume","version":1,"#;

/// Why a file of results is not taken up.
#[derive(Debug, thiserror::Error)]
enum Mismatch {
    #[error("its settings are not on record, since there is no file beside it with .resume after its name")]
    NoSettings,
    #[error("it does not hold the results for this input: they part at record {0}")]
    Input(u64),
    #[error("it has been changed since it was written, at or after byte {0}")]
    Changed(u64),
    #[error("in the file beside it with .resume after its name, {0}")]
    Checksums(io::Error),
}

impl From<Mismatch> for io::Error {
    fn from(mismatch: Mismatch) -> Self {
        Self::new(ErrorKind::InvalidData, mismatch)
    }
}

/// What a piece of the results is about.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// The record.
    pub entry: &'a InputEntry,
    /// Whether it is the record's last piece.
    pub ends_record: bool,
    /// Whether it reports a failure.
    pub has_failed: bool,
}

/// What a file held already.
#[derive(Clone, Copy, Default)]
pub struct Resumed {
    /// Records that need not be done again.
    pub records: u64,
    /// How many of them had failed.
    pub failed: u64,
}

/// The record of a piece. Its numbers are little-endian.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct ChecksumRecord {
    input_checksum: [u8; 4],
    text_checksum: [u8; 4],
    text_bytes: [u8; 4],
    ends_record: u8,
    has_failed: u8,
}

impl ChecksumRecord {
    fn new(text: &[u8], Part { entry, ends_record, has_failed }: Part<'_>) -> Self {
        Self {
            input_checksum: input_checksum(entry),
            text_checksum: crc32fast::hash(text).to_le_bytes(),
            text_bytes: (text.len() as u32).to_le_bytes(),
            ends_record: ends_record.into(),
            has_failed: has_failed.into(),
        }
    }

    fn framed(&self) -> Vec<u8> {
        journal::frame(bytemuck::bytes_of(self))
    }
}

/// It covers the record's number, and all that results say of the record.
fn input_checksum(entry: &InputEntry) -> [u8; 4] {
    let facts = entry.record.as_ref().ok().map(|record| {
        let scores: Vec<_> = record.scores.iter().map(|known| (known.turn, known.score)).collect();
        let tags = [&record.black, &record.white, &record.event, &record.date];
        (Format::Transcript.write(record), tags, scores, wording::status(record), record.dealt)
    });
    crc32fast::hash(serde_json::json!((entry.index, facts)).to_string().as_bytes()).to_le_bytes()
}

/// The results, and their checksums.
pub(super) struct ResultsFile {
    pub results: Log,
    /// None for a device or a pipe, which cannot be resumed and has no room beside it.
    checksums: Option<Log>,
}

impl ResultsFile {
    /// Unless all is well, both files are left as they were.
    pub fn open(
        outputs: &mut Outputs,
        path: &Path,
        layout: &Layout,
        settings: &str,
        entries: Option<&mut Peekable<impl Iterator<Item = InputEntry>>>,
    ) -> io::Result<(Self, Resumed)> {
        let target = outputs
            .claim(path, if entries.is_some() { Purpose::Extend(&|_| true) } else { Purpose::CreateOrResume })?;
        if is_special(path) {
            let mut results = target.log(|_| Ok(0))?;
            results.append(layout.header().as_bytes())?;
            return Ok((Self { results, checksums: None }, Resumed::default()));
        }
        let is_own = |start: &[u8]| start.starts_with(FIRST_VERSION_START) || KIND.starts(start);
        let resolved = if path.is_symlink() { path.canonicalize().map_err(about(path))? } else { path.to_owned() };
        let journal = outputs.claim(&beside(&resolved, KIND.name), Purpose::Generate(&is_own))?;
        let mut kept = KeptResults { checksums: journal.replacement()?, bytes: 0, resumed: Resumed::default() };
        kept.checksums.write_all(&journal::header(KIND, settings))?;

        let results = target.log(|file| {
            let Some(entries) = entries else { return Ok(0) };
            if journal.old() == Old::Nothing {
                return Err(Mismatch::NoSettings.into());
            }
            let checksums = BufReader::new(File::open(journal.path()).map_err(about(journal.path()))?);
            kept.take_up(BufReader::new(file), checksums, layout, settings, entries)?;
            Ok(kept.bytes)
        });
        let mut results = results.map_err(|error| match target.old() {
            Old::Extended => io::Error::new(error.kind(), format!("cannot resume {error}")),
            _ => error,
        })?;
        kept.checksums.commit()?;
        let checksums = Log::resume(journal.path(), |file| Ok(file.metadata()?.len()))?;
        if kept.bytes == 0 {
            results.append(layout.header().as_bytes())?;
        }
        Ok((Self { results, checksums: Some(checksums) }, kept.resumed))
    }

    pub fn append(&mut self, text: &str, part: Part<'_>) -> io::Result<()> {
        if let Some(checksums) = &mut self.checksums {
            checksums.append(&ChecksumRecord::new(text.as_bytes(), part).framed())?;
        }
        self.results.append(text.as_bytes())
    }

    pub fn sync(&self) -> io::Result<()> {
        self.checksums.iter().chain([&self.results]).try_for_each(Log::sync)
    }
}

/// The whole records at the start of an earlier run's results.
struct KeptResults {
    checksums: Replacement,
    /// Where they end.
    bytes: u64,
    resumed: Resumed,
}

#[derive(Deserialize)]
struct FirstVersion {
    settings: String,
}

impl KeptResults {
    /// Walks through the old results and the input together, for as long as the results are whole.
    fn take_up(
        &mut self,
        mut results: impl BufRead + Seek,
        mut checksums: impl BufRead,
        layout: &Layout,
        settings: &str,
        entries: &mut Peekable<impl Iterator<Item = InputEntry>>,
    ) -> io::Result<()> {
        let (old, mut checksums) = if checksums.fill_buf()?.starts_with(FIRST_VERSION_START) {
            (serde_json::from_reader::<_, FirstVersion>(checksums)?.settings, None)
        } else {
            let reader = journal::Reader::new(checksums, KIND)?;
            (reader.settings.clone(), Some(reader))
        };
        journal::same_settings(&old, settings)?;
        let mut next_start = layout.header();
        if take(&mut results, next_start.len())? == next_start.as_bytes() {
            self.bytes = next_start.len() as u64;
            while let Some(entry) = entries.peek()
                && let Some(record) = match &mut checksums {
                    Some(checksums) => self.recorded(&mut results, checksums, entry)?,
                    None => unrecorded(&mut results, layout, entry)?,
                }
            {
                self.keep(&record)?;
                entries.next();
            }
            next_start = entries.peek().map(|entry| layout.row_start(entry.index)).unwrap_or_default();
        }

        // What follows is cut off, so it has to be the start of what this run writes next.
        results.seek(SeekFrom::Start(self.bytes))?;
        match (take(&mut results, next_start.len().max(1))?, entries.peek()) {
            (rest, _) if next_start.as_bytes().starts_with(&rest) => Ok(()),
            (_, None) => Err(Mismatch::Input(self.resumed.records + 1).into()),
            (_, Some(_)) => Err(Mismatch::Changed(self.bytes).into()),
        }
    }

    /// The checksums of the next record, if all its pieces are there.
    fn recorded(
        &self,
        results: &mut impl Read,
        checksums: &mut journal::Reader<impl Read>,
        entry: &InputEntry,
    ) -> io::Result<Option<Vec<ChecksumRecord>>> {
        let (mut record, input) = (Vec::new(), input_checksum(entry));
        while let Some(piece) =
            checksums.next_record().map_err(Mismatch::Checksums)?.map(bytemuck::pod_read_unaligned::<ChecksumRecord>)
        {
            let length = u32::from_le_bytes(piece.text_bytes) as usize;
            let text = take(results, length)?;
            if piece.input_checksum != input {
                return Err(Mismatch::Input(entry.index).into());
            } else if text.len() < length {
                return Ok(None);
            } else if piece.text_checksum != crc32fast::hash(&text).to_le_bytes() {
                return Err(Mismatch::Changed(self.bytes).into());
            }
            record.push(piece);
            if piece.ends_record != 0 {
                return Ok(Some(record));
            }
        }
        // A checksum is written before its piece, so whatever has none was added by someone else.
        if take(results, 1)?.is_empty() { Ok(None) } else { Err(Mismatch::Changed(self.bytes).into()) }
    }

    fn keep(&mut self, record: &[ChecksumRecord]) -> io::Result<()> {
        self.bytes += record.iter().map(|piece| u64::from(u32::from_le_bytes(piece.text_bytes))).sum::<u64>();
        self.resumed.records += 1;
        self.resumed.failed += u64::from(record.iter().any(|piece| piece.has_failed != 0));
        record.iter().try_for_each(|piece| self.checksums.write_all(&piece.framed()))
    }
}

fn take(input: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Makes the checksum record that the first version lacks. A record is whole if another follows it. A table has no boards, so
/// it can be matched with the input only by its indexes.
fn unrecorded(
    results: &mut (impl BufRead + Seek),
    layout: &Layout,
    entry: &InputEntry,
) -> io::Result<Option<Vec<ChecksumRecord>>> {
    let (start, mut text, mut line) = (layout.row_start(entry.index), String::new(), String::new());
    while results.by_ref().take(MAX_LINE_BYTES as u64).read_line(&mut line)? > 0 && line.starts_with(&start) {
        text += &std::mem::take(&mut line);
    }
    results.seek_relative(-(line.len() as i64))?;
    if text.is_empty() || !line.ends_with('\n') {
        return Ok(None);
    }
    let boards: Vec<&str> = text
        .split([',', '"'])
        .filter(|cell| cell.parse::<Position>().is_ok_and(|board| board.to_string() == *cell))
        .collect();
    // A review's last row has the board before the last move.
    let has_board = |game: &Game| {
        let before_last = game.turns().next_back().map(|(position, _)| position);
        before_last.into_iter().chain([game.position()]).any(|board| boards.contains(&&*board.to_string()))
    };
    let has_failed = match &entry.record {
        Ok(record) if !boards.is_empty() && !has_board(&record.game) => return Err(Mismatch::Input(entry.index).into()),
        Ok(record) => !record.scores.is_empty() && text.contains("expected "),
        Err(_) => true,
    };
    Ok(Some(vec![ChecksumRecord::new(text.as_bytes(), Part { entry, ends_record: true, has_failed })]))
}
