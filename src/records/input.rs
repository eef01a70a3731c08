//! Where records come from, and their numbers.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::batch::Shard;
use crate::board::Position;
use crate::book::named_opening;
use crate::database::Filter;
use crate::files::is_same_file;
use crate::notation::{Place, ReadOptions, Reader, Record, game_files, transcript};
use crate::support::files::read_text;
use crate::support::text::is_control;

/// Why an input or one of its records cannot be used. It starts with the name of the file.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// A file or folder cannot be read.
    #[error("{0}: {1}")]
    Source(String, #[source] io::Error),
    /// The record at this place is faulty.
    #[error("{0}: {1}: {2}")]
    Record(Arc<str>, Place, #[source] Box<dyn Error + Send + Sync>),
}

/// A record, or why it could not be read.
pub struct InputEntry {
    /// Its number in the whole input, from 1.
    pub index: u64,
    /// The record.
    pub record: Result<Record, InputError>,
    source: Arc<str>,
}

impl InputEntry {
    /// A message about this entry's record, with its file and line in front.
    pub fn message(&self, text: &str) -> String {
        format!("{}: {}: {text}", self.source, self.record.as_ref().map_or(Place::default(), |record| record.place))
    }

    /// The name of its file.
    pub fn source(&self) -> &Arc<str> {
        &self.source
    }

    /// The reader's notes, as messages.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.record.iter().flat_map(|record| &record.notes).map(|note| self.message(note))
    }

    /// The same entry, as a faulty one if its record fails the check.
    pub fn checked<E: Into<Box<dyn Error + Send + Sync>>>(self, check: impl FnOnce(&Record) -> Result<(), E>) -> Self {
        let record = self.record.and_then(|record| match check(&record) {
            Ok(()) => Ok(record),
            Err(cause) => Err(InputError::Record(Arc::clone(&self.source), record.place, cause.into())),
        });
        Self { record, ..self }
    }
}

/// What an argument stands for.
#[derive(Clone)]
pub enum Source {
    /// A file, which need not exist.
    File(PathBuf),
    /// `-`.
    Stdin,
    /// Text written in place.
    Text(String),
}

impl Source {
    /// The argument as text, unless it is `-`, or a file is so named, or it ends as a file's name does.
    pub fn of(argument: &OsStr) -> Self {
        if argument == "-" || Path::new(argument).exists() || has_extension(argument.as_ref()) {
            Self::named(argument)
        } else {
            Self::Text(argument.to_string_lossy().into_owned())
        }
    }

    fn named(name: &OsStr) -> Self {
        if name == "-" { Self::Stdin } else { Self::File(name.into()) }
    }

    /// All of its text, with invalid UTF-8 replaced.
    ///
    /// # Errors
    /// If it cannot be read, or is too long.
    pub fn text(&self) -> Result<String, InputError> {
        let text = match self {
            Self::File(path) => File::open(path).and_then(read_text),
            Self::Stdin => read_text(io::stdin()),
            Self::Text(text) => read_text(text.as_bytes()),
        };
        text.map_err(|cause| InputError::Source(self.name(), cause))
    }

    fn is(&self, file: &Path) -> bool {
        matches!(self, Self::File(path) if is_same_file(path, file))
    }

    fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string().replace(is_control, "?"),
            Self::Stdin => "stdin".to_owned(),
            Self::Text(_) => "argument".to_owned(),
        }
    }

    fn open(self) -> Result<Reader<'static>, InputError> {
        match self {
            Self::File(ref path) => Reader::open(path).map_err(|cause| InputError::Source(self.name(), cause)),
            Self::Stdin => Ok(Reader::new(io::stdin())),
            Self::Text(text) => Ok(Reader::new(Cursor::new(text))),
        }
    }

    /// Opening a named pipe just to try it would use it up, so only files are tried.
    fn check(&self) -> Result<(), InputError> {
        match self {
            Self::File(path) if path.is_file() || !path.exists() => self.clone().open().map(drop),
            _ => Ok(()),
        }
    }
}

/// Which of an input's records are wanted. The default is all.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Choice {
    /// By their numbers in the whole input.
    pub records: Option<RangeInclusive<u64>>,
    /// A record that cannot be read passes this, since it might have matched.
    pub filter: Filter,
}

/// Files, folders, standard input, or a position written in place.
#[derive(Clone)]
pub struct Input {
    /// As the user named them.
    arguments: Vec<Source>,
    /// With each folder's files in its place.
    sources: Vec<Source>,
    choice: Choice,
    options: ReadOptions,
}

