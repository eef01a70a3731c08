//! What `solve`, `analyze` and `review` share: input, shards, threads and where the results go.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::InputArgs;
use crate::analysis::scout::refusal;
use crate::analysis::{Done, Printer, Scheduler, Task};
use crate::batch::Shard;
use crate::cli::failure::note;
use crate::cli::shared_args::{EngineArgs, ForceArgs, shard};
use crate::cli::tally::Tally;
use crate::cli::{Failure, interrupt};
use crate::database::Filter;
use crate::engine::{Options, StopSignal};
use crate::files::Outputs;
use crate::notation::Record;
use crate::records::{Input, InputEntry, Output, Part, Resumed, Style, Unread};
use crate::study::{NameError, Scout};

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    input: InputArgs,
    /// The output format [default: chosen by the extension of --out, or else table]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Style>,
    /// Write the results to this new file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Continue an interrupted run, keeping the results that the --out file already has
    #[arg(long, requires = "out", conflicts_with = "force")]
    resume: bool,
    #[command(flatten)]
    force: ForceArgs,
    /// Process only part K of N of the records; auto takes K and N from a Slurm job array
    #[arg(long, value_name = "K/N|auto", default_value_t = Shard::WHOLE, hide_default_value = true, value_parser = shard)]
    shard: Shard,
    #[command(flatten, next_help_heading = "Engine")]
    engine: EngineArgs,
}

/// A run that knows its input, and has not begun.
pub struct Run<'a> {
    arguments: &'a RunArgs,
    input: Input,
    /// The records to work on, if they have been read already.
    chosen: Option<Vec<InputEntry>>,
    pub options: Options,
    /// For the files that the command writes besides its results.
    pub outputs: Outputs,
    owes_file: bool,
}

impl RunArgs {
    pub fn style(&self) -> Style {
        let by_name = || Style::from_str(self.out.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_name).unwrap_or(Style::Table)
    }

    pub fn filter(&self) -> Filter {
        self.input.choice.choice().filter
    }

    pub fn player(&self) -> Option<&str> {
        self.input.choice.player.as_deref()
    }

    /// `copies` are the files that the command writes besides its results.
    pub fn prepare(&self, copies: &[&Path]) -> Result<Run<'_>, Failure> {
        let input = self.input.input()?.passing_over(copies.iter().copied().chain(self.out.as_deref()));
        let outputs = self.force.outputs().reading(input.paths()).reading(&self.engine.eval.weights);
        Ok(Run {
            arguments: self,
            input,
            chosen: None,
            options: self.engine.options()?,
            outputs,
            owes_file: !copies.is_empty(),
        })
    }
}

