//! The state of an unfinished fit: a journal with one record, of the next step's number and then the parameters.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::parameters::Parameters;
use crate::files::{Outputs, beside, replace};
use crate::train::{TrainError, journal};

const KIND: journal::Kind = journal::Kind { name: "checkpoint", record_bytes: (8, 128 << 20) };

pub struct Checkpoint {
    path: PathBuf,
    settings: String,
}

impl Checkpoint {
    /// For the fit that will write `out`.
    pub fn new(out: &Path, settings: String) -> Self {
        Self { path: beside(out, KIND.name), settings }
    }

    pub fn save(&self, parameters: &Parameters, step: u64) -> Result<(), TrainError> {
        let record = [&step.to_le_bytes(), bytemuck::cast_slice(&parameters.numbers())].concat();
        Ok(replace(&self.path, [journal::header(KIND, &self.settings), journal::frame(&record)].concat())?)
    }

    /// The step to go on from.
    pub fn restore(&self, parameters: &mut Parameters) -> Result<u64, TrainError> {
        // Opening it for writing creates it if need be, and refuses one that belongs to another fit.
        let target = journal::claim(&mut Outputs::default(), &self.path, KIND)?;
        target.journal(KIND, &self.settings, |_| Ok(())).map_err(|cause| match cause.kind() {
            ErrorKind::InvalidData => TrainError::Unusable(format!("{cause}; remove that file to start a new fit")),
            _ => cause.into(),
        })?;
        let mut step = 0;
        journal::read_each(&self.path, KIND, |_, record| {
            let Some((number, rest)) = record.split_first_chunk() else { return false };
            step = u64::from_le_bytes(*number);
            parameters.set_numbers(&bytemuck::pod_collect_to_vec(rest))
        })?;
        Ok(step)
    }

    pub fn remove(self) -> Result<(), TrainError> {
        fs::remove_file(&self.path).map_err(|cause| TrainError::in_file(&self.path, cause))
    }
}
