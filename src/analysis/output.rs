//! Where results go, and taking up a file that a killed run left.
//!
//! The results themselves say how far a run got, as each line starts with its record's index. Until the
//! run is complete, a small file beside them holds its settings, so that two kinds of result never mix.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::render::index_of;
use super::{Entry, Task};
use crate::support::files::{beside, claim};
use crate::support::lines::MAX_LINE_BYTES;

const SETTINGS_FORMAT: &str = "outflank-resume";
const SETTINGS_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct SettingsFile {
    format: String,
    version: u32,
    settings: String,
}

/// Standard output or a file. Errors name the file.
pub struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    name: String,
    settings_file: Option<PathBuf>,
}

/// What a file held already.
#[derive(Default)]
pub struct Resumed {
    /// Records that need not be done again.
    pub records: u64,
    /// How many of them had failed.
    pub failed: u64,
    /// Whether the settings of the earlier run were there to be compared.
    pub settings_checked: bool,
    bytes: u64,
}

impl Output {
    fn new(writer: impl Write + Send + 'static, name: String) -> Self {
        Self { writer: BufWriter::new(Box::new(writer)), name, settings_file: None }
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self::new(io::stdout(), "stdout".to_owned())
    }

    /// A file that takes the place of any other of its name.
    pub fn replace(path: &Path) -> io::Result<Self> {
        Ok(Self::new(File::create(path).map_err(about(path.display()))?, path.display().to_string()))
    }

    /// A file that is new or empty.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = open(path).map_err(about(path.display()))?;
        if file.metadata()?.len() > 0 {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, format!("{} exists", path.display())));
        }
        Ok(Self::new(file, path.display().to_string()))
    }

    /// A new file with the task's header, for a run that can be resumed under the same `settings`.
    pub fn begin(path: &Path, task: &dyn Task, settings: &str) -> io::Result<Self> {
        let mut output = Self::create(path)?;
        output.save_settings(path, settings)?;
        output.write(&task.header())?;
        Ok(output)
    }

    /// Takes up the file of an earlier run, if there is one, and moves `entries` past the records in it.
    /// What is left of a record that was being written is cut off.
    pub fn resume(
        path: &Path,
        task: &dyn Task,
        settings: &str,
        entries: &mut Peekable<impl Iterator<Item = Entry>>,
    ) -> io::Result<(Self, Resumed)> {
        if !fs::metadata(path).is_ok_and(|file| file.len() > 0) {
            return Ok((Self::begin(path, task, settings)?, Resumed::default()));
        }
        let about_file = || about(format!("cannot resume {}", path.display()));
        let file = open(path).map_err(about_file())?;
        let settings_checked = check_settings(path, settings).map_err(about_file())?;
        let resumed = File::open(path).and_then(|old| skip_done(old, task, entries)).map_err(about_file())?;
        // A file that is open for appending cannot be cut on every system.
        File::options().write(true).open(path).and_then(|old| old.set_len(resumed.bytes)).map_err(about_file())?;
        let mut output = Self::new(file, path.display().to_string());
        output.save_settings(path, settings)?;
        if resumed.bytes == 0 {
            output.write(&task.header())?;
        }
        Ok((output, Resumed { settings_checked, ..resumed }))
    }

    /// Adds text, which may wait in a buffer.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.writer.write_all(text.as_bytes()).map_err(about(&self.name))
    }

    /// Hands all the text so far to the system.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(about(&self.name))
    }

    /// Ends a run that is complete.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        self.settings_file.map_or(Ok(()), |path| fs::remove_file(&path).map_err(about(path.display())))
    }

    fn save_settings(&mut self, results: &Path, settings: &str) -> io::Result<()> {
        // Devices, and links to them such as /dev/stdout, cannot be resumed and have no room beside them.
        if fs::symlink_metadata(results)?.is_file() {
            let path = settings_path(results);
            let content =
                SettingsFile { format: SETTINGS_FORMAT.into(), version: SETTINGS_VERSION, settings: settings.into() };
            fs::write(&path, serde_json::to_string(&content)? + "\n").map_err(about(path.display()))?;
            self.settings_file = Some(path);
        }
        Ok(())
    }
}

fn about(subject: impl std::fmt::Display) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{subject}: {error}"))
}

/// Opens a file for appending, unless another run is writing to it.
fn open(path: &Path) -> io::Result<File> {
    let file = File::options().append(true).create(true).open(path)?;
    claim(&file).map(|()| file)
}

fn settings_path(results: &Path) -> PathBuf {
    beside(results, "resume")
}

/// Whether the earlier settings are on record. It is an error if they are, and differ.
fn check_settings(results: &Path, settings: &str) -> io::Result<bool> {
    let text = fs::read(settings_path(results)).unwrap_or_default();
    match serde_json::from_slice::<SettingsFile>(&text) {
        Err(_) => Ok(false),
        Ok(old) if old.format != SETTINGS_FORMAT || old.version != SETTINGS_VERSION => {
            Err(io::Error::other("it was begun by another version of this program"))
        }
        Ok(old) if old.settings != settings => {
            Err(io::Error::other(format!("it was begun with other settings: {:?}, not {settings:?}", old.settings)))
        }
        Ok(_) => Ok(true),
    }
}

/// Walks through the old results and the input together, for as long as the results are whole.
fn skip_done(old: File, task: &dyn Task, entries: &mut Peekable<impl Iterator<Item = Entry>>) -> io::Result<Resumed> {
    let foreign = || io::Error::other("it does not hold this command's results for this input");
    let mut old = BufReader::new(old);
    let mut next_line = || -> io::Result<String> {
        let mut line = Vec::new();
        old.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)?;
        if line.len() == MAX_LINE_BYTES { Err(foreign()) } else { Ok(String::from_utf8_lossy(&line).into_owned()) }
    };
    let (header, mut line, mut resumed) = (task.header(), next_line()?, Resumed::default());
    let start = if header.is_empty() { "{\"index\":" } else { &header };
    if !line.starts_with(start) && !start.starts_with(&line) {
        return Err(foreign());
    }
    if line == header {
        (resumed.bytes, line) = (header.len() as u64, next_line()?);
    }
    while line.ends_with('\n') {
        let entry = entries.peek().filter(|entry| index_of(&line) == Some(entry.index)).ok_or_else(foreign)?;
        let mut text = String::new();
        while line.ends_with('\n') && index_of(&line) == Some(entry.index) {
            if entry.record.is_ok() && !task.could_have_written(&line) {
                return Err(foreign());
            }
            text += &std::mem::replace(&mut line, next_line()?);
        }
        // The last record may lack some of its lines, so it is done again.
        if !line.ends_with('\n') && !task.is_one_line() {
            break;
        }
        if entry.record.as_ref().is_ok_and(|record| !text.contains(&task.fingerprint(record))) {
            return Err(foreign());
        }
        resumed.failed += u64::from(entry.record.as_ref().map_or(true, |record| task.shows_failure(record, &text)));
        resumed.records += 1;
        resumed.bytes += text.len() as u64;
        entries.next();
    }
    Ok(resumed)
}
