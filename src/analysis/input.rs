//! Where records come from, and their numbers.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::board::Position;
use crate::files::is_same_file;
use crate::notation::{Place, Reader, Record};
use crate::support::files::read_text;
use crate::support::text::is_obeyed;

/// A record, or why it could not be read.
pub struct Entry {
    /// Its number in the whole input, from 1.
    pub index: u64,
    /// The error is a whole message, with the file and the line.
    pub record: Result<Record, String>,
    source: Arc<str>,
}

impl Entry {
    /// A message about this entry's record, with its file and line in front.
    pub fn message(&self, text: &str) -> String {
        located(&self.source, self.record.as_ref().map_or(Place::default(), |record| record.place), text)
    }

    /// What the reader had to guess, as messages.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.record.iter().flat_map(|record| &record.notes).map(|note| self.message(note))
    }
}

fn located(source: &str, place: Place, text: &str) -> String {
    format!("{source}: {place}: {text}")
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
    pub fn text(&self) -> Result<String, String> {
        let text = match self {
            Self::File(path) => File::open(path).and_then(read_text),
            Self::Stdin => read_text(io::stdin()),
            Self::Text(text) => read_text(text.as_bytes()),
        };
        text.map_err(|error| format!("{}: {error}", self.name()))
    }

    fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string().replace(is_obeyed, "?"),
            Self::Stdin => "stdin".to_owned(),
            Self::Text(_) => "argument".to_owned(),
        }
    }

    fn open(self) -> Result<Reader<'static>, String> {
        match self {
            Self::File(ref path) => Reader::open(path).map_err(|error| format!("{}: {error}", self.name())),
            Self::Stdin => Ok(Reader::new(io::stdin())),
            Self::Text(text) => Ok(Reader::new(Cursor::new(text))),
        }
    }

    /// Opening a named pipe just to try it would use it up, so only files and folders are tried.
    fn check(&self) -> Result<(), String> {
        match self {
            Self::File(path) if path.is_file() || path.is_dir() || !path.exists() => self.clone().open().map(drop),
            _ => Ok(()),
        }
    }
}

/// Files, standard input, or a position written in place.
#[derive(Clone)]
pub struct Input(Vec<Source>);

impl Input {
    /// Takes the arguments as files, with `-` for stdin, unless the first is no file and looks like a record.
    /// Then they are the words of that record. `startpos` is the usual start.
    ///
    /// # Errors
    /// If a file cannot be opened.
    pub fn from_arguments(arguments: &[OsString]) -> Result<Self, String> {
        let text = arguments.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let text = if text == "startpos" { Position::START.to_string() } else { text };
        let is_text = arguments.first().is_none_or(|first| matches!(Source::of(first), Source::Text(_)));
        if is_text && Reader::recognizes(&text) {
            return Ok(Self(vec![Source::Text(text)]));
        }
        let sources: Vec<Source> = arguments.iter().map(|name| Source::named(name)).collect();
        sources.iter().try_for_each(Source::check)?;
        Ok(Self(sources))
    }

    /// The names of the sources, for messages.
    pub fn name(&self) -> String {
        self.0.iter().map(Source::name).collect::<Vec<_>>().join(", ")
    }

    /// Whether all of it is there already, so that it can be read twice and reading never has to wait.
    pub fn is_stored(&self) -> bool {
        self.0.iter().all(|source| match source {
            Source::File(path) => path.is_file(),
            Source::Stdin => false,
            Source::Text(_) => true,
        })
    }

    /// Whether this file is a part of it.
    pub fn includes(&self, file: &Path) -> bool {
        self.0.iter().any(|source| matches!(source, Source::File(path) if is_same_file(path, file)))
    }

    /// The records of one source after another, read as they are asked for.
    pub fn entries(self) -> impl Iterator<Item = Entry> + Send + 'static {
        let records = self.0.into_iter().flat_map(|source| {
            let name: Arc<str> = source.name().into();
            let (reader, failure) =
                source.open().map_or_else(|cause| (None, Some(cause)), |reader| (Some(reader), None));
            let source = Arc::clone(&name);
            let read = reader
                .into_iter()
                .flatten()
                .map(move |record| record.map_err(|error| located(&source, error.place, &error.cause.to_string())));
            failure.map(Err).into_iter().chain(read).map(move |record| (Arc::clone(&name), record))
        });
        (1..).zip(records).map(|(index, (source, record))| Entry { index, record, source })
    }
}

/// Whether the word ends like `d4.txt`. A board's dots are followed by more dots, or by discs.
fn has_extension(word: &Path) -> bool {
    let is_name = |extension: &str| {
        extension.chars().all(|letter| letter.is_ascii_alphabetic())
            && extension.chars().any(|letter| !"xobw".contains(letter.to_ascii_lowercase()))
    };
    word.extension().and_then(|extension| extension.to_str()).is_some_and(is_name)
}
