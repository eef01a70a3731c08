//! `outflank board`.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::book_args::BookArgs;
use super::choice::ChoiceArgs;
use super::failure::{Failure, note};
use super::input::{self, ReadArgs};
use super::interrupt;
use super::shared_args::{EngineArgs, within};
use super::tally::Tally;
use crate::database::Database;
use crate::engine::Engine;
use crate::notation::{ReadOptions, Record};
use crate::protocol::{NamedBook, Settings};
use crate::records::Choice;
use crate::web::{Server, Token};

/// It fixes the token, so that an open page finds a server that is started again.
const TOKEN_VARIABLE: &str = "OUTFLANK_BOARD_TOKEN";

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  outflank board\n  outflank board f5d6c3\n  outflank board mine.ggf --games wthor/"
)]
pub struct BoardArgs {
    /// The game or games to show: a file, a folder, - for stdin, a board string, a transcript or an opening's name
    #[arg(allow_hyphen_values = true)]
    input: Option<OsString>,
    /// More files, or the remaining words of a position that contains spaces
    more: Vec<OsString>,
    /// The game archive for the explorer and the puzzles: files or folders in any format
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    games: Vec<OsString>,
    /// The port to listen on, at 127.0.0.1 [default: any free port]
    #[arg(long, value_name = "N", value_parser = within(0..=u16::MAX))]
    port: Option<u16>,
    /// Print the board's address without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten, next_help_heading = "Engine")]
    engine: EngineArgs,
}

pub fn run(arguments: &BoardArgs) -> Result<(), Failure> {
    let token = match env::var_os(TOKEN_VARIABLE) {
        Some(text) => {
            text.to_string_lossy().parse().map_err(|cause| Failure::usage(format!("{TOKEN_VARIABLE}: {cause}")))?
        }
        None => Token::random()?,
    };
    let options = arguments.engine.options()?;
    // What the system refuses is reported here, and not to the page.
    Engine::new(options.clone())?;
    let shown = arguments.input.as_ref().map(|first| (first, &arguments.more[..]));
    // The flags that read and choose games are for the input, and for the archive only if there is none.
    let (archive_choice, archive_reading) =
        if shown.is_some() { Default::default() } else { (arguments.choice.choice(), arguments.read.options()) };
    let settings = Settings {
        games: read(shown, arguments.choice.choice(), arguments.read.options(), Database::add_whole)?,
        archive: read(arguments.games.split_first(), archive_choice, archive_reading, Database::add)?,
        book: NamedBook::open(&arguments.book.book).map_err(|cause| arguments.book.failure(cause))?,
        ..Settings::default()
    };
    let port = arguments.port.unwrap_or(0);
    let server =
        Server::bind(port, token).map_err(|cause| Failure::run(format!("cannot listen on port {port}: {cause}")))?;
    writeln!(io::stdout(), "{}", server.url())?;
    if !arguments.no_open {
        match server.launcher().and_then(|page| open::that_detached(&*page).map(|()| page)) {
            Ok(page) => drop(interrupt::exit_after(move || drop(page))?),
            Err(cause) => note(format_args!("No browser could be started: {cause}")),
        }
    }
    note("If no browser shows the board, open that address. It runs until you press Ctrl-C.");
    Ok(server.run(options, settings, work_folder())?)
}

/// Where the page's work is kept between runs. Without a home folder there is no such place.
fn work_folder() -> Option<PathBuf> {
    let named = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    Some(named.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("outflank/board"))
}

/// A record that cannot be read gets a message, and fails the command only if no other can be.
fn read(
    arguments: Option<(&OsString, &[OsString])>,
    choice: Choice,
    reading: ReadOptions,
    add: fn(&mut Database, Record) -> usize,
) -> Result<Arc<Database>, Failure> {
    let Some((first, more)) = arguments else { return Ok(Arc::default()) };
    let input = input::open(first, more)?.choosing(choice).reading(reading);
    let mut tally = Tally::quiet(&input);
    let games = input::database(input, &mut tally, add, |_, _| true);
    tally.require_some().map(|()| Arc::new(games))
}
