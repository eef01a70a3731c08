//! Reading and taking up the files of training, all of which but the weights are journals.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use super::TrainError;
use crate::files::{Outputs, Purpose, Target};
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

/// Decides whether a journal of this kind may be started or taken up at a path.
pub fn claim(outputs: &mut Outputs, path: &Path, kind: Kind) -> io::Result<Target> {
    outputs.claim(path, Purpose::Extend(&|header| kind.starts(header)))
}
