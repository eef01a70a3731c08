//! The `review` command.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;

use super::run::RunArgs;
use crate::analysis::{Done, Printer, ReviewPrinter, ReviewTask, game_format, page, summary};
use crate::book::Book;
use crate::cli::book_args::BookArgs;
use crate::cli::shared_args::within;
use crate::cli::{Failure, input};
use crate::engine::Depth;
use crate::files::{Replacement, is_same_file};
use crate::notation::{Format, Reader};
use crate::review::{Effort, ForcedOpenings, Review, Settings, Summary};

/// Someone who names a depth may want a review in a few milliseconds, which solving from 22 empty squares would spoil.
const EXACT_EMPTIES_WITH_DEPTH: usize = 18;
const EFFORTS: std::ops::RangeInclusive<f64> = 0.001..=10_000.0;

#[derive(Args)]
pub struct ReviewArgs {
    /// Search this many times as long as usual; 1 is about 3 s of one core for a game
    #[arg(long, value_name = "TIMES", default_value = "1", value_parser = effort, conflicts_with = "depth")]
    effort: f64,
    /// Search every move to this depth instead, and a mistake deeper
    #[arg(long, value_name = "D")]
    depth: Option<Depth>,
    /// Solve all positions with this many empty squares or fewer [default: 22, or 18 with --depth]
    #[arg(long, value_name = "EMPTIES", value_parser = within(0..=64usize))]
    exact: Option<usize>,
    /// The first N moves were dealt to the players, as XOT's 8 are: they get no loss and no blame
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, value_parser = within(0..=64usize))]
    skip: usize,
    /// The same for games that start with a line of this list, in any symmetry
    #[arg(long, value_name = "FILE")]
    forced_openings: Option<OsString>,
    /// Also write a page on which to step through the games
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    html: Option<PathBuf>,
    /// Also write the games with values and better moves, to a .ggf, .sgf or .pgn file
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    annotate: Option<PathBuf>,
    /// In place of the moves, give each player's loss by phase, results thrown away and recurring mistakes
    #[arg(long, conflicts_with = "resume")]
    summary: bool,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    run: RunArgs,
}

fn effort(text: &str) -> Result<f64, String> {
    let factor = text.parse().ok().filter(|factor| EFFORTS.contains(factor));
    factor.ok_or_else(|| format!("expected a number from {} to {}", EFFORTS.start(), EFFORTS.end()))
}

pub fn run(arguments: &ReviewArgs) -> Result<(), Failure> {
    let ReviewArgs { effort, depth, exact, skip, ref book, ref run, .. } = *arguments;
    let exact_empties = exact.unwrap_or(depth.map_or(Settings::DEFAULT_EXACT_EMPTIES, |_| EXACT_EMPTIES_WITH_DEPTH));
    let settings = Settings { effort: depth.map_or(Effort::times(effort), Effort::Depth), exact_empties, skip };
    let (openings, checksum) = arguments.forced_openings.as_ref().map(read_openings).transpose()?.unzip();
    let description = [
        Some(depth.map_or(format!("review effort={effort}"), |depth| format!("review depth={depth}"))),
        Some(format!("exact={exact_empties}")),
        (skip > 0).then(|| format!("skip={skip}")),
        checksum.map(|checksum| format!("forced-openings={checksum:08x}")),
        (book.book.as_os_str() != Book::BUILT_IN_NAME).then(|| format!("book={:?}", book.book)),
    ];
    let description = description.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let openings = openings.unwrap_or_default();
    let task = ReviewTask { settings, openings, book: book.open()?, book_fault: OnceLock::new() };
    let printer = printer(run);

    let mut copies = Copies::begin(arguments)?;
    let tally = if arguments.summary {
        let mut players = Summary::default();
        let take = |done: &Done<'_, Review>| {
            done.outcome.iter().for_each(|(record, review)| players.add(done.entry.index, record, review));
            copies.add(done)
        };
        let (tally, mut output) = run.gather(&task, |record, review| printer.remarks(record, review), take)?;
        tally.above_bar(|| output.write(&summary::text(run.style(), &players)).and_then(|()| output.finish()))?;
        tally
    } else {
        run.run(&task, &printer, &description, |done| copies.add(done))?
    };
    copies.commit()?;
    let outcome = tally.finish();
    task.book_fault.into_inner().map_or(outcome, |fault| Err(book.failure(fault)))
}

