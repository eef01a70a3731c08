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
    /// Create or extend a book with the positions closest to best play; rerun it to resume
    #[command(after_help = "Examples:
  outflank book grow --out my.book --positions 2000 --depth 14
  outflank book grow --from built-in --lines f5f6e6f4c3 --out buffalo.book --positions 130000
  outflank book grow --from built-in --lines f5f6e6f4c3 --out deep.book --positions 150000 --to-end 28")]
    Grow(GrowArgs),
    /// Add games to a book, with the best alternative to each move, so that a lost line is not repeated
    #[command(after_help = "Example:\n  outflank book learn games.pgn --from built-in --out my.book")]
    Learn(LearnArgs),
    /// Merge books, in any order, and recompute their values by negamax
    #[command(after_help = "Example:\n  outflank book merge part1.book part2.book --out my.book")]
    Merge {
        /// The books to merge: files in any book format, or built-in
        #[arg(required = true)]
        books: Vec<PathBuf>,
        /// The book to write; an existing book is extended
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[command(flatten)]
        force: ForceArgs,
    },
    /// Convert a book to another format
    #[command(after_help = "Example:\n  outflank book convert my.book --to edax --out book.dat")]
    Convert(ConvertArgs),
    /// Check a whole book, and exit with status 1 if it is damaged or inconsistent
    #[command(after_help = "Example:\n  outflank book check my.book")]
    Check {
        /// The book to check: a file in any book format, or built-in
        book: PathBuf,
    },
    /// Count a book's positions by move number, and its leaves by search depth
    #[command(after_help = "Example:\n  outflank book stats my.book --format json")]
    Stats {
        /// The book to count: a file in any book format, or built-in
        #[arg(default_value = Book::BUILT_IN_NAME)]
        book: PathBuf,
        /// The output format
        #[arg(long, value_enum, ignore_case = true, default_value = "table")]
        format: Style,
    },
    /// Write a smaller book, without changing the values of the positions that remain
    #[command(after_help = "Example:\n  outflank book prune my.book --loss 6 --moves 24 --out small.book")]
    Prune(PruneArgs),
}

#[derive(Args)]
pub struct ShowArgs {
    /// The position to look up: a board string, a transcript, an opening's name, a file with one of these, or - for stdin
    #[arg(allow_hyphen_values = true, default_value = "startpos")]
    pub position: OsString,
    /// The remaining words of a position that contains spaces
    pub more: Vec<OsString>,
    #[command(flatten)]
    pub book: BookArgs,
    /// The output format
    #[arg(long, value_enum, ignore_case = true, default_value = "table")]
    pub format: Style,
    #[command(flatten)]
    pub read: ReadArgs,
}

/// What `grow` and `learn` share.
#[derive(Args)]
pub struct SearchArgs {
    /// The book to write; an existing book is extended
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    #[command(flatten)]
    pub force: ForceArgs,
    /// Start from this book, which is not changed: a file in any book format, or built-in; may be repeated
    #[arg(long, value_name = "BOOK", alias = "book")]
    pub from: Vec<PathBuf>,
    /// Search depth at the end of each new line, in plies
    #[arg(long, value_name = "D", default_value_t = DEFAULT_DEPTH, value_parser = within(1..=MAX_DEPTH))]
    pub depth: u8,
    #[command(flatten, next_help_heading = "Engine")]
    pub engine: EngineArgs,
}

#[derive(Args)]
pub struct ShapeArgs {
    /// Count each disc that a line loses as N extra moves; a larger N gives a narrower, deeper book
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = within(0..=1000_u32))]
    pub moves_per_disc: u32,
}

#[derive(Args)]
pub struct GrowArgs {
    /// The number of positions to grow the book to; with --to-end, an upper limit
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_POSITIONS))]
    pub positions: usize,
    /// Grow from the ends of these lines: a file of games or positions, a transcript or a board string [default: the start position]
    #[arg(long, value_name = "INPUT", allow_hyphen_values = true)]
    pub lines: Option<OsString>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    /// Also search existing leaves again if they are shallower than --depth
    #[arg(long)]
    pub deepen: bool,
    /// Search the ends of the best lines to this depth
    #[arg(long, value_name = "D", value_parser = within(1..=MAX_DEPTH))]
    pub main_depth: Option<u8>,
    /// How many of the best lines get --main-depth [default: one for each 100 positions]
    #[arg(long, value_name = "N", requires = "main_depth", value_parser = within(1..=MAX_POSITIONS))]
    pub main_lines: Option<usize>,
    /// Extend only the best lines, until they have this many empty squares and can be searched to the end of the game
    #[arg(long, value_name = "EMPTIES", conflicts_with_all = ["moves_per_disc", "main_depth"], value_parser = within(1..=60_usize))]
    pub to_end: Option<usize>,
    /// With --to-end, how thoroughly to check the lines; doubling it halves the uncertainty at which a leaf is searched
    #[arg(long, value_name = "N", requires = "to_end", default_value_t = 4, value_parser = within(1..=1_000_000_u32))]
    pub effort: u32,
    /// With --to-end, stop after about N searches have found values, even if some leaves are still uncertain [default: no limit]
    #[arg(long, value_name = "N", requires = "to_end")]
    pub searches: Option<u64>,
    /// With --to-end, work only on the values of the positions up to N moves from the ends of --lines [default: no limit]
    #[arg(long, value_name = "N", requires = "to_end", value_parser = within(0..=60_u8))]
    pub moves: Option<u8>,
    /// Do only part K of N of the growth, for `book merge` to join; auto takes K and N from a Slurm job array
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
    /// The games to add: a file or folder in any format, - for stdin, or a transcript
    #[arg(allow_hyphen_values = true)]
    pub games: OsString,
    /// More files, or the remaining words of a transcript that contains spaces
    pub more: Vec<OsString>,
    /// Add only the first N moves of each game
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
    /// The book to convert: a file in any book format, or built-in
    pub book: PathBuf,
    /// The book format to write
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true)]
    pub to: Format,
    /// The new book to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    #[command(flatten)]
    pub force: ForceArgs,
    /// Search depth for leaves that Edax or Egaroucid needs and the book lacks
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
    /// The book to prune: a file in any book format, or built-in
    pub book: PathBuf,
    /// The book to write: a new file, or the input book to prune it in place
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    #[command(flatten)]
    pub force: ForceArgs,
    /// Keep only the positions that can be reached from this one [default: the start position]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub root: Option<OsString>,
    /// Keep the N positions that `book grow` would choose first
    #[arg(long, value_name = "N", value_parser = within(1..=MAX_POSITIONS))]
    pub positions: Option<usize>,
    #[command(flatten)]
    pub shape: ShapeArgs,
    /// Keep the lines on which both sides together lose at most this many discs
    #[arg(long, value_name = "DISCS", value_parser = discs)]
    pub loss: Option<Score>,
    /// Keep only the first N moves of each line
    #[arg(long, value_name = "N", value_parser = within(0..=64_usize))]
    pub moves: Option<usize>,
}
