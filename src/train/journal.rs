//! The container of every training file but the weights: a header, then checksummed records that are only appended.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::TrainError;
use crate::support::files::claim;

const MAGIC: &[u8; 16] = b"OUTFLANK-JOURNAL";
const VERSION: u32 = 1;
/// Above the size of any journal's first record.
const MAX_TITLE_BYTES: u32 = 4096;

/// A kind of journal.
#[derive(Clone, Copy)]
pub struct Kind {
    /// As it stands in the header.
    pub name: &'static str,
    /// The fewest and the most bytes that a record has. They tell a damaged length from a torn last record.
    pub record_bytes: (u32, u32),
}

/// A record as it lies in the file: its length, its checksum and itself.
pub fn frame(record: &[u8]) -> Vec<u8> {
    [&(record.len() as u32).to_le_bytes(), &crc32fast::hash(record).to_le_bytes(), record].concat()
}

/// The start of a journal. Its first record is a line of text: the kind of journal, then the settings that made it.
pub fn header(kind: Kind, settings: &str) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &frame(format!("{} {settings}", kind.name).as_bytes())].concat()
}

fn invalid(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

/// Reads a journal's whole records. A torn last one, as a kill leaves, is not an error.
pub struct Reader<R> {
    input: R,
    record: Vec<u8>,
    record_bytes: (u32, u32),
    /// Where the last whole record ends.
    whole_bytes: u64,
    /// The settings in the header.
    pub settings: String,
}

impl<R: Read> Reader<R> {
    /// Reads the header, which must be of this kind.
    pub fn new(mut input: R, kind: Kind) -> io::Result<Self> {
        let foreign = || invalid(format!("not an Outflank {} file", kind.name));
        let mut start = Vec::new();
        input.by_ref().take(MAGIC.len() as u64 + 4).read_to_end(&mut start)?;
        let version = start.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok()).ok_or_else(foreign)?;
        let version = u32::from_le_bytes(version);
        if version != VERSION {
            return Err(invalid(format!(
                "format version {version} is not supported; this release reads version {VERSION}"
            )));
        }
        let mut reader = Self {
            input,
            record: Vec::new(),
            record_bytes: (1, MAX_TITLE_BYTES),
            whole_bytes: start.len() as u64,
            settings: String::new(),
        };
        let title = String::from_utf8_lossy(reader.next_record()?.ok_or_else(foreign)?).into_owned();
        reader.settings = title.strip_prefix(&format!("{} ", kind.name)).ok_or_else(foreign)?.to_owned();
        Ok(Self { record_bytes: kind.record_bytes, ..reader })
    }

    /// The next whole record.
    pub fn next_record(&mut self) -> io::Result<Option<&[u8]>> {
        let mut words = [[0; 4]; 2];
        match self.input.read_exact(words.as_flattened_mut()) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
            outcome => outcome?,
        }
        let [length, checksum] = words.map(u32::from_le_bytes);
        self.record.clear();
        let plausible = (self.record_bytes.0..=self.record_bytes.1).contains(&length);
        if plausible && self.input.by_ref().take(length.into()).read_to_end(&mut self.record)? < length as usize {
            return Ok(None);
        }
        if !plausible || crc32fast::hash(&self.record) != checksum {
            return Err(invalid(format!("the record at byte {} is damaged", self.whole_bytes)));
        }
        self.whole_bytes += 8 + u64::from(length);
        Ok(Some(&self.record))
    }
}

/// Calls `visit` with each record of a file and its number. `visit` returns whether the record made sense.
pub fn read_each(path: &Path, kind: Kind, mut visit: impl FnMut(u64, &[u8]) -> bool) -> Result<(), TrainError> {
    let mut read = || {
        let (mut reader, mut number) = (Reader::new(BufReader::new(File::open(path)?), kind)?, 0);
        while let Some(record) = reader.next_record()? {
            if !visit(number, record) {
                return Err(invalid(format!("record {} is not valid", number + 1)));
            }
            number += 1;
        }
        Ok(())
    };
    read().map_err(|cause| TrainError::in_file(path, cause))
}

/// Adds records to a journal.
pub struct Writer {
    file: File,
    path: PathBuf,
    /// How many records the journal had when it was opened.
    pub found: u64,
}

impl Writer {
    /// Starts a journal, or continues one that was made with the same settings.
    pub fn open(path: &Path, kind: Kind, settings: &str) -> Result<Self, TrainError> {
        let open = || {
            let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
            claim(&file)?;
            if file.metadata()?.len() == 0 {
                file.write_all(&header(kind, settings))?;
                file.rewind()?;
            }
            let (mut reader, mut found) = (Reader::new(BufReader::new(&file), kind)?, 0);
            if reader.settings != settings {
                return Err(invalid(format!(
                    "it was made with other settings ({}); choose another file",
                    reader.settings
                )));
            }
            while reader.next_record()?.is_some() {
                found += 1;
            }
            let end = reader.whole_bytes;
            file.set_len(end)?;
            file.seek(SeekFrom::Start(end))?;
            Ok(Self { file, path: path.to_owned(), found })
        };
        open().map_err(|cause| TrainError::in_file(path, cause))
    }

    /// Writes records through to the system.
    pub fn append(&mut self, records: &[Vec<u8>]) -> Result<(), TrainError> {
        let bytes: Vec<u8> = records.iter().flat_map(|record| frame(record)).collect();
        self.file.write_all(&bytes).map_err(|cause| TrainError::in_file(&self.path, cause))
    }
}
