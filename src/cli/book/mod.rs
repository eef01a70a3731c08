//! `outflank book`.

mod arguments;
mod print;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::failure::note;
use super::progress::progress_bar;
use super::tally::Tally;
use super::{Failure, input};
use crate::board::{Game, Position};
use crate::book::{Book, BookError, BookMove, Contents, Format, Graph};
use crate::book_tools::files::{self, Output};
use crate::book_tools::{
    self, Effort, Growth, Journal, Lines, MainLines, Merger, Pruning, Searches, Statistics, ToEnd, ToolError,
};
use crate::files::{Outputs, Target};
use crate::records::Input;
use arguments::{Action, ConvertArgs, GrowArgs, LearnArgs, PruneArgs, SearchArgs, ShowArgs};

/// `check` names this many faulty positions, and only counts the rest.
const MAX_FAULTS_NAMED: usize = 20;

const EXAMPLES: &str = "Examples:
  outflank book show f5d6c3
  outflank book grow --out my.book --positions 2000 --depth 14
  outflank book learn games.pgn --out my.book
  outflank book convert book.dat --to outflank --out edax.book";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Inspect and grow opening books, and convert them to and from Edax and Egaroucid
    #[command(subcommand, after_help = EXAMPLES)]
    Book(Action),
}

impl From<ToolError> for Failure {
    fn from(error: ToolError) -> Self {
        match error {
            ToolError::Io(error) => error.into(),
            ToolError::Engine(error) => error.into(),
            other => Self::run(other),
        }
    }
}

pub fn run(Command::Book(action): Command) -> Result<(), Failure> {
    match action {
        Action::Show(arguments) => show(&arguments),
        Action::Grow(arguments) => grow(&arguments),
        Action::Learn(arguments) => learn(&arguments),
        Action::Merge { books, out, force } => {
            let (output, graph) = join(&mut force.outputs(), &out, &books)?;
            save(output, &graph)
        }
        Action::Convert(arguments) => convert(&arguments),
        Action::Check { book } => check(&book),
        Action::Stats { book, format } => {
            let contents = files::read(&book)?;
            Ok(print::statistics(contents.format, &Statistics::of(&contents.graph), format)?)
        }
        Action::Prune(arguments) => prune(&arguments),
    }
}

fn read(path: &Path) -> Result<Graph, Failure> {
    let Contents { graph, repairs, .. } = files::read(path)?;
    for (fault, count) in repairs {
        note(format_args!("{}: {count} {fault}; no position is lost by that", path.display()));
    }
    Ok(graph)
}

/// The book at `out`, which is about to be written, joined with others.
fn join(outputs: &mut Outputs, out: &Path, others: &[PathBuf]) -> Result<(Output, Graph), Failure> {
    let ((output, old), mut merger) = (Output::extending(outputs, out)?, Merger::default());
    merger.add(old);
    others.iter().try_for_each(|path| read(path).map(|graph| merger.add(graph)))?;
    Ok((output, merger.finish()))
}

fn save(output: Output, graph: &Graph) -> Result<(), Failure> {
    let summary = format!("{}: {} positions", output.target.path().display(), graph.len());
    output.commit(graph)?;
    note(summary);
    Ok(())
}

fn show(ShowArgs { position, more, book, format, read }: &ShowArgs) -> Result<(), Failure> {
    let game = input::only_game(input::open(position, more)?.reading(read.options()))?;
    let counted = |open: Book| -> Result<Vec<_>, BookError> {
        let with_lines = |found: BookMove| Ok((found, open.lines_to_learn(game.position(), found.turn)?));
        open.moves(game.position())?.into_iter().map(with_lines).collect()
    };
    let moves = book.open()?.map(counted).transpose().map_err(|cause| book.failure(cause))?.unwrap_or_default();
    if moves.is_empty() {
        note("the book has no move for this position");
    }
    Ok(print::moves(&game, &moves, *format)?)
}

impl SearchArgs {
    /// The book after `--out`, joined with those after `--from`, and its journal.
    fn open(&self, games: Option<&Input>) -> Result<(Output, Graph, Option<Target>), Failure> {
        let mut outputs = self.force.outputs().reading(&self.from).reading(games.into_iter().flat_map(Input::paths));
        let (output, graph) = join(&mut outputs, &self.out, &self.from)?;
        Ok((output, graph, Journal::claim(&mut outputs, &self.out)?))
    }

    /// Has `work` change the book, and writes it.
    fn change(
        &self,
        (output, mut graph, journal): (Output, Graph, Option<Target>),
        work: impl FnOnce(&mut Graph, &mut Searches) -> Result<(), ToolError>,
    ) -> Result<(), Failure> {
        let options = self.engine.options()?;
        let (bar, started) = (progress_bar(None), Instant::now());
        let progress = |Effort { searches, positions, waiting, .. }| {
            bar.set_position(searches);
            bar.set_message(format!("with {positions} positions; {waiting} searches left in this round"));
        };
        let mut searches = Searches::new(&options, journal.as_ref(), &progress)?;
        let outcome = work(&mut graph, &mut searches);
        bar.finish_and_clear();
        outcome?;
        save(output, &graph)?;
        let (Effort { searches, recalled, nodes, .. }, seconds) = (searches.finish()?, started.elapsed().as_secs_f64());
        let recalled = if recalled > 0 { format!(", and {recalled} from the earlier run") } else { String::new() };
        note(format_args!("{searches} searches with {nodes} nodes in {seconds:.1} s{recalled}"));
        Ok(())
    }
}