/// The printer in the layout of the file that is resumed, if there is one.
fn printer(run: &RunArgs) -> ReviewPrinter {
    let first_layout = ReviewPrinter { style: run.style(), has_first_layout: true };
    let (header, mut line) = (first_layout.header(), String::new());
    if let Some(old) = run.resumed_file().filter(|path| path.is_file()).and_then(|path| File::open(path).ok()) {
        let _ = BufReader::new(old.take(header.len() as u64)).read_line(&mut line);
    }
    ReviewPrinter { has_first_layout: line == header, ..first_layout }
}

/// The list, and a checksum by which a resumed run knows it.
fn read_openings(file: &OsString) -> Result<(ForcedOpenings, u32), Failure> {
    let (input, mut games, mut checksum) = (input::open(file, &[])?, Vec::new(), crc32fast::Hasher::new());
    let name = input.name();
    for entry in input.entries() {
        let no_moves = entry.message("a forced opening is a line of moves, not a position");
        let record = entry.record.map_err(Failure::Run)?;
        if record.game.moves().is_empty() {
            return Err(Failure::Run(no_moves));
        }
        checksum.update((Format::Transcript.write(&record) + "\n").as_bytes());
        games.push(record.game);
    }
    if games.is_empty() {
        Err(input::nothing_in(&name))
    } else {
        Ok((games.into_iter().collect(), checksum.finalize()))
    }
}

/// The page and the annotated games. They replace older files only once the run has ended with a game to show.
struct Copies {
    page: Option<Replacement>,
    annotated: Option<(Replacement, Format)>,
    has_game: bool,
}

impl Copies {
    fn begin(ReviewArgs { html, annotate, forced_openings, run, .. }: &ReviewArgs) -> Result<Self, Failure> {
        let begin = |path: &Path, what: &str, may_replace: bool| {
            let is_list = forced_openings.as_ref().is_some_and(|list| is_same_file(list.as_ref(), path));
            if !may_replace || is_list || run.uses(path)? {
                return Err(Failure::usage(format_args!("{what} would overwrite {}", path.display())));
            }
            Ok(Replacement::begin(path)?)
        };
        let mut copies = Self { page: None, annotated: None, has_game: false };
        if let Some(path) = annotate {
            let no_format = || Failure::usage("the name after --annotate must end in .ggf, .sgf or .pgn");
            let format = game_format(path).ok_or_else(no_format)?;
            let is_page = html.as_ref().is_some_and(|html| is_same_file(html, path));
            copies.annotated = Some((begin(path, "the annotated games", !is_page && !has_other_games(path))?, format));
        }
        if let Some(path) = html {
            copies.page.insert(begin(path, "the page", page::may_replace(path))?).write_all(page::START.as_bytes())?;
        }
        Ok(copies)
    }

    fn add(&mut self, done: &Done<'_, Review>) -> io::Result<()> {
        self.has_game |= done.outcome.is_ok();
        if let Some(file) = &mut self.page {
            let data = match &done.outcome {
                Ok((record, review)) => page::game(done.entry.index, record, review),
                Err(error) => page::unread(done.entry.index, error),
            };
            file.write_all(data.as_bytes())?;
        }
        match (&mut self.annotated, &done.outcome) {
            (Some((file, format)), Ok((record, review))) => {
                writeln!(file, "{}", format.write(&review.annotated(record)))
            }
            _ => Ok(()),
        }
    }

    fn commit(self) -> io::Result<()> {
        if let Some(mut file) = self.page.filter(|_| self.has_game) {
            file.write_all(page::end().as_bytes())?;
            file.commit()?;
        }
        self.annotated.filter(|_| self.has_game).map_or(Ok(()), |(file, _)| file.commit())
    }
}

/// Whether the file has games that no review wrote. Someone who takes `--annotate` for a switch names such a file.
fn has_other_games(path: &Path) -> bool {
    const START_BYTES: u64 = 1 << 16;
    let mut start = Vec::new();
    if !path.is_file() || File::open(path).and_then(|old| old.take(START_BYTES).read_to_end(&mut start)).is_err() {
        return false;
    }
    let words = String::from_utf8_lossy(&start).split_whitespace().collect::<Vec<_>>().join(" ");
    !words.contains(Review::ANNOTATION_MARK) && Reader::new(&start[..]).any(|record| record.is_ok())
}
