//! The games that a front end can choose from or explore, and the files that it sends them in.

use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use super::StudyError;
use crate::database::Database;
use crate::engine::StopSignal;
use crate::notation::wthor::{self, Names};
use crate::notation::{ReadError, ReadOptions, Reader, Record, Variation};
use crate::review::Stopped;

/// Either of the first two limits holds the whole WTHOR archive, and together the three bound what a client can make
/// the engine keep.
const MAX_BYTES: usize = 16 << 20;
const MAX_GAMES: usize = 200_000;
const MAX_VARIATIONS: usize = 200_000;
/// How many errors and notes of a file are passed on.
const MAX_REMARKS: usize = 5;

/// The two files that hold the names of a WTHOR file's games.
#[derive(Clone, Copy)]
pub enum NameFile {
    Players,
    Tournaments,
}

#[derive(Default)]
pub struct GameList {
    upload: Vec<u8>,
    /// The piece that spoiled the upload. It is kept so that the rest of a file is not taken for the whole.
    spoiled: Option<base64::DecodeError>,
    /// The contents of each [`NameFile`], for the next file that is read.
    names: [Vec<u8>; 2],
    /// These take the place of those that the front end started with.
    pub(super) list: Option<Arc<Database>>,
    pub(super) archive: Option<Arc<Database>>,
}

/// What came of reading a file.
#[derive(Default, Serialize)]
pub struct Summary {
    games: usize,
    failed: usize,
    errors: Vec<String>,
    notes: Vec<String>,
}

impl GameList {
    /// Adds a piece to the file that is being sent.
    pub fn upload(&mut self, base64: &str) -> Result<(), StudyError> {
        if self.check_upload().is_ok() {
            self.spoiled = STANDARD.decode_vec(base64, &mut self.upload).err();
        }
        self.check_upload()
    }

    fn check_upload(&self) -> Result<(), StudyError> {
        match &self.spoiled {
            Some(cause) => Err(StudyError::NotBase64(cause.clone())),
            None if self.upload.len() > MAX_BYTES => Err(StudyError::TooLarge(MAX_BYTES >> 20)),
            None => Ok(()),
        }
    }

    pub(super) fn take_upload(&mut self) -> Result<Vec<u8>, StudyError> {
        let (check, bytes) = (self.check_upload(), std::mem::take(&mut self.upload));
        self.spoiled = None;
        check.map(|()| bytes)
    }

    /// Takes the upload as a file of names.
    pub fn take_names(&mut self, file: NameFile) -> Result<(), StudyError> {
        self.take_upload().map(|bytes| self.names[file as usize] = bytes)
    }

    /// Reads the text, or else the upload, and gives its first game. Several games become the list.
    pub fn read(
        &mut self,
        text: &str,
        options: ReadOptions,
        stop: &StopSignal,
    ) -> Result<(Record, Summary), StudyError> {
        // The text of a command has been decoded already.
        let options = ReadOptions { encoding: options.encoding.filter(|_| text.is_empty()), ..options };
        let (games, summary) = self.read_games(text, options, stop, Database::add_whole)?;
        let first = games.record(0).ok_or(StudyError::NoRecord)?;
        if games.len() > 1 {
            self.list = Some(Arc::new(games));
        }
        Ok((first, summary))
    }

    /// Makes the upload the archive.
    pub fn read_archive(&mut self, options: ReadOptions, stop: &StopSignal) -> Result<Summary, StudyError> {
        let (games, summary) = self.read_games("", options, stop, Database::add)?;
        self.archive = Some(Arc::new(games));
        Ok(summary)
    }

    /// Fails with the first error if nothing in the file can be read.
    fn read_games(
        &mut self,
        text: &str,
        options: ReadOptions,
        stop: &StopSignal,
        add: fn(&mut Database, Record) -> usize,
    ) -> Result<(Database, Summary), StudyError> {
        let [players, tournaments] = std::mem::take(&mut self.names);
        let bytes = if text.is_empty() { self.take_upload()? } else { text.into() };
        let (mut games, mut summary, mut variations) = (Database::default(), Summary::default(), 0);
        for record in records(&bytes, Names::from_bytes(&players, &tournaments), options) {
            variations += record.as_ref().map_or(0, |record| count(&record.variations));
            match record {
                _ if stop.is_stopped() => return Err(Stopped.into()),
                _ if variations > MAX_VARIATIONS => return Err(StudyError::TooMany(MAX_VARIATIONS, "variations")),
                Ok(_) if games.len() == MAX_GAMES => return Err(StudyError::TooMany(MAX_GAMES, "games")),
                Ok(record) => {
                    summary.notes.extend(record.notes.iter().take(MAX_REMARKS - summary.notes.len()).cloned());
                    add(&mut games, record);
                }
                Err(error) => {
                    summary.failed += 1;
                    summary.errors.extend((summary.errors.len() < MAX_REMARKS).then(|| error.to_string()));
                }
            }
        }
        summary.notes.extend(games.end_file());
        summary.notes.truncate(MAX_REMARKS);
        summary.games = games.len();
        if games.is_empty() && summary.failed > 0 {
            return Err(StudyError::Unreadable(summary.errors.swap_remove(0)));
        }
        Ok((games, summary))
    }
}

/// A file that comes with files of names is a WTHOR file.
fn records(
    bytes: &[u8],
    names: Names,
    options: ReadOptions,
) -> Box<dyn Iterator<Item = Result<Record, ReadError>> + Send + '_> {
    if names == Names::default() {
        return Box::new(Reader::new(bytes).with(options));
    }
    wthor::read(bytes, names).unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
}

fn count(variations: &[Variation]) -> usize {
    variations.iter().map(|variation| 1 + count(&variation.variations)).sum()
}