impl Input {
    /// Takes the arguments as files, with `-` for stdin, unless the first is no file and looks like a record.
    /// Then they are the words of that record. `startpos` is the usual start, and an opening's name is its moves.
    ///
    /// # Errors
    /// If a file cannot be opened, or a folder has no file of games.
    pub fn from_arguments(arguments: &[OsString]) -> Result<Self, InputError> {
        let text = arguments.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let text = if text == "startpos" { Position::START.to_string() } else { text };
        let text = named_opening(&text).map_or(text, |game| transcript(&game));
        let is_text = arguments.first().is_none_or(|first| matches!(Source::of(first), Source::Text(_)));
        if is_text && Reader::recognizes(&text) {
            return Self::of(vec![Source::Text(text)]);
        }
        Self::of(arguments.iter().map(|name| Source::named(name)).collect())
    }

    fn of(arguments: Vec<Source>) -> Result<Self, InputError> {
        let mut sources = Vec::new();
        for argument in &arguments {
            match argument {
                Source::File(path) if path.is_dir() => {
                    let files = game_files(path).map_err(|cause| InputError::Source(argument.name(), cause))?;
                    sources.extend(files.into_iter().map(Source::File));
                }
                _ => sources.push(argument.check().map(|()| argument.clone())?),
            }
        }
        Ok(Self { arguments, sources, choice: Choice::default(), options: ReadOptions::default() })
    }

    /// The same input with only some of its records, which keep their numbers.
    pub fn choosing(self, choice: Choice) -> Self {
        Self { choice, ..self }
    }

    /// The same input with no filter, and the filter that it had.
    pub fn without_filter(mut self) -> (Self, Filter) {
        let filter = std::mem::take(&mut self.choice.filter);
        (self, filter)
    }

    /// Sets the format, side to move and encoding for files that do not state them.
    pub fn reading(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// Whether a choice may leave records out.
    pub fn is_narrowed(&self) -> bool {
        self.choice != Choice::default()
    }

    /// The same input without those of the files that are in it only because they lie in a folder, as a run's own
    /// results may.
    pub fn passing_over<'a>(mut self, files: impl IntoIterator<Item = &'a Path>) -> Self {
        for file in files.into_iter().filter(|file| !self.arguments.iter().any(|argument| argument.is(file))) {
            self.sources.retain(|source| !source.is(file));
        }
        self
    }

    /// The names of the sources, for messages.
    pub fn name(&self) -> String {
        self.arguments.iter().map(Source::name).collect::<Vec<_>>().join(", ")
    }

    /// Whether all of it is there already, so that it can be read twice and reading never has to wait.
    pub fn is_stored(&self) -> bool {
        self.sources.iter().all(|source| match source {
            Source::File(path) => path.is_file(),
            Source::Stdin => false,
            Source::Text(_) => true,
        })
    }

    /// The files that it reads, with `-` for stdin.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().filter_map(|source| match source {
            Source::File(path) => Some(path.as_path()),
            Source::Stdin => Some(Path::new("-")),
            Source::Text(_) => None,
        })
    }

    /// Those of the [`entries`](Self::entries) that belong to a shard.
    pub fn shard(self, shard: Shard) -> impl Iterator<Item = InputEntry> + Send + 'static {
        self.entries().filter(move |entry| shard.owns(entry.index - 1))
    }

    /// The chosen records of one source after another, read as they are asked for.
    pub fn entries(self) -> impl Iterator<Item = InputEntry> + Send + 'static {
        let records = self.sources.into_iter().flat_map(move |source| {
            let name: Arc<str> = source.name().into();
            let (reader, failure) = source
                .open()
                .map_or_else(|cause| (None, Some(cause)), |reader| (Some(reader.with(self.options)), None));
            let source = Arc::clone(&name);
            let read = reader.into_iter().flatten().map(move |record| {
                record.map_err(|error| InputError::Record(Arc::clone(&source), error.place, error.cause.into()))
            });
            failure.map(Err).into_iter().chain(read).map(move |record| (Arc::clone(&name), record))
        });
        let Choice { records: numbers, filter } = self.choice;
        let (first, last) = numbers.map_or((1, u64::MAX), RangeInclusive::into_inner);
        let entries = (1..=last).zip(records).map(|(index, (source, record))| InputEntry { index, record, source });
        entries.filter(move |entry| {
            entry.index >= first && entry.record.as_ref().ok().is_none_or(|record| filter.matches(record))
        })
    }
}

/// Whether the word ends like `d4.txt`. A board's dots are followed by more dots, or by discs. A link is no file.
fn has_extension(word: &Path) -> bool {
    let is_name = |extension: &str| {
        extension.chars().all(|letter| letter.is_ascii_alphabetic())
            && extension.chars().any(|letter| !"xobw".contains(letter.to_ascii_lowercase()))
    };
    !word.to_string_lossy().contains("://")
        && word.extension().and_then(|extension| extension.to_str()).is_some_and(is_name)
}
