//! The one rule that decides whether a command may write to a path.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{Log, Replacement, about, is_same_file, is_special};
use crate::support::journal::{self, Kind};

/// No more than this is read of an old file.
const HEADER_BYTES: u64 = 8192;

/// Tells from the first bytes of a file whether it is of the kind that is being written.
pub type Recognizer<'a> = &'a dyn Fn(&[u8]) -> bool;

/// What a command writes, which says what it may do with a file that is there already.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    /// A new file.
    Create,
    /// A new file, by a command that would continue an old one if it had `--resume`.
    CreateOrResume,
    /// More of a log or a book, which keeps all that it had.
    Extend(Recognizer<'a>),
    /// A book or weights, which may replace an input of the same format.
    Rework(Recognizer<'a>),
    /// A file that holds nothing of the user's, such as a page, which may replace one with the same mark.
    Generate(Recognizer<'a>),
}

/// What becomes of the contents that a path has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Old {
    /// It has none to lose: there is no file, an empty one, a device or a pipe.
    Nothing,
    /// The command has to keep them and add to them.
    Extended,
    /// They are an input, which the result replaces.
    Reworked,
    /// They go.
    Discarded,
}

/// Why a path is not written. It reaches the caller inside an [`io::Error`] that names the path.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// The file would be lost.
    #[error("it exists; choose another name, or add --force to replace it")]
    Exists,
    /// The file would be lost, and may be that of an earlier run.
    #[error("it exists; add --resume to go on with it or --force to replace it, or choose another name")]
    ExistsUnresumed,
    /// The command adds to files or replaces them, but not those of this kind.
    #[error("it exists, and is not the kind of file that this command writes; choose another name, or add --force")]
    OtherKind,
    /// Work in place would lose what the text says.
    #[error("{0}; write to another file, or add --force")]
    Loss(String),
    /// A log is written while the input is still being read, so not even `--force` allows this.
    #[error("it is an input of this command; choose another name")]
    Input,
    /// Two outputs would spoil each other.
    #[error("it is named for two outputs")]
    Twice,
    /// A folder is never replaced.
    #[error("it is a folder")]
    Folder,
}

impl Refusal {
    fn of(self, path: &Path) -> io::Error {
        about(path)(io::Error::new(ErrorKind::AlreadyExists, self))
    }
}

/// The files that one command reads and writes.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    force: bool,
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

impl Outputs {
    /// With `force`, a file that would be refused is replaced.
    pub fn new(force: bool) -> Self {
        Self { force, ..Self::default() }
    }

    /// Adds files that the command reads. The name `-` stands for the file on stdin, if there is one.
    pub fn reading(mut self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(|path| path.as_ref().to_owned()));
        self
    }

    /// Decides whether a path may be written, and changes nothing. Call it before any work is done.
    pub fn claim(&mut self, path: &Path, purpose: Purpose<'_>) -> io::Result<Target> {
        let metadata = fs::metadata(path).ok();
        if metadata.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(Refusal::Folder.of(path));
        }
        let is_device = is_special(path);
        if !is_device && self.claimed.iter().any(|other| is_same_file(other, path)) {
            return Err(Refusal::Twice.of(path));
        }
        self.claimed.push(path.to_owned());
        let target = Target { path: path.to_owned(), old: Old::Nothing, is_input: false, force: self.force };
        if is_device || metadata.is_none_or(|old| old.len() == 0) {
            return Ok(target);
        }

        let mut header = Vec::new();
        File::open(path).and_then(|old| old.take(HEADER_BYTES).read_to_end(&mut header)).map_err(about(path))?;
        let is_input = self.is_input(path);
        let old = match purpose {
            Purpose::Extend(is_own) if is_own(&header) => Old::Extended,
            Purpose::Rework(is_own) if is_input && is_own(&header) => Old::Reworked,
            Purpose::Generate(is_own) if !is_input && is_own(&header) => Old::Discarded,
            _ if self.force => Old::Discarded,
            Purpose::Extend(_) => return Err(Refusal::OtherKind.of(path)),
            Purpose::CreateOrResume => return Err(Refusal::ExistsUnresumed.of(path)),
            _ => return Err(Refusal::Exists.of(path)),
        };
        Ok(Target { old, is_input, ..target })
    }

    fn is_input(&self, path: &Path) -> bool {
        let is_stdin = || Handle::stdin().is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|file| file == stdin));
        self.inputs.iter().any(|input| if input.as_os_str() == "-" { is_stdin() } else { is_same_file(input, path) })
    }
}

/// A path that may be written.
#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    old: Old,
    is_input: bool,
    force: bool,
}

impl Target {
    /// As the user wrote it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What becomes of what is there.
    pub fn old(&self) -> Old {
        self.old
    }

    /// For a result that has turned out to lack something of its input: refuses it as work in place, unless forced.
    pub fn allow_loss(&self, loss: impl ToString) -> io::Result<()> {
        let is_lost = self.old == Old::Reworked && !self.force;
        if is_lost { Err(Refusal::Loss(loss.to_string()).of(&self.path)) } else { Ok(()) }
    }

    /// Starts on contents that take the path only once they are whole.
    pub fn replacement(&self) -> io::Result<Replacement> {
        Replacement::begin(&self.path)
    }

    /// Opens the path as a log. Only for one that is extended is `replay` called, as by [`Log::resume`].
    pub fn log(&self, replay: impl FnOnce(&File) -> io::Result<u64>) -> io::Result<Log> {
        match self.old {
            _ if self.is_input => Err(Refusal::Input.of(&self.path)),
            Old::Nothing => Log::create(&self.path),
            Old::Extended => Log::resume(&self.path, replay),
            Old::Reworked | Old::Discarded => Log::resume(&self.path, |_| Ok(0)),
        }
    }

    /// Opens the path as a journal. One that is extended has to have the same settings, and `visit` gets its records.
    pub fn journal(
        &self,
        kind: Kind,
        settings: &str,
        mut visit: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<Log> {
        let mut log = self.log(|file| {
            let mut reader = journal::Reader::new(BufReader::new(file), kind)?;
            journal::same_settings(&reader.settings, settings)?;
            while let Some(record) = reader.next_record()? {
                visit(record)?;
            }
            Ok(reader.whole_bytes)
        })?;
        if self.old != Old::Extended {
            log.append(&journal::header(kind, settings))?;
        }
        Ok(log)
    }

    /// Opens the path with no lock, for lines that several runs may append at once.
    pub fn shared_log(&self) -> io::Result<File> {
        if self.old == Old::Discarded {
            self.log(|_| Ok(0))?;
        }
        File::options().append(true).create(true).open(&self.path).map_err(about(&self.path))
    }
}
