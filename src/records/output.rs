//! Where results go.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::iter::Peekable;
use std::path::Path;

use super::resume::{Part, ResultsFile, Resumed};
use super::{InputEntry, Layout};
use crate::files::{Old, Outputs, Purpose, Replacement, Target, about};
use crate::notation::Format;

/// The format for whole games that a file's name asks for, if it does.
pub fn game_format(path: &Path) -> Option<Format> {
    let format = path.extension()?.to_str()?.parse().ok()?;
    matches!(format, Format::Ggf | Format::Sgf | Format::Pgn).then_some(format)
}

/// Standard output or a file. Errors name the file.
pub struct Output(Sink);

enum Sink {
    Stdout {
        writer: BufWriter<io::Stdout>,
        owes_file: bool,
    },
    /// Standard output, after its reader has gone.
    Closed,
    Draft(Replacement, Target),
    Results(ResultsFile),
}

impl Output {
    /// Standard output. A closed pipe is an error, unless the command still owes a file and has to go on.
    pub fn stdout(owes_file: bool) -> Self {
        Self(Sink::Stdout { writer: BufWriter::new(io::stdout()), owes_file })
    }

    /// A new file that appears only once it is whole.
    pub fn whole(outputs: &mut Outputs, path: &Path) -> io::Result<Self> {
        let target = outputs.claim(path, Purpose::Create)?;
        Ok(Self(Sink::Draft(target.replacement()?, target)))
    }

    /// [`whole`](Self::whole) if there is a path, and otherwise [`stdout`](Self::stdout).
    pub fn whole_or_stdout(outputs: &mut Outputs, path: Option<&Path>, owes_file: bool) -> io::Result<Self> {
        path.map_or_else(|| Ok(Self::stdout(owes_file)), |path| Self::whole(outputs, path))
    }

    /// A file with the layout's header, which gets each result at once and can be resumed under the same `settings`.
    /// Given `resumed`, it takes up the file of an earlier run, and moves those entries past the records in it.
    pub fn results(
        outputs: &mut Outputs,
        path: &Path,
        layout: &Layout,
        settings: &str,
        resumed: Option<&mut Peekable<impl Iterator<Item = InputEntry>>>,
    ) -> io::Result<(Self, Resumed)> {
        let (file, resumed) = ResultsFile::open(outputs, path, layout, settings, resumed)?;
        Ok((Self(Sink::Results(file)), resumed))
    }

    /// Adds text, which may wait in a buffer.
    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.with_writer(|writer| writer.write_all(text.as_bytes()))
    }

    /// Hands all the text so far to the system.
    pub fn flush(&mut self) -> io::Result<()> {
        self.with_writer(|writer| writer.flush())
    }

    /// Hands over the text for a part of a record at once: a reader may be waiting, and a kill must not lose it.
    pub fn deliver(&mut self, text: &str, part: Part<'_>) -> io::Result<()> {
        match &mut self.0 {
            Sink::Results(file) => file.append(text, part),
            _ => self.write(text).and_then(|()| self.flush()),
        }
    }

    /// Ends the output. A run in which some record has failed replaces no older file.
    pub fn finish(mut self, all_succeeded: bool) -> io::Result<()> {
        self.flush()?;
        match self.0 {
            Sink::Draft(_, target) if !all_succeeded && target.old() != Old::Nothing => {
                Err(about(target.path())(io::Error::other("it is left as it was, since the run did not end well")))
            }
            Sink::Draft(draft, _) => draft.commit(),
            Sink::Results(file) => file.sync(),
            Sink::Stdout { .. } | Sink::Closed => Ok(()),
        }
    }

    fn with_writer(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match &mut self.0 {
            Sink::Stdout { writer, owes_file } => match act(writer) {
                Err(error) if *owes_file && error.kind() == ErrorKind::BrokenPipe => self.0 = Sink::Closed,
                outcome => outcome.map_err(about(Path::new("stdout")))?,
            },
            Sink::Closed => {}
            Sink::Draft(draft, _) => act(draft)?,
            Sink::Results(file) => act(&mut file.results)?,
        }
        Ok(())
    }
}
