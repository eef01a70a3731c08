//! What `solve`, `analyze` and `review` share: input, shards, threads and where the results go.

use std::io::{self, IsTerminal};
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::InputArgs;
use super::tally::Tally;
use crate::analysis::{Answer, Batch, Entry, Output, Resumed, Style, Task, page};
use crate::cli::Failure;
use crate::cli::shared_args::EngineArgs;
use crate::support::files::is_same_file;
use crate::support::shard::Shard;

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

    /// Runs a task over the input. `settings` has all that its results depend on, to guard a resumed run.
    pub fn run(&self, task: &dyn Task, settings: &str, html: Option<&Path>) -> Result<(), Failure> {
        let (input, options, shard) = (self.input.input()?, self.engine.options()?, self.shard);
        let is_taken =
            |file: &Path| input.includes(file) || self.out.as_deref().is_some_and(|out| is_same_file(out, file));
        if let Some(html) = html.filter(|html| is_taken(html) || !page::may_replace(html)) {
            return Err(Failure::usage(format_args!("the page would overwrite {}", html.display())));
        }
        let (style, eval, selectivity) = (self.style(), options.evaluator.name(), options.selectivity);
        let settings = format!("{settings} format={style:?} shard={shard} eval={eval} selectivity={selectivity}");
        let mut entries = input.clone().entries().filter(move |entry| shard.owns(entry.index - 1)).peekable();
        let (mut output, resumed) = self.open(task, &settings, &mut entries)?;
        let mut page = html.map(Output::replace).transpose()?;
        page.as_mut().map_or(Ok(()), |page| page.write(page::START))?;

        let mut tally = Tally::start(&input, shard);
        tally.resume(&resumed);
        let shares_terminal = self.out.is_none() && io::stdout().is_terminal();
        let mut deliver = |answer: Answer| {
            // Each answer is handed over at once: a reader may be waiting, and a kill must not lose it.
            let mut write = || output.write(&answer.text).and_then(|()| output.flush());
            if shares_terminal { tally.above_bar(write) } else { write() }?;
            tally.count(&answer);
            page.as_mut().map_or(Ok(()), |page| page.write(&answer.page))
        };
        let is_whole = shard == Shard::WHOLE && resumed.records == 0;
        Batch::new(options).run::<Failure>(task, entries, is_whole, &mut deliver)?;
        output.finish()?;
        page.map_or(Ok(()), |mut page| page.write(page::END).and_then(|()| page.finish()))?;
        tally.finish()
    }

    fn open(
        &self,
        task: &dyn Task,
        settings: &str,
        entries: &mut Peekable<impl Iterator<Item = Entry>>,
    ) -> Result<(Output, Resumed), Failure> {
        let output = match &self.out {
            Some(path) if self.resume => return Ok(Output::resume(path, task, settings, entries)?),
            Some(path) => Output::begin(path, task, settings).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => Failure::run(format_args!("{error}; add --resume, or remove it")),
                _ => error.into(),
            })?,
            None => {
                let mut output = Output::stdout();
                output.write(&task.header())?;
                output
            }
        };
        Ok((output, Resumed::default()))
    }
}
