//! Our own format: sorted records in pages. Each page has its own checksum, so a look-up checks just what it reads.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{self, Read, Seek, Write};

use super::fields::{
    board_bytes, illegal_move, leaf_bytes, push, require_version, take, take_board, take_leaf, take_value, value_bytes,
};
use crate::board::Board;
use crate::book::entry::{BookEntry, sort_key};
use crate::book::{BookError, Graph};
use crate::support::files::ReadAt;

pub const MAGIC: &[u8; 16] = b"OUTFLANK-BOOK\0\0\0";
const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 32;
const RECORD_BYTES: usize = 23;
const PAGE_RECORDS: usize = 128;
const CHECKSUM_BYTES: usize = 4;

fn header(count: u64) -> Vec<u8> {
    let fields = [&MAGIC[..], &VERSION.to_le_bytes(), &count.to_le_bytes()].concat();
    [&fields[..], &crc32fast::hash(&fields).to_le_bytes()].concat()
}

/// The number of records.
fn take_header(input: &mut impl Read) -> Result<u64, BookError> {
    take::<{ MAGIC.len() }>(input)?;
    require_version("Outflank", u32::from_le_bytes(take(input)?), VERSION)?;
    let (count, checksum) = (u64::from_le_bytes(take(input)?), take::<CHECKSUM_BYTES>(input)?);
    let is_valid = header(count).ends_with(&checksum);
    is_valid.then_some(count).ok_or_else(|| BookError::damaged("the checksum of its header does not match"))
}

/// It starts from the page's number, so that a page in the wrong place fails too.
fn checksum(page: u64, records: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new_with_initial(page as u32);
    hasher.update(records);
    hasher.finalize().to_le_bytes()
}

fn pages(count: u64) -> u64 {
    count.div_ceil(PAGE_RECORDS as u64)
}

/// The records of a page, in a book of `count`. There is at least one.
fn take_page(input: &mut impl Read, page: u64, count: u64) -> Result<Vec<u8>, BookError> {
    let first = page * PAGE_RECORDS as u64;
    let length = (count - first).min(PAGE_RECORDS as u64) as usize * RECORD_BYTES;
    let mut records = vec![0; length + CHECKSUM_BYTES];
    input.read_exact(&mut records).map_err(|cause| BookError::from(cause).in_record(first, count))?;
    if records.split_off(length) != checksum(page, &records) {
        return Err(BookError::damaged("a checksum does not match").in_record(first, count));
    }
    Ok(records)
}

fn parse_record(mut record: &[u8]) -> Result<BookEntry, BookError> {
    let input = &mut record;
    let (board, value, leaf) = (take_board(input)?, take_value(input)?, take_leaf(input)?);
    let entry = BookEntry::oriented(board, value, leaf).ok_or_else(illegal_move)?;
    (entry.board == board).then_some(entry).ok_or_else(|| BookError::damaged("a board is not in its canonical form"))
}

pub fn read(input: &mut impl Read) -> Result<Graph, BookError> {
    let count = take_header(input)?;
    let mut entries: Vec<BookEntry> = Vec::new();
    for page in 0..pages(count) {
        for record in take_page(input, page, count)?.chunks(RECORD_BYTES) {
            let index = entries.len() as u64;
            let entry = parse_record(record).map_err(|cause| cause.in_record(index, count))?;
            if entries.last().is_some_and(|last| sort_key(last.board) >= sort_key(entry.board)) {
                return Err(BookError::damaged("it is out of order").in_record(index, count));
            }
            push(&mut entries, entry)?;
        }
    }
    Ok(Graph::new(entries))
}

pub fn write(graph: &Graph, output: &mut impl Write) -> io::Result<()> {
    output.write_all(&header(graph.len() as u64))?;
    for (page, entries) in (0..).zip(graph.chunks(PAGE_RECORDS)) {
        let mut records = Vec::with_capacity(PAGE_RECORDS * RECORD_BYTES);
        for entry in entries {
            records.extend(board_bytes(entry.board));
            records.extend(value_bytes(entry.value));
            records.extend(leaf_bytes(entry.leaf));
        }
        output.write_all(&records)?;
        output.write_all(&checksum(page, &records))?;
    }
    Ok(())
}

/// A book that stays in its file. It is read, not mapped, so a file that shrinks gives an error and no signal.
#[derive(Debug)]
pub struct PagedFile {
    file: File,
    count: u64,
}

impl PagedFile {
    /// Checks the header and the length.
    pub fn open(mut file: File) -> Result<Self, BookError> {
        file.rewind()?;
        let count = take_header(&mut file)?;
        let body = u128::from(count) * RECORD_BYTES as u128 + u128::from(pages(count)) * CHECKSUM_BYTES as u128;
        match u128::from(file.metadata()?.len()).cmp(&(u128::from(HEADER_BYTES) + body)) {
            Ordering::Less => Err(BookError::damaged("it is cut short")),
            Ordering::Greater => Err(BookError::damaged("it goes on after the last position that its header counts")),
            Ordering::Equal => Ok(Self { file, count }),
        }
    }

    pub fn len(&self) -> u64 {
        self.count
    }

    /// The entry of a canonical board, by bisection over the pages.
    pub fn find(&self, board: Board) -> Result<Option<BookEntry>, BookError> {
        let (mut low, mut high) = (0, pages(self.count));
        while low < high {
            let page = low.midpoint(high);
            let offset = HEADER_BYTES + page * (PAGE_RECORDS * RECORD_BYTES + CHECKSUM_BYTES) as u64;
            let records = take_page(&mut ReadAt { file: &self.file, offset }, page, self.count)?;
            let order = |mut record: &[u8]| take_board(&mut record).map(|found| sort_key(board).cmp(&sort_key(found)));
            if order(&records)?.is_lt() {
                high = page;
            } else if order(&records[records.len() - RECORD_BYTES..])?.is_gt() {
                low = page + 1;
            } else {
                let record = records.chunks(RECORD_BYTES).find(|record| record.starts_with(&board_bytes(board)));
                return record.map(parse_record).transpose();
            }
        }
        Ok(None)
    }
}
