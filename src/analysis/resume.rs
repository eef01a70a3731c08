//! Finding how far an earlier run got, by reading its results back as rows.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::iter::Peekable;

use super::input::Entry;
use super::render::{Printer, Row, Style};
use crate::files::split_at_last_line_end;
use crate::support::lines::MAX_LINE_BYTES;

/// What a file held already.
#[derive(Default)]
pub struct Resumed {
    /// Records that need not be done again.
    pub records: u64,
    /// How many of them had failed.
    pub failed: u64,
    /// Whether the settings of the earlier run were there to be compared.
    pub settings_checked: bool,
    /// Where the last of those records ends.
    pub(super) bytes: u64,
}

fn foreign() -> io::Error {
    io::Error::other("it does not hold this command's results for this input")
}

/// Walks through the old results and the input together, for as long as the results are whole.
pub(super) fn skip_done(
    mut old: &File,
    printer: &impl Printer,
    entries: &mut Peekable<impl Iterator<Item = Entry>>,
) -> io::Result<Resumed> {
    let (header, (whole_bytes, _)) = (printer.header(), split_at_last_line_end(old)?);
    // Even a file that is torn in its first line has to show that it is ours, before it is cut.
    let signature = if header.is_empty() { "{\"index\":" } else { &header };
    let mut start = Vec::new();
    old.take(signature.len() as u64).read_to_end(&mut start)?;
    if !signature.as_bytes().starts_with(&start) {
        return Err(foreign());
    }
    old.rewind()?;
    let mut resumed = Resumed { bytes: whole_bytes.min(header.len() as u64), ..Resumed::default() };
    let mut rows = rows(BufReader::new(old.take(whole_bytes)), printer).peekable();
    while let Some(first) = rows.next() {
        let (mut last, mut end) = first?;
        let entry = entries.peek().filter(|entry| entry.index == last.index).ok_or_else(foreign)?;
        let mut failed = entry.record.is_err();
        loop {
            if entry.record.is_ok() && !printer.could_have_written(&last) {
                return Err(foreign());
            }
            failed |= last.mismatch.is_some();
            let Some(next) = rows.next_if(|next| !next.as_ref().is_ok_and(|(row, _)| row.index != entry.index)) else {
                break;
            };
            (last, end) = next?;
        }
        // The last record may lack some of its lines, so it is done again.
        if rows.peek().is_none() && !printer.is_one_line() {
            break;
        }
        if entry.record.as_ref().is_ok_and(|record| printer.style() != Style::Table && !printer.ends(record, &last)) {
            return Err(foreign());
        }
        resumed =
            Resumed { records: resumed.records + 1, failed: resumed.failed + u64::from(failed), bytes: end, ..resumed };
        entries.next();
    }
    Ok(resumed)
}

/// The rows after the header, each with the offset at which it ends.
fn rows<'a>(
    mut input: impl BufRead + 'a,
    printer: &'a impl Printer,
) -> Box<dyn Iterator<Item = io::Result<(Row, u64)>> + 'a> {
    if printer.style() == Style::Csv {
        let mut rows = csv::Reader::from_reader(input).into_deserialize();
        return Box::new(std::iter::from_fn(move || {
            let row = rows.next()?.map_err(|error| if error.is_io_error() { error.into() } else { foreign() });
            Some(row.map(|row| (row, rows.reader().position().byte())))
        }));
    }
    let (mut line, mut end) = (Vec::new(), 0);
    let lines = std::iter::from_fn(move || {
        line.clear();
        let length = match input.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line) {
            Ok(0) => return None,
            Ok(length) => length,
            Err(error) => return Some(Err(error)),
        };
        end += length as u64;
        let row = match printer.style() {
            Style::Json => serde_json::from_slice(&line).ok(),
            _ => printer.read_table_row(&String::from_utf8_lossy(&line)),
        };
        Some(row.map(|row| (row, end)).ok_or_else(foreign))
    });
    Box::new(lines.skip(printer.header().lines().count()))
}