impl Run<'_> {
    /// Runs a task over the input, prints each answer and then shows it to `also`.
    /// `settings` has all that the results depend on, to guard a resumed run. A run that Ctrl-C ends stays resumable.
    pub fn print<T: Printer>(
        self,
        task: &T,
        settings: &str,
        mut also: impl FnMut(&Done<'_, T::Answer>) -> io::Result<()> + Send,
    ) -> Result<Tally, Failure> {
        let Self { arguments, input, options, mut outputs, owes_file, .. } = self;
        let (style, shard, layout) = (arguments.style(), arguments.shard, task.layout(arguments.style()));
        let (eval, selectivity) = (options.evaluator.name(), options.selectivity);
        let settings = format!("{settings} format={style:?} shard={shard} eval={eval} selectivity={selectivity}");
        let mut entries = input.clone().shard(shard).peekable();
        let (mut output, resumed) = match &arguments.out {
            Some(path) => {
                Output::results(&mut outputs, path, &layout, &settings, arguments.resume.then_some(&mut entries))?
            }
            None => {
                let mut output = Output::stdout(owes_file);
                output.write(&layout.header())?;
                (output, Resumed::default())
            }
        };

        let (mut tally, stop) = (Tally::start(&input, shard), interrupt::stop_signal()?);
        tally.resume(resumed);
        let live = tally.live(&stop);
        let shares_terminal = arguments.out.is_none() && io::stdout().is_terminal();
        let mut stdout_header = arguments.out.as_ref().map(|_| layout.header());
        let deliver = |done: Done<'_, T::Answer>| {
            let (index, remarks) = (done.entry.index, done.remarks(task));
            let text = match &done.outcome {
                Ok((record, answer)) => layout.text(&task.rows(index, record, answer)),
                Err(error) => layout.text(&Unread { index, error: error.to_string() }),
            };
            if done.is_cut_short {
                // In the file, a resumed run would take it for a whole answer.
                let text = stdout_header.take().unwrap_or_default() + &text;
                return tally.above_bar(|| output.flush().and_then(|()| io::stdout().write_all(text.as_bytes())));
            }
            let part = Part { entry: done.entry, ends_record: done.ends_record, has_failed: remarks.error.is_some() };
            let mut write = || output.deliver(&text, part);
            if shares_terminal { tally.above_bar(write) } else { write() }?;
            tally.count(&remarks, done.ends_record);
            also(&done)
        };
        let is_whole = shard == Shard::WHOLE && resumed.records == 0;
        let mut scheduler = Scheduler::new(options, stop.clone());
        scheduler.run::<T, Failure>(task, entries, is_whole, &|job, progress| live.show(job, progress), deliver)?;
        if stop.is_stopped() {
            return Err(Failure::Interrupted);
        }
        output.finish(tally.all_succeeded())?;
        Ok(tally)
    }

    /// Keeps [`gather`](Self::gather) to the games of the one player that a name means, and returns the full name.
    /// It reads all of the input first, so that no work is spent on others.
    pub fn keep_to_player(&mut self, name: &str) -> Result<String, Failure> {
        let (player, mut chosen) = games_of_player(&self.input, name);
        let player = player.map_err(|cause| {
            // A record that cannot be read may be why the name is not found.
            chosen
                .iter()
                .filter_map(|entry| entry.record.as_ref().err())
                .for_each(|error| note(format_args!("error: {error}")));
            Failure::run(refusal(name, cause))
        })?;
        chosen.retain(|entry| self.arguments.shard.owns(entry.index - 1));
        self.chosen = Some(chosen);
        Ok(player)
    }

    /// Like [`print`](Self::print), but prints no answer. It returns the output, for a report on them all.
    pub fn gather<T: Task>(
        mut self,
        task: &T,
        mut take: impl FnMut(&Done<'_, T::Answer>) -> io::Result<()> + Send,
    ) -> Result<(Tally, Output), Failure> {
        let output = Output::whole_or_stdout(&mut self.outputs, self.arguments.out.as_deref(), self.owes_file)?;
        let stop = interrupt::stop_signal()?;
        let tally =
            gather(task, (self.input, self.arguments.shard), self.chosen, self.options, &stop, |done| take(&done))?;
        if stop.is_stopped() { Err(Failure::Interrupted) } else { Ok((tally, output)) }
    }
}

/// The full name of the one player that a name means, and that player's games, with the records that cannot be read.
/// If it means no single player, the games are all that it fits.
pub fn games_of_player(input: &Input, name: &str) -> (Result<String, NameError>, Vec<InputEntry>) {
    let (input, filter) = input.clone().without_filter();
    let mut scout = Scout::new(name, filter.clone());
    let mut games: Vec<InputEntry> =
        input.entries().filter(|entry| entry.record.as_ref().map_or(true, |record| scout.wants(record))).collect();
    let player = scout.player();
    let is_own = |record: &Record| filter.sides_of(player.as_deref().ok(), record).next().is_some();
    games.retain(|entry| entry.record.as_ref().map_or(true, is_own));
    (player, games)
}

/// Runs a task over a shard of the input, or over the records `chosen` from it, until `stop` is set. It passes each
/// whole answer to `take`.
pub fn gather<T: Task>(
    task: &T,
    (input, shard): (Input, Shard),
    chosen: Option<Vec<InputEntry>>,
    options: Options,
    stop: &StopSignal,
    mut take: impl FnMut(Done<'_, T::Answer>) -> io::Result<()> + Send,
) -> Result<Tally, Failure> {
    let (mut tally, entries): (_, Box<dyn Iterator<Item = InputEntry> + Send>) = match chosen {
        Some(chosen) => (Tally::of_count(&input, shard, chosen.len()), Box::new(chosen.into_iter())),
        None => (Tally::start(&input, shard), Box::new(input.shard(shard))),
    };
    let (live, is_whole) = (tally.live(stop), shard == Shard::WHOLE);
    let deliver = |done: Done<'_, T::Answer>| {
        if done.is_cut_short {
            return Ok(());
        }
        tally.count(&done.remarks(task), done.ends_record);
        take(done)
    };
    let mut scheduler = Scheduler::new(options, stop.clone());
    scheduler.run::<T, Failure>(task, entries, is_whole, &|job, progress| live.show(job, progress), deliver)?;
    Ok(tally)
}
