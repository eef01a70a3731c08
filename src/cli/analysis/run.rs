//! What `solve`, `analyze` and `review` share: input, shards, threads and where the results go.

use std::io::{self, IsTerminal};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::InputArgs;
use super::tally::Tally;
use crate::analysis::{Done, Entry, Output, Printer, Remarks, Resumed, Scheduler, Style, Task};
use crate::batch::Shard;
use crate::cli::Failure;
use crate::cli::shared_args::EngineArgs;
use crate::engine::StopSignal;
use crate::files::is_same_file;
use crate::notation::Record;

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    input: InputArgs,
    /// How results are written [default: table, or what the name after --out ends in]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Style>,
    /// Write the results to a new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Continue the file after --out where an earlier run stopped
    #[arg(long, requires = "out")]
    resume: bool,
    /// Take only part K of N of the records, or this Slurm array task's part
    #[arg(long, value_name = "K/N|auto", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
    #[command(flatten, next_help_heading = "Engine")]
    engine: EngineArgs,
}

impl RunArgs {
    pub fn style(&self) -> Style {
        let by_name = || Style::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_name).unwrap_or(Style::Table)
    }

    /// Whether the run reads this file, or writes its results there.
    pub fn uses(&self, file: &Path) -> Result<bool, Failure> {
        Ok(self.input.input()?.includes(file) || self.out.as_deref().is_some_and(|out| is_same_file(out, file)))
    }

    /// Runs a task over the input, prints each answer and then shows it to `also`, with its record and index.
    /// `settings` has all that the results depend on, to guard a resumed run. A run that `stop` ends stays resumable.
    pub fn run<T: Task>(
        &self,
        task: &T,
        printer: &impl Printer<Answer = T::Answer>,
        settings: &str,
        stop: &StopSignal,
        mut also: impl FnMut(u64, &Record, &T::Answer) -> io::Result<()> + Send,
    ) -> Result<Tally, Failure> {
        let (input, options, shard) = (self.input.input()?, self.engine.options()?, self.shard);
        let (style, eval, selectivity) = (self.style(), options.evaluator.name(), options.selectivity);
        let settings = format!("{settings} format={style:?} shard={shard} eval={eval} selectivity={selectivity}");
        let mut entries = input.clone().entries().filter(move |entry| shard.owns(entry.index - 1)).peekable();
        let (mut output, resumed) = self.open(printer, &settings, &mut entries)?;

        let mut tally = Tally::start(&input, shard);
        tally.resume(&resumed);
        let shares_terminal = self.out.is_none() && io::stdout().is_terminal();
        let deliver = |done: Done<'_, T::Answer>| {
            let (text, remarks) = describe(printer, &done);
            // Each answer is handed over at once: a reader may be waiting, and a kill must not lose it.
            let mut write = || output.write(&text).and_then(|()| output.flush());
            if shares_terminal { tally.above_bar(write) } else { write() }?;
            tally.count(&remarks, done.ends_record);
            done.outcome.map_or(Ok(()), |(record, answer)| also(done.entry.index, record, &answer))
        };
        let is_whole = shard == Shard::WHOLE && resumed.records == 0;
        Scheduler::new(options, stop.clone()).run::<T, Failure>(task, entries, is_whole, deliver)?;
        if !stop.is_stopped() {
            output.finish()?;
        }
        Ok(tally)
    }

    fn open(
        &self,
        printer: &impl Printer,
        settings: &str,
        entries: &mut Peekable<impl Iterator<Item = Entry>>,
    ) -> Result<(Output, Resumed), Failure> {
        let output = match &self.out {
            Some(path) if self.resume => return Ok(Output::resume(path, printer, settings, entries)?),
            Some(path) => Output::begin(path, printer, settings).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => Failure::run(format_args!("{error}; add --resume, or remove it")),
                _ => error.into(),
            })?,
            None => {
                let mut output = Output::stdout();
                output.write(&printer.header())?;
                output
            }
        };
        Ok((output, Resumed::default()))
    }
}

/// The lines of output, and the messages with their file and line in front.
fn describe<P: Printer>(printer: &P, done: &Done<'_, P::Answer>) -> (String, Remarks) {
    let entry = done.entry;
    match &done.outcome {
        Ok((record, answer)) => {
            let remarks = printer.remarks(record, answer);
            let notes = remarks.notes.iter().map(|note| entry.message(note));
            let notes = notes.chain(entry.notes().filter(|_| done.starts_record)).collect();
            let error = remarks.error.map(|error| entry.message(&error));
            (printer.text(entry.index, record, answer), Remarks { error, notes, ..remarks })
        }
        &Err(error) => {
            (printer.refusal(entry.index, error), Remarks { error: Some(error.to_owned()), ..Remarks::default() })
        }
    }
}
