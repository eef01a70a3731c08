//! The container of every log that people do not read: a header, then checksummed records that are only appended.

use std::io::{self, Read};

/// What every journal starts with.
pub const MAGIC: &[u8; 16] = b"OUTFLANK-JOURNAL";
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

impl Kind {
    /// Whether a file that starts with these bytes is a journal of this kind.
    pub fn starts(self, start: &[u8]) -> bool {
        Reader::new(start, self).is_ok()
    }
}

/// A record as it lies in the file: its length, its checksum and itself.
pub fn frame(record: &[u8]) -> Vec<u8> {
    [&(record.len() as u32).to_le_bytes(), &crc32fast::hash(record).to_le_bytes(), record].concat()
}

/// The start of a journal. Its first record is a line of text: the kind of journal, then the settings that made it.
pub fn header(kind: Kind, settings: &str) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &frame(format!("{} {settings}", kind.name).as_bytes())].concat()
}

/// The error for a journal that makes no sense.
pub fn invalid(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

/// Refuses to go on with a journal under other settings than it has.
pub fn same_settings(old: &str, new: &str) -> io::Result<()> {
    if old == new { Ok(()) } else { Err(invalid(format!("it was begun with other settings: {old:?}, not {new:?}"))) }
}

/// Reads a journal's whole records. A torn last one, as a kill leaves, is not an error.
pub struct Reader<R> {
    input: R,
    record: Vec<u8>,
    record_bytes: (u32, u32),
    /// Where the last whole record ends.
    pub whole_bytes: u64,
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