fn grow(arguments: &GrowArgs) -> Result<(), Failure> {
    let GrowArgs { positions, deepen, shard, main_depth, main_lines, ref search, .. } = *arguments;
    let input = arguments.lines.as_ref().map(|argument| input::open(argument, &[])).transpose()?;
    let (book, mut lines) = (search.open(input.as_ref())?, vec![Game::default()]);
    if let Some(input) = input.map(|input| input.reading(arguments.read.options())) {
        let mut tally = Tally::quiet(&input);
        lines = input.entries().filter_map(|entry| Some(tally.accept(entry)?.game)).collect();
        tally.verdict()?;
    }
    let main_lines = main_depth.map(|depth| MainLines { count: main_lines.unwrap_or(positions.div_ceil(100)), depth });
    let moves_per_disc = arguments.shape.moves_per_disc;
    let (effort, moves) = (arguments.effort, arguments.moves.unwrap_or(u8::MAX));
    let searches = arguments.searches.unwrap_or(u64::MAX);
    let to_end = arguments.to_end.map(|empties| ToEnd { empties, effort, moves, searches });
    let growth = Growth { lines, positions, depth: search.depth, moves_per_disc, deepen, main_lines, to_end, shard };
    search.change(book, |graph, searches| growth.run(graph, searches))
}

fn learn(LearnArgs { games, more, moves, choice, read, search }: &LearnArgs) -> Result<(), Failure> {
    let input = input::open(games, more)?.reading(read.options()).choosing(choice.choice());
    let (book, mut tally, mut lines) = (search.open(Some(&input))?, Tally::quiet(&input), Lines::default());
    input.entries().filter_map(|entry| tally.accept(entry)).for_each(|record| lines.add(&record.game, *moves));
    tally.require_some()?;
    search.change(book, |graph, searches| book_tools::learn(graph, &lines, search.depth, searches))?;
    tally.verdict()
}

fn convert(ConvertArgs { book, to, out, force, depth, engine }: &ConvertArgs) -> Result<(), Failure> {
    let (output, mut graph) = (Output::reworking(&mut force.outputs().reading([book]), out, *to)?, read(book)?);
    if matches!(to, Format::Edax | Format::Egaroucid) {
        let complete =
            if *to == Format::Edax { book_tools::complete_for_edax } else { book_tools::complete_for_egaroucid };
        let mut searches = Searches::new(&engine.options()?, None, &|_| {})?;
        let changed = complete(&mut graph, *depth, &mut searches)?;
        for (count, what) in
            [(searches.finish()?.searches, "missing leaves found"), (changed as u64, "values backed up")]
        {
            if count > 0 {
                note(format_args!("{count} {what}, as the {to} format needs"));
            }
        }
    }
    save(output, &graph)
}

fn check(path: &Path) -> Result<(), Failure> {
    let Contents { graph, repairs, .. } = files::read(path)?;
    let mut faults = book_tools::inconsistencies(&graph);
    let named = faults.by_ref().take(MAX_FAULTS_NAMED).map(|(position, fault)| format!("{position}: {fault}"));
    let mut lines: Vec<String> = named.collect();
    let count = lines.len() + faults.count() + repairs.iter().map(|&(_, count)| count).sum::<usize>();
    lines.extend(repairs.iter().map(|(fault, count)| format!("{count} {fault}")));
    if count == 0 {
        return Ok(writeln!(io::stdout(), "{} positions, all consistent", graph.len())?);
    }
    // The verdict is in the exit status, whether or not anybody still reads.
    let _ = writeln!(io::stdout(), "{}", lines.join("\n"));
    Err(Failure::run(format_args!(
        "{}: inconsistencies: {count}; book merge writes a copy without them",
        path.display()
    )))
}

fn prune(arguments: &PruneArgs) -> Result<(), Failure> {
    let PruneArgs { ref book, ref out, positions, loss, moves, .. } = *arguments;
    let root = arguments.root.as_ref().map(|root| input::only_game(input::open(root, &[])?)).transpose()?;
    let root = root.map_or(Position::START, |game| game.position());
    let pruning = Pruning { root, positions, moves_per_disc: arguments.shape.moves_per_disc, loss, moves };
    let output = Output::reworking(&mut arguments.force.outputs().reading([book]), out, Format::Outflank)?;
    let (graph, strays) = pruning.apply(read(book)?)?;
    if strays > 0 {
        let loss = format!("pruning drops {strays} positions of lines that start from other boards");
        output.target.allow_loss(&loss)?;
        note(format_args!("note: {loss}"));
    }
    save(output, &graph)
}
