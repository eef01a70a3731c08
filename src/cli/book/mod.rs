//! `outflank book`.

mod arguments;
mod print;

use std::path::Path;
use std::time::Instant;

use super::failure::note;
use super::progress::progress_bar;
use super::{Failure, input};
use crate::analysis::Input;
use crate::board::{Game, Position};
use crate::book::{Contents, Format, Graph};
use crate::book_tools::files::{self, Output};
use crate::book_tools::{self, Effort, Growth, MainLines, Merger, Pruning, Searches, Statistics, ToolError};
use crate::files::{beside, is_same_file};
use arguments::{Action, ConvertArgs, GrowArgs, LearnArgs, PruneArgs, SearchArgs, ShowArgs};

/// `check` names this many faulty positions, and only counts the rest.
const MOST_FAULTS_NAMED: usize = 20;

const EXAMPLES: &str = "Examples:
  outflank book show f5d6c3
  outflank book grow --out my.book --positions 2000 --depth 14
  outflank book learn games.pgn --out my.book
  outflank book convert book.dat --to outflank --out my.book";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Look into opening books, grow them, and exchange them with Edax and Egaroucid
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
        Action::Merge { books, out } => {
            let (output, mut merger) = (Output::begin(&out, Format::Outflank)?, Merger::default());
            books.iter().try_for_each(|path| read(path).map(|graph| merger.add(graph)))?;
            save(output, &merger.finish(), &out)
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

fn save(output: Output, graph: &Graph, path: &Path) -> Result<(), Failure> {
    output.commit(graph)?;
    note(format_args!("{}: {} positions", path.display(), graph.len()));
    Ok(())
}

/// The games of an input, and whether all its records could be read. Those that could not have had their message.
fn read_games(input: Input) -> Result<(Vec<Game>, bool), Failure> {
    let (name, mut games, mut is_whole) = (input.name(), Vec::new(), true);
    for entry in input.entries() {
        entry.notes().for_each(note);
        is_whole &= entry.record.map(|record| games.push(record.game)).map_err(note).is_ok();
    }
    match games.is_empty() {
        true if is_whole => Err(input::nothing_in(&name)),
        true => Err(Failure::Records),
        false => Ok((games, is_whole)),
    }
}

fn read_one_game(input: Input) -> Result<Game, Failure> {
    match read_games(input)? {
        (mut games, true) if games.len() == 1 => Ok(games.remove(0)),
        (games, true) => Err(Failure::usage(format_args!("expected one position, not {}", games.len()))),
        (_, false) => Err(Failure::Records),
    }
}

fn show(ShowArgs { position, more, book, format, read }: &ShowArgs) -> Result<(), Failure> {
    let game = read_one_game(input::open(position, more)?.reading(read.options()))?;
    let moves =
        book.open()?.map(|open| open.moves(game.position())).transpose().map_err(|cause| book.failure(cause))?;
    let moves = moves.unwrap_or_default();
    if moves.is_empty() {
        note("the book has no move for this position");
    }
    Ok(print::moves(&game, &moves, *format)?)
}

impl SearchArgs {
    /// Has `work` change the book after `--out`, joined with those after `--from`.
    fn change(&self, work: impl FnOnce(&mut Graph, &mut Searches) -> Result<(), ToolError>) -> Result<(), Failure> {
        let (output, options) = (Output::begin(&self.out, Format::Outflank)?, self.engine.options()?);
        let mut merger = Merger::default();
        output.old_book()?.into_iter().for_each(|old| merger.add(old));
        self.from.iter().try_for_each(|path| read(path).map(|graph| merger.add(graph)))?;
        let mut graph = merger.finish();

        let (bar, started) = (progress_bar(None), Instant::now());
        let progress = |Effort { searches, positions, depth, waiting, .. }| {
            bar.set_position(searches);
            bar.set_message(format!("with {positions} positions; {waiting} searches to go at depth {depth}"));
        };
        // A pipe or a device has no place beside it.
        let journal = (self.out.is_file() || !self.out.exists()).then(|| beside(&self.out, "journal"));
        let mut searches = Searches::new(&options, journal.as_deref(), &progress)?;
        let outcome = work(&mut graph, &mut searches);
        bar.finish_and_clear();
        outcome?;
        save(output, &graph, &self.out)?;
        let (Effort { searches, recalled, nodes, .. }, seconds) = (searches.finish()?, started.elapsed().as_secs_f64());
        let recalled = if recalled > 0 { format!(", and {recalled} from the earlier run") } else { String::new() };
        note(format_args!("{searches} searches with {nodes} nodes in {seconds:.1} s{recalled}"));
        Ok(())
    }
}

fn grow(arguments: &GrowArgs) -> Result<(), Failure> {
    let GrowArgs { positions, deepen, shard, main_depth, main_lines, ref search, .. } = *arguments;
    let lines = match arguments
        .lines
        .as_ref()
        .map(|lines| read_games(input::open(lines, &[])?.reading(arguments.read.options())))
        .transpose()?
    {
        None => vec![Game::default()],
        Some((lines, true)) => lines,
        Some((_, false)) => return Err(Failure::Records),
    };
    let main_lines = main_depth.map(|depth| MainLines { count: main_lines.unwrap_or(positions.div_ceil(100)), depth });
    let moves_per_disc = arguments.shape.moves_per_disc;
    let growth = Growth { lines, positions, depth: search.depth, moves_per_disc, deepen, main_lines, shard };
    search.change(|graph, searches| growth.run(graph, searches))
}

fn learn(LearnArgs { games, more, moves, choice, read, search }: &LearnArgs) -> Result<(), Failure> {
    let (mut games, is_whole) =
        read_games(input::open(games, more)?.reading(read.options()).choosing(choice.choice()))?;
    for game in &mut games {
        while moves.is_some_and(|moves| game.start().empties() - game.position().empties() > moves) {
            game.undo();
        }
    }
    search.change(|graph, searches| book_tools::learn(graph, &games, search.depth, searches))?;
    if is_whole { Ok(()) } else { Err(Failure::Records) }
}

fn convert(ConvertArgs { book, to, out, depth, engine }: &ConvertArgs) -> Result<(), Failure> {
    if is_same_file(book, out) {
        return Err(Failure::usage("the output would overwrite the input"));
    }
    let (output, mut graph) = (Output::begin(out, *to)?, read(book)?);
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
    save(output, &graph, out)
}

fn check(path: &Path) -> Result<(), Failure> {
    let Contents { graph, repairs, .. } = files::read(path)?;
    let mut faults = book_tools::inconsistencies(&graph);
    let named = faults.by_ref().take(MOST_FAULTS_NAMED).map(|(position, fault)| format!("{position}: {fault}"));
    let mut lines: Vec<String> = named.collect();
    let count = lines.len() + faults.count() + repairs.iter().map(|&(_, count)| count).sum::<usize>();
    lines.extend(repairs.iter().map(|(fault, count)| format!("{count} {fault}")));
    if count == 0 {
        return Ok(print::lines([format!("{} positions, all consistent", graph.len())])?);
    }
    // The verdict is in the exit status, whether or not anybody still reads.
    let _ = print::lines(lines);
    Err(Failure::run(format_args!(
        "{}: inconsistencies: {count}; book merge writes a copy without them",
        path.display()
    )))
}

fn prune(arguments: &PruneArgs) -> Result<(), Failure> {
    let PruneArgs { ref book, ref out, positions, loss, moves, .. } = *arguments;
    let root = arguments.root.as_ref().map(|root| read_one_game(input::open(root, &[])?)).transpose()?;
    let root = root.map_or(Position::START, |game| game.position());
    let pruning = Pruning { root, positions, moves_per_disc: arguments.shape.moves_per_disc, loss, moves };
    let output = Output::begin(out, Format::Outflank)?;
    save(output, &pruning.apply(read(book)?)?, out)
}
