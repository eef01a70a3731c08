//! Where results go.
//!
//! A file of results is a log. Until the run is complete, a small file beside it holds the run's settings, so that two
//! kinds of result never mix.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::input::Entry;
use super::render::Printer;
use super::resume::{Resumed, skip_done};
use crate::files::{self, Log, about, beside};
use crate::notation::Format;

const SETTINGS_FORMAT: &str = "outflank-resume";
const SETTINGS_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct SettingsFile {
    format: String,
    version: u32,
    settings: String,
}

/// The format for whole games that a file's name asks for, if it does.
pub fn game_format(path: &Path) -> Option<Format> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "ggf" => Some(Format::Ggf),
        "sgf" => Some(Format::Sgf),
        "pgn" => Some(Format::Pgn),
        _ => None,
    }
}

/// Standard output or a file. Errors name the file.
pub struct Output {
    sink: Sink,
    settings_file: Option<PathBuf>,
}

enum Sink {
    Stdout(BufWriter<io::Stdout>),
    File(BufWriter<Log>),
}

impl Output {
    /// Standard output.
    pub fn stdout() -> Self {
        Self { sink: Sink::Stdout(BufWriter::new(io::stdout())), settings_file: None }
    }

    /// A file that is new or empty.
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { sink: Sink::File(BufWriter::new(Log::create(path)?)), settings_file: None })
    }

    /// A new file with the printer's header, for a run that can be resumed under the same `settings`.
    pub fn begin(path: &Path, printer: &impl Printer, settings: &str) -> io::Result<Self> {
        Self::resumable(Log::create(path)?, settings, &printer.header())
    }

    /// Takes up the file of an earlier run, if there is one, and moves `entries` past the records in it.
    /// What is left of a record that was being written is cut off.
    pub fn resume(
        path: &Path,
        printer: &impl Printer,
        settings: &str,
        entries: &mut Peekable<impl Iterator<Item = Entry>>,
    ) -> io::Result<(Self, Resumed)> {
        let mut resumed = Resumed::default();
        if !fs::metadata(path).is_ok_and(|file| file.len() > 0) {
            return Ok((Self::begin(path, printer, settings)?, resumed));
        }
        let log = Log::resume(path, |file| {
            let settings_checked = check_settings(path, settings)?;
            resumed = Resumed { settings_checked, ..skip_done(file, printer, entries)? };
            Ok(resumed.bytes)
        });
        let log = log.map_err(|error| io::Error::new(error.kind(), format!("cannot resume {error}")))?;
        let header = if resumed.bytes == 0 { printer.header() } else { String::new() };
        Ok((Self::resumable(log, settings, &header)?, resumed))
    }

    fn resumable(log: Log, settings: &str, header: &str) -> io::Result<Self> {
        // Devices, and links to them such as /dev/stdout, cannot be resumed and have no room beside them.
        let settings_file = fs::symlink_metadata(log.path())?.is_file().then(|| settings_path(log.path()));
        if let Some(path) = &settings_file {
            let content =
                SettingsFile { format: SETTINGS_FORMAT.into(), version: SETTINGS_VERSION, settings: settings.into() };
            files::replace(path, serde_json::to_string(&content)? + "\n")?;
        }
        let mut output = Self { sink: Sink::File(BufWriter::new(log)), settings_file };
        output.write(header)?;
        Ok(output)
    }

    /// Adds text, which may wait in a buffer.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.with_writer(|writer| writer.write_all(text.as_bytes()))
    }

    /// Hands all the text so far to the system.
    pub fn flush(&mut self) -> io::Result<()> {
        self.with_writer(|writer| writer.flush())
    }

    /// Ends a run that is complete.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        if let Sink::File(log) = &self.sink {
            log.get_ref().sync()?;
        }
        self.settings_file.map_or(Ok(()), |path| fs::remove_file(&path).map_err(about(&path)))
    }

    fn with_writer(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match &mut self.sink {
            Sink::Stdout(stdout) => act(stdout).map_err(about(Path::new("stdout"))),
            Sink::File(log) => act(log),
        }
    }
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
