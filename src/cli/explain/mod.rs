//! `outflank explain`.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use clap::{ArgGroup, Args, Subcommand};

use super::failure::note;
use super::shared_args::{EvalArgs, EvalName};
use super::{Failure, input};
use crate::engine::Depth;
use crate::explain::{Format, Lesson, Order, Player, Tree};
use crate::records::Source;

const EXAMPLES: &str = "Examples:
  outflank explain --tree '[[3,5],[2,9]]'
  outflank explain f5d6 --depth 2 --eval squares --sums
  outflank explain f5d6c3 --depth 3 --order killer --format html > search.html
  outflank explain --tree '[[3,5],[2,9]]' --min --format dot | dot -Tsvg > tree.svg";

#[derive(Subcommand)]
pub enum Command {
    /// Show an alpha-beta search step by step, on an Othello position or a textbook game tree
    #[command(after_help = EXAMPLES)]
    Explain(ExplainArgs),
}

#[derive(Args)]
#[command(group = ArgGroup::new("subject").args(["position", "tree"]).required(true))]
pub struct ExplainArgs {
    /// The position to search: a board string, a transcript, an opening's name, startpos, a file in any format, or - for stdin
    #[arg(allow_hyphen_values = true)]
    position: Option<OsString>,
    /// The remaining words of a position that contains spaces
    more: Vec<OsString>,
    /// Search depth in moves; a pass does not count
    #[arg(long, value_name = "D", default_value = "3")]
    depth: Depth,
    #[command(flatten)]
    eval: EvalArgs,
    /// Show how each leaf's value adds up, square by square (needs --eval squares; HTML output always shows it)
    #[arg(long)]
    sums: bool,
    /// The game tree to search: nested lists with numbers as leaves, a file that holds them, or - for stdin
    #[arg(long, value_name = "LISTS", conflicts_with_all = ["depth", "eval", "weights", "sums"])]
    tree: Option<OsString>,
    /// Make the root of --tree a MIN node instead of a MAX node
    #[arg(long, conflicts_with = "position")]
    min: bool,
    /// The move ordering: which child of each node is searched first
    #[arg(long, value_enum, ignore_case = true, default_value = "natural")]
    order: Order,
    /// The output format
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
    #[command(flatten)]
    read: input::ReadArgs,
}

impl ExplainArgs {
    fn tree(&self) -> Result<Tree, Failure> {
        match (&self.position, &self.tree) {
            (Some(position), _) => {
                let (game, has_more) =
                    input::first_game(input::open(position, &self.more)?.reading(self.read.options()))?;
                if has_more {
                    note("note: the input has more than one record; explaining the first");
                }
                Tree::of_position(game.position(), self.depth, &self.eval.evaluator()?).map_err(Failure::usage)
            }
            (None, Some(lists)) => {
                let first = if self.min { Player::Min } else { Player::Max };
                Tree::parse(&Source::of(lists).text().map_err(Failure::run)?, first)
                    .map_err(|error| Failure::usage(format_args!("--tree: {error}")))
            }
            (None, None) => Err(Failure::usage("give a position or --tree")),
        }
    }

    fn shows_sums(&self) -> Result<bool, Failure> {
        match self.eval.eval {
            EvalName::Squares => Ok(self.sums || self.format == Format::Html),
            EvalName::Learned if self.sums => Err(Failure::usage("--sums needs --eval squares")),
            EvalName::Learned => Ok(false),
        }
    }
}

pub fn run(Command::Explain(arguments): Command) -> Result<(), Failure> {
    let shows_sums = arguments.shows_sums()?;
    let lesson = Lesson::new(arguments.tree()?, arguments.order).map_err(Failure::usage)?.with_sums(shows_sums);
    let mut out = BufWriter::new(io::stdout().lock());
    lesson.write(arguments.format, &mut out)?;
    Ok(out.flush()?)
}
