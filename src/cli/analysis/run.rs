//! What `solve`, `analyze` and `review` share: input, shards, threads and where the results go.

use std::io::{self, IsTerminal, Write};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::InputArgs;
use super::tally::Tally;
use crate::analysis::{Done, Entry, Input, Output, Printer, Progress, Remarks, Resumed, Scheduler, Style, Task};
use crate::batch::Shard;
use crate::cli::shared_args::{EngineArgs, shard};
use crate::cli::{Failure, interrupt};
use crate::engine::{Options, StopSignal};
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
    #[arg(long, value_name = "K/N|auto", default_value_t = Shard::WHOLE, hide_default_value = true, value_parser = shard)]
    shard: Shard,
    #[command(flatten, next_help_heading = "Engine")]
    engine: EngineArgs,
}

impl RunArgs {
    pub fn style(&self) -> Style {
        let by_name = || Style::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_name).unwrap_or(Style::Table)
    }

    /// The file after `--out`, if the run is to go on with it.
    pub fn resumed_file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|_| self.resume)
    }

    fn input(&self) -> Result<Input, Failure> {
        Ok(self.out.iter().fold(self.input.input()?, |input, out| input.passing_over(out)))
    }

    /// Whether the run reads this file, or writes its results there.
    pub fn uses(&self, file: &Path) -> Result<bool, Failure> {
        Ok(self.input()?.includes(file) || self.out.as_deref().is_some_and(|out| is_same_file(out, file)))
    }

    /// Runs a task over the input, prints each answer and then shows it to `also`.
    /// `settings` has all that the results depend on, to guard a resumed run. A run that Ctrl-C ends stays resumable.
    pub fn run<T: Task>(
        &self,
        task: &T,
        printer: &impl Printer<Answer = T::Answer>,
        settings: &str,
        mut also: impl FnMut(&Done<'_, T::Answer>) -> io::Result<()> + Send,
    ) -> Result<Tally, Failure> {
        let (input, options, shard) = (self.input()?, self.engine.options()?, self.shard);
        let (style, eval, selectivity) = (self.style(), options.evaluator.name(), options.selectivity);
        let settings = format!("{settings} format={style:?} shard={shard} eval={eval} selectivity={selectivity}");
        let mut entries = input.clone().entries().filter(move |entry| shard.owns(entry.index - 1)).peekable();
        let (mut output, resumed) = self.open(printer, &settings, &mut entries)?;

        let (mut tally, stop) = (Tally::start(&input, shard), interrupt::stop_signal()?);
        tally.resume(&resumed);
        let live = tally.live(&stop);
        let shares_terminal = self.out.is_none() && io::stdout().is_terminal();
        let mut stdout_header = self.out.as_ref().map(|_| printer.header());
        let deliver = |done: Done<'_, T::Answer>| {
            let text = match &done.outcome {
                Ok((record, answer)) => printer.text(done.entry.index, record, answer),
                Err(error) => printer.refusal(done.entry.index, error),
            };
            if done.is_cut_short {
                // In the file, a resumed run would take it for a whole answer.
                let text = stdout_header.take().unwrap_or_default() + &text;
                return tally.above_bar(|| output.flush().and_then(|()| io::stdout().write_all(text.as_bytes())));
            }
            // Each answer is handed over at once: a reader may be waiting, and a kill must not lose it.
            let mut write = || output.write(&text).and_then(|()| output.flush());
            if shares_terminal { tally.above_bar(write) } else { write() }?;
            tally.count_done(&done, |record, answer| printer.remarks(record, answer));
            also(&done)
        };
        let is_whole = shard == Shard::WHOLE && resumed.records == 0;
        Scheduler::new(options, stop.clone()).run::<T, Failure>(
            task,
            entries,
            is_whole,
            &|job, progress| live.show(job, progress),
            deliver,
        )?;
        if stop.is_stopped() {
            return Err(Failure::Interrupted);
        }
        output.finish()?;
        Ok(tally)
    }

    /// Like [`run`](Self::run), but prints no answer. It returns the output, for a report on them all.
    pub fn gather<T: Task>(
        &self,
        task: &T,
        remarks: impl Fn(&Record, &T::Answer) -> Remarks + Sync,
        mut take: impl FnMut(&Done<'_, T::Answer>) -> io::Result<()> + Send,
    ) -> Result<(Tally, Output), Failure> {
        let (input, options) = (self.input()?, self.engine.options()?);
        let output = self.out.as_deref().map_or_else(|| Ok(Output::stdout()), Output::create)?;
        let stop = interrupt::stop_signal()?;
        let tally = gather(task, (input, self.shard), options, &stop, remarks, |done| take(&done))?;
        if stop.is_stopped() { Err(Failure::Interrupted) } else { Ok((tally, output)) }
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

/// Runs a task over a shard of the input until `stop` is set, and passes each whole answer to `take`.
pub fn gather<T: Task>(
    task: &T,
    (input, shard): (Input, Shard),
    options: Options,
    stop: &StopSignal,
    remarks: impl Fn(&Record, &T::Answer) -> Remarks + Sync,
    mut take: impl FnMut(Done<'_, T::Answer>) -> io::Result<()> + Send,
) -> Result<Tally, Failure> {
    let mut tally = Tally::start(&input, shard);
    let (live, entries) = (tally.live(stop), input.entries().filter(move |entry| shard.owns(entry.index - 1)));
    let deliver = |done: Done<'_, T::Answer>| {
        if done.is_cut_short {
            return Ok(());
        }
        tally.count_done(&done, &remarks);
        take(done)
    };
    let watcher = &|job, progress: Option<Progress<'_>>| live.show(job, progress);
    Scheduler::new(options, stop.clone()).run::<T, Failure>(task, entries, shard == Shard::WHOLE, watcher, deliver)?;
    Ok(tally)
}
