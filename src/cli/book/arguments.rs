//! The arguments of `outflank book`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, Subcommand, ValueEnum};

use crate::batch::Shard;
use crate::board::Score;
use crate::book::{Book, Format};
use crate::book_tools::DEFAULT_DEPTH;
use crate::cli::book_args::BookArgs;
use crate::cli::choice::ChoiceArgs;
use crate::cli::input::ReadArgs;
use crate::cli::shared_args::{EngineArgs, ForceArgs, MAX_DEPTH, discs, shard, within};
use crate::records::Style;

/// As many as Edax's format can count.
const MAX_POSITIONS: usize = i32::MAX as usize;

#[derive(Subcommand)]
pub enum Action {
    /// List a position's book moves, best first
    #[command(after_help = "Example:\n  outflank book show f5d6c3 --book book.dat")]
    Show(ShowArgs),
    /// Add the positions nearest to best play; run it again to finish a killed run
    #[command(after_help = "Examples:
  outflank book grow --out my.book --positions 2000 --depth 14
  outflank book grow --from built-in --lines f5f6e6f4c3 --out buffalo.book --positions 60000
  outflank book grow --from built-in --lines f5f6e6f4c3 --out deep.book --positions 90000 --to-end 28")]
    Grow(GrowArgs),
    /// Add games with their best deviations, so that a lost line is not repeated
    #[command(after_help = "Example:\n  outflank book learn games.pgn --from built-in --out my.book")]
    Learn(LearnArgs),
    /// Join books and back their values up; their order does not matter
    #[command(after_help = "Example:\n  outflank book merge part1.book part2.book --out my.book")]
    Merge {
        /// Books in any format, or built-in
        #[arg(required = true)]
        books: Vec<PathBuf>,
        /// The book to write; if it exists, it is added to
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        force: ForceArgs,
    },
    /// Write a book in another format
    #[command(after_help = "Example:\n  outflank book convert my.book --to edax --out book.dat")]
    Convert(ConvertArgs),
    /// Read all of a book, and exit with status 1 if it is damaged or inconsistent
    #[command(after_help = "Example:\n  outflank book check my.book")]
    Check {
        /// A book in any format, or built-in
        book: PathBuf,
    },
    /// Count a book's positions by move and its leaves by depth
    #[command(after_help = "Example:\n  outflank book stats my.book --format json")]
    Stats {
        /// A book in any format
        #[arg(default_value = Book::BUILT_IN_NAME)]
        book: PathBuf,
        /// How the figures are written
        #[arg(long, value_enum, ignore_case = true, default_value = "table")]
        format: Style,
    },
    /// Write a smaller book; the positions that stay keep their values
    #[command(after_help = "Example:\n  outflank book prune my.book --loss 6 --moves 24 --out small.book")]
    Prune(PruneArgs),
}

#[derive(Args)]
pub struct ShowArgs {
    /// A board or transcript written in place, a file with one, or - for stdin
    #[arg(allow_hyphen_values = true, default_value = "startpos")]
    pub position: OsString,
    /// The rest of what is written in place
    pub more: Vec<OsString>,
    #[command(flatten)]
    pub book: BookArgs,
    /// How the moves are written
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    pub format: Style,
    #[command(flatten)]
    pub read: ReadArgs,
}

/// What `grow` and `learn` share.
#[derive(Args)]
pub struct SearchArgs {
    /// The book to write; if it exists, it is added to
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    #[command(flatten)]
    pub force: ForceArgs,
    /// A book to start from, in any format, or built-in; it is not changed
    #[arg(long, value_name = "BOOK", alias = "book")]
    pub from: Vec<PathBuf>,
    /// Plies to search at the end of each new line
    #[arg(long, value_name = "D", default_value_t = DEFAULT_DEPTH, value_parser = within(1..=MAX_DEPTH))]
    pub depth: u8,
    #[command(flatten, next_help_heading = "Engine")]
    pub engine: EngineArgs,
}

#[derive(Args)]
pub struct ShapeArgs {
    /// How many moves earlier a line ends for each disc that it gives away; more makes the book narrower and longer
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = within(0..=1000_u32))]
    pub moves_per_disc: u32,
}

#[derive(Args)]
pub struct GrowArgs {
    /// The size to grow the book to; with --to-end, the most that it may reach
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_POSITIONS))]
    pub positions: usize,
    /// Grow from the ends of these lines: a file of games or positions, or one written in place [default: the start]
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true)]
    pub lines: Option<OsString>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    /// Also search the book's shallower leaves again, at --depth
    #[arg(long)]
    pub deepen: bool,
    /// Search the ends of the main lines to this depth
    #[arg(long, value_name = "D", value_parser = within(1..=MAX_DEPTH))]
    pub main_depth: Option<u8>,
    /// How many of the best lines are main lines [default: one for each 100 positions]
    #[arg(long, value_name = "N", requires = "main_depth", value_parser = within(1..=MAX_POSITIONS))]
    pub main_lines: Option<usize>,
    /// Grow only the best lines, until each ends in a search to the end of the game from this many empty squares
    #[arg(long, value_name = "EMPTIES", conflicts_with_all = ["moves_per_disc", "main_depth"], value_parser = within(1..=60_usize))]
    pub to_end: Option<usize>,
    /// With --to-end, follow the lines on which both sides together give away at most this much
    #[arg(long, value_name = "DISCS", requires = "to_end", default_value = "1.5", value_parser = discs)]
    pub within: Score,
    /// Do only part K of N of the growth, or this Slurm array task's part; merge joins the parts
    #[arg(long, value_name = "K/N|auto", default_value_t = Shard::WHOLE, hide_default_value = true)]
    #[arg(value_parser = shard)]
    pub shard: Shard,
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct LearnArgs {
    /// A file or folder of games in any format, - for stdin, or a transcript written in place
    #[arg(allow_hyphen_values = true)]
    pub games: OsString,
    /// More files, or the rest of what is written in place
    pub more: Vec<OsString>,
    /// Take only the first N moves of each game
    #[arg(long, value_name = "N", value_parser = within(0..=64_usize))]
    pub moves: Option<usize>,
    #[command(flatten)]
    pub choice: ChoiceArgs,
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct ConvertArgs {
    /// A book in any format, or built-in
    pub book: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    pub to: Format,
    /// The new book to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    #[command(flatten)]
    pub force: ForceArgs,
    /// Plies to search for a leaf that Edax or Egaroucid needs and the book lacks
    #[arg(long, value_name = "D", default_value_t = 4, value_parser = within(1..=MAX_DEPTH))]
    pub depth: u8,
    #[command(flatten, next_help_heading = "Engine")]
    pub engine: EngineArgs,
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Outflank, Self::Edax, Self::Egaroucid, Self::Packed]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

#[derive(Args)]
pub struct PruneArgs {
    /// A book in any format, or built-in
    pub book: PathBuf,
    /// The book to write: a new one, or the same
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    #[command(flatten)]
    pub force: ForceArgs,
    /// Keep only what can be reached from this position [default: the start]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub root: Option<OsString>,
    /// Keep the N positions that grow would choose first
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_POSITIONS))]
    pub positions: Option<usize>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    /// Keep the lines that give away at most this much, over both sides' moves
    #[arg(long, value_name = "DISCS", value_parser = discs)]
    pub loss: Option<Score>,
    /// Keep the first N moves
    #[arg(long, value_name = "N", value_parser = within(0..=64_usize))]
    pub moves: Option<usize>,
}
