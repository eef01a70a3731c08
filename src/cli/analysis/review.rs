//! The `review` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::Args;

use super::run::RunArgs;
use crate::analysis::{Done, ReviewTask, page, review_options, summary};
use crate::book::Book;
use crate::cli::book_args::BookArgs;
use crate::cli::losses::Losses;
use crate::cli::shared_args::{depth, within};
use crate::cli::tally::Tally;
use crate::cli::{Failure, input};
use crate::engine::Depth;
use crate::files::{Outputs, Purpose, Replacement};
use crate::notation::{Format, Record};
use crate::records::{Output, game_format};
use crate::review::{Effort, ForcedOpenings, Review, Settings, Summary};

const EFFORTS: std::ops::RangeInclusive<f64> = 0.001..=10_000.0;

#[derive(Args)]
#[command(mut_arg("hash", |hash| hash.help("Ignored: a review chooses its own table size")))]
pub struct ReviewArgs {
    /// Multiply the search effort by this factor; 1 takes about 3 s of one core for a game
    #[arg(long, value_name = "TIMES", default_value = "1", value_parser = effort, conflicts_with = "depth")]
    effort: f64,
    /// Search every move to this fixed depth, and mistakes deeper, instead of using --effort
    #[arg(long, value_name = "D", value_parser = depth)]
    depth: Option<Depth>,
    /// Solve all positions with this many empty squares or fewer [default: 22, or 18 with --depth]
    #[arg(long, value_name = "EMPTIES", value_parser = within(0..=64usize))]
    exact: Option<usize>,
    /// Do not judge the first N moves, because the players did not choose them (8 in XOT games)
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, value_parser = within(0..=64usize))]
    skip: usize,
    /// A list of prescribed openings; moves that follow one of them, in any symmetry, are not judged
    #[arg(long, value_name = "FILE")]
    forced_openings: Option<PathBuf>,
    /// Also write an HTML page for stepping through the games
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    html: Option<PathBuf>,
    /// Also write the games, annotated with scores and better moves, to this new .ggf, .sgf or .pgn file
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    annotate: Option<PathBuf>,
    /// Print a summary for each player instead of the moves: discs lost by phase, missed wins and repeated mistakes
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
    let usual = Settings::with_effort(depth.map_or(Effort::times(effort), Effort::Depth));
    let exact_empties = exact.unwrap_or(usual.exact_empties);
    let settings = Settings { exact_empties, skip, ..usual };
    let (openings, checksum) = arguments.forced_openings.as_deref().map(read_openings).transpose()?.unzip();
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

    let (style, filter, name) = (run.style(), run.filter(), run.player());
    let mut run = run.prepare(
        &[&arguments.html, &arguments.annotate].into_iter().flatten().map(PathBuf::as_path).collect::<Vec<_>>(),
    )?;
    run.outputs = run.outputs.reading(&arguments.forced_openings).reading([&book.book]);
    run.options = review_options(&settings, run.options);
    let mut copies = ReviewFiles::begin(arguments, &mut run.outputs)?;
    let tally = if arguments.summary {
        let (player, mut players) = (name.map(|name| run.keep_to_player(name)).transpose()?, Summary::default());
        let (tally, mut output) = run.gather(&task, |done| {
            if let Ok((record, review)) = &done.outcome {
                let sides = filter.sides_of(player.as_deref(), record);
                sides.for_each(|color| players.add_side(done.entry.index, record, review, color));
            }
            copies.add(done)
        })?;
        let text = summary::text(style, &players);
        tally.above_bar(|| output.write(&text).and_then(|()| output.finish(tally.all_succeeded())))?;
        tally
    } else {
        run.print(&task, &description, |done| copies.add(done))?
    };
    copies.commit(tally.all_succeeded())?;
    let outcome = tally.finish();
    task.book_fault.into_inner().map_or(outcome, |fault| Err(book.failure(fault)))
}

/// The list, and a checksum by which a resumed run knows it.
fn read_openings(file: &Path) -> Result<(ForcedOpenings, u32), Failure> {
    let (input, mut checksum) = (input::open(file.as_os_str(), &[])?, crc32fast::Hasher::new());
    let has_moves = |record: &Record| {
        record.game.moves().first().map(drop).ok_or("a forced opening is a line of moves, not a position")
    };
    let mut tally = Tally::quiet(&input);
    let records = input.entries().filter_map(|entry| tally.accept(entry.checked(has_moves)));
    let records = records.inspect(|record| checksum.update((Format::Transcript.write(record) + "\n").as_bytes()));
    let openings = records.map(|record| record.game).collect();
    tally.verdict().map(|()| (openings, checksum.finalize()))
}

/// The page and the annotated games. They appear only once the run has ended with a game to show.
struct ReviewFiles {
    page: Option<Replacement>,
    annotated: Option<(Output, Format, Losses)>,
    has_game: bool,
}

impl ReviewFiles {
    fn begin(ReviewArgs { html, annotate, .. }: &ReviewArgs, outputs: &mut Outputs) -> Result<Self, Failure> {
        let mut copies = Self { page: None, annotated: None, has_game: false };
        if let Some(path) = annotate {
            let no_format = || Failure::usage("the name after --annotate must end in .ggf, .sgf or .pgn");
            let format = game_format(path).ok_or_else(no_format)?;
            copies.annotated = Some((Output::whole(outputs, path)?, format, Losses::of(format)));
        }
        if let Some(path) = html {
            let page = outputs.claim(path, Purpose::Generate(&page::is_own))?.replacement()?;
            copies.page.insert(page).write_all(page::START.as_bytes())?;
        }
        Ok(copies)
    }

    fn add(&mut self, done: &Done<'_, Review>) -> io::Result<()> {
        self.has_game |= done.outcome.is_ok();
        if let Some(file) = &mut self.page {
            let data = match &done.outcome {
                Ok((record, review)) => page::game(done.entry.index, record, review),
                Err(error) => page::unread(done.entry.index, error.to_string()),
            };
            file.write_all(data.as_bytes())?;
        }
        match (&mut self.annotated, &done.outcome) {
            (Some((file, format, losses)), Ok((record, review))) => {
                losses.add(record);
                file.write(&(format.write(&review.annotated(record)) + "\n"))
            }
            _ => Ok(()),
        }
    }

    fn commit(self, all_succeeded: bool) -> io::Result<()> {
        if let Some(mut file) = self.page.filter(|_| self.has_game) {
            file.write_all(page::end().as_bytes())?;
            file.commit()?;
        }
        self.annotated
            .filter(|_| self.has_game)
            .map_or(Ok(()), |(file, _, losses)| file.finish(all_succeeded).map(|()| losses.tell()))
    }
}
