//! The `scout` command.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::analysis::scout::{habits, refusal};
use crate::analysis::scouting::{Report, page};
use crate::board::Color;
use crate::cli::book_args::BookArgs;
use crate::cli::choice::ChoiceArgs;
use crate::cli::progress::progress_bar;
use crate::cli::shared_args::{EngineArgs, ForceArgs, within};
use crate::cli::tally::Tally;
use crate::cli::{Failure, input, interrupt};
use crate::database::Database;
use crate::files::Purpose;
use crate::records::{Output, Style};
use crate::review::ReviewError;
use crate::study::Scout;
use crate::support::text::printable;

#[derive(Args)]
#[command(mut_arg("hash", |hash| hash.help("Ignored: scouting uses tables of a fixed size")))]
pub struct ScoutArgs {
    /// The player to scout: a full name, or part of a name that matches only one player
    #[arg(required = true)]
    name: Vec<String>,
    /// Files of games in any format, folders of them, or - for stdin
    #[arg(long, value_name = "INPUT", required = true, num_args = 1..)]
    games: Vec<OsString>,
    /// The depth of the opening trees, in moves
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = within(0..=60usize))]
    moves: usize,
    /// Check this many of the player's most often repeated moves for mistakes
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = within(0..=usize::MAX))]
    judge: usize,
    /// The output format
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    format: Style,
    /// Also write the report as an HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    read: input::ReadArgs,
    #[command(flatten, next_help_heading = "Engine")]
    engine: EngineArgs,
}

pub fn run(arguments: &ScoutArgs) -> Result<(), Failure> {
    let (name, options, book) = (arguments.name.join(" "), arguments.engine.options()?, arguments.book.open()?);
    let input = input::open(&arguments.games[0], &arguments.games[1..])?.choosing(arguments.choice.choice());
    let (input, filter) = input.reading(arguments.read.options()).without_filter();
    let outputs = arguments.force.outputs().reading(input.paths());
    let mut outputs = outputs.reading([&arguments.book.book]).reading(&arguments.engine.eval.weights);
    let page = arguments.html.as_ref().map(|path| outputs.claim(path, Purpose::Generate(&page::is_own))).transpose()?;

    let (mut tally, mut scout, mut indexes) = (Tally::uncounted(&input), Scout::new(&name, filter), Vec::new());
    let games = input::database(input, &mut tally, Database::add, |index, record| {
        scout.wants(record).then(|| indexes.push(index)).is_some()
    });
    tally.require_some()?;
    let verdict = tally.verdict();
    let player_games = scout.finish(games, indexes).map_err(|cause| Failure::run(refusal(&name, cause)))?;
    if [Color::Black, Color::White].iter().all(|&color| player_games.tally(color).games == 0) {
        return Err(Failure::run(format_args!("no game of {} meets the conditions", printable(&player_games.name))));
    }

    let (repeats, stop) = (player_games.repeats(), interrupt::stop_signal()?);
    let judged = &repeats[..repeats.len().min(arguments.judge)];
    let bar = progress_bar(Some(judged.len() as u64));
    let found = habits(judged, options, book.as_ref(), &stop, || bar.inc(1));
    bar.finish_and_clear();
    let found = match found {
        _ if stop.is_stopped() => return Err(Failure::Interrupted),
        Err(ReviewError::Book(cause)) => return Err(arguments.book.failure(cause)),
        found => found.map_err(Failure::run)?,
    };
    let report = Report::new(&player_games, arguments.moves, found, [repeats.len(), judged.len()]);
    if let Some(target) = page {
        let mut file = target.replacement()?;
        file.write_all(page::text(&report).as_bytes())?;
        file.commit()?;
    }
    let mut output = Output::stdout(false);
    output.write(&report.text(arguments.format)).and_then(|()| output.flush())?;
    verdict
}
