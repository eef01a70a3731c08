//! Reading and taking up the files of training, all of which but the weights are journals.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use super::TrainError;
use crate::files::Log;
use crate::support::journal::invalid;
pub use crate::support::journal::{Kind, Reader, frame, header};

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

/// Starts a journal, or takes up one that was made with the same settings. The number is how many records it has.
pub fn resume(path: &Path, kind: Kind, settings: &str) -> io::Result<(Log, u64)> {
    let (mut found, mut is_new) = (0, true);
    let mut log = Log::resume(path, |file| {
        if file.metadata()?.len() == 0 {
            return Ok(0);
        }
        let mut reader = Reader::new(BufReader::new(file), kind)?;
        if reader.settings != settings {
            return Err(invalid(format!("it was made with other settings ({}); choose another file", reader.settings)));
        }
        while reader.next_record()?.is_some() {
            found += 1;
        }
        is_new = false;
        Ok(reader.whole_bytes)
    })?;
    if is_new {
        log.append(&header(kind, settings))?;
    }
    Ok((log, found))
}
