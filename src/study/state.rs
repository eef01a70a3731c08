//! What a front end has open: a game with its notes, a list of games, an archive and the last review.

use std::sync::Arc;

use super::exercises::Exercises;
use super::game_list::GameList;
use super::repertoire::EmptyRepertoire;
use super::tags::Tags;
use super::tree::{Tree, TreeError};
use crate::board::{Game, IllegalMove};
use crate::book::{Book, BookError};
use crate::database::Database;
use crate::engine::{Options, StopSignal};
use crate::notation::Record;
use crate::puzzle::DrillError;
use crate::review::{Progress, Review, ReviewError, Settings, Stopped};

/// Why something that a front end asks for cannot be done.
#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error("the upload is not base64: {0}")]
    NotBase64(base64::DecodeError),
    /// The file has more of the thing named than the limit.
    #[error("the file has over {0} {1}")]
    TooMany(usize, &'static str),
    #[error("the file is over {0} MB")]
    TooLarge(usize),
    /// The first error of a file in which nothing can be read.
    #[error("{0}")]
    Unreadable(String),
    #[error("there is no position or game in it")]
    NoRecord,
    #[error("there is no game {0} among {1}")]
    NoSuchGame(usize, usize),
    #[error("no {0} was found")]
    NoneFound(&'static str),
    #[error("tree: {0}")]
    Tree(#[from] TreeError),
    #[error(transparent)]
    Repertoire(#[from] EmptyRepertoire),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    Drill(#[from] DrillError),
    #[error(transparent)]
    Review(#[from] ReviewError),
    #[error(transparent)]
    Book(#[from] BookError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// The front end keeps the main line of the open game, since it also plays and searches from it.
#[derive(Default)]
pub struct Study {
    /// All of the open game but its main line.
    notes: Record,
    pub games: GameList,
    pub exercises: Exercises,
    /// The last review, with the bare game that it was of.
    reviewed: Option<(Record, Review)>,
}

/// What a review depends on. Names and comments may change without making it stale.
fn bare(record: &Record) -> Record {
    Record { stated: record.outcome(), ..record.game.clone().into() }
}

impl Study {
    /// The front end has another game now, of which nothing is known but its moves.
    pub fn forget_game(&mut self) {
        self.notes = Record::default();
    }

    /// Makes a record the open game, and gives its main line.
    pub fn open(&mut self, record: Record) -> Game {
        self.notes = record;
        std::mem::take(&mut self.notes.game)
    }

    /// Opens the tree in this JSON text, or else in the upload, and gives its main line.
    pub fn open_tree(&mut self, json: &str) -> Result<Game, StudyError> {
        let bytes = if json.is_empty() { self.games.take_upload()? } else { json.into() };
        Ok(self.open(Tree::from_json(&bytes)?.record()))
    }

    pub fn set_tags(&mut self, tags: Tags) {
        self.notes = tags.put_on(std::mem::take(&mut self.notes));
    }

    /// The open game with this main line.
    pub fn record(&self, game: &Game) -> Record {
        Record { game: game.clone(), ..self.notes.clone() }
    }

    /// The last review, if it was of this game.
    pub fn review_of(&self, record: &Record) -> Option<&Review> {
        self.reviewed.as_ref().filter(|(reviewed, _)| *reviewed == bare(record)).map(|(_, review)| review)
    }

    /// Reviews a game, and keeps the review for [`review_of`](Self::review_of).
    pub fn review(
        &mut self,
        (options, book): (&Options, Option<&Book>),
        record: &Record,
        settings: &Settings,
        stop: &StopSignal,
        progress: impl FnMut(Progress<'_>),
    ) -> Result<&Review, StudyError> {
        let review = super::review(options, book, record, settings, stop, progress)?;
        Ok(&self.reviewed.insert((bare(record), review)).1)
    }

    /// The games to choose from, and those to explore. The arguments are those that the front end started with.
    pub fn databases(&self, games: &Arc<Database>, archive: &Arc<Database>) -> (Arc<Database>, Arc<Database>) {
        let games = self.games.list.as_ref().unwrap_or(games);
        let archive = self.games.archive.as_ref().unwrap_or(archive);
        // The list stands in for an archive if there is none.
        (Arc::clone(games), Arc::clone(if archive.is_empty() { games } else { archive }))
    }
}
