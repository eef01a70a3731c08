//! The one note on what a format could not hold.

use super::failure::note;
use crate::notation::{Format, Record};

/// What the records that were written had, and their format has no place for.
pub struct Losses {
    format: Format,
    lost: Vec<&'static str>,
}

impl Losses {
    pub fn of(format: Format) -> Self {
        Self { format, lost: Vec::new() }
    }

    pub fn add(&mut self, record: &Record) {
        for what in self.format.losses(record) {
            if !self.lost.contains(&what) {
                self.lost.push(what);
            }
        }
    }

    pub fn tell(&self) {
        if !self.lost.is_empty() {
            note(format_args!("note: {} cannot hold these: {}", self.format, self.lost.join(", ")));
        }
    }
}
