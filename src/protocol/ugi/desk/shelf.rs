//! The games that a client can choose from or explore, and the files that it sends them in.

use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use super::objects::Tags;
use crate::database::{Database, NamePattern};
use crate::engine::StopSignal;
use crate::notation::{ReadOptions, Reader, Record, transcript};
use crate::protocol::session::Session;
use crate::review::{Stopped, wording};

/// Either limit holds the whole WTHOR archive, and together they bound what a client can make the engine keep.
const MOST_BYTES: usize = 16 << 20;
const MOST_GAMES: usize = 200_000;
/// How many games `list` gives at a time.
const PAGE: usize = 50;
/// How many errors and notes of a file are passed on.
const MOST_REMARKS: usize = 5;

#[derive(Default)]
pub struct Shelf {
    upload: Vec<u8>,
    /// Why the upload is no good. It is kept so that the rest of a file is not taken for the whole.
    spoiled: Option<String>,
    /// These take the place of the settings' own.
    games: Option<Arc<Database>>,
    archive: Option<Arc<Database>>,
}

/// What came of reading a file.
#[derive(Default, Serialize)]
pub struct Summary {
    games: usize,
    failed: usize,
    errors: Vec<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Listing {
    total: usize,
    games: Vec<Entry>,
    /// Where to go on, if there are more.
    next: Option<usize>,
}

#[derive(Serialize)]
struct Entry {
    index: usize,
    tags: Tags,
    status: String,
    empties: usize,
    moves: String,
}

impl Shelf {
    pub fn upload(&mut self, base64: &str) -> Result<(), String> {
        if self.spoiled.is_none() {
            self.spoiled = match STANDARD.decode_vec(base64, &mut self.upload) {
                Err(cause) => Some(format!("the upload is not base64: {cause}")),
                Ok(()) if self.upload.len() > MOST_BYTES => Some(format!("the file is over {} MB", MOST_BYTES >> 20)),
                Ok(()) => None,
            };
        }
        self.spoiled.clone().map_or(Ok(()), Err)
    }

    /// Reads the text, or else the upload, and gives its first game. Several games become the list.
    pub fn read(&mut self, text: &str, options: ReadOptions, stop: &StopSignal) -> Result<(Record, Summary), String> {
        // The text of a command has been decoded already.
        let options = ReadOptions { encoding: options.encoding.filter(|_| text.is_empty()), ..options };
        let bytes = if text.is_empty() { self.take_upload()? } else { text.into() };
        let (games, summary) = read_games(&bytes, options, stop)?;
        let first = games.record(0).ok_or("there is no position or game in it")?;
        if games.len() > 1 {
            self.games = Some(Arc::new(games));
        }
        Ok((first, summary))
    }

    pub fn read_archive(&mut self, options: ReadOptions, session: &Session) -> Result<Summary, String> {
        let (games, summary) = read_games(&self.take_upload()?, options, &session.stop_signal())?;
        self.archive = Some(Arc::new(games));
        Ok(summary)
    }

    fn take_upload(&mut self) -> Result<Vec<u8>, String> {
        let bytes = std::mem::take(&mut self.upload);
        self.spoiled.take().map_or(Ok(bytes), Err)
    }

    fn games(&self, session: &Session) -> Arc<Database> {
        Arc::clone(self.games.as_ref().unwrap_or(&session.settings.games))
    }

    /// The list stands in for an archive if there is none.
    pub fn archive(&self, session: &Session) -> Arc<Database> {
        let archive = self.archive.as_ref().unwrap_or(&session.settings.archive);
        if archive.is_empty() { self.games(session) } else { Arc::clone(archive) }
    }

    /// A game of the list, counted from 1.
    pub fn record(&self, index: usize, session: &Session) -> Result<Record, String> {
        let games = self.games(session);
        games.record(index - 1).ok_or_else(|| format!("there is no game {index} among {}", games.len()))
    }

    /// The games from one on whose players, event and date have the words, or words that start so.
    pub fn list(&self, from: usize, words: &str, session: &Session) -> Listing {
        let games = self.games(session);
        let pattern = NamePattern::new(&words.split_whitespace().map(|word| format!("{word}* ")).collect::<String>());
        let is_wanted = |(_, Record { black, white, event, date, .. }): &(usize, Record)| {
            let names = [black, white, event, date].map(|name| name.as_deref().unwrap_or_default());
            words.is_empty() || pattern.matches(&names.join(" "))
        };
        let mut found =
            (from..=games.len()).filter_map(|index| Some((index, games.record(index - 1)?))).filter(is_wanted);
        let entry = |(index, record): (usize, Record)| Entry {
            index,
            tags: Tags::of(&record),
            status: wording::status(&record),
            empties: record.game.position().empties(),
            moves: transcript(&record.game),
        };
        let entries = found.by_ref().take(PAGE).map(entry).collect();
        Listing { total: games.len(), games: entries, next: found.next().map(|(index, _)| index) }
    }
}

/// Fails with the first error if nothing in the file can be read.
fn read_games(bytes: &[u8], options: ReadOptions, stop: &StopSignal) -> Result<(Database, Summary), String> {
    let (mut games, mut summary) = (Database::default(), Summary::default());
    for record in Reader::new(bytes).with(options) {
        if stop.is_stopped() {
            return Err(Stopped.to_string());
        }
        match record {
            Ok(_) if games.len() == MOST_GAMES => return Err(format!("the file has over {MOST_GAMES} games")),
            Ok(record) => {
                summary.notes.extend(record.notes.iter().take(MOST_REMARKS - summary.notes.len()).cloned());
                games.add(record);
            }
            Err(error) => {
                summary.failed += 1;
                summary.errors.extend((summary.errors.len() < MOST_REMARKS).then(|| error.to_string()));
            }
        }
    }
    summary.notes.extend(games.end_file());
    summary.notes.truncate(MOST_REMARKS);
    summary.games = games.len();
    if games.is_empty() && summary.failed > 0 { Err(summary.errors.swap_remove(0)) } else { Ok((games, summary)) }
}
